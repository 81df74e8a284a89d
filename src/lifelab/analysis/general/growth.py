"""Guns, puffers and rakes in any rule: an engine that comes back, perhaps moved, and makes the same each time."""

from collections import Counter
from math import lcm
from typing import NamedTuple

import numpy as np

from lifelab.analysis.general.cells import place_of, shifted
from lifelab.analysis.general.run import Run
from lifelab.analysis.general.survey import Contents, Surveyor
from lifelab.analysis.growth import LONGEST_PERIOD, LinearGrowth, linear_growth
from lifelab.analysis.species import Kind, Species, kind_of_growth
from lifelab.geometry.points import x_of, y_of
from lifelab.jit.structs import Integers

_MOST_MULTIPLES = 12  # of the population's period, among which the engine's is looked for


class Mechanism(NamedTuple):
    period: int
    displacement: tuple[int, int]
    made: Counter[Species]  # in each period

    @property
    def emits(self) -> tuple[str, ...]:
        return tuple(sorted({species.code for species in self.made if species.kind is Kind.SPACESHIP}))

    @property
    def leaves(self) -> tuple[str, ...]:
        return tuple(sorted({species.code for species in self.made if species.kind is not Kind.SPACESHIP}))

    @property
    def kind(self) -> Kind:
        return kind_of_growth(moves=any(self.displacement), emits_ships=bool(self.emits), leaves_ash=bool(self.leaves))


def growth_of(run: Run) -> LinearGrowth | None:
    """In the later half of the run so far."""
    return linear_growth(run.populations[-min(3 * LONGEST_PERIOD, run.generation // 2 + 1) :])


def mechanism_of(run: Run, growth: LinearGrowth, surveyor: Surveyor) -> Mechanism | None:
    """The engine is whatever is not an object. None if that does not come back whole, as when there are several."""
    stride = lcm(growth.period, run.stride)
    odd = surveyor.rule.strobes and (run.generation + run.tiles.odd) % 2 == 1
    first = surveyor.survey(run.listed(), odd)
    engine = _engine_in(first)
    for period in range(stride, _MOST_MULTIPLES * stride + 1, stride) if len(engine) else ():
        if not run.advance_to(run.generation + stride):
            break
        later = surveyor.survey(run.listed(), odd)
        moved = _engine_in(later)
        if len(moved) == len(engine):
            shift = int(place_of(moved[0]) - place_of(engine[0]))
            if np.array_equal(moved, shifted(engine, shift)):
                return Mechanism(period, (x_of(shift), y_of(shift)), later.counts() - first.counts())
    return None


def _engine_in(contents: Contents) -> Integers:
    return np.sort(np.concatenate([np.zeros(0, np.int64), *contents.unknown]))
