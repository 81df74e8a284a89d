import threading
import time

import numpy as np
import pytest
import reference
from hypothesis import given, settings
from hypothesis import strategies as st

import lifelab
from lifelab import InputError, Pattern, Simulation
from lifelab.cells.quadtree.tree import Tree
from lifelab.cells.strips import Strips
from lifelab.engines import automatic
from lifelab.engines.choice import engine_for
from lifelab.engines.hashlife import engine as hashing
from lifelab.engines.hashlife.engine import HashLife
from lifelab.engines.interface import cells_after
from lifelab.geometry.rectangles import Rectangle
from lifelab.rules.rule import Rule

places = st.tuples(st.integers(-9, 9), st.integers(-9, 9))
corners = st.sampled_from([(0, 0), (16, -15), (-1000, 77), (2**61, -(2**61))])
GUN = lifelab.load("gosper-glider-gun")


def states_of(strips):
    return dict(zip(map(tuple, strips.points().tolist()), strips.states().tolist(), strict=True))


@pytest.mark.parametrize("rule", ["B3/S23", reference.LOPSIDED, reference.STROBING, "345/2/3", "345/2/7"])
@settings(max_examples=8)
@given(
    cells=st.dictionaries(places, st.integers(0, 255), min_size=30),
    corner=corners,
    jumps=st.lists(st.integers(1, 23), min_size=1, max_size=3),
    start=st.integers(0, 1),
)
def test_hashlife_advances_as_the_reference_does(rule, cells, corner, jumps, start):
    parsed, (left, top) = Rule.parse(rule), corner
    cells = {place: 1 + state % (parsed.states - 1) for place, state in cells.items()}
    strips = Strips.from_points(*np.array([*cells]).T, np.array([*cells.values()], np.uint8)).moved(left, top)
    engine = HashLife(Tree.of(strips), parsed, odd=parsed.strobes and start == 1, megabytes=1)
    found = [cells_after(engine, jump) for jump in jumps][-1]
    expected = reference.plane(cells if parsed.states > 2 else set(cells), rule, sum(jumps), start)
    expected = expected if parsed.states > 2 else dict.fromkeys(expected, 1)
    assert states_of(found.strips().moved(-left, -top)) == expected
    assert engine.population == len(expected)


@pytest.mark.parametrize(("rule", "megabytes"), [("B3/S23", 0.01), ("345/2/4", 0.05)])
@settings(max_examples=4)
@given(seed=st.integers(0, 1000), generations=st.integers(80, 120))
def test_garbage_collection_changes_nothing(rule, megabytes, seed, generations):
    grid = np.random.default_rng(seed).random((64, 64)) < 0.4
    start = Pattern.from_array(grid, rule=rule)
    engine = HashLife(Tree.of(start.configuration.cells), start.rule, odd=False, megabytes=megabytes)
    found = cells_after(engine, generations).state_raster(Rectangle(0, 0, 64, 64).grown(generations))
    padded = np.pad(grid, generations).astype(np.uint8 if start.rule.states > 2 else bool)
    assert np.array_equal(found, reference.board(padded, rule, "dead", generations))
    assert engine._memory.collections


def test_a_long_run_under_a_small_cap_has_the_same_end():
    rabbits = lifelab.load("rabbits")
    capped = Simulation(rabbits, engine="hashlife", memory=1)
    capped.advance(20_001)
    direct = Simulation(rabbits, engine="blocks")
    direct.advance(20_001)
    assert capped.snapshot() == direct.snapshot()
    assert capped._engine._memory.collections > 3


def test_a_cap_too_small_is_named_and_loses_nothing():
    soup = Pattern.from_array(np.random.default_rng(1).random((1900, 1900)) < 0.5)
    simulation = Simulation(soup, engine="hashlife", memory=1)
    with pytest.raises(InputError, match=r"memory cap of 1 MB.*--memory"):
        simulation.advance(1000)
    assert (simulation.generation, simulation.snapshot()) == (0, soup)


@pytest.mark.parametrize("periods", [10**9 // 30, 10**30, 2**300])
def test_a_gun_makes_a_glider_in_each_period_for_ever(periods):
    later = GUN.advance(30 * periods)
    assert later.population == GUN.population + 5 * periods
    assert abs(later.width - 30 * periods // 4) < 40


def test_a_glider_goes_beyond_64_bits_exactly():
    glider = lifelab.load("glider")
    (x, y), (near_x, near_y) = glider.corner, glider.advance(4).corner
    simulation = Simulation(glider)
    simulation.advance(2**100)
    far = simulation.snapshot()
    assert (simulation.generation, far.corner) == (2**100, (x + (near_x - x << 98), y + (near_y - y << 98)))
    assert np.array_equal(simulation.window(*far.corner, 3, 3), glider.to_array())
    assert far.moved(x - far.corner[0], y - far.corner[1]) == glider
    with pytest.raises(InputError, match=r"limit.*\.mc"):
        far.to_rle()


def test_cancel_stops_a_long_jump_at_a_whole_generation():
    simulation = Simulation(
        lifelab.load("space-rake") | lifelab.load("acorn").moved(0, 60), engine="hashlife", memory=2
    )
    simulation.advance(0)
    start, runner = simulation.snapshot(), threading.Thread(target=simulation.advance, args=[2**3000], daemon=True)
    runner.start()
    while not simulation.generation:
        time.sleep(0.001)
    simulation.cancel()
    runner.join(20)
    assert 0 < simulation.generation < 2**3000
    simulation.advance(3)
    assert simulation.snapshot() == start.advance(simulation.generation)


def test_a_short_run_does_not_call_hashlife_in():
    simulation = Simulation(GUN)
    simulation.advance(300)
    assert simulation._engine._hashlife is None


@pytest.mark.parametrize("rule", ["B3/S23", reference.STROBING, "345/2/4"])
def test_the_engines_may_take_turns_at_any_time(rule, monkeypatch):
    monkeypatch.setattr(hashing, "_TURNS", 50)
    for judge in "_judge_direct", "_judge_hashlife":
        monkeypatch.setattr(automatic.Automatic, judge, lambda *_: None)
    start = lifelab.soup("turns", rule=rule)
    engine, time = engine_for(start.configuration), 0
    for generations in 7, 12, 5, 40, 9, 3:
        for _ in range(3):
            time += engine.advance(generations)  # which may leave a jump half done
        engine._call_in(engine._direct_or_hashing if engine._engine is engine._hashlife else engine._hashing)
        engine._successor.result()
    assert start.configuration.after(time, engine.cells()) == start.advance(time).configuration


def test_a_generations_pattern_too_wide_for_a_board_runs():
    ship = Pattern.from_array([[2, 1], [2, 1]], rule="345/2/4").advance(4)
    wide = ship | ship.moved(10**12, 10**12)
    assert wide.advance(10**6) == wide.moved(10**6, 0)
