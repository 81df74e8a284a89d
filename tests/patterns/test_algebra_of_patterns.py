import numpy as np
import pytest
import reference
from commands import outcome_of, printed_by
from hypothesis import given, settings
from hypothesis import strategies as st

from lifelab import Board, InputError, Pattern, load
from lifelab.cells.quadtree.tree import Tree
from lifelab.formats.apgcode import canonical_body, shortest_body
from lifelab.formats.small_rle import read_small_rle
from lifelab.geometry.points import point
from lifelab.geometry.symmetry import SQUARE
from lifelab.grid import label_regions

LIFE = "B3/S23"
BRAIN = "/2/3"
AROUND = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
fields = st.sets(st.tuples(st.integers(-34, -26) | st.integers(-3, 3), st.integers(-4, 4)), max_size=40)
figures = st.sets(st.tuples(st.integers(0, 2), st.integers(0, 1)), min_size=1, max_size=2)


def as_tree(pattern):
    return Pattern(type(pattern.configuration)(Tree.of(pattern.configuration.cells), pattern.rule))


def pattern_of(cells, is_tree=False):
    pattern = Pattern.from_cells(cells)
    return as_tree(pattern) if is_tree else pattern


@given(fields, fields, st.booleans())
def test_patterns_are_sets_of_cells(first, second, is_tree):
    one = pattern_of(first, is_tree)
    other = pattern_of(second)
    assert [set(own.cells()) for own in (one & other, one - other, one ^ other)] == [
        first & second,
        first - second,
        first ^ second,
    ]
    assert {cell for cell in second if cell in one} == first & second
    assert bool(one) == bool(first)
    assert set(one.cropped(-30, -2, 31, 4).cells()) == {(x, y) for x, y in first if -30 <= x < 1 and -2 <= y < 2}
    assert set(one.convolved(other).cells()) == {(x + u, y + v) for x, y in first for u, v in second}


@settings(max_examples=20)
@given(fields, figures, st.booleans())
def test_a_figure_is_matched_and_replaced_where_nothing_touches_it(field, figure, is_tree):
    figure = reference.at_origin(figure)
    halo = {(x + dx, y + dy) for x, y in figure for dx, dy in AROUND}
    places = [(x, y) for y in range(-6, 6) for x in range(-38, 6)]
    corners = [at for at in places if field & reference.moved(halo, *at) == reference.moved(figure, *at)]
    pattern = pattern_of(field, is_tree)
    assert list(pattern.matches(Pattern.from_cells(figure).moved(5, 5))) == corners
    taken = {cell for at in corners for cell in reference.moved(figure, *at)}
    replaced = pattern.replaced(Pattern.from_cells(figure), Pattern.from_cells([(0, 20)]))
    assert set(replaced.cells()) == (field - taken) | {(x, y + 20) for x, y in corners}


@given(fields)
def test_components_are_the_clusters(cells):
    pattern = Pattern.from_cells(cells) | load("block").moved(2**61, -(2**61))
    parts = pattern.components()
    assert sorted(cell for part in parts for cell in part.cells()) == sorted(pattern.cells())
    assert len(parts) == 1 + (label_regions(Pattern.from_cells(cells).to_array(), connectivity=8).max() if cells else 0)


def test_turns_and_phases_are_options_and_a_replacement_follows_them():
    glider = load("glider")
    field = glider | glider.advance(1).rotated().moved(20, 0)
    assert [len(field.matches(glider, turns=turns, phases=phases)) for turns, phases in [(0, 0), (1, 0), (1, 1)]] == [
        1,
        1,
        2,
    ]
    assert field.replaced(glider, glider.advance(8), turns=True, phases=True) == field.advance(8)
    with pytest.raises(InputError, match="must repeat"):
        field.matches(load("r-pentomino"), phases=True)


@pytest.mark.parametrize("form", [lambda pattern: pattern, as_tree])
def test_states_count_in_a_match_and_are_kept(form):
    ship = Pattern.from_rle("2A$2B!", rule=BRAIN)
    back = ship.transformed("half_turn")
    field = form(ship | back.moved(10, 0))
    assert field.matches(ship) == ((0, 0),)
    assert field.replaced(ship, back) == back | back.moved(10, 0)
    assert field.components() == (ship, back.moved(10, 0))
    assert str(ship) == "AA\nBB"


def test_algebra_works_on_a_tree_too_large_to_list():
    vast = load("gosper-glider-gun").advance(30 * 10**12)
    assert vast.matches(load("block")) == ((34, 2), (0, 4))
    assert vast.replaced(load("block"), load("block") - load("block")).population == vast.population - 8
    assert vast.convolved(Pattern.from_cells([(0, 0), (0, 100)])).population == 2 * vast.population
    assert (0, 4) in vast and (vast.code, vast.period) == (None, None)


def test_a_pattern_knows_its_code_period_and_displacement():
    assert [(own.code, own.period, own.displacement) for own in map(load, ["glider", "block", "acorn", "gun"])] == [
        ("xq4_153", 4, (1, 1)),
        ("xs4_33", 1, (0, 0)),
        (None, None, None),
        (None, None, None),
    ]
    assert Pattern.from_rle("2A$2B!", rule=BRAIN).displacement == (0, -1)


@given(
    st.lists(
        st.sets(st.tuples(st.integers(0, 90), st.integers(0, 12)), min_size=1, max_size=12), min_size=1, max_size=3
    )
)
def test_measuring_the_codes_gives_the_one_that_spelling_them_all_does(phases):
    cells = np.array([cell for phase in phases for cell in sorted(point(x, y) for x, y in phase)])
    starts = np.cumsum([0, *map(len, phases)]).tolist()
    body = canonical_body(map(list, phases), SQUARE)
    assert (shortest_body(cells, starts, len(body)), shortest_body(cells, starts, len(body) - 1)) == (body, None)


@given(fields, st.integers(1, 40), st.sampled_from([0, 2**30 - 20, -(2**40)]))
def test_a_small_pattern_is_built_and_advanced_as_the_reference_does(cells, generations, offset):
    pattern = Pattern.from_cells(reference.moved(cells, offset, 0))
    assert set(pattern.advance(generations).cells()) == reference.moved(
        reference.plane(cells, LIFE, generations), offset, 0
    )
    text = pattern.moved(*(-value for value in pattern.corner)).to_rle()
    assert not cells or read_small_rle(text)
    assert Pattern.from_rle(text) == Pattern.from_rle(f"#C a comment\n{text}")


def test_print_shows_what_is_small():
    assert str(load("glider")) == ".O.\n..O\nOOO"
    assert str(Board.empty(3, 2).place(load("block"), (0, 0))) == "OO.\nOO."
    large = load("gun").advance(3000)
    assert str(large) == repr(large)


@pytest.mark.parametrize("board", [[], ["--board", "40x12", "--at", "1,2"]])
def test_convert_crops_then_turns_then_flips(board):
    whole = printed_by("convert", "gun", "-", *board)
    edited = printed_by("convert", "gun", "-", *board, "--crop", "0,0,30x12", "--rotate", "-270", "--flip", "y")
    read = Board.from_rle if board else Pattern.from_rle
    grid = read(whole).to_array().copy()
    grid[:, 30:] = False
    expected = np.flipud(np.rot90(grid, -1))
    assert np.array_equal(read(edited).to_array(), expected if board else Pattern.from_array(expected).to_array())
    assert "#N Gosper glider gun" in edited


@pytest.mark.parametrize("option", [("--crop", "5x5"), ("--rotate", "45"), ("--flip", "z")])
def test_convert_refuses_an_edit_that_it_cannot_read(option):
    assert outcome_of("convert", "glider", "-", *option)[0] == 2
