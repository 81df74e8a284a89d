"""When a pattern on the plane has become groups that repeat and never meet, whatever their size, period and place.

The census's kernel in `plane.py` is quicker for a soup. But it follows only small ships, needs all that stays to
come back at once, and cannot hold objects that are billions of cells apart.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from math import inf, lcm
from typing import NamedTuple

import numpy as np

from lifelab.base import limits
from lifelab.base.language import Message
from lifelab.engines.window.step import STEP
from lifelab.geometry.point_sets import regions_of, united
from lifelab.jit.scalars import Flag
from lifelab.jit.structs import Indexes, Integers
from lifelab.rules.rule import Rule
from lifelab.settle.finding import MAY_GROW, Finding, out_of_time
from lifelab.settle.frames import Frame
from lifelab.settle.groups import Bodies, Group, cells_of_groups, first_meeting, grouping_of, squared_reach
from lifelab.settle.tracker import ENDLESS_WORK, Motion, Tracker

_FIRST_AGE = 256
_PROOF_TIME = 4096  # The proof may take this much longer than twice the settling, as while two ships pass.
_WORK_PER_TILE = 1 << 15  # for each tile of the start: ten times what a random square needs
_LEAST_TRIAL_WORK = 1 << 12
_MOST_TRIAL_WORK = 1 << 24
_HORIZON_SHARE = 2  # of the age


class Settled(NamedTuple):
    """The groups are as they stand at `generation`."""

    groups: list[Group]
    generation: int
    lifespan: int

    @property
    def period(self) -> int:
        return lcm(*(group.motion.period for group in self.groups))

    @property
    def motion(self) -> Motion | None:
        """Of the whole, if all the groups have one velocity."""
        if len(velocities := {group.velocity for group in self.groups}) != 1:
            return None
        return Motion(self.period, *(int(speed * self.period) for speed in velocities.pop()))


class GroupSearch:
    """Runs a pattern to ever greater ages. At each, the caller may look for growth, or ask whether it has settled."""

    def __init__(
        self, cells: Integers, frame: Frame, rule: Rule, odd: bool, stop: Flag, *, most: int, has_own_limit: bool
    ) -> None:
        """With no limit of its own, the search gives up after some seconds of work."""
        self.start = cells
        self.frame = frame
        self.odd = odd
        self.most = frame.lasts_for(most)
        self.run = Tracker(rule, stop)
        self.motion: Motion | None = None  # if the whole pattern has come back
        self._meeting = inf  # the generation at which two of the last groups that were found may touch
        self._has_own_limit = has_own_limit
        self.run.begin(cells, odd)
        self._first_tiles = self.run.tiles

    @cached_property
    def trials(self) -> Tracker:
        """For all but the main run."""
        return Tracker(self.run.rule, self.run.stop)

    def ages(self) -> Iterator[int]:
        """Ends when the whole pattern comes back, or at a limit."""
        last = self.frame.lasts_for(2 * self.most + _PROOF_TIME)
        age = _FIRST_AGE
        while True:
            multiple = self.run.run_until_back(min(age, last), self._work_left)
            if multiple:
                motion = self.run.least_motion(self.start, self.odd, multiple)
                self.motion = motion if motion.period <= self.most else None
                return
            yield self.run.generation
            if self.run.generation >= last or self._work_left <= 0 or self._is_too_large or last < self._meeting < inf:
                return
            age *= 2

    @property
    def is_growing(self) -> bool:
        """Whether the population's least value has risen twice running. A proof would then fail, and slowly."""
        populations = self.run.populations
        if len(populations) < 4 * STEP:
            return False
        _, second, third, fourth = (int(quarter.min()) for quarter in np.array_split(populations, 4))
        return second < third < fourth

    def failure(self) -> Finding:
        """Why the ages ended with nothing found."""
        age = self.run.generation
        if self._is_too_large:
            return Finding(
                age,
                None,
                Message(
                    "it grows past the limit of {most_cells:,} live cells by generation {age:,}",
                    most_cells=self._most_cells,
                    age=age,
                ),
            )
        if age < self.most and self._work_left <= 0:
            return Finding(age, None, MAY_GROW)
        if self.most < self._meeting < inf:
            return Finding(
                min(age, self.most),
                None,
                Message("two of its objects may meet near generation {meeting:.2g}", meeting=self._meeting),
            )
        return out_of_time(self.most)

    def settled(self) -> Settled | None:
        """Tries to prove that the pattern has settled by its present age."""
        age = self.run.generation
        horizon = max(STEP, age // _HORIZON_SHARE // STEP * STEP)
        work = min(self.run.work + _LEAST_TRIAL_WORK, ENDLESS_WORK if self._has_own_limit else _MOST_TRIAL_WORK)
        cells = self.run.cells()
        grouping = grouping_of(self.trials, cells, self.odd, horizon, longest=self.most, work=work, needs_all=True)
        if len(grouping.rest) or not self._keep_apart(grouping.groups, age + horizon, work):
            return None
        populations = np.concatenate([self.run.populations, grouping.populations])
        lifespan = _lifespan(populations, grouping.groups)
        return Settled(grouping.groups, age + horizon, lifespan) if lifespan <= self.most else None

    def groups_at(self, settled: Settled, generation: int) -> list[Group]:
        """Where the final groups are at any time, if they had always been there."""
        return [group.after(generation - settled.generation, self.trials, self.odd) for group in settled.groups]

    def settles_at(self, settled: Settled) -> int:
        """The first generation that is just the final groups. It is seldom far past the lifespan, so it gallops."""
        early = settled.lifespan
        cells = self.trials.after(self.start, early, self.odd)

        def cells_at(generation: int) -> Integers:
            return self.trials.after(cells, generation - early, self.odd ^ bool(early % 2))

        def is_final(generation: int) -> bool:
            return np.array_equal(cells_at(generation), cells_of_groups(self.groups_at(settled, generation)))

        if is_final(early):
            return early
        late = settled.generation
        stride = 1
        while late - early > 1:
            middle = min(early + stride, (early + late) // 2)
            if is_final(middle):
                late = middle
            else:
                cells = cells_at(middle)
                early = middle
                stride *= 2
        return late

    @property
    def _work_left(self) -> int:
        if self._has_own_limit:
            return ENDLESS_WORK
        if not self.run.generation:
            return limits.ANALYSIS_TILE_STEPS
        allowance = 0 if self.is_growing else _WORK_PER_TILE * self._first_tiles
        return limits.ANALYSIS_TILE_STEPS + allowance - self.run.work - self.trials.work

    @property
    def _most_cells(self) -> int:
        return max(limits.ANALYSED_GROWTH, 2 * len(self.start))

    @property
    def _is_too_large(self) -> bool:
        return self.run.generation > 0 and self.run.populations[-1] > self._most_cells

    def _keep_apart(self, groups: list[Group], generation: int, work: int) -> bool:
        by_velocity = defaultdict(list)
        for group in groups:
            by_velocity[group.velocity].append(group)
        bodies = Bodies.of(groups)
        self._meeting = generation + first_meeting(bodies, bodies, self.frame)
        return self._meeting == inf and all(self._move_as_one(alike, work) for alike in by_velocity.values())

    def _move_as_one(self, groups: list[Group], work: int) -> bool:
        """Whether groups of one velocity leave one another alone."""
        if not groups[0].moves:
            return _have_separate_envelopes(groups, squared_reach(self.run.rule))
        period = lcm(*(group.motion.period for group in groups))
        cells = cells_of_groups(groups)
        self.trials.begin(cells, self.odd)
        if period > self.most or not self.trials.run(period + (-period % STEP), work):
            return False
        populations = self.trials.populations
        if not np.array_equal(populations, _predicted(groups, np.arange(len(populations)))):
            return False
        shift = groups[0].motion.shift * (period // groups[0].motion.period)
        return np.array_equal(self.trials.after(cells, period, self.odd), cells + shift)


def _have_separate_envelopes(groups: list[Group], reach: int) -> bool:
    envelopes = [group.origins[:, None] + group.envelope for group in groups]
    points = united(envelopes)
    if len(points) < sum(envelope.size for envelope in envelopes):
        return False
    regions = regions_of(points, reach)
    owners = np.zeros(len(points), np.int64)
    for group, envelope in zip(groups, envelopes, strict=True):
        owners[np.searchsorted(points, envelope)] = group.origins[:, None]
    return bool(np.all(owners == owners[regions]))


def _predicted(groups: list[Group], times: Integers) -> Integers:
    """The population of some groups, at times that are counted from now."""
    cycles: dict[int, Integers] = {}
    for group in groups:
        period = group.motion.period
        cycles[period] = cycles.get(period, 0) + group.populations.astype(np.int64) * len(group.origins)
    return sum((cycle[times % period] for period, cycle in cycles.items()), np.zeros(len(times), np.int64))


def _lifespan(populations: Indexes, groups: list[Group]) -> int:
    """The groups predict every later population. The lifespan is as far back as that prediction holds too."""
    wrong = np.flatnonzero(populations != _predicted(groups, np.arange(-len(populations), 0)))
    return int(wrong[-1]) + 1 if len(wrong) else 0
