"""When a pattern or a board settles, in any rule. It asks an engine for one generation at a time.

A board has settled when it comes back. In an endless universe the cells are now and then cut into groups at
wide gaps, and the groups are sorted by their velocity when run alone. That is only a guess. The proof is that
the cells of each velocity come back as a whole, and that every two such sets are apart and not closing.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations, islice
from math import isqrt, lcm
from typing import NamedTuple

import numpy as np

from lifelab.cells.configuration import Configuration
from lifelab.cells.strips import Strips
from lifelab.engines.choice import Method, direct_engine
from lifelab.engines.interface import Engine, cells_after, run_for
from lifelab.jit.scalars import Flag
from lifelab.jit.status import StoppedError
from lifelab.rules.family import BytewiseFamily
from lifelab.settle.finding import MAY_GROW, Finding, out_of_time
from lifelab.settle.recurrence import motion_of

_FIRST_TRY = 16
# A search with no limit of its own ends after this much work, which takes some seconds.
_MOST_CELLS = 1 << 33
# The work of a generation is the area of its box, and this much more for the call.
_CELLS_A_CALL = 1 << 18
_SECONDS_A_CELL = 3e-9
_LONGEST_PERIOD = 1 << 12
_MOST_GROUPS = 1 << 10

Velocity = tuple[Fraction, Fraction]


class _MovingSet(NamedTuple):
    """The cells of one velocity. Along each axis they lie from `low` to `high`, which move with them."""

    velocity: Velocity
    low: list[Fraction]
    high: list[Fraction]
    populations: list[int]  # over one period

    def keeps_ahead_of(self, other: "_MovingSet", axis: int, gap: int) -> bool:
        return self.velocity[axis] >= other.velocity[axis] and self.low[axis] - other.high[axis] > gap


def _is_growing(populations: list[int]) -> bool:
    """Whether the population has just reached a new height. A proof would then fail, and slowly."""
    last = len(populations) // 4
    return last > 0 and max(populations[-last:]) > max(populations[-3 * last : -last])


@dataclass(frozen=True, slots=True)
class GeneralSearch:
    start: Configuration  # Each try is an even number of generations later, so it has the same background.
    stop: Flag

    def search(self, most: int, *, has_own_limit: bool) -> Finding:
        cells = self.start.cells.strips()
        engine = self._engine(cells)
        populations = [cells.population]
        work = 0
        next_try = 0
        for generation in range(2 * most + _LONGEST_PERIOD):
            if generation % _FIRST_TRY == 0:
                cells = engine.cells().strips()
                work += _FIRST_TRY * (_CELLS_A_CALL + self._work_of_step(cells))
                is_last = work > _MOST_CELLS and (generation >= most or not has_own_limit)
                if (generation >= next_try or is_last) and not _is_growing(populations):
                    next_try = generation * 3 // 2
                    if (moving_sets := self._moving_sets(cells, generation)) is not None:
                        return self._finding(moving_sets, populations, most)
                if is_last and generation < most:
                    return Finding(generation, None, MAY_GROW)
                if is_last:
                    break
            self._step(engine)
            populations.append(engine.population)
        return out_of_time(most)

    def _work_of_step(self, cells: Strips) -> int:
        """A rule of long range reads a wide border, and one with many weights takes longer over each cell."""
        family = self.start.rule.family
        box = cells.box.grown(2 * (family.reach - 1))
        cost = family.seconds_a_cell if isinstance(family, BytewiseFamily) else 0
        return box.width * box.height * max(1, round(cost / _SECONDS_A_CELL))

    def _finding(self, moving_sets: list[_MovingSet], populations: list[int], most: int) -> Finding:
        """The sets predict every later population. The lifespan is as far back as that prediction holds too."""
        now = lifespan = len(populations) - 1
        cycles = [moving_set.populations for moving_set in moving_sets]

        def predicted(generation: int) -> int:
            return sum(cycle[(generation - now) % len(cycle)] for cycle in cycles)

        while lifespan and populations[lifespan - 1] == predicted(lifespan - 1):
            lifespan -= 1
        period = lcm(1 + self.start.rule.strobes, *map(len, cycles))
        return Finding(lifespan, period, proved_at=now) if lifespan <= most else out_of_time(most)

    def _moving_sets(self, cells: Strips, generation: int) -> list[_MovingSet] | None:
        """The moving sets, or None unless they are proved. Later tries allow wider gaps and longer periods."""
        groups: defaultdict[Velocity, list[tuple[Strips, int]]] = defaultdict(list)
        for number, group in enumerate(self._groups(cells, 2 * self._touching + isqrt(generation))):
            longest = min(_LONGEST_PERIOD, _FIRST_TRY + generation // 2)
            motion = motion_of(replace(self.start, cells=group), longest)
            if not motion or number > _MOST_GROUPS + generation or self.stop.raised:
                return None
            groups[Fraction(motion.dx, motion.period), Fraction(motion.dy, motion.period)].append(
                (group, motion.period)
            )
        moving_sets = []
        for velocity, members in groups.items():
            parts, periods = zip(*members, strict=True)
            if lcm(*periods) > _LONGEST_PERIOD + generation:
                return None
            if not (moving_set := self._moving_set(Strips.union(parts), velocity, lcm(*periods))):
                return None
            moving_sets.append(moving_set)
        return moving_sets if all(self._are_separating(*pair) for pair in combinations(moving_sets, 2)) else None

    def _moving_set(self, cells: Strips, velocity: Velocity, period: int) -> _MovingSet | None:
        engine = self._engine(cells)
        now = cells
        vx, vy = velocity
        corners = []
        populations = []
        for time in range(period):
            box = now.box
            corners += [(x - vx * time, y - vy * time) for x, y in (box[:2], (box.right - 1, box.bottom - 1))]
            populations.append(now.population)
            self._step(engine)
            now = engine.cells().strips()
        if now != cells.moved(int(vx * period), int(vy * period)):
            return None
        axes = list(zip(*corners, strict=True))
        return _MovingSet(velocity, [*map(min, axes)], [*map(max, axes)], populations)

    def _are_separating(self, one: _MovingSet, other: _MovingSet) -> bool:
        gap = self._touching
        axes = self._endless_axes
        return any(one.keeps_ahead_of(other, axis, gap) or other.keeps_ahead_of(one, axis, gap) for axis in axes)

    def _groups(self, cells: Strips, gap: int) -> Iterator[Strips]:
        """Cut again and again, wherever more than `gap` whole rows or columns are empty."""
        points = cells.points()
        states = cells.states()
        uncut = [np.arange(len(points))] if cells else []
        while uncut:
            members = uncut.pop()
            for axis in self._endless_axes:
                members = members[np.argsort(points[members, axis])]
                if len(cuts := np.flatnonzero(np.diff(points[members, axis]) > gap)):
                    uncut += np.split(members, cuts + 1)
                    break
            else:
                yield Strips.from_points(points[members, 0], points[members, 1], states[members])

    @property
    def _touching(self) -> int:
        """Cells this far apart, or nearer, share a neighbour."""
        return 2 * self.start.rule.family.reach

    @property
    def _endless_axes(self) -> list[int]:
        return [axis for axis in (0, 1) if not (self.start.bounds and self.start.bounds.size[axis])]

    def _engine(self, cells: Strips) -> Engine:
        return direct_engine(replace(self.start, cells=cells), Method.BLOCKS, threads=1)

    def _step(self, engine: Engine) -> None:
        if self.stop.raised:
            raise StoppedError
        run_for(engine, 1)


def settling_of_any_board(start: Configuration, most: int, stop: Flag) -> Finding:
    """Brent's method finds the period. Two runs, one period apart, then meet at the first generation of the cycle."""
    checkpoint = start
    checkpoint_time = 0
    period = None
    for generation, now in enumerate(islice(_generations(start, stop), 1, 3 * most + 2), start=1):
        if now == checkpoint:
            period = generation - checkpoint_time
            break
        if generation > 2 * checkpoint_time:
            checkpoint = now
            checkpoint_time = generation
    if period is not None and period <= most:
        pairs = zip(_generations(start, stop), islice(_generations(start, stop), period, None), strict=True)
        for generation, (now, later) in enumerate(islice(pairs, most + 1)):
            if now == later:
                return Finding(generation, period)
    return out_of_time(most)


def _generations(start: Configuration, stop: Flag) -> Iterator[Configuration]:
    engine = direct_engine(start, threads=1)
    now = start
    while not stop.raised:
        yield now
        now = now.after(1, cells_after(engine, 1))
    raise StoppedError
