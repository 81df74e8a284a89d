from collections import Counter
from pathlib import Path

import pytest
import reference

import lifelab
from lifelab.patterns.library import GROUPS

NAMES = [path.stem for path in sorted(Path(lifelab.__file__).parent.glob("patterns/colonies/*.rle"))]


def colony_named(name):
    return next(colony for colony in lifelab.library() if colony.name == name)


def test_it_is_large_and_varied():
    groups = Counter(colony.group for colony in lifelab.library())
    assert groups.total() == len(NAMES) >= 60
    assert groups.keys() == set(GROUPS)


@pytest.mark.parametrize("name", NAMES)
def test_a_colony_does_what_it_says(name):
    colony = colony_named(name)
    for spelling in name, colony.title.upper(), *colony.aliases:
        assert lifelab.load(spelling) == colony.pattern
    if colony.group == "other rule":
        assert_is_of_another_rule(colony)
    elif colony.group == "methuselah":
        assert_lasts(colony.pattern, colony.lifespan)
    elif colony.group in ("gun", "puffer", "rake"):
        assert_grows(colony.pattern, colony.period, colony.displacement)
    else:
        assert_repeats(set(colony.pattern.cells()), colony.period, colony.displacement)
    assert (colony.speed is not None) == (colony.group in ("spaceship", "puffer", "rake"))
    assert (colony.period == 1) == (colony.group in ("still life", "eater"))


def assert_is_of_another_rule(colony):
    """The rule tables' own tests follow the ant."""
    start = colony.pattern
    assert start.rule.is_multistate
    if colony.period:
        assert [start.advance(time) == start for time in range(1, colony.period + 1)].index(True) == colony.period - 1
    if colony.name == "langtons-loop":
        assert (start.advance(151).to_array()[-10:, -15:] == start.to_array()).all()


def assert_repeats(start, period, displacement):
    cells = start
    for generation in range(1, period + 1):
        cells = reference.step_plane(cells, "B3/S23")
        assert (reference.at_origin(cells) == start) == (generation == period)
    assert cells == reference.moved(start, *displacement)


def assert_lasts(pattern, lifespan):
    """The population repeats from then on, and not from the generation before."""
    populations, simulation = [], lifelab.Simulation(pattern.advance(lifespan - 1))
    for _ in range(180):
        populations.append(simulation.population)
        simulation.advance()
    assert populations[1:120] == populations[61:]
    assert populations[0] != populations[60]


def assert_grows(pattern, period, displacement):
    """In each period, and in no part of one, it gains cells while all that it had comes back moved."""
    start = pattern.advance(8192)
    later = start.advance(period)
    assert later.population > start.population
    assert surroundings(start, pattern, period, displacement, 0) == surroundings(
        later, pattern, period, displacement, period
    )
    for part in (part for part in range(1, period) if period % part == 0):
        early = surroundings(start.advance(part), pattern, period, displacement, part)
        assert early != surroundings(start, pattern, period, displacement, 0)


def surroundings(pattern, first, period, displacement, time):
    """The cells near where the source should be, measured from there."""
    left, top = (step * 8192 // period + step * time // period for step in displacement)
    window = lifelab.Simulation(pattern).window(left - 70, top - 70, first.width + 140, first.height + 140)
    assert window.any()
    return window.tolist()


@pytest.mark.parametrize(
    ("name", "speed"), [("glider", "c/4 diagonal"), ("weekender", "2c/7 orthogonal"), ("sir-robin", "(2,1)c/6")]
)
def test_speeds_are_spelled_as_usual(name, speed):
    assert colony_named(name).speed == speed


def test_a_name_from_a_census_opens_too():
    assert lifelab.load("half-bakery").population == 14
