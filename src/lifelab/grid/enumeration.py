"""Collecting the solutions that a kernel finds: in batches as they come, or only their number."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from lifelab.bits.jit import inline
from lifelab.bits.slices import Kernel, finish, slices, snapshots
from lifelab.bits.status import Status
from lifelab.bits.structs import Indexes, Struct
from lifelab.grid.arguments import most_solutions

_BATCH_NUMBERS = 2**18
_STEPS_OF_HISTORY = 2**22


class Harvest(Struct):
    width: int  # the numbers kept of each solution; none while counting
    solutions: Indexes
    count: int
    room: int
    status_when_full: int


@inline
def reap(harvest: Harvest, solution: Indexes) -> bool:
    """Take a solution. If this returns true, the kernel must return `status_when_full`."""
    for place in range(harvest.width):
        harvest.solutions[harvest.count * harvest.width + place] = solution[place]
    harvest.count += 1
    return harvest.count == harvest.room


@dataclass(frozen=True, slots=True)
class Enumeration:
    """A kernel whose struct has a `harvest`, and whose solutions are `width` numbers each. It can be run once."""

    function: Kernel
    search: Any
    width: int

    def batches(self) -> Iterator[Indexes]:
        """Arrays with a solution in each row."""
        return filter(len, self.rounds())

    def rounds(self, most: int | None = None) -> Iterator[Indexes]:
        """The solutions of each slice, even if it has none: so the caller can look at the clock."""
        harvest = self._harvest(most or 1 + _BATCH_NUMBERS // max(self.width, 1), Status.PAUSED)
        harvest.width, harvest.solutions = self.width, np.empty(harvest.room * self.width, np.int32)
        for _ in slices(self.function, self.search):
            yield harvest.solutions.reshape(harvest.room, self.width)[: harvest.count].copy()
            harvest.count = 0

    def count(self, limit: int | None = None) -> int:
        harvest = self._harvest(most_solutions(limit), Status.DONE)
        if harvest.room:
            finish(self.function, self.search)
        return harvest.count

    def history(self, look: Callable[[Any], Indexes]) -> list[Indexes]:
        """What `look` sees of the struct on the way to the first solution, or on the first part of a long way."""
        self._harvest(1, Status.DONE)
        return snapshots(self.function, self.search, lambda: look(self.search).copy(), steps=_STEPS_OF_HISTORY)

    def _harvest(self, room: int, status_when_full: int) -> Harvest:
        harvest = self.search.harvest = Harvest()
        harvest.room, harvest.status_when_full = room, status_when_full
        return harvest
