"""The two kinds of past, each with a cap on its memory: generations to go back to, and edits to undo."""

from bisect import bisect_right, insort
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

from lifelab.app.model.editing import Cells
from lifelab.cells.quadtree.tree import Tree
from lifelab.patterns.board import Board

MEMORY_CAP = 1 << 27  # bytes, for each of the two
_OVERHEAD, _STRIP_BYTES = 1 << 10, 20
_GENERATION = attrgetter("generation")


@dataclass(frozen=True, slots=True, eq=False)
class Snapshot:
    field: Cells
    generation: int = 0

    @property
    def size(self) -> int:
        """In bytes."""
        field = self.field
        if isinstance(field, Board):
            return _OVERHEAD + field._rows.nbytes * (1 + len(field._ages))
        if isinstance(cells := field._store, Tree):
            return _OVERHEAD + sum(array.nbytes for array in cells.arrays)
        return _OVERHEAD + _STRIP_BYTES * len(cells) + sum(plane.nbytes for plane in cells.ages)


class Timeline:
    """Some moments of one run. Any other is computed afresh from the last one before it."""

    def __init__(self, origin: Snapshot, cap: int = MEMORY_CAP) -> None:
        self.origin, self.furthest = origin, origin.generation
        self._cap = cap
        self._kept: list[Snapshot] = []

    @property
    def size(self) -> int:
        return sum(snapshot.size for snapshot in self._kept)

    def keep(self, snapshot: Snapshot) -> None:
        if snapshot.size > self._cap or self.last_up_to(snapshot.generation).generation == snapshot.generation:
            return
        insort(self._kept, snapshot, key=_GENERATION)
        while self.size > self._cap:
            del self._kept[::2]

    def last_up_to(self, generation: int) -> Snapshot:
        count = bisect_right(self._kept, generation, key=_GENERATION)
        return self._kept[count - 1] if count else self.origin


class Version(NamedTuple):
    """All that an undo brings back."""

    start: Snapshot  # where a reset leads
    origin: Snapshot  # the last edit
    now: Snapshot


class UndoStack:
    def __init__(self, cap: int = MEMORY_CAP) -> None:
        self._cap = cap
        self.past: list[Version] = []
        self.future: list[Version] = []

    @property
    def size(self) -> int:
        return sum(
            snapshot.size for snapshot in {snapshot for version in self.past + self.future for snapshot in version}
        )

    def record(self, before: Version) -> None:
        """The last edit can be undone however large it is."""
        self.past.append(before)
        self.future.clear()
        while len(self.past) > 1 and self.size > self._cap:
            del self.past[: 1 + len(self.past) // 8]

    def undo(self, present: Version) -> Version:
        self.future.append(present)
        return self.past.pop()

    def redo(self, present: Version) -> Version:
        self.past.append(present)
        return self.future.pop()
