"""What runs a batch. Each thread has a worker of its own."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

from lifelab.censuses.starts.given import Given
from lifelab.censuses.starts.sources import PlaneSource
from lifelab.censuses.starts.stack import Stack
from lifelab.censuses.tally import Tally


class Worker(Protocol):
    batch_size: int  # It may change as the worker learns how long a batch takes.

    def run(self, batch: Any) -> Tally:
        """Every worker takes a `range`, and those that run the plane on a CPU take any sequence of numbers."""


def run_in_pieces(run: Callable[[Sequence[int]], Tally], soups: Sequence[int], size: int) -> Tally:
    total = Tally()
    for start in range(0, len(soups), size):
        total.add(run(soups[start : start + size]))
    return total


def run_on_plane(source: PlaneSource, batch: Sequence[int], run: Callable[[Stack], Tally]) -> Tally:
    """A tally of the user's own starts also holds those that it names, as no seed can make them again."""
    stack, faults = source.stack(batch)
    tally = run(stack) if stack.numbers else Tally()
    tally.soups = len(batch)
    if isinstance(batch, Given):
        tally.faults = faults
        tally.fault_count = len(faults)
        tally.digest = stack.digest()
        tally.kept = {number: batch.cells_of(number) for number in tally.named(tally.objects) | tally.records.keys()}
    return tally
