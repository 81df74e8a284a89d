from dataclasses import replace

import numpy as np
import pytest
from commands import json_of, outcome_of
from hypothesis import given, settings
from hypothesis import strategies as st
from reference import at_origin, cells_of_rle

import lifelab
from lifelab import Board, InputError, Pattern, Simulation
from lifelab.cells.configuration import Configuration
from lifelab.cells.quadtree.tree import Tree
from lifelab.cells.strips import Strips
from lifelab.formats.document import Document
from lifelab.formats.macrocell import read_macrocell, write_macrocell
from lifelab.geometry.rectangles import Rectangle

GLIDER = "[M2] (golly 3.3)\n#R B3/S23\n.*$..*$***$\n4 0 0 0 1\n"
near = st.integers(-40, 40)
coordinates = near | st.integers(-3000, 3000) | st.sampled_from([2**60, -(2**60)])


@st.composite
def patterns(draw):
    states = draw(st.sampled_from([2, 6]))
    cells = draw(
        st.dictionaries(st.tuples(near, near) | st.tuples(coordinates, coordinates), st.integers(1, states - 1))
    )
    xs, ys = np.array([*cells], np.int64).reshape(-1, 2).T
    strips = Strips.from_points(xs, ys, np.array([*cells.values()], np.uint8))
    return Pattern(Configuration(strips, lifelab.Rule.parse("B3/S23" if states == 2 else "345/2/6")))


def in_a_tree(pattern):
    return Pattern(replace(pattern.configuration, cells=Tree.of(pattern.configuration.cells)))


def squares_of_blocks(level):
    """A block in every 8x8 cells."""
    return "[M2]\n**$**$\n" + "".join(f"{k} {f'{k - 3} ' * 4}\n" for k in range(4, level + 1))


@settings(max_examples=15)
@given(patterns(), patterns(), coordinates, coordinates)
def test_a_tree_does_what_strips_do(pattern, other, dx, dy):
    tree = in_a_tree(pattern)
    other = Pattern(replace(other.configuration, rule=lifelab.Rule.parse("345/2/6")))
    assert (tree, hash(tree), repr(tree), tree.corner) == (pattern, hash(pattern), repr(pattern), pattern.corner)
    assert tree.configuration.cells.strips() == pattern.configuration.cells
    assert tree.moved(dx, dy) == pattern.moved(dx, dy)
    assert (tree == in_a_tree(pattern.moved(dx, 0))) == (not dx or not pattern.population)
    assert [tree.flipped(), *map(tree.rotated, range(4))] == [pattern.flipped(), *map(pattern.rotated, range(4))]
    assert other | tree == other | pattern


@given(patterns(), st.integers(0, 12), st.data())
def test_a_tree_is_drawn_as_strips_are(pattern, halvings, data):
    scale = 1 << halvings
    left, top = (data.draw(st.integers(-9 * scale, 0)) for _ in "xy")
    area, tree = Rectangle(left, top, 13 * scale, 11 * scale), Tree.of(pattern.configuration.cells)
    assert np.array_equal(tree.raster(area, scale), pattern.configuration.cells.raster(area, scale))
    assert np.array_equal(tree.state_raster(area, scale), pattern.configuration.cells.state_raster(area, scale))


@settings(max_examples=20)
@given(patterns())
def test_what_is_written_is_read_back(pattern):
    document = replace(Document.of(pattern.configuration), generation=2**70)
    again = read_macrocell("".join(write_macrocell(document)))
    assert (again.cells, again.rule, again.generation) == (pattern.configuration.cells, str(pattern.rule), 2**70)


@pytest.mark.parametrize(
    "text",
    [
        GLIDER,
        "\ufeff" + GLIDER.replace("\n", " \r\n\r\n"),
        "My glider\n" + GLIDER.lower().replace("4 0 0", "  4\t0  0").rstrip(),
        "[M2]\n#G\x1d0\n$$$$.....*$......*$....***\n",
        "[M2]\n#Really a glider\n#Gosper did not find it\n$$$$.....*$......*$....***\n",
        "[M2]\n#R Life\n1 0 1 0 0\n1 0 0 1 0\n1 1 1 0 0\n1 1 0 0 0\n2 1 2 3 4\n3 0 0 0 5\n",
        "[M2]\n#FRAMES 2 0 2^0\n.*$..*$***$\n4 0 0 0 1\n#FRAME 0 2\n4 1 0 0 0\n#FRAME 1 3\n",
    ],
)
def test_the_middle_of_the_root_is_below_the_origin(text, file_of):
    assert lifelab.load(file_of(text)) == Pattern.from_rle("bo$2bo$3o!").moved(0, 1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (GLIDER + "5 0 2 0", "line 5: expected a level and four nodes"),
        (GLIDER + "5 0 3 0 0", "line 5 uses node 3"),
        (GLIDER + "6 0 2 0 0", "line 5: expected nodes of level 5"),
        (GLIDER + "**$", "cut off.*line 4"),
        (GLIDER + "........*$", "line 5"),
        (GLIDER + "0 0 0 0 0", "line 5: expected a level"),
        (GLIDER + "#G -4", "line 5: expected a whole number"),
        (GLIDER + "#G 1 000", "line 5: expected a whole number"),
        ("[M2]\n#R 345/2/4\n1 0 4 0 0", "line 3: expected the states 0 to 3"),
        ("[M2]\n#R LifeHistory\n1 0 7 0 0", "states 0 to 6"),
        ("[M2]\n#R Nowhere\n1 0 3 0 0", "Nowhere"),
        (GLIDER.replace("S23", "S23:T4,4"), "does not fit"),
        (squares_of_blocks(15).replace("\n", "\n#R B3/S23:T40,40\n", 1), "does not fit"),
    ],
)
def test_a_fault_is_named(text, cause, file_of):
    with pytest.raises(InputError, match=cause):
        lifelab.load(file_of(text))


def test_a_file_cut_at_any_line_is_refused(file_of, tmp_path):
    lifelab.soup("cut").advance(200).save(tmp_path / "whole.mc")
    lines = (tmp_path / "whole.mc").read_text().splitlines(keepends=True)
    for kept in range(4, len(lines)):
        with pytest.raises(InputError, match="cut off"):
            lifelab.load(file_of("".join(lines[:kept])))


@pytest.mark.parametrize("rule", ["B3/S23", "B3/S23:T41,30", "345/2/4", "345/2/4:P41,30"])
def test_golly_reads_what_is_written(rule, bgolly, tmp_path):
    Board.random(21, 20, density=0.4, seed=1).to_pattern().save(tmp_path / "start.rle")
    simulation = Simulation.open(tmp_path / "start.rle", rule=rule)
    simulation.advance(5)
    simulation.save(tmp_path / "p.mc")
    assert Simulation.open(tmp_path / "p.mc").snapshot() == simulation.snapshot()
    generation, golly_rule, body = bgolly(tmp_path / "p.mc", 45, "HashLife" if rule[0] == "B" else "Generations")
    simulation.advance(40)
    now = simulation.snapshot()
    cells = set((now.to_pattern() if isinstance(now, Board) else now).cells())
    golly_cells = cells_of_rle(body.translate(str.maketrans("ABC.", "ooob")))
    assert (generation, golly_rule, at_origin(golly_cells)) == (5, rule, at_origin(cells))


def test_a_vast_pattern_is_never_expanded(file_of, tmp_path):
    vast = lifelab.load(file_of(squares_of_blocks(200)))
    assert (vast.population, vast.width) == (4 * 4**197, 2**200 - 6)
    assert vast.advance(10**20) == vast == vast.moved(3, -5).rotated(2).flipped().moved(-3, 5) != vast.moved(8, 0)
    assert (vast | vast.moved(4, 4)).population == 2 * vast.population
    assert [vast[8, 1].alive, vast[8, 0].alive] == [True, False]
    assert Simulation(vast).window(-(2**200), -(2**200), 4, 1, scale=2**199).tolist() == [[False] * 4]
    assert Simulation(vast).window(-(2**200), 0, 4, 1, scale=2**199).tolist() == [[False, True, True, False]]
    assert "too large" in Simulation(vast).advance_until_stable().reason
    assert "<svg" in vast._repr_html_()
    vast.save(tmp_path / "again.mc.gz")
    assert {lifelab.load(tmp_path / "again.mc.gz")} == {vast}
    for expand in Pattern.to_rle, Pattern.to_array, lifelab.analyze, lambda vast: next(vast.cells()):
        with pytest.raises(InputError, match="limit"):
            expand(vast)


def test_a_run_goes_on_from_a_file_beyond_64_bits(tmp_path, file_of):
    saved, settings = tmp_path / "gun.mc", file_of('{"memory": 50}')
    assert outcome_of(f"run gosper-glider-gun -g 3e30 --memory 0.1G -o {saved}")[0] == 0
    found = json_of(f"run {saved} -g 3e30 --settings {settings} --json")
    assert (found["generation"], found["population"]) == (6 * 10**30, 36 + 10**30)
    assert outcome_of(f"convert {saved} {tmp_path / 'gun.png'}")[0] == 0
