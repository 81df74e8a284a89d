"""The stable phase of a board, in any rule."""

from bisect import bisect_left
from typing import NamedTuple

import numpy as np

from lifelab.analysis.general.run import Run
from lifelab.jit.structs import Integers

_FIRST_STRETCH = 64


class Cycle(NamedTuple):
    lifespan: int  # the first generation whose whole state comes back
    period: int
    cells: Integers  # at that generation


def cycle_of(run: Run, start: Integers, most: int) -> tuple[Cycle | None, Integers]:
    """Also gives the populations, up to the limit or through the first period. The start is of an even generation.

    Brent's method finds the period. The cycle begins no sooner than the populations repeat, and seldom later.
    """
    cells = start
    stretches = [np.array([len(start)])]
    stretch = _FIRST_STRETCH
    age = 0
    while True:
        run.load(cells)
        period = run.period_within(min(stretch, most))
        if period is None:
            run.advance_to(run.generation + run.generation % 2)
        stretches.append(run.populations[1:])
        if period or age >= most:
            break
        age += run.generation
        cells = run.listed()
        stretch = max(stretch, age) if age < most else most
    populations = np.concatenate(stretches)
    if period is None:
        return None, populations
    earliest = int(np.flatnonzero(populations[:-period] != populations[period:]).max(initial=-1)) + 1

    def cells_at(generation: int) -> Integers:
        run.load(start)
        run.advance_to(generation)
        return run.listed()

    def is_in_cycle(generation: int) -> bool:
        run.load(cells_at(generation), generation % 2 == 1)
        return run.period_within(period) is not None

    lifespan = earliest if is_in_cycle(earliest) else bisect_left(range(age), True, earliest + 1, key=is_in_cycle)
    return Cycle(lifespan, period, cells_at(lifespan)) if lifespan <= most else None, populations
