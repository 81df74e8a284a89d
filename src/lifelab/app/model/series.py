"""A measure against generation, in bounded memory."""

from bisect import bisect_left
from typing import Generic, TypeVar

Value = TypeVar("Value")

_MOST_POINTS = 1000


class Series(Generic[Value]):
    def __init__(self) -> None:
        self.generations: list[int] = []
        self.values: list[Value] = []

    def add(self, generation: int, value: Value) -> None:
        if len(self.values) == _MOST_POINTS:
            self._thin()
        first, stop = (bisect_left(self.generations, edge) for edge in (generation, generation + 1))
        self.generations[first:stop], self.values[first:stop] = [generation], [value]

    def forget_from(self, generation: int) -> None:
        first = bisect_left(self.generations, generation)
        del self.generations[first:], self.values[first:]

    def _thin(self) -> None:
        """To one point in each of some equal spans, so that early generations are not worn away."""
        span = (self.generations[-1] - self.generations[0]) // (_MOST_POINTS // 2) + 1
        firsts = {generation // span: index for index, generation in reversed(list(enumerate(self.generations)))}
        kept = sorted(firsts.values())
        self.generations, self.values = [self.generations[at] for at in kept], [self.values[at] for at in kept]
