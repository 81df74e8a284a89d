"""What a pattern or a board does, and what it is made of, in any rule. The answers are in the terms of `analyze`."""

from bisect import bisect_left
from collections import Counter, defaultdict
from dataclasses import replace
from functools import cached_property

import numpy as np

from lifelab.analysis.behaviour import Behaviour, Growth, OnProgress, board_behaviour
from lifelab.analysis.field import Field, wrapped
from lifelab.analysis.general.ash import Ash
from lifelab.analysis.general.cells import FARTHEST, NO_CELLS, STATE_BITS, place_of, shifted
from lifelab.analysis.general.growth import growth_of, mechanism_of
from lifelab.analysis.general.naming import oversized
from lifelab.analysis.general.nearness import Labeller, box_of
from lifelab.analysis.general.run import ENDLESS, Run
from lifelab.analysis.general.separation import Part
from lifelab.analysis.general.survey import Contents, Surveyor
from lifelab.analysis.growth import REPLICATOR, grows_quadratically, replicates
from lifelab.analysis.mechanisms import Engine, Mechanism
from lifelab.analysis.species import Kind, Species
from lifelab.analysis.survey import Copies, Survey
from lifelab.base import defaults, limits
from lifelab.base.errors import InputError
from lifelab.base.language import Message
from lifelab.cells.shapes import Space
from lifelab.geometry.points import point, x_of, y_of
from lifelab.jit.scalars import Flag
from lifelab.jit.status import Status
from lifelab.jit.structs import Integers
from lifelab.patterns.board import Board
from lifelab.patterns.pattern import Pattern
from lifelab.settle.finding import MAY_GROW, out_of_time
from lifelab.settle.tracker import Motion

_FIRST_AGE = 256
_PROOF_TIME = 4096  # The proof may take this much longer than twice the settling, as while two ships pass.
# These are in cells that are stepped. A search with no limit of its own ends after some seconds.
_MOST_WORK = 1 << 33
_WORK_A_CELL = 1 << 16
# Growth is believed only when the run has reached one of these pairs of an age and an amount of work.
_MATURE = (1 << 14, 0), (1 << 12, 1 << 27), (1 << 10, 1 << 31)


def cells_in(subject: Pattern | Board, field: Field) -> Integers:
    """The field's points with their states. On triangles they lie one to the right if the field's corner is odd."""
    if len(field.cells) and max(x_of(field.cells).max(), y_of(field.cells[-1])) > FARTHEST // 2:
        raise InputError(
            "in {rule}, it is over the analysis's limit of {farthest:,} cells a side",
            rule=subject.rule,
            farthest=FARTHEST // 2,
        )
    return ((field.cells + _nudge_of(subject, field)) << STATE_BITS) | subject.configuration.cells.strips().states()


def _nudge_of(subject: Pattern | Board, field: Field) -> int:
    return 0 if subject.rule.family.is_kept_by_move(*field.origin) else 1


def survey_of(contents: Contents, space: Space, nudge: int = 0) -> Survey:
    def copy_of(cells: Integers) -> Copies:
        left, top, width, height = box_of(cells)
        return Copies(wrapped(np.array([point(left - nudge, top)]), space), (width, height), len(cells))

    objects: defaultdict[Species, list[Copies]] = defaultdict(list)
    for species, cells in contents.parts:
        objects[species].append(copy_of(cells))
    unknown_cells = wrapped(place_of(np.concatenate([NO_CELLS, *contents.unknown])) - nudge, space)
    return Survey(objects, list(map(copy_of, contents.unknown)), np.sort(unknown_cells))


class GeneralStudy:
    def __init__(self, subject: Pattern | Board, field: Field, stop: Flag) -> None:
        self._subject = subject
        self._field = field
        self._stop = stop
        self._odd = subject.configuration.odd
        self._cells = cells_in(subject, field)
        self._surveyor = Surveyor(subject.rule, stop, field.space)

    def survey(self, period: int | None = None) -> Survey:
        return self._as_survey(self._surveyor.survey(self._cells, self._odd, period))

    def behaviour(self, most: int, progress: OnProgress | None) -> Behaviour:
        if not len(self._cells):
            return Behaviour(Kind.DIES, lifespan=0, settles_at=0, ash=Counter())
        if isinstance(self._subject, Board):
            return board_behaviour(self._subject, most, self._stop, self._survey_of_board)
        return self._as_one_cluster(most) or self._on_plane(most, progress)

    def _as_one_cluster(self, most: int) -> Behaviour | None:
        """The proof is slow for a large, fast spaceship, but one that is alone is easily seen to come back."""
        if Labeller().labels([self._cells], 2 * self._subject.rule.family.reach).roots.any():
            return None
        run = self._rerun
        run.load(self._cells, self._odd)
        run.most_work = _MOST_WORK // 8
        period = run.period_within(min(most, limits.RECURRENCE_PERIOD))
        run.most_work = ENDLESS
        if not (period and (parts := self._surveyor.separator.parts(self._cells, period, self._odd))):
            return None
        contents = Contents(parts, [])
        objects = self._as_survey(contents)
        return self._repeating(
            Behaviour(Kind.SETTLES, lifespan=0, settles_at=0, ash=contents.counts(), objects=objects), period
        )

    def _survey_of_board(self, board: Board, period: int) -> Survey:
        return GeneralStudy(board, Field.of(board), self._stop).survey(period)

    def _as_survey(self, contents: Contents) -> Survey:
        return survey_of(contents, self._field.space, _nudge_of(self._subject, self._field))

    def _on_plane(self, most: int, progress: OnProgress | None) -> Behaviour:
        """At ever greater ages, it asks whether the pattern has settled, or grows steadily."""
        ash = Ash(self._subject.rule, self._stop)
        run = ash.run
        ash.load(self._cells, self._odd)
        if most <= defaults.MAX_GENERATIONS:
            run.most_work = _MOST_WORK + _WORK_A_CELL * len(self._cells)
        end = 2 * most + _PROOF_TIME
        age = _FIRST_AGE
        while (outcome := ash.settle(min(age, end))) == Status.TIME_UP:
            if progress:
                progress(run.generation)
            is_last = age >= end or run.work >= run.most_work
            is_mature = is_last or any(age >= least and run.work >= work for least, work in _MATURE)
            if is_mature and (found := self._growing(ash)):
                return found
            if is_last:
                return Behaviour(Kind.UNKNOWN, reason=out_of_time(most).reason if age >= end else MAY_GROW)
            age *= 2
        if outcome != Status.DONE:
            return Behaviour(
                Kind.UNKNOWN,
                reason=Message(
                    "it outgrew the search's limits by generation {generation:,}", generation=run.generation
                ),
            )
        if ash.lifespan > most:
            return Behaviour(Kind.UNKNOWN, reason=out_of_time(most).reason)
        return self._settled(ash)

    def _growing(self, ash: Ash) -> Behaviour | None:
        run = ash.run
        populations = run.populations
        if growth := growth_of(run):
            ash.end_watch()
            run.most_work += _MOST_WORK
            found = mechanism_of(run, growth, self._surveyor)
            if found is None or not found.made:
                return Behaviour(Kind.GROWS, growth.code, growth.period, growth=Growth.LINEAR)
            engine = Engine(Motion(found.period, *found.displacement), NO_CELLS)
            mechanism = Mechanism((engine,), found.emits, found.leaves, has_wick=False)
            period, displacement, _ = found
            return Behaviour(found.kind, growth.code, period, displacement, growth=Growth.LINEAR, mechanism=mechanism)
        if grows_quadratically(populations[len(populations) // 2 :]):
            return Behaviour(Kind.GROWS, growth=Growth.QUADRATIC)
        return Behaviour(Kind.GROWS, REPLICATOR, growth=Growth.REPLICATING) if replicates(populations) else None

    def _settled(self, ash: Ash) -> Behaviour:
        since = ash.since
        longest = int(ash.periods[ash.found[: ash.count]].max(initial=1))
        parts = self._surveyor.cut(self._cells_at(since), ash.length, longest).parts
        past = _Past(parts, self._surveyor)

        def has_settled_at(generation: int) -> bool:
            return np.array_equal(self._cells_at(generation), past.cells(generation - since))

        settles_at = ash.lifespan
        if not has_settled_at(settles_at):
            settles_at = bisect_left(range(since), True, settles_at + 1, key=has_settled_at)
        counts = Counter(part.species for part in parts)
        objects = self._as_survey(Contents(past.parts(-since), [])) if settles_at == 0 else None
        kind = Kind.SETTLES if parts else Kind.DIES
        settled = Behaviour(kind, lifespan=ash.lifespan, settles_at=settles_at, ash=counts, objects=objects)
        return (self._repeating(settled, ash.period) if settles_at == 0 and past.move_as_one else None) or settled

    def _repeating(self, settled: Behaviour, multiple: int) -> Behaviour | None:
        separator = self._surveyor.separator
        if multiple * len(self._cells) > _MOST_WORK or not (
            motion := separator.motion(self._cells, multiple, self._odd)
        ):
            return None
        period, shift = motion
        whole = oversized(self._cells, period, shift != 0)
        if period * len(self._cells) <= limits.CLUSTER_CELLS:
            phases = separator.phases(self._cells, period - 1, self._odd)
            whole = separator.namer.species(phases, shift != 0, self._odd, longest=limits.WHOLE_CODE)
        if settled.objects and settled.ash and settled.ash.total() == 1:
            (copies,) = settled.objects.objects.values()
            settled = replace(settled, ash=Counter([whole]), objects=settled.objects._replace(objects={whole: copies}))
        displacement = x_of(shift), y_of(shift)
        return replace(
            settled, kind=whole.kind, code=whole.code, period=period, displacement=displacement, symmetry=whole.symmetry
        )

    @cached_property
    def _rerun(self) -> Run:
        return Run(self._subject.rule, self._stop)

    def _cells_at(self, generation: int) -> Integers:
        self._rerun.load(self._cells, self._odd)
        self._rerun.advance_to(generation)
        return self._rerun.listed()


class _Past:
    """Where some objects would have been in earlier generations, had they always been there."""

    def __init__(self, parts: list[Part], surveyor: Surveyor) -> None:
        self._parts = parts
        self._separator = surveyor.separator
        self._motions = [surveyor.separator.motion(cells, species.period or 1) or (1, 0) for species, cells in parts]

    @property
    def move_as_one(self) -> bool:
        return len({(x_of(shift) / period, y_of(shift) / period) for period, shift in self._motions}) == 1

    def parts(self, generations: int) -> list[Part]:
        earlier = []
        for (species, cells), (period, shift) in zip(self._parts, self._motions, strict=True):
            cycles, phase = divmod(generations, period)
            earlier.append(Part(species, shifted(self._separator.after(cells, phase), cycles * shift)))
        return earlier

    def cells(self, generations: int) -> Integers:
        return np.sort(np.concatenate([NO_CELLS, *(part.cells for part in self.parts(generations))]))
