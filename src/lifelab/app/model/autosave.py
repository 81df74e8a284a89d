"""A copy of unsaved work, which is there for the next window if this one is killed.

A copy is `NAME.rle` with the start, and `NAME.edit` with the last edit if that came after a run. Both are RLE.
"""

import secrets
from collections.abc import Callable
from functools import partial
from pathlib import Path

from lifelab.app.model.document import Document, write_snapshot
from lifelab.app.model.events import Event, Post, TaskQueue
from lifelab.app.model.game import Game
from lifelab.app.model.history import Snapshot, Source, Work
from lifelab.base.errors import InputError, notify
from lifelab.formats.document import Notes
from lifelab.patterns.loading import Start, load_start

TryLock = Callable[[Path], bool]
"""Locks a copy for as long as this process lives, unless another living process has locked it."""

_EDIT = ".edit"


class Autosave:
    def __init__(self, game: Game, document: Document, folder: Path, try_lock: TryLock, post: Post) -> None:
        self.restored: Event[[]] = Event()
        self._game = game
        self._document = document
        self._folder = folder
        self._try_lock = try_lock
        self._tasks = TaskQueue(post, game.failed.emit)
        self._path: Path | None = None
        self._copied: tuple[Work, Notes] | None = None
        self._is_writing = False

    def restore(self) -> bool:
        """Open the newest copy that a dead process left, and say whether there is one."""
        copies = sorted(self._folder.glob("*.rle"), key=lambda path: path.stat().st_mtime, reverse=True)
        if path := next(filter(self._try_lock, copies), None):
            self._tasks.submit(partial(_read_copy, path), partial(self._adopt, path))
        return path is not None

    def update(self) -> None:
        """Bring the copy up to date in the background. A timer calls this."""
        if self._is_writing:
            return
        if not self._document.is_modified:
            self._discard()
        elif self._copied != (self._game.work, self._document.source.notes):
            self._write()

    def close(self, *, keeps_work: bool) -> None:
        """Finish the copy, or else delete it because the user has saved the work or given it up."""
        if keeps_work and self._document.is_modified:
            self._write()
        else:
            self._discard()
        self._tasks.close(wait=True)

    def _adopt(self, path: Path, work: Work) -> None:
        self._game.begin(work)
        self._discard()
        self._path = path
        self._copied = work, work.source.notes
        self.restored.emit()

    def _write(self) -> None:
        self._is_writing = True
        work = self._game.work
        self._copied = work, work.source.notes
        self._path = self._path or self._folder / f"{secrets.token_hex(8)}.rle"
        self._tasks.submit(partial(self._write_copy, work, work.source.notes, self._path), self._finish, self._finish)

    def _write_copy(self, work: Work, notes: Notes, path: Path) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        self._try_lock(path)
        write_snapshot(work.start, notes, path)
        if work.last_edit is work.start:
            path.with_suffix(_EDIT).unlink(missing_ok=True)
        else:
            write_snapshot(work.last_edit, notes, path.with_suffix(_EDIT))

    def _finish(self, error: BaseException | None) -> None:
        self._is_writing = False
        if error:
            self._game.failed.emit(error)

    def _discard(self) -> None:
        if self._path:
            self._tasks.submit(partial(_delete_copy, self._path), lambda _: None)
        self._path = None
        self._copied = None


def _read_copy(path: Path) -> Work:
    field, generation, notes = _read(path)
    start = last_edit = Snapshot(field, generation)
    if path.with_suffix(_EDIT).exists():
        try:
            edited = _read(path.with_suffix(_EDIT))
        except InputError as error:
            notify("Only the start is restored: {error}", error=error)
        else:
            last_edit = Snapshot(edited.field, edited.generation)
    return Work(Source(notes), start, last_edit)


def _read(path: Path) -> Start:
    """A file that cannot be read is set aside, so that it is neither lost nor tried at every start."""
    try:
        return load_start(path)
    except InputError:
        path.replace(path.with_name(f"{path.name}.damaged"))
        raise


def _delete_copy(path: Path) -> None:
    path.with_suffix(_EDIT).unlink(missing_ok=True)
    path.unlink(missing_ok=True)
