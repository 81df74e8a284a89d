"""One thread's share of a plane census."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from lifelab.analysis.growth import REPLICATOR
from lifelab.analysis.objects.separation import Separator
from lifelab.cells.packed import unpack
from lifelab.censuses.arena.batch import NEEDS_TILES, ArenaSoups
from lifelab.censuses.counting import Findings, ShapeCounter, by_code
from lifelab.censuses.plan import Plan
from lifelab.censuses.plane.batch import Soups
from lifelab.censuses.plane.growth import FIRST_LOOK
from lifelab.censuses.plane.long_soups import LongSoups, SoupResult, horizon
from lifelab.censuses.result import SoupRecord
from lifelab.censuses.tally import Tally
from lifelab.censuses.unsettled import refuse_unsettled_soups
from lifelab.geometry.points import point
from lifelab.jit.cache import compiled
from lifelab.jit.scalars import Flag
from lifelab.jit.status import Status
from lifelab.jit.structs import Integers, Words
from lifelab.patterns.soups import CORNER, overlay_images, soup_rows

Resolved = NDArray[np.bool_]

# Tile steps before a soup is run again alone, to the same result. Less is wasted once some are seen to grow.
_WORK_IN_BATCH, _WORK_AMONG_GROWERS = 1 << 19, 1 << 14
# For a soup that is run alone. Moved by four cells, a 16x16 soup starts in the middle of one tile.
_ROW_PLACES = point(np.full(32, CORNER + 4), np.arange(32) + CORNER + 4)


def needs_lifespans(plan: Plan) -> bool:
    """Under a low limit, only its lifespan tells whether a soup settled in time."""
    return plan.lifespans or plan.max_generations < FIRST_LOOK


class PlaneWorker:
    batch_size = 1024

    def __init__(self, plan: Plan, stop: Flag) -> None:
        self._plan = plan
        self._stop = stop
        self._until = min(FIRST_LOOK, horizon(plan.max_generations))
        self._soups = Soups(plan.rule, stop)
        self._separator = Separator(plan.rule)
        self._arena = ArenaSoups(plan.rule, self._soups.ash, stop)
        self._most_work = _WORK_IN_BATCH
        self.identify = self._separator.objects
        self._counter = ShapeCounter(self._soups.ash, self.identify, plan.rule)
        compiled(overlay_images)

    @cached_property
    def _long_soups(self) -> LongSoups:
        return LongSoups(self._plan.rule, self._plan.max_generations, self._separator, self._stop)

    def run(self, batch: Sequence[int]) -> Tally:
        """Most soups end in the arena, and most of the rest on the plane. The last few are run alone."""
        plan = self._plan
        rows = soup_rows(self._plan.seeds_of(batch), self._plan.symmetry)
        self._counter.begin_batch()
        outcomes = self._arena.settle(rows, self._until, with_lifespans=needs_lifespans(plan))
        tally, resolved = self._tally(self._arena, batch, outcomes)
        if for_tiles := np.flatnonzero(outcomes == NEEDS_TILES).tolist():
            outcomes[for_tiles] = self._settle_on_plane(self._arena.lifespan[for_tiles])
            more, resolved[for_tiles] = self._tally(self._soups, [batch[i] for i in for_tiles], outcomes[for_tiles])
            tally.add(more)
        for index, fate in self._long_fates(rows, outcomes, is_first=batch[0] == 0).items():
            if (fate.lifespan or 0) <= plan.max_generations:
                resolved[index] = True
                self._add_fate(tally, batch, index, fate)
        tally.soups = len(batch)
        tally.add_unresolved([batch[index] for index in np.flatnonzero(~resolved).tolist()])
        return tally

    def _settle_on_plane(self, ages: Integers) -> Integers:
        soups = self._soups
        with_history = needs_lifespans(self._plan)
        soups.load(self._arena.for_tiles)
        outcomes = soups.settle(self._until, self._most_work, with_history=with_history)
        if with_history:
            # The population of such a soup may have begun to repeat before it was handed on.
            outcomes[(outcomes == Status.DONE) & (soups.lifespan[: len(ages)] == 0) & (ages > 0)] = Status.TIME_UP
            soups.lifespan[: len(ages)] += ages
        return outcomes

    def _tally(self, soups: ArenaSoups | Soups, batch: Sequence[int], outcomes: Integers) -> tuple[Tally, Resolved]:
        plan = self._plan
        lifespans = soups.lifespan[: len(batch)]
        resolved = (outcomes == Status.DONE) & (lifespans <= plan.max_generations if needs_lifespans(plan) else True)
        findings = Findings(resolved, soups.ends[: len(batch)], lifespans if plan.lifespans else None)
        tally = self._counter.tally(batch, findings)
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

    def _long_fates(self, rows: Words, outcomes: Integers, is_first: bool) -> dict[int, SoupResult]:
        fates: dict[int, SoupResult] = {}
        outgrown = failures = 0
        for index in np.flatnonzero(outcomes != Status.DONE).tolist():
            if is_first:
                refuse_unsettled_soups(
                    self._plan, failures, outgrown, Status.DONE in outcomes or bool(fates), len(outcomes)
                )
            if fate := self._long_soups.fate(_cells_of(rows[index])):
                fates[index] = fate
            else:
                failures = failures + 1
                outgrown = outgrown + self._long_soups.last_outgrew
                self._most_work = _WORK_AMONG_GROWERS
        if is_first:
            refuse_unsettled_soups(
                self._plan, failures, outgrown, Status.DONE in outcomes or bool(fates), len(outcomes)
            )
        return fates

    def _add_fate(self, tally: Tally, batch: Sequence[int], index: int, fate: SoupResult) -> None:
        for species, count in fate.objects.items():
            tally.add_objects(species, count, [batch[index]])
            if species.code == REPLICATOR:
                self._most_work = _WORK_AMONG_GROWERS
        if self._plan.lifespans and fate.lifespan is not None:
            tally.add_lifespans(np.array([fate.lifespan]), np.array([batch[index]]))
        if self._plan.records:
            seed = self._plan.seed_of(batch[index])
            census = by_code(list(fate.objects.elements()))
            tally.records[batch[index]] = SoupRecord(seed, census, fate.lifespan, fate.final_population)


def _cells_of(rows: Words) -> Integers:
    ys, xs = np.nonzero(unpack(rows[:, None], 32))
    return _ROW_PLACES[ys] + xs
