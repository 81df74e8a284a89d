"""A copy of unsaved work, which is there for the next window if this one is killed."""

import secrets
from collections.abc import Callable
from functools import partial
from pathlib import Path

from lifelab.app.model.document import Document, write_snapshot
from lifelab.app.model.events import Event, Post, TaskQueue
from lifelab.app.model.game import Game
from lifelab.app.model.history import Snapshot
from lifelab.app.model.world import World
from lifelab.base.errors import InputError
from lifelab.patterns.formats.document import Notes
from lifelab.patterns.loading import Start, load_start

TryLock = Callable[[Path], bool]
"""Takes a copy for as long as this process lives, unless another living process has it."""


class Autosave:
    def __init__(self, game: Game, document: Document, folder: Path, try_lock: TryLock, post: Post) -> None:
        self.restored: Event[[]] = Event()
        self._game, self._document, self._folder, self._try_lock = game, document, folder, try_lock
        self._tasks = TaskQueue(post, game.failed.emit)
        self._copy: Path | None = None
        self._copied_revision, self._is_writing = 0, False

    def restore(self) -> bool:
        """Open the newest copy that a dead process left, if there is one."""
        copies = sorted(self._folder.glob("*.rle"), key=lambda path: path.stat().st_mtime, reverse=True)
        if copy := next(filter(self._try_lock, copies), None):
            self._tasks.submit(partial(_read, copy), partial(self._adopt, copy))
        return copy is not None

    def update(self) -> None:
        """To be called every second or so."""
        if self._is_writing:
            return
        if not self._document.is_modified:
            self._discard()
        elif self._copied_revision != self._document.revision:
            self._copied_revision = self._document.revision
            self._game.read(World.now, self._write)

    def close(self) -> None:
        """The user has saved the work, or given it up."""
        self._discard()
        self._tasks.close(wait=True)

    def _adopt(self, copy: Path, start: Start) -> None:
        self._document.adopt(start)
        self._document.touch()
        self._copy = copy
        self.restored.emit()

    def _write(self, now: Snapshot) -> None:
        self._is_writing = True
        self._copy = self._copy or self._folder / f"{secrets.token_hex(8)}.rle"
        self._tasks.submit(partial(self._store, now, self._document.notes, self._copy), self._finish, self._finish)

    def _store(self, now: Snapshot, notes: Notes, copy: Path) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        self._try_lock(copy)
        write_snapshot(now, notes, copy)

    def _finish(self, error: BaseException | None) -> None:
        self._is_writing = False
        if error:
            self._game.failed.emit(error)

    def _discard(self) -> None:
        if self._copy:
            self._tasks.submit(partial(self._copy.unlink, missing_ok=True), lambda _: None)
            self._copy = None


def _read(copy: Path) -> Start:
    """A copy that cannot be read is set aside, so that it is neither lost nor tried at every start."""
    try:
        return load_start(copy)
    except InputError:
        copy.replace(copy.with_suffix(".damaged"))
        raise
