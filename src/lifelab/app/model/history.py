"""A game's past: generations to go back to, and edits to undo. Each has a cap on its memory."""

from bisect import bisect_right, insort
from dataclasses import dataclass, field
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from lifelab.app.model.editing import PatternOrBoard
from lifelab.app.model.soups import Soup
from lifelab.formats.document import Notes

# These two are in bytes.
MEMORY_CAP = 1 << 27
_OVERHEAD = 1 << 10

_GENERATION = attrgetter("generation")

Fingerprint = tuple[int, int, int]
"""A file's inode, size and time of change."""


@dataclass(frozen=True, slots=True, eq=False)
class Snapshot:
    """The cells at one generation. Snapshots are compared by identity."""

    field: PatternOrBoard
    generation: int = 0

    @property
    def size(self) -> int:
        """The memory that it takes, in bytes."""
        return _OVERHEAD + self.field.configuration.cells.nbytes


@dataclass(slots=True, eq=False)
class Source:
    """Where a game came from, and what of it is saved. Only the interface thread reads or changes it."""

    notes: Notes = field(default_factory=Notes)
    has_new_notes: bool = False  # that no file of the start has yet
    soup: Soup | None = None
    path: Path | None = None  # the file of the start
    fingerprint: Fingerprint | None = None  # of that file, if Save may rewrite it
    files: dict[Path, Snapshot] = field(default_factory=dict)  # what each file holds
    expendable: list[Snapshot] = field(default_factory=list)  # these can be opened again, or the user gave them up

    def is_saved(self, snapshot: Snapshot) -> bool:
        return snapshot in self.expendable or snapshot in self.files.values()


class Work(NamedTuple):
    """The part of a game that running cannot compute again."""

    source: Source
    start: Snapshot  # what was drawn or opened, and where a reset leads
    last_edit: Snapshot  # the start, unless the field was edited after a run


class Timeline:
    """Some snapshots of one run. Any other is computed afresh from the last one before it."""

    def __init__(self, origin: Snapshot, cap: int = MEMORY_CAP) -> None:
        self.origin = origin
        self.furthest = origin.generation
        self.still_since: int | None = None  # if plain steps have seen it stop changing, before any engine was ready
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

    work: Work
    now: Snapshot

    @property
    def snapshots(self) -> tuple[Snapshot, ...]:
        return self.work.start, self.work.last_edit, self.now


class UndoStack:
    def __init__(self, cap: int = MEMORY_CAP) -> None:
        self._cap = cap
        self.past: list[Version] = []
        self.future: list[Version] = []

    @property
    def size(self) -> int:
        distinct = {snapshot for version in self.past + self.future for snapshot in version.snapshots}
        return sum(snapshot.size for snapshot in distinct)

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
