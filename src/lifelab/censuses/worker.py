"""What runs a batch. Each thread has a worker of its own."""

from collections.abc import Callable
from typing import Protocol, TypeVar

from lifelab.censuses.tally import Tally

Numbers = TypeVar("Numbers", range, list[int])


class Worker(Protocol):
    batch_size: int

    def run(self, batch: range) -> Tally: ...


def run_in_pieces(run: Callable[[Numbers], Tally], soups: Numbers, size: int) -> Tally:
    total = Tally()
    for start in range(0, len(soups), size):
        total.add(run(soups[start : start + size]))
    return total
