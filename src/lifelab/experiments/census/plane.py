"""One thread's share of a plane census."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from lifelab.analysis.separation import Separator
from lifelab.base.errors import DoesNotSettleError
from lifelab.bits.cache import compiled
from lifelab.bits.scalars import Flag
from lifelab.bits.structs import Integers, Words
from lifelab.cells.packed import unpack
from lifelab.engines.outcome import DONE, OUTGREW, TIME_UP
from lifelab.experiments.census.ledger import Findings, Ledger, by_code
from lifelab.experiments.census.long_soups import FIRST_LOOK, Fate, LongSoups, horizon
from lifelab.experiments.census.plan import Plan
from lifelab.experiments.census.plane_kernel import Soups
from lifelab.experiments.census.result import SoupRecord
from lifelab.experiments.census.tally import Tally
from lifelab.grid.points import point
from lifelab.patterns.soups import CORNER, overlay_images, soup_rows

_WORK_IN_BATCH = 1 << 19  # tile steps, some 400 times what a Life soup takes
_FAILURES_TO_GIVE_UP = 4
# Moved by four cells, a 16x16 soup starts in the middle of one tile.
_ROW_PLACES = point(np.full(32, CORNER + 4), np.arange(32) + CORNER + 4)


def needs_lifespans(plan: Plan) -> bool:
    """Under a low limit, only its lifespan tells whether a soup settled in time."""
    return plan.lifespans or plan.max_generations < FIRST_LOOK


class PlaneWorker:
    batch_size = 1024

    def __init__(self, plan: Plan, stop: Flag) -> None:
        self._plan, self._stop = plan, stop
        self._soups, self._separator = Soups(plan.rule, stop), Separator(plan.rule)
        self.identify = self._separator.objects
        self._ledger = Ledger(self._soups.ash, self.identify)
        compiled(overlay_images)

    @cached_property
    def _long_soups(self) -> LongSoups:
        return LongSoups(self._plan.rule, self._plan.max_generations, self._separator, self._stop)

    def run(self, batch: Sequence[int]) -> Tally:
        plan, soups, seeds = self._plan, self._soups, self._plan.seeds_of(batch)
        rows = soup_rows(seeds, plan.symmetry)
        self._ledger.begin_batch()
        soups.load(_ROW_PLACES, rows)
        until = min(FIRST_LOOK, horizon(plan.max_generations))
        outcomes = soups.settle(until, _WORK_IN_BATCH, with_history=needs_lifespans(plan))
        lifespans = soups.lifespan[: len(batch)]
        resolved = (outcomes == DONE) & (lifespans <= plan.max_generations)
        findings = Findings(resolved, soups.ends[: len(batch)], lifespans if plan.lifespans else None)
        tally = self._ledger.tally(batch, findings)
        if plan.records:
            tally.records = dict(zip(batch, self._records(seeds, findings), strict=True))
        for index, fate in self._long_fates(rows, outcomes, is_first=batch[0] == 0).items():
            if (fate.lifespan or 0) <= plan.max_generations:
                resolved[index] = True
                self._add_fate(tally, batch, index, fate)
        tally.add_unresolved([batch[index] for index in np.flatnonzero(~resolved).tolist()])
        return tally

    def _records(self, seeds: list[str], findings: Findings) -> list[SoupRecord]:
        figures = zip(self._soups.lifespan.tolist(), self._soups.final_population.tolist(), strict=True)
        soups = zip(seeds, self._ledger.censuses(findings), findings.resolved.tolist(), figures, strict=False)
        return [
            SoupRecord(seed, census, *figure) if resolved else SoupRecord(seed, {}, None, None, unresolved=True)
            for seed, census, resolved, figure in soups
        ]

    def _long_fates(self, rows: Words, outcomes: Integers, is_first: bool) -> dict[int, Fate]:
        fates: dict[int, Fate] = {}
        outgrown = failures = int(np.sum(outcomes == OUTGREW))
        for index in np.flatnonzero(outcomes == TIME_UP).tolist():
            if is_first:
                self._refuse_if_hopeless(failures, outgrown, DONE in outcomes or bool(fates), len(outcomes))
            if fate := self._long_soups.fate(_cells_of(rows[index])):
                fates[index] = fate
            else:
                failures, outgrown = failures + 1, outgrown + self._long_soups.last_outgrew
        if is_first:
            self._refuse_if_hopeless(failures, outgrown, DONE in outcomes or bool(fates), len(outcomes))
        return fates

    def _refuse_if_hopeless(self, failures: int, outgrown: int, some_settled: bool, soups: int) -> None:
        if failures >= min(_FAILURES_TO_GIVE_UP, soups) and not (some_settled and self._plan.is_patient):
            raise DoesNotSettleError(
                f"the rule {self._plan.rule} does not settle: at least {failures} of the first {soups} soups "
                + ("kept spreading, so it is explosive" if outgrown else "never stopped changing")
                + (". To count those that do settle, set --max-generations" if some_settled else "")
            )

    def _add_fate(self, tally: Tally, batch: Sequence[int], index: int, fate: Fate) -> None:
        for species, count in fate.objects.items():
            tally.add_objects(species, count, [batch[index]])
        if self._plan.lifespans and fate.lifespan is not None:
            tally.add_lifespans(np.array([fate.lifespan]), np.array([batch[index]]))
        if self._plan.records:
            seed, census = self._plan.seed_of(batch[index]), by_code(list(fate.objects.elements()))
            tally.records[batch[index]] = SoupRecord(seed, census, fate.lifespan, fate.final_population)


def _cells_of(rows: Words) -> Integers:
    ys, xs = np.nonzero(unpack(rows[:, None], 32))
    return _ROW_PLACES[ys] + xs
