"""What a whole pattern or board does, found by running it."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import partial
from math import log2

import numpy as np

from lifelab.analysis.contents import contents_of, groups_in_cycle
from lifelab.analysis.far_future import is_quadratic_far_ahead
from lifelab.analysis.field import Field
from lifelab.analysis.growth import LONGEST_PERIOD, REPLICATOR, copying_time, grows_quadratically, linear_growth
from lifelab.analysis.mechanisms import Doubt, Mechanism, MechanismSearch
from lifelab.analysis.objects.separation import species_of_cycle
from lifelab.analysis.objects.tracing import as_pairs
from lifelab.analysis.species import Kind, Species, kind_of, oversized_species
from lifelab.analysis.survey import ObjectFinder, Survey, count_of
from lifelab.base import defaults, limits
from lifelab.base.language import Message
from lifelab.cells.shapes import PLANE, Shape
from lifelab.geometry.point_sets import regions_of
from lifelab.jit.scalars import Flag
from lifelab.jit.structs import Integers
from lifelab.patterns.board import Board
from lifelab.patterns.pattern import Pattern
from lifelab.settle.group_search import GroupSearch, Settled
from lifelab.settle.groups import Group, squared_reach
from lifelab.settle.search import settling_of
from lifelab.settle.tracker import Motion

OnProgress = Callable[[int], object]

_QUICK_PERIOD = 200
# Growth is believed only when the run has reached one of these pairs of an age and an amount of work.
_MATURE = (1 << 14, 0), (1 << 12, 1 << 20), (1 << 9, 1 << 23)
_REPLICATOR_AGE = 1 << 13  # the last at which one is looked for
_COSTLY_WORK = 1 << 22
_SPEEDING_UP = 1.1
_DOUBTS = {
    Doubt.TOO_YOUNG: Message(
        "it grows steadily so far, but its engines are too far apart to see whether their streams meet"
    ),
    Doubt.MAY_CRASH: Message(
        "it grows steadily so far, but an engine or one of its ships is on course to hit something"
    ),
}


class Growth(StrEnum):
    LINEAR = "linear"
    QUADRATIC = "quadratic"
    REPLICATING = "replicating"


@dataclass(frozen=True, slots=True)
class Behaviour:
    kind: Kind
    code: str | None = None
    period: int | None = None
    displacement: tuple[int, int] | None = None
    symmetry: str | None = None  # of every phase
    growth: Growth | None = None
    mechanism: Mechanism | None = None
    lifespan: int | None = None
    settles_at: int | None = None
    ash: Counter[Species] | None = None
    objects: Survey | None = None  # of the pattern as it is now, if the search has shown them
    reason: str | None = None  # why the kind is unknown, or the ash incomplete

    @property
    def repeats(self) -> bool:
        return self.kind in (Kind.STILL_LIFE, Kind.OSCILLATOR, Kind.SPACESHIP)


def behaviour_of(subject: Pattern | Board, most: int, stop: Flag, progress: OnProgress | None = None) -> Behaviour:
    """In a rule of two states in 3x3 cells. `general.study` has any other.

    A raised `stop` ends it with `StoppedError`. `progress` is called with the generations that have been run.
    """
    if not subject.population:
        return Behaviour(Kind.DIES, lifespan=0, settles_at=0, ash=Counter())
    if isinstance(subject, Board):
        return board_behaviour(subject, most, stop, partial(_survey_of_board, stop))
    return _PlaneStudy(subject, most, stop).behaviour(progress)


class _PlaneStudy:
    """At ever greater ages, it asks whether the pattern has come back, has settled, or grows steadily."""

    def __init__(self, pattern: Pattern, most: int, stop: Flag) -> None:
        field = Field.of(pattern, narrows=True)
        rule = pattern.rule
        odd = pattern.configuration.odd
        has_own_limit = most > defaults.MAX_GENERATIONS
        self._cells = field.cells
        self._finder = ObjectFinder(rule, PLANE, odd, stop)
        self._search = GroupSearch(field.cells, field.frame, rule, odd, stop, most=most, has_own_limit=has_own_limit)
        self._pattern = pattern
        self._doubt = Doubt.NOT_SEEN
        self._has_looked_ahead = False

    def behaviour(self, progress: OnProgress | None) -> Behaviour:
        search = self._search
        for age in search.ages():
            if progress:
                progress(age)
            if age <= _REPLICATOR_AGE and self._replicates():
                return Behaviour(Kind.GROWS, code=REPLICATOR, growth=Growth.REPLICATING)
            if search.is_growing:
                if self._is_mature(age) and (found := self._growing()):
                    return found
            elif settled := search.settled():
                return self._settled(settled)
        if search.motion:
            return self._repeating(search.motion, groups_in_cycle(self._cells, search.motion, self._finder))
        return Behaviour(Kind.UNKNOWN, reason=self._reason())

    def _is_mature(self, age: int) -> bool:
        """Cells that sleep cost no work, but an agar of them soon meets the limit on cells."""
        run = self._search.run
        effort = run.work + int(run.populations[-1])
        return age >= self._search.most or any(age >= least and effort >= work for least, work in _MATURE)

    def _repeating(self, motion: Motion, groups: list[Group]) -> Behaviour:
        objects = self._finder.survey_groups(groups)
        ash = objects.counts()
        first = next(iter(ash))
        whole = first if ash.total() == 1 and not first.code.startswith("ov_") else self._as_one_object(motion)
        if ash.total() == 1:
            objects = objects._replace(objects={whole: objects.objects[first]})
        return Behaviour(
            whole.kind,
            code=whole.code,
            period=motion.period,
            displacement=(motion.dx, motion.dy),
            symmetry=whole.symmetry,
            lifespan=0,
            settles_at=0,
            ash=objects.counts(),
            objects=objects,
        )

    def _as_one_object(self, motion: Motion) -> Species:
        """The code of a whole pattern may be far longer than that of an object in ash, as in lifelib."""
        finder = self._finder
        is_small = len(self._cells) * motion.period <= limits.CLUSTER_CELLS and not self._search.frame.band
        shape = Shape(PLANE, self._cells.tobytes())
        if is_small and (cycle := finder.tracer.phases(shape, motion.period, 2 * limits.CLUSTER_CELLS)):
            return species_of_cycle(cycle, finder.rule, finder.odd, longest=limits.WHOLE_CODE)
        return oversized_species(self._cells, motion.period, "", motion.shift != 0)

    def _settled(self, settled: Settled) -> Behaviour:
        search = self._search
        settles_at = search.settles_at(settled)
        objects = None
        if settles_at == 0:
            groups = search.groups_at(settled, 0)
            if settled.motion:
                return self._repeating(settled.motion, groups)
            objects = self._finder.survey_groups(groups)
        ash = (objects or self._finder.survey_groups(settled.groups)).counts()
        kind = Kind.SETTLES if ash else Kind.DIES
        return Behaviour(kind, lifespan=settled.lifespan, settles_at=settles_at, ash=ash, objects=objects)

    def _replicates(self) -> bool:
        """Whether it is nothing but copies of itself at some times t, 2t, 3t, 4t and 8t, as a replicator is."""
        populations = self._search.run.populations
        first = len(self._cells)
        time = copying_time(populations[: len(populations) // 2 - 1].astype(np.int64))
        if time is None or populations[8 * time] != populations[time]:
            return False
        later = (self._finder.tracker.after(self._cells, turn * time, self._finder.odd) for turn in (1, 3, 8))
        return all(first * len(Field(PLANE, cells).shifts_of(self._cells)) >= len(cells) for cells in later)

    def _growing(self) -> Behaviour | None:
        search = self._search
        populations = search.run.populations.astype(np.int64)
        recent = populations[len(populations) // 2 :]
        if grows_quadratically(recent) or self._is_quadratic_far_ahead(populations):
            is_agar = _is_mostly_one_cluster(search.run.cells(), squared_reach(self._finder.rule))
            return Behaviour(Kind.SPACEFILLER if is_agar else Kind.BREEDER, growth=Growth.QUADRATIC)
        found = MechanismSearch(search.run.cells(), populations, search.frame, self._finder, search.most).mechanism()
        if isinstance(found, Doubt):
            self._doubt = found
            return None
        coded = linear_growth(recent[-3 * LONGEST_PERIOD :])
        displacement = found.leader and (found.leader.dx, found.leader.dy)
        code = coded.code if coded else None
        return Behaviour(found.kind, code, found.period, displacement, growth=Growth.LINEAR, mechanism=found)

    def _is_quadratic_far_ahead(self, populations: Integers) -> bool:
        """It looks once, when the run has become costly and the population is rising ever faster."""
        _, second, third, fourth = (quarter.mean() for quarter in np.array_split(populations, 4))
        is_speeding_up = fourth - third > _SPEEDING_UP * (third - second)
        if self._has_looked_ahead or self._search.run.work < _COSTLY_WORK or not is_speeding_up:
            return False
        self._has_looked_ahead = True
        return is_quadratic_far_ahead(self._pattern, self._search.run.stop)

    def _reason(self) -> str:
        search = self._search
        limit = search.failure().reason or ""
        if not search.is_growing:
            return limit
        if self._doubt in _DOUBTS:
            return Message("{doubts}, and {limit}", doubts=_DOUBTS[self._doubt], limit=limit)
        quarters = [float(quarter.mean()) for quarter in np.array_split(search.run.populations, 4)]
        power = log2(sum(quarters[2:]) / 2 / quarters[1])
        trend = Message(
            "up to generation {generation:,} its population rose about as time to the power {power:.1f}",
            generation=search.run.generation,
            power=power,
        )
        return Message("{trend}, with no period that could be seen, and {limit}", trend=trend, limit=limit)


def _is_mostly_one_cluster(cells: Integers, reach: int) -> bool:
    return 2 * np.bincount(regions_of(cells, reach)).max() > len(cells)


def board_behaviour(board: Board, most: int, stop: Flag, survey: Callable[[Board, int], Survey]) -> Behaviour:
    """`survey` finds the objects of a board that repeats with some period."""
    finding = settling_of(board.configuration, most, stop)
    if finding.period is None:
        return Behaviour(Kind.UNKNOWN, reason=finding.reason)
    end = board.advance(finding.generations)
    settled = _settled(end, finding.generations, survey(end, finding.period))
    if finding.generations or settled.kind is Kind.DIES:
        return replace(settled, objects=None)
    if settled.ash and settled.ash.total() == 1 and not settled.reason:
        ((code, kind, period, symmetry),) = settled.ash
        displacement = _displacement_on(board, period or 0) if kind is Kind.SPACESHIP else (0, 0)
        return replace(settled, kind=kind, code=code, period=period, displacement=displacement, symmetry=symmetry)
    return replace(settled, kind=kind_of(finding.period, moves=False), period=finding.period, displacement=(0, 0))


def _displacement_on(torus: Board, period: int) -> tuple[int, int]:
    """The shortest move that takes the cells to where they are a period later."""
    shifts = as_pairs(Field.of(torus.advance(period)).shifts_of(Field.of(torus).cells))
    width = torus.width
    height = torus.height
    moves = [((x + width // 2) % width - width // 2, (y + height // 2) % height - height // 2) for x, y in shifts]
    return min(moves, key=lambda move: abs(move[0]) + abs(move[1]))


def _survey_of_board(stop: Flag, board: Board, period: int) -> Survey:
    field = Field.of(board)
    return contents_of(field, ObjectFinder(board.rule, field.space, board.configuration.odd, stop), period)


def _settled(end: Board, generations: int, survey: Survey) -> Behaviour:
    reason = Message(
        "{unknown:,} groups of its ash are too large, or too slow, to name", unknown=count_of(survey.unknown)
    )
    return Behaviour(
        Kind.SETTLES if end.population else Kind.DIES,
        lifespan=generations,
        settles_at=generations,
        ash=survey.counts(),
        objects=survey,
        reason=reason if survey.unknown else None,
    )
