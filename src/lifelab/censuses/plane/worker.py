"""One thread's share of a plane census."""

from collections.abc import Sequence
from functools import cached_property
from time import perf_counter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifelab.analysis.objects.separation import Separator
from lifelab.cells.strips import Strips
from lifelab.censuses.arena.batch import NEEDS_TILES, ArenaSoups
from lifelab.censuses.counting import NAMING_KERNELS, Findings, ShapeCounter, add_fate, count_parts, ranges_in_turn
from lifelab.censuses.general.long_soups import GeneralSoups
from lifelab.censuses.longest import LongestLives
from lifelab.censuses.plan import Plan
from lifelab.censuses.plane.batch import Pieces, Soups, census_soups
from lifelab.censuses.plane.growth import FIRST_LOOK
from lifelab.censuses.plane.long_soups import LongSoups, SoupResult, horizon
from lifelab.censuses.plane.trial import TileTrial
from lifelab.censuses.result import SoupRecord
from lifelab.censuses.starts.stack import Stack
from lifelab.censuses.tally import Tally
from lifelab.censuses.unsettled import ending_of, judge_soups
from lifelab.censuses.worker import run_on_plane
from lifelab.geometry.points import point
from lifelab.jit.cache import compile_ahead, compiled
from lifelab.jit.scalars import Flag
from lifelab.jit.status import Status
from lifelab.jit.structs import Integers
from lifelab.patterns.seed_digests import compress_blocks
from lifelab.patterns.soups import overlay_images
from lifelab.rules.rule import LIFE

Resolved = NDArray[np.bool_]

# Tile steps before a soup is run again alone, to the same result. Less is wasted once some are seen to grow.
_WORK_IN_BATCH, _WORK_AMONG_GROWERS = 1 << 19, 1 << 13
_MOST_STRIPS = 1 << 14
_MOST_IN_BATCH = 1024
# Python spends some milliseconds on any batch, so a long census of quick soups goes on in larger ones.
_MOST_IN_LATER_BATCH = 4096
_BATCH_SECONDS = 0.25
_FEWEST_BATCHES = 48
_CELLS_IN_BATCH = 1 << 21


class _Progress(NamedTuple):
    """What is known so far of each soup in a batch."""

    numbers: Sequence[int]
    measures: bool  # whether lifespans are measured
    outcomes: Integers
    ages: Integers
    resolved: Resolved
    tally: Tally


def needs_lifespans(plan: Plan) -> bool:
    """Under a low limit, only its lifespan tells whether a soup settled in time."""
    return plan.lifespans or plan.records or plan.max_generations < FIRST_LOOK


def soups_in_batch(plan: Plan) -> int:
    return max(1, min(_MOST_IN_BATCH, _CELLS_IN_BATCH // plan.shape.area))


class PlaneWorker:
    def __init__(self, plan: Plan, stop: Flag) -> None:
        self._plan = plan
        self._stop = stop
        self.batch_size = soups_in_batch(plan)
        self._until = min(FIRST_LOOK, horizon(plan.max_generations))
        # With an empty cache, this gives two processes about the same to do.
        compile_ahead(census_soups, *NAMING_KERNELS)
        self._soups = Soups(plan.rule, stop)
        self._arena = ArenaSoups(plan.rule, self._soups.ash, stop)
        compiled(count_parts)
        compiled(overlay_images)
        compiled(compress_blocks)
        self._separator = Separator(plan.rule)
        self._most_work = _WORK_IN_BATCH
        self._soups.work_after_giving_up = 0 if plan.rule == LIFE else _WORK_AMONG_GROWERS
        self.identify = self._separator.objects
        self._counter = ShapeCounter(self._soups.ash, self.identify, plan.rule)
        self._longest = LongestLives()
        compiled(census_soups)

    @cached_property
    def _long_soups(self) -> LongSoups:
        return LongSoups(self._plan.rule, self._plan.max_generations, self._separator, self._stop)

    @cached_property
    def _trial(self) -> TileTrial:
        return TileTrial(self._plan.rule, self._separator, self._stop)

    @cached_property
    def _large_soups(self) -> GeneralSoups:
        return GeneralSoups(self._plan.rule, self._stop)

    def run(self, batch: Sequence[int]) -> Tally:
        plan = self._plan
        if batch[0] == 0:
            judge_soups(plan, self._trial)
        began = perf_counter()
        tally = run_on_plane(plan.plane_source, batch, self._run)
        if len(batch) >= _MOST_IN_BATCH and not (plan.records or plan.stream or plan.shape.size):
            in_time = int(len(batch) * _BATCH_SECONDS / (perf_counter() - began))
            self.batch_size = max(_MOST_IN_BATCH, min(in_time, plan.soups // _FEWEST_BATCHES, _MOST_IN_LATER_BATCH))
        return tally

    def add_longest(self, tally: Tally, soups: Integers, ages: Integers) -> None:
        """For random soups that a GPU has run without measuring their lifespans."""
        source = self._plan.plane_source
        self._longest.add(tally, soups, ages, lambda some: self._measured(source.stack(soups[some].tolist())[0]))

    def _run(self, stack: Stack) -> Tally:
        measures = needs_lifespans(self._plan) or self._longest.is_wasteful
        tally, ages = self._settle(stack, measures)
        if not (measures or self._plan.is_hurried):
            self._longest.add(tally, np.array(stack.numbers), ages, lambda some: self._measured(stack.chosen(some)))
        return tally

    def _measured(self, stack: Stack) -> Tally:
        return self._settle(stack, True)[0]

    def _settle(self, stack: Stack, measures: bool) -> tuple[Tally, Integers]:
        """Most soups end in the arena, and most of the rest on the plane. The last few are run alone.

        Also gives, for each soup whose lifespan was not measured, an age that is at least as much. The others have -1.
        """
        numbers = stack.numbers
        self._counter.begin_batch()
        outcomes = self._arena.settle(stack.rows, self._until, with_lifespans=measures)
        outcomes[list(stack.others)] = Status.TIME_UP  # The arena had only their empty rows.
        ages = self._arena.lifespan[: len(numbers)].copy()
        tally, resolved = self._tally(self._arena, numbers, outcomes, measures)
        progress = _Progress(numbers, measures, outcomes, ages, resolved, tally)
        from_start = [index for index, cells in stack.others.items() if not _is_large(cells)]
        if handed_on := np.flatnonzero(outcomes == NEEDS_TILES).tolist():
            from_start += self._settle_in_tiles(progress, handed_on, self._arena.for_tiles)
        if from_start:
            from_start.sort()
            ages[from_start] = 0
            self._settle_in_tiles(progress, from_start, _pieces_of(stack, from_start))
        ages[~resolved] = -1
        for index in np.flatnonzero(outcomes != Status.DONE).tolist():
            if fate := self._fate(stack.cells(index)):
                resolved[index] = True
                add_fate(tally, self._plan, numbers[index], fate)
        tally.add_unresolved([numbers[index] for index in np.flatnonzero(~resolved).tolist()])
        return tally, ages

    def _settle_in_tiles(self, progress: _Progress, indexes: list[int], pieces: Pieces) -> list[int]:
        """Updates the progress, and returns the soups that may have begun to repeat before the tiles saw them."""
        soups = self._soups
        soups.load(pieces)
        outcomes = soups.settle(self._until, self._most_work, with_history=progress.measures)
        lifespans = soups.lifespan[: len(indexes)]
        earlier_ages = progress.ages[indexes]
        is_unseen = (outcomes == Status.DONE) & (lifespans == 0) & (earlier_ages > 0) & progress.measures
        outcomes[is_unseen] = Status.TIME_UP
        lifespans += earlier_ages
        numbers = [progress.numbers[index] for index in indexes]
        tally, resolved = self._tally(soups, numbers, outcomes, progress.measures)
        progress.outcomes[indexes] = outcomes
        progress.ages[indexes] = lifespans
        progress.resolved[indexes] = resolved
        progress.tally.add(tally)
        return [index for index, unseen in zip(indexes, is_unseen, strict=True) if unseen]

    def _tally(
        self, soups: ArenaSoups | Soups, batch: Sequence[int], outcomes: Integers, measures: bool
    ) -> tuple[Tally, Resolved]:
        plan = self._plan
        starts, ends, lifespans = (figures[: len(batch)] for figures in (soups.starts, soups.ends, soups.lifespan))
        resolved = (outcomes == Status.DONE) & (lifespans <= plan.max_generations if measures else True)
        findings = Findings(resolved, starts, ends, lifespans if measures else None)
        tally = self._counter.tally(batch, findings)
        if not plan.lifespans:
            tally.lifespans.clear()
        if plan.records:
            figures = zip(lifespans.tolist(), soups.final_population.tolist(), strict=False)
            rows = zip(batch, self._counter.censuses(findings), resolved.tolist(), figures, strict=True)
            tally.records = {
                number: SoupRecord(plan.seed_of(number), census, *figure)
                if is_resolved
                else SoupRecord(plan.seed_of(number), {}, None, None, unresolved=True)
                for number, census, is_resolved, figure in rows
            }
        return tally, resolved

    def _fate(self, cells: Strips) -> SoupResult | None:
        if _is_large(cells):
            return self._large_soups.fate(cells, self._plan.max_generations)
        is_given_up = self._plan.is_hurried and ending_of(self._trial, cells, self._plan.max_generations).fails
        fate = None if is_given_up else self._long_soups.fate(point(*cells.points().T))
        if fate is None or (fate.lifespan is None and self._plan.rule != LIFE):
            self._most_work = _WORK_AMONG_GROWERS
        return fate if fate and (fate.lifespan or 0) <= self._plan.max_generations else None


def _is_large(cells: Strips) -> bool:
    """The limits of the fused kernels suit a soup, and the general path's rise with the start."""
    return len(cells) > _MOST_STRIPS


def _pieces_of(stack: Stack, indexes: list[int]) -> Pieces:
    places, bits = zip(*map(stack.pieces, indexes), strict=True)
    pieces = Pieces()
    pieces.count = len(indexes)
    pieces.starts, pieces.ends = ranges_in_turn(np.cumsum([*map(len, bits)]))
    pieces.places = np.concatenate(places)
    pieces.bits = np.concatenate(bits)
    return pieces
