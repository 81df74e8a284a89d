"""A game's name and file, and whether it has unsaved work. Files are read and written on their own thread."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from lifelab.app.model.editing import Cells
from lifelab.app.model.endings import is_oscillator_or_ship
from lifelab.app.model.events import Event, Post, TaskQueue
from lifelab.app.model.game import Game
from lifelab.app.model.history import Snapshot
from lifelab.app.model.preferences import PreferenceStore
from lifelab.app.model.world import World
from lifelab.patterns.formats.document import Notes
from lifelab.patterns.formats.writing import format_for, write_document
from lifelab.patterns.library import Colony
from lifelab.patterns.loading import LoadOptions, Start, load_start
from lifelab.patterns.simulation import saved_state
from lifelab.views.images import draw

Result = TypeVar("Result")


class Document:
    """Running is not work to be saved, since it can be done again. Editing is."""

    def __init__(self, game: Game, preferences: PreferenceStore, post: Post) -> None:
        self.changed: Event[[]] = Event()
        self.written: Event[[Path]] = Event()
        self.path: Path | None = None
        self.notes = Notes()
        self.revision = self._saved_revision = self._began_at = 0
        self.reads = self.writes = 0  # that are under way
        self._game, self._preferences = game, preferences
        self._files, self._pictures, self._checks = (TaskQueue(post, game.failed.emit) for _ in range(3))
        game.edited.connect(self.touch)

    @property
    def is_modified(self) -> bool:
        return self.revision != self._saved_revision

    @property
    def can_save_in_place(self) -> bool:
        """Only RLE and macrocell keep everything, and a file in another format may hold more than this pattern."""
        return self.path is not None and self.path.name.lower().endswith((".rle", ".rle.gz", ".mc", ".mc.gz"))

    def touch(self) -> None:
        self.revision += 1
        self.changed.emit()

    def new(self, make: Callable[[], Cells]) -> None:
        self._submit(self._files, lambda: Start(make()), self.adopt, reads=1)

    def open(self, source: str | Path, options: LoadOptions | None = None) -> None:
        """Anything that `load` opens. If it fails, the field stays as it is."""

        def finish(start: Start) -> None:
            is_file = os.path.isfile(source)  # noqa: PTH113 - pathlib raises for an apgcode too long for a file's name
            self.adopt(start, Path(source).resolve() if is_file else None)
            self.keep_running_if_periodic()

        self._submit(self._files, lambda: load_start(source, **options or {}), finish, reads=1)

    def open_colony(self, colony: Colony) -> None:
        self.adopt(Start(colony.pattern, 0, Notes(colony.title, colony.discoverer or "")))
        self.keep_running_if_periodic()

    def adopt(self, start: Start, path: Path | None = None) -> None:
        self.notes = start.notes
        self.revision = self._began_at = self.revision + 1
        self._game.begin(Snapshot(start.field, start.generation))
        self._game.stop_by_itself(self._preferences.now.stops_by_itself)
        self._settle(path, self.revision)

    def keep_running_if_periodic(self) -> None:
        """If the field is just an oscillator or a ship, the game is not to stop because it repeats."""
        revision = self.revision

        def finish(repeats: bool) -> None:
            if repeats and revision >= self._began_at:
                self._game.stop_by_itself(False)

        self._game.read(World.now, lambda now: self._checks.submit(partial(is_oscillator_or_ship, now.field), finish))

    def save(self, path: Path, then: Callable[[], object] = lambda: None) -> None:
        notes, revision = self.notes, self.revision

        def finish(_: None) -> None:
            if revision >= self._began_at:  # or else another game has begun since
                self._settle(path, revision)
            if format_for(path) in ("rle", "macrocell"):  # any other format gives its own notice of what it lost
                self.written.emit(path)
            then()

        self._write(self._files, lambda now: write_snapshot(now, notes, path), finish)

    def export(self, path: Path, colours: tuple[str, str], generations: int | None = None) -> None:
        def write(now: Snapshot) -> None:
            draw(now.field, path, colours=colours, generations=generations)

        self._write(self._pictures, write, lambda _: self.written.emit(path))

    def close(self) -> None:
        for tasks in self._files, self._pictures, self._checks:
            tasks.close()

    def _write(self, tasks: TaskQueue, write: Callable[[Snapshot], None], then: Callable[[None], object]) -> None:
        self._game.read(World.now, lambda now: self._submit(tasks, partial(write, now), then, writes=1))

    def _submit(
        self,
        tasks: TaskQueue,
        job: Callable[[], Result],
        then: Callable[[Result], object],
        *,
        reads: int = 0,
        writes: int = 0,
    ) -> None:
        def count(sign: int) -> None:
            self.reads, self.writes = self.reads + sign * reads, self.writes + sign * writes
            self.changed.emit()

        count(+1)
        tasks.submit(job, then)
        tasks.submit(lambda: -1, count)  # whether the job ends well or not

    def _settle(self, path: Path | None, revision: int) -> None:
        self.path, self._saved_revision = path, revision
        if path:
            self._preferences.remember_file(path)
        self.changed.emit()


def write_snapshot(snapshot: Snapshot, notes: Notes, path: Path) -> None:
    write_document(saved_state(snapshot.field, snapshot.generation, notes), path, None, None, as_state=True)
