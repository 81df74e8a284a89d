"""Collecting the solutions that a kernel finds: in batches as they come, or only their number."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from lifelab.grid.arguments import most_solutions
from lifelab.jit.decorators import inline
from lifelab.jit.slices import Kernel, finish, slices, snapshots
from lifelab.jit.status import Status
from lifelab.jit.structs import Indexes, Struct

_BATCH_NUMBERS = 2**18
_STEPS_OF_HISTORY = 2**22


class SolutionBuffer(Struct):
    """Where a kernel puts the solutions that it finds, until Python takes them."""

    width: int  # So many numbers are kept of each solution. It is 0 if solutions are only counted.
    solutions: Indexes
    count: int
    capacity: int
    status_when_full: int


@inline
def record_solution(found: SolutionBuffer, solution: Indexes) -> bool:
    """Store a solution. If this returns true, the buffer is full and the kernel must return `status_when_full`."""
    for place in range(found.width):
        found.solutions[found.count * found.width + place] = solution[place]
    found.count += 1
    return found.count == found.capacity


@dataclass(frozen=True, slots=True)
class Enumeration:
    """A search kernel whose solutions are `width` numbers each. It can be run once.

    Its struct, `search`, must have the field `found: SolutionBuffer`.
    """

    function: Kernel
    search: Any
    width: int

    def batches(self) -> Iterator[Indexes]:
        """Arrays with a solution in each row."""
        return filter(len, self.rounds())

    def rounds(self, most: int | None = None) -> Iterator[Indexes]:
        """The solutions of each slice of work. Empty batches come too, so that the caller can check the time."""
        found = self._attach_buffer(most or 1 + _BATCH_NUMBERS // max(self.width, 1), Status.PAUSED)
        found.width = self.width
        found.solutions = np.empty(found.capacity * self.width, np.int32)
        for _ in slices(self.function, self.search):
            yield found.solutions.reshape(found.capacity, self.width)[: found.count].copy()
            found.count = 0

    def count(self, limit: int | None = None) -> int:
        found = self._attach_buffer(most_solutions(limit), Status.DONE)
        if found.capacity:
            finish(self.function, self.search)
        return found.count

    def history(self, look: Callable[[Any], Indexes]) -> list[Indexes]:
        """Snapshots that `look` takes of the struct, up to the first solution or a limit on steps."""
        self._attach_buffer(1, Status.DONE)
        return snapshots(self.function, self.search, lambda: look(self.search).copy(), steps=_STEPS_OF_HISTORY)

    def _attach_buffer(self, capacity: int, status_when_full: int) -> SolutionBuffer:
        found = self.search.found = SolutionBuffer()
        found.capacity = capacity
        found.status_when_full = status_when_full
        return found
