"""A game's name and file, and whether it has unsaved work. Files are read and written on their own thread."""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from lifelab.app.model.editing import Cells
from lifelab.app.model.endings import is_for_watching
from lifelab.app.model.events import Event, Lane, Post
from lifelab.app.model.game import Game
from lifelab.app.model.history import Moment
from lifelab.app.model.preferences import PreferenceStore
from lifelab.app.model.world import World
from lifelab.patterns.formats.document import Notes
from lifelab.patterns.formats.writing import format_for, write_document
from lifelab.patterns.library import Colony
from lifelab.patterns.loading import LoadOptions, Start, load_start
from lifelab.views.images import draw


class Document:
    """Running is not work to be saved, since it can be done again. Editing is."""

    def __init__(self, game: Game, preferences: PreferenceStore, post: Post) -> None:
        self.changed: Event[[]] = Event()
        self.written: Event[[Path]] = Event()
        self.path: Path | None = None
        self.notes = Notes()
        self.revision = self._saved_revision = 0
        self._game, self._preferences = game, preferences
        self._files, self._pictures = Lane(post, game.failed.emit), Lane(post, game.failed.emit)
        game.edited.connect(self.touch)

    @property
    def is_modified(self) -> bool:
        return self.revision != self._saved_revision

    @property
    def can_save_in_place(self) -> bool:
        """Only RLE keeps everything, and a file in another format may hold more than this pattern."""
        return self.path is not None and self.path.name.lower().endswith((".rle", ".rle.gz"))

    def touch(self) -> None:
        self.revision += 1
        self.changed.emit()

    def new(self, make: Callable[[], Cells]) -> None:
        self._files.submit(lambda: Start(make()), self.adopt)

    def open(self, source: str | Path, options: LoadOptions | None = None) -> None:
        """Anything that `load` opens. If it fails, the field stays as it is."""
        self._files.submit(lambda: load_start(source, **options or {}), partial(self._adopt_source, source))

    def open_colony(self, colony: Colony) -> None:
        self._adopt_source("", Start(colony.pattern, 0, Notes(colony.title, colony.discoverer or "")))

    def adopt(self, start: Start, path: Path | None = None) -> None:
        self.notes = replace(start.notes)  # a copy, by which a save that ends late knows its own game
        self.revision += 1
        self._game.begin(Moment(start.field, start.generation))
        self._game.stop_by_itself(self._preferences.now.stops_by_itself)
        self._settle(path, self.revision)

    def save(self, path: Path, then: Callable[[], object] = lambda: None) -> None:
        notes, revision = self.notes, self.revision

        def finish(_: None) -> None:
            if self.notes is notes:
                self._settle(path, revision)
            if format_for(path) == "rle":  # any other format gives its own notice of what it lost
                self.written.emit(path)
            then()

        self._game.read(World.now, lambda now: self._files.submit(partial(write_moment, now, notes, path), finish))

    def export(self, path: Path, colours: tuple[str, str], generations: int | None = None) -> None:
        def begin(now: Moment) -> None:
            job = partial(draw, now.field, path, colours=colours, generations=generations)
            self._pictures.submit(job, lambda _: self.written.emit(path))

        self._game.read(World.now, begin)

    def close(self) -> None:
        self._files.close()
        self._pictures.close()

    def _adopt_source(self, source: str | Path, start: Start) -> None:
        is_file = os.path.isfile(source)  # noqa: PTH113 - pathlib raises for an apgcode too long to be a file's name
        self.adopt(start, Path(source).resolve() if is_file else None)
        self._files.submit(partial(is_for_watching, start.field), partial(self._let_it_be_watched, self.revision))

    def _settle(self, path: Path | None, revision: int) -> None:
        self.path, self._saved_revision = path, revision
        if path:
            self._preferences.remember_file(path)
        self.changed.emit()

    def _let_it_be_watched(self, revision: int, repeats: bool) -> None:
        if repeats and revision == self.revision:
            self._game.stop_by_itself(False)


def write_moment(moment: Moment, notes: Notes, path: Path) -> None:
    document = replace(moment.field._document(), generation=moment.generation, notes=notes)
    write_document(document, path, None, None, as_state=True)
