"""Guns, puffers and rakes: an engine that comes back, perhaps moved, and has made the same objects each time."""

from collections import Counter
from math import lcm
from typing import NamedTuple

import numpy as np

from lifelab.analysis.field import Field
from lifelab.analysis.growth import LONGEST_PERIOD, LinearGrowth, linear_growth
from lifelab.analysis.species import Kind, Species, kind_of_growth
from lifelab.analysis.survey import ObjectFinder
from lifelab.base import limits
from lifelab.cells.shapes import PLANE
from lifelab.geometry.points import x_of, y_of
from lifelab.jit.structs import Integers
from lifelab.patterns.pattern import Pattern
from lifelab.patterns.simulation import Simulation

_WINDOWS = 384, 1536, 3 * LONGEST_PERIOD  # generations to watch. Most periods are short
_MARGIN = 16  # round the engine, so that its newest debris must come back too


class Mechanism(NamedTuple):
    code: str
    period: int
    displacement: tuple[int, int]
    emits: tuple[str, ...]
    leaves: tuple[str, ...]

    @property
    def kind(self) -> Kind:
        return kind_of_growth(moves=any(self.displacement), emits_ships=bool(self.emits), leaves_ash=bool(self.leaves))


def mechanism_of(pattern: Pattern) -> Mechanism | None:
    """The pattern must be past its start-up."""
    simulation = Simulation(pattern)
    populations = [pattern.population]
    for window in _WINDOWS:
        if window * pattern.population > limits.WATCHED_CELLS:
            break
        while len(populations) <= window:
            simulation.advance(1)
            populations.append(simulation.population)
        growth = linear_growth(np.array(populations))
        if growth and (mechanism := _confirmed(pattern, growth, window // 3)):
            return mechanism
    return None


def _confirmed(pattern: Pattern, growth: LinearGrowth, longest: int) -> Mechanism | None:
    """The engine is whatever is not an object. Its period is a multiple of the population's."""
    finder = ObjectFinder(pattern.rule, PLANE, pattern.configuration.odd)
    first = Field.of(pattern)
    survey = finder.survey(first.cells, is_fine=True)
    later = pattern
    engine = survey.unknown_cells
    stride = lcm(growth.period, 1 + pattern.rule.strobes)
    for period in range(stride, longest + 1, stride) if len(engine) else ():
        later = later.advance(stride)
        second = Field.of(later, first.origin)
        for shift in second.shifts_of(engine).tolist():
            is_in_reach = max(abs(x_of(shift)), abs(y_of(shift))) <= period
            if is_in_reach and np.array_equal(
                _surroundings(first, engine) + shift, _surroundings(second, engine + shift)
            ):
                fields = second, Field.of(later.advance(period))
                counts = survey.counts(), *(finder.survey(field.cells, is_fine=True).counts() for field in fields)
                if made := _made_each_time(counts, len(second.cells) - len(first.cells)):
                    return Mechanism(growth.code, period, (x_of(shift), y_of(shift)), *_ships_and_ash(made))
    return None


def _surroundings(field: Field, engine: Integers) -> Integers:
    """The cells in and near the engine's box."""
    is_near = np.ones(len(field.cells), bool)
    for coordinate in x_of, y_of:
        values = coordinate(field.cells)
        own = coordinate(engine)
        is_near &= (values >= own.min() - _MARGIN) & (values <= own.max() + _MARGIN)
    return field.cells[is_near]


def _made_each_time(counts: tuple[Counter[Species], ...], gain: int) -> Counter[Species] | None:
    first, second, third = counts
    return second - first if gain > 0 and first <= second <= third and second - first == third - second else None


def _ships_and_ash(made: Counter[Species]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    ships = {species for species in made if species.kind is Kind.SPACESHIP}
    return tuple(sorted(ship.code for ship in ships)), tuple(sorted(ash.code for ash in made.keys() - ships))
