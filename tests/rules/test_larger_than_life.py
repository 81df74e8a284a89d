from dataclasses import replace

import numpy as np
import pytest
import reference_families as slowly
from hypothesis import given, settings
from hypothesis import strategies as st
from many_states import cells_of, random_cells, value_of

import lifelab
from lifelab import InputError, Rule
from lifelab.engines.general import GeneralEngine
from lifelab.engines.interface import cells_after
from lifelab.geometry.universes import split_suffix

BOSCO = "R5,C2,S33-57,B34-45"
KINDS = [*"MNC2BD+X*#HA3LG", "@", "@L", "W", "WL", "W,", "WW,"]


def random_rule(kind, r, states, seed):
    """Its spans lie where the counts of a random field do. WW is a weighted rule with two digits to a weight."""
    chance = np.random.default_rng(seed)

    def digits(count):
        return "".join(f"{digit:x}" for digit in chance.integers(0, 16, count))

    cells = (2 * r + 1) ** 2
    shape = {"@": "@" + digits(cells // 4), "W": "W" + digits(cells * kind.count("W"))}.get(kind[0], kind)
    shape += (f",0{digits(states - 1)}" if "," in kind else "") + "L" * (kind[1:] == "L")
    most = Rule.parse(f"R{r},C{states},S,B,N{shape}").family.parts.shape.most_count

    def spans(least):
        ends = np.sort(chance.integers(least, max(most // 2, 1) + 1, 2 * chance.integers(1, 4)))
        return ",".join(f"{low}-{high}" for low, high in ends.reshape(-1, 2))

    has_b0 = states == 2 and seed % 3 == 0
    birth = "0," * has_b0 + spans(1)
    return f"R{r},C{states},S{spans(0)}{f',{most}' * (seed % 2)},B{birth},N{shape}"


@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=6)
@given(r=st.integers(1, 4), states=st.sampled_from([2, 2, 3, 5]), seed=st.integers(0, 2**32), at=st.integers(-9, 2))
def test_the_plane_advances_as_the_reference_does(kind, r, states, seed, at):
    rule = random_rule(kind, r, states, seed)
    cells = {(x + at, y - 3): state for (x, y), state in random_cells(seed, 8, 6, [1, 1, states - 1]).items()}
    expected = slowly.run_plane(cells, slowly.larger_than_life(rule), r * (1 + (kind == "L")), 2)
    assert cells_of(value_of(cells, rule).advance(2)) == expected


@given(kind=st.sampled_from(KINDS), seed=st.integers(0, 2**32), grid=st.sampled_from(["T9,7", "P9,7", "T2,3", "T37,4"]))
def test_a_board_advances_as_the_reference_does(kind, seed, grid):
    rule = random_rule(kind, 1 + seed % 3, 2, seed)
    bounds = split_suffix(f":{grid}")[1]
    cells = random_cells(seed, *bounds.size, [1])
    expected = slowly.run_board(cells, slowly.larger_than_life(rule), *bounds.size, grid[0] == "T", 4)
    assert cells_of(value_of(cells, rule, bounds).advance(4)) == expected


@pytest.mark.parametrize("kind", "MNBD+X*#HA3LGC")
def test_a_great_range_counts_what_the_weights_say(kind):
    """One cell gives birth just where it is a neighbour. These ranges need sums of 32 bits, or many running sums."""
    r = {"M": 130, "G": 17}.get(kind, 21)
    weights = slowly.weights_of(r, kind)
    later = lifelab.Pattern.from_cells([(0, 0)], rule=f"R{r},C2,S,B1-4,N{kind}").advance(1)
    seen_from = {(-x, y if kind == "L" and (x + y) % 2 else -y) for (x, y), weight in weights.items() if weight <= 4}
    assert set(later.cells()) == seen_from


@pytest.mark.parametrize("grid", ["T300,170", "P140,290"])
@pytest.mark.parametrize(
    "rule",
    [
        BOSCO,
        "Majority",
        "R22,C2,S700-1200,B640-900",
        "R20,C3,S330-500,B330-420,NN",
        "R2,C4,S3-7,B5-6,NN",
        "R2,C2,S5-9,B0-3,7",
    ],
)
def test_tiles_that_sleep_and_threads_change_nothing(rule, grid, monkeypatch):
    monkeypatch.setattr("lifelab.engines.bytewise.engine._WORTH_THREADS", 1e-6)
    bounds = split_suffix(f":{grid}")[1]
    start = replace(lifelab.Board.random(*bounds.size, seed=1, rule=rule).configuration, bounds=bounds)
    expected = start.after(71, cells_after(GeneralEngine(start, bounds), 71))
    for threads in 1, 3:
        simulation = lifelab.Simulation(lifelab.Board(start), threads=threads)
        simulation.advance(71)
        assert (simulation.snapshot().configuration, simulation.population) == (expected, expected.cells.population)


@pytest.mark.parametrize("endless, finite", [("T0,21", "T400,21"), ("P23,0", "P23,400")])
def test_a_tube_or_a_strip_is_a_board_that_is_long_enough(endless, finite):
    one, other = (lifelab.load("soup:3", rule=f"R2,C2,S5-9,B6-8:{grid}") for grid in (endless, ""))
    board = lifelab.Board.from_rle(one.to_rle().replace(endless, finite))
    assert one.advance(40) != other.advance(40)
    assert np.array_equal(one.advance(40).to_array(), board.advance(40).to_pattern().to_array())


def test_cells_far_apart_and_a_long_rest_cost_nothing():
    block = lifelab.Pattern.from_array(np.ones((6, 6)), rule=BOSCO)
    both = block | block.moved(10**15, -(10**15))
    assert both.advance(10**18) == both


@pytest.mark.parametrize(
    "spelling", ["R5,C0,M1,S34..58,B34..45,NM", "5,34,45,34,58", "r5, c2, b34-45, s33-40,41-57, nm", "Bosco's Rule"]
)
def test_every_spelling_is_one_rule(spelling):
    assert Rule.parse(spelling) == Rule.parse(BOSCO)
    assert str(Rule.parse(spelling)) == BOSCO


@pytest.mark.parametrize(
    "spelling, cause",
    [
        ("R501,C2,S1,B1", "from 1 to 500"),
        ("R51,C2,S1,B1,NG", "from 1 to 50"),
        ("R2,C257,S1,B1", "0 to 256"),
        ("R2,C2,S26,B1", "from 0 to 24"),
        ("R2,C2,S5-3,B1", "upwards"),
        ("R2,C2,S1,B1,NQ", "one of M N"),
        ("R2,C2,S1,B1,N@ff", "6 hexadecimal digits"),
        ("R1,C3,S1,B1,NW111101111,01", "gives weights to 2"),
        ("R2,C3,S1,B0", "B0"),
        ("R2,C2,S1", "expected a form"),
    ],
)
def test_a_faulty_spelling_is_refused_with_its_cause(spelling, cause):
    with pytest.raises(InputError, match=cause):
        Rule.parse(spelling)


def test_symmetries_follow_the_weights():
    counts = [len(Rule.parse(f"R2,C2,S1,B2,N{shape}").family.symmetries) for shape in ("C", "H", "3", "L", "@800000")]
    assert counts == [8, 12, 6, 2, 2]


def test_twisted_edges_are_refused():
    with pytest.raises(InputError, match="more than one cell away"):
        lifelab.Board.random(30, 30, edges="klein", rule=BOSCO).advance(1)


def test_a_wide_pattern_that_moves_across_tiles_is_stepped_as_a_whole_one_is():
    rule = "R22,C2,S500-930,B480-660"
    blob = np.random.default_rng(2).random((50, 44)) < 0.55
    start = lifelab.Pattern.from_array(blob, rule=rule).moved(-20, 230)
    states = np.pad(blob, 22 * 2 * 12).astype(np.uint8)
    for _ in range(12):
        states = Rule.parse(rule).family.step(states, False)
    assert states.any()
    assert start.advance(12) == lifelab.Pattern.from_array(states, rule=rule).moved(-20 - 22 * 12, 230 - 22 * 12)


@pytest.mark.parametrize("rule", ["R1,C4,S1-3,B2,N3", "R1,C2,S2-3,B0,3,NN", "R1,C2,S2-3,B2,N@f5L"])
def test_hashlife_runs_a_range_of_1(rule):
    start = value_of({(x - 3, y): state for (x, y), state in random_cells(4, 20, 9, [1]).items()}, rule)
    hashed, direct = (lifelab.Simulation(start, engine=engine) for engine in ("hashlife", "blocks"))
    for generations in 1, 2, 37, 64:
        hashed.advance(generations)
        direct.advance(generations)
        assert hashed.snapshot() == direct.snapshot()


def test_a_rule_of_thousands_of_weights_is_saved_and_read():
    pattern = lifelab.Pattern.from_cells([(0, 0)], rule="R30,C2,S,B1,NW" + "1" * 61**2)
    assert lifelab.Pattern.from_rle(pattern.to_rle()).advance(1).population == 61**2 - 1
