"""Lifting ships off the plane, and stopping early, must change no result."""

from collections import Counter

import pytest
import reference
from ash import codes, fate_on_plane
from reference import cells_of_rle, moved, turned

import lifelab

GLIDER = cells_of_rle("bo$2bo$3o!")  # flies south-east
LWSS = cells_of_rle("o2bo$4bo$o3bo$b4o!")  # flies east
BLOCK = cells_of_rle("2o$2o!")


def plain_run(cells, generations, rule="B3/S23"):
    """The cells after so many generations, by the engine that lifts nothing."""
    return set(lifelab.Pattern.from_cells(cells, rule=rule).advance(generations).cells())


@pytest.mark.parametrize(
    ("rle", "lifespan", "population"),
    [
        ("b2o$2o$bo!", 1103, 116),
        ("bo$3bo$2o2b3o!", 5206, 633),
        ("o3b3o$3o2bo$bo!", 17331, 1744),
        ("6bo$2o$bo3b3o!", 130, 0),
    ],
)
def test_known_lifespans(rle, lifespan, population):
    fate = fate_on_plane(cells_of_rle(rle))
    assert (fate.lifespan, fate.final_population) == (lifespan, population)


@pytest.mark.parametrize("orientation", range(8))
def test_a_faster_ship_that_catches_an_escaped_one_is_waited_for(orientation):
    cells = turned(moved(GLIDER, 1000, -1000) | LWSS, orientation)
    fate = fate_on_plane(cells)
    assert 3900 < fate.lifespan < 6000
    assert codes(fate) == codes(fate_on_plane(plain_run(cells, 3980)))
    assert fate.final_population == len(plain_run(cells, fate.lifespan))


def test_ships_that_miss_each_other_both_escape():
    fate = fate_on_plane(moved(GLIDER, 1000, -1030) | LWSS)
    assert (codes(fate), fate.lifespan) == ({"xq4_153": 1, "xq4_6frc": 1}, 0)


@pytest.mark.parametrize("lane", range(-3, 4))
def test_a_lifted_ship_lands_when_the_field_overtakes_it(lane):
    # The glider is lifted at once. A puffer, twice as fast, then lays blinkers across its path.
    puffer = turned(cells_of_rle("3bo$bo3bo$o$o4bo$5o4$b2o$2ob3o$b4o$2b2o2$5b2o$3bo4bo$2bo$2bo5bo$2b6o!"), 1)
    cells = puffer | moved(GLIDER, 200 + lane, -400)
    assert codes(fate_on_plane(cells)) == codes(fate_on_plane(cells | moved(BLOCK, 3000, -3000))) - Counter(["xs4_33"])


def test_a_far_block_is_hit():
    cells = GLIDER | moved(BLOCK, 5000, 5000)
    fate = fate_on_plane(cells)
    assert fate.lifespan > 19_900
    assert codes(fate) == codes(fate_on_plane(plain_run(cells, 19_900)))


def test_a_long_train_of_ships_escapes():
    train = {cell for number in range(60) for cell in moved(GLIDER, 70 * number, 70 * number)}
    assert codes(fate_on_plane(train | moved(BLOCK, -30, 0))) == {"xq4_153": 60, "xs4_33": 1}


@pytest.mark.parametrize("rule", ["B3/S23", "B368/S245", "B3678/S034678"])
def test_lifespans_are_where_the_references_population_starts_to_repeat(rule):
    records = []
    lifelab.census(40, seed="lifespan", rule=rule, each=records.append)
    short = [record for record in records if record.lifespan is not None and record.lifespan < 200][:6]
    assert len(short) == 6
    for record in short:
        cells, populations = set(lifelab.soup(record.seed).cells()), []
        for _ in range(500):
            populations.append(len(cells))
            cells = reference.step_plane(cells, rule)
        period = next(p for p in range(1, 150) if populations[200:-p] == populations[200 + p :])
        lifespan = max((t + 1 for t in range(200) if populations[t] != populations[t + period]), default=0)
        assert (record.lifespan, record.final_population) == (lifespan, populations[lifespan])


@pytest.mark.parametrize(("rule", "symmetry"), [("B3/S23", "C1"), ("B3/S23", "D4_+1"), ("B368/S245", "C2_4")])
def test_the_census_is_that_of_a_plain_run_long_afterwards(rule, symmetry):
    records = []
    lifelab.census(60, seed="later", rule=rule, symmetry=symmetry, each=records.append)
    for record in (record for record in records if record.lifespan is not None):
        start = lifelab.soup(record.seed, symmetry=symmetry, rule=rule)
        assert start.advance(record.lifespan).population == record.final_population
        later = set(start.advance(record.lifespan + 1001).cells())
        assert record.census == (codes(fate_on_plane(later, rule)) if later else {})
