"""What the puzzles with many solutions return."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any

from numpy.typing import NDArray

from lifelab.grid.arguments import most_solutions


@dataclass(frozen=True, slots=True, repr=False)
class Solutions:
    """A puzzle's solutions, as arrays. Nothing is searched until it is asked for, and each use starts afresh."""

    _batches: Callable[[], Iterator[NDArray[Any]]]
    _count: Callable[[int | None], int]

    def __iter__(self) -> Iterator[NDArray[Any]]:
        return chain.from_iterable(self.batches())

    def first(self) -> NDArray[Any] | None:
        return next(iter(self), None)

    def all(self, limit: int | None = None) -> list[NDArray[Any]]:
        return list(chain.from_iterable(self.batches(limit)))

    def count(self, limit: int | None = None) -> int:
        return self._count(limit if limit is None else most_solutions(limit))

    def batches(self, limit: int | None = None) -> Iterator[NDArray[Any]]:
        """Many solutions at a time, stacked along a first axis. That is much faster than one by one."""
        left = most_solutions(limit)
        for batch in self._batches() if left else ():
            yield batch[:left]
            left -= len(batch)
            if left <= 0:
                return

    def __repr__(self) -> str:
        return "<Solutions: iterate, or use first(), all() or count()>"
