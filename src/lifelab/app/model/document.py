"""A game's name and files, and what of it is unsaved. Files are read and written on their own thread.

Running is never unsaved work, since it can be done again. The start is, and so is the last edit after a run.
"""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from lifelab.app.model.editing import PatternOrBoard
from lifelab.app.model.events import Event, Post, TaskQueue
from lifelab.app.model.game import Game
from lifelab.app.model.history import Fingerprint, Snapshot, Source, Work
from lifelab.app.model.preferences import PreferenceStore
from lifelab.app.model.soups import Soup, soup_of_settings
from lifelab.app.model.tables import write_picture
from lifelab.app.model.world import World
from lifelab.base.errors import InputError
from lifelab.base.files import STANDARD_STREAM, read_text
from lifelab.formats.document import Document as FileContent
from lifelab.formats.document import Notes
from lifelab.formats.reading import read_documents
from lifelab.formats.writing import format_for, write_document
from lifelab.patterns.library import Colony
from lifelab.patterns.loading import LoadOptions, load_start
from lifelab.patterns.simulation import saved_state
from lifelab.patterns.soup_specs import SoupSpec, is_soup
from lifelab.rules.rule import LIFE
from lifelab.views.images import draw

_REWRITABLE = ".rle", ".rle.gz", ".mc", ".mc.gz"
_COMPLETE_FORMATS = "rle", "macrocell"
_PLAIN_LIFE_FORMATS = "cells", "life105", "life106"
_NO_CELLS = "this JSON holds no cells"  # as the reader of patterns says of a settings file
_QUICK_TO_READ = 1 << 23  # bytes


class Document:
    def __init__(self, game: Game, preferences: PreferenceStore, post: Post) -> None:
        self.changed: Event[[]] = Event()
        self.saved: Event[[Path, int]] = Event()  # with the generation
        self.saved_in_part: Event[[Path]] = Event()  # in a format that cannot keep the whole game
        self.exported: Event[[Path]] = Event()
        self._game = game
        self._preferences = preferences
        self._files = TaskQueue(post, game.failed.emit, self.changed.emit)
        self._opening = TaskQueue(post, game.failed.emit, self.changed.emit)
        self._drawing = TaskQueue(post, game.failed.emit, self.changed.emit)
        game.work_changed.connect(self.changed.emit)

    @property
    def reads(self) -> int:
        return self._opening.pending

    @property
    def writes(self) -> int:
        return self._files.pending + self._drawing.pending

    @property
    def can_cancel(self) -> bool:
        return bool(self._opening.pending or self._drawing.pending)

    @property
    def source(self) -> Source:
        return self._game.work.source

    @property
    def unsaved(self) -> list[Snapshot]:
        """The start and the last edit, in that order, less what is saved."""
        source, start, last_edit = self._game.work
        changed = [snapshot for snapshot in (start, last_edit) if not source.is_saved(snapshot)]
        return list(dict.fromkeys([start, *changed] if source.has_new_notes else changed))

    @property
    def is_modified(self) -> bool:
        return bool(self.unsaved)

    def file_for(self, snapshot: Snapshot) -> Path | None:
        """The file that may take a snapshot without a question.

        Only the start has one: its own file, if that still holds the same generation and nothing else.
        """
        source, start, _ = self._game.work
        if snapshot is not start or not source.path or not source.fingerprint:
            return None
        is_same_generation = source.files[source.path].generation == start.generation
        return source.path if is_same_generation and source.fingerprint == _fingerprint(source.path) else None

    def new(self, make: Callable[[], PatternOrBoard]) -> None:
        self._begin(lambda: _reopenable(Snapshot(make()), Source()))

    def open(self, name: str | Path, options: LoadOptions | None = None) -> None:
        """Open anything that `load` opens. If that fails, the field stays as it is."""
        self._begin(partial(_load, name, options or {}))

    def open_colony(self, colony: Colony) -> None:
        notes = Notes(colony.title, colony.discoverer or "")
        self._game.begin(_reopenable(Snapshot(colony.pattern), Source(notes)))

    def set_notes(self, notes: Notes) -> None:
        if notes != self.source.notes:
            self.source.notes = notes
            self.source.has_new_notes = True
            self.changed.emit()

    def save(self, snapshot: Snapshot, path: Path, then: Callable[[], object] = lambda: None) -> None:
        """Call `then` once the file is written. The snapshot stays unsaved if the format has dropped a part of it."""
        source, start, _ = self._game.work
        notes = source.notes

        def write() -> bool:
            if _holds_several_patterns(path):
                raise InputError("cannot write {path}: it holds several patterns. Name another file", path=path)
            content = write_snapshot(snapshot, notes, path)
            return _keeps_everything(format_for(path), content)

        def finish(is_complete: bool) -> None:
            file = path.resolve()
            if is_complete:
                _record_file(source, file, snapshot, is_start=snapshot is start)
                if snapshot is start and notes is source.notes:
                    source.has_new_notes = False
                self._preferences.remember_file(file)
                self.saved.emit(path, snapshot.generation)
            else:
                _forget_file(source, file)
                self.saved_in_part.emit(path)
            self.changed.emit()
            then()

        self._files.submit(write, finish)

    def export(self, path: Path, colours: tuple[str, str], generations: int | None = None) -> None:
        """The file is touched only once the picture is whole, so a cancelled one replaces nothing."""

        def keep(picture: bytes) -> None:
            self.write(partial(write_picture, picture), path)

        def submit(now: Snapshot) -> None:
            self._drawing.submit(partial(_picture_of, now.field, path.name, colours, generations), keep)

        self._game.read(World.now, submit)

    def write(self, writer: Callable[[Path], object], path: Path) -> None:
        """Write a file that is not the game, such as a picture or a report."""
        self._files.submit(partial(writer, path), lambda _: self.exported.emit(path))

    def cancel(self) -> None:
        """Give up what is being opened or drawn. A save is always finished."""
        self._opening.cancel()
        self._drawing.cancel()

    def close(self) -> None:
        """A pattern that is being saved is finished first."""
        self._opening.close()
        self._drawing.close()
        self._files.close(wait=True)

    def _begin(self, make: Callable[[], Work]) -> None:
        def read() -> Work:
            self._files.wait()  # A save may be writing this very file.
            return make()

        def finish(work: Work) -> None:
            self._game.begin(work)
            if work.source.path:
                self._preferences.remember_file(work.source.path)

        self._opening.cancel()
        self._opening.submit(read, finish)


def write_snapshot(snapshot: Snapshot, notes: Notes, path: Path) -> FileContent:
    content = saved_state(snapshot.field, snapshot.generation, notes)
    write_document(content, path, None, None, as_state=True)
    return content


def _picture_of(field: PatternOrBoard, name: str, colours: tuple[str, str], generations: int | None) -> bytes:
    with TemporaryDirectory() as folder:
        draw(field, Path(folder, name), colours=colours, generations=generations)
        return Path(folder, name).read_bytes()


def _reopenable(start: Snapshot, source: Source) -> Work:
    source.expendable.append(start)
    return Work(source, start, start)


def _load(name: str | Path, options: LoadOptions) -> Work:
    try:
        field, generation, notes = load_start(name, **options)
    except InputError as error:
        # A damaged board has a width and a height too, and must not open as a random one.
        if _NO_CELLS in str(error) and (soup := soup_of_settings(name, options)):
            return _load(str(soup.spec), soup.options)
        raise
    start = Snapshot(field, generation)
    source = Source(notes)
    if is_soup(name):
        source.soup = Soup(SoupSpec.parse(str(name)), options)
    elif os.path.isfile(name):  # noqa: PTH113 - pathlib raises for an apgcode too long for a file's name
        path = Path(name).resolve()
        _record_file(source, path, start, is_start=True)
        # With options, the game is not what the file says. A large file is checked for other patterns only by `save`.
        is_small = path.stat().st_size <= _QUICK_TO_READ
        if source.fingerprint and (any(options.values()) or (is_small and _holds_several_patterns(path))):
            source.fingerprint = None
        return Work(source, start, start)
    elif name == STANDARD_STREAM or os.path.exists(name):  # noqa: PTH110 - as above
        return Work(source, start, start)  # a pipe cannot be read again, so the start is unsaved
    return _reopenable(start, source)


def _record_file(source: Source, path: Path, snapshot: Snapshot, *, is_start: bool) -> None:
    replaced = source.files.get(path)
    if replaced and replaced.generation != snapshot.generation:
        source.expendable.append(replaced)  # the user named this file, and agreed to replace it
    _forget_file(source, path)
    source.files[path] = snapshot
    if is_start:
        source.path = path
        source.fingerprint = _fingerprint(path) if path.name.lower().endswith(_REWRITABLE) else None


def _forget_file(source: Source, path: Path) -> None:
    source.files.pop(path, None)
    if path == source.path:
        source.fingerprint = None


def _fingerprint(path: Path) -> Fingerprint | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns


def _holds_several_patterns(path: Path) -> bool:
    if not os.path.isfile(path):  # noqa: PTH113 - pathlib raises for a name that is too long
        return False
    try:
        return len(read_documents(read_text(path))) > 1
    except InputError:
        return False


def _keeps_everything(format_name: str, content: FileContent) -> bool:
    is_plain_life = content.rule == str(LIFE) and not content.bounds and not content.generation
    return format_name in _COMPLETE_FORMATS or (is_plain_life and format_name in _PLAIN_LIFE_FORMATS)
