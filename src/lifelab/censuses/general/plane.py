"""One thread's share of a plane census in any rule. A kernel takes the soups of a batch one after another."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from lifelab.analysis.general.ash import Ash, settle
from lifelab.analysis.general.cells import STATE_BITS
from lifelab.analysis.species import Species
from lifelab.cells.strips import STRIP
from lifelab.censuses.counting import add_fate, by_code
from lifelab.censuses.general.long_soups import FIRST_LOOK, SOUP_DIRTY, TRIAL_WORK, GeneralSoups
from lifelab.censuses.plan import Plan
from lifelab.censuses.plane.long_soups import horizon
from lifelab.censuses.plane.worker import soups_in_batch
from lifelab.censuses.result import SoupRecord
from lifelab.censuses.starts.stack import Stack
from lifelab.censuses.tally import SAMPLES, Tally
from lifelab.censuses.unsettled import ending_of, judge_soups
from lifelab.censuses.worker import run_on_plane
from lifelab.geometry.points import point
from lifelab.jit.cache import compiled
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.scalars import Flag, lowest_one
from lifelab.jit.status import Status, StoppedError
from lifelab.jit.structs import Indexes, Integers, Struct, Words
from lifelab.rules.steppers import NOTICE

_CORNER = 8  # It puts a 16x16 soup in the middle of a tile.
_NOT_SETTLED = -1


class _Batch(Struct):
    ash: Ash
    rows: Words
    count: int
    current: int
    is_loaded: int
    found: Indexes  # the shape of each cluster
    found_count: int
    found_capacity: int
    # For each soup:
    ends: Integers  # in `found`
    lifespans: Integers
    final_populations: Integers


@kernel
def census_batch(batch: _Batch) -> Status:
    ash = batch.ash
    while batch.current < batch.count:
        if not batch.is_loaded:
            _load(batch)
        status = settle(ash)
        if status in (Status.NO_ROOM, Status.STOPPED):
            return status
        batch.lifespans[batch.current] = _NOT_SETTLED
        if status == Status.DONE:
            if batch.found_count + ash.count > batch.found_capacity:
                return Status.NO_ROOM
            for cluster in range(ash.count):
                batch.found[batch.found_count + cluster] = ash.found[cluster]
            batch.found_count += ash.count
            batch.lifespans[batch.current] = ash.lifespan
            batch.final_populations[batch.current] = ash.run.history[ash.lifespan]
        batch.ends[batch.current] = batch.found_count
        batch.current += 1
        batch.is_loaded = False
    return Status.DONE


@inline
def _load(batch: _Batch) -> None:
    run = batch.ash.run
    count = 0
    for y in range(STRIP):
        bits = batch.rows[STRIP * batch.current + y]
        while bits:
            run.start[count] = (point(_CORNER + lowest_one(bits), _CORNER + y) << STATE_BITS) | 1
            bits &= bits - 1
            count += 1
    run.start_count = count
    run.placed = -1
    batch.is_loaded = True


class GeneralWorker:
    def __init__(self, plan: Plan, stop: Flag) -> None:
        self._plan = plan
        self.batch_size = max(1, soups_in_batch(plan) // plan.rule.family.reach)
        self._long_soups = GeneralSoups(plan.rule, stop)
        self._batch = _Batch()
        ash = self._batch.ash = Ash(plan.rule, stop)
        ash.until = min(FIRST_LOOK, horizon(plan.max_generations))
        ash.run.most_work = TRIAL_WORK
        ash.run.most_dirty = SOUP_DIRTY
        ash.run.reserve(start=STRIP * STRIP)
        self._objects: dict[int, list[Species]] = {}  # by shape
        self._kernel = compiled(census_batch, notice=NOTICE)

    def run(self, batch: Sequence[int]) -> Tally:
        if batch[0] == 0:
            judge_soups(self._plan, self._long_soups)
        return run_on_plane(self._plan.plane_source, batch, self._run)

    def _run(self, stack: Stack) -> Tally:
        plan = self._plan
        numbers = np.array(stack.numbers)
        lifespans = self._settle(stack.rows)
        lifespans[list(stack.others)] = _NOT_SETTLED  # The kernel had only their empty rows.
        resolved = (lifespans != _NOT_SETTLED) & (lifespans <= plan.max_generations)
        tally = self._tally(numbers, resolved)
        tally.add_lifespans(lifespans[resolved], numbers[resolved])
        if not plan.lifespans:
            tally.lifespans.clear()
        if plan.records:
            tally.records = {
                number: self._record(index, number, resolved[index]) for index, number in enumerate(stack.numbers)
            }
        for index in np.flatnonzero(lifespans == _NOT_SETTLED).tolist():
            cells = stack.cells(index)
            if plan.is_hurried and ending_of(self._long_soups, cells, plan.max_generations).fails:
                continue
            if fate := self._long_soups.fate(cells, plan.max_generations):
                resolved[index] = True
                add_fate(tally, plan, stack.numbers[index], fate)
        tally.add_unresolved(numbers[~resolved].tolist())
        return tally

    def _settle(self, rows: Words) -> Integers:
        batch = self._batch
        if batch.ash.forget_if_crowded():
            self._objects.clear()
        batch.rows = rows
        count = batch.count = len(rows)
        batch.current = batch.is_loaded = batch.found_count = 0
        batch.reserve(ends=count, lifespans=count, final_populations=count)
        while (status := self._kernel(batch)) == Status.NO_ROOM:
            batch.ash.make_room()
            if batch.found_count + batch.ash.count > batch.found_capacity:
                batch.found_capacity = 2 * (batch.found_count + batch.ash.count)
                batch.reserve(found=batch.found_capacity)
        if status == Status.STOPPED:
            raise StoppedError
        return batch.lifespans[:count].copy()

    def _tally(self, numbers: Integers, resolved: NDArray[np.bool_]) -> Tally:
        """Python is asked once about each distinct shape."""
        batch = self._batch
        soups = np.repeat(np.arange(len(numbers)), np.diff(batch.ends[: len(numbers)], prepend=0))
        shapes = batch.found[: batch.found_count][resolved[soups]]
        order = np.argsort(shapes, kind="stable")
        having = numbers[soups[resolved[soups]][order]]
        tally = Tally()
        distinct, starts, counts = np.unique(shapes[order], return_index=True, return_counts=True)
        for shape, start, count in zip(distinct.tolist(), starts.tolist(), counts.tolist(), strict=True):
            samples = list(dict.fromkeys(having[start : start + count].tolist()))[:SAMPLES]
            for species in self._objects_of(shape):
                tally.add_objects(species, count, samples)
        return tally

    def _objects_of(self, shape: int) -> list[Species]:
        if shape not in self._objects:
            ash = self._batch.ash
            parts = self._long_soups.surveyor.separator.parts(ash.cells_of(shape), int(ash.periods[shape]))
            self._objects[shape] = [part.species for part in parts or ()]
        return self._objects[shape]

    def _record(self, index: int, number: int, is_resolved: bool) -> SoupRecord:
        batch = self._batch
        seed = self._plan.seed_of(number)
        if not is_resolved:
            return SoupRecord(seed, {}, None, None, unresolved=True)
        shapes = batch.found[batch.ends[index - 1] if index else 0 : batch.ends[index]].tolist()
        census = by_code([species for shape in shapes for species in self._objects_of(shape)])
        return SoupRecord(seed, census, int(batch.lifespans[index]), int(batch.final_populations[index]))
