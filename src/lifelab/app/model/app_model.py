"""The whole model, put together."""

from pathlib import Path

from lifelab.app.model.analysis import LiveAnalysis
from lifelab.app.model.autosave import Autosave, TryLock
from lifelab.app.model.document import Document
from lifelab.app.model.editor import Editor
from lifelab.app.model.events import Post
from lifelab.app.model.game import Game
from lifelab.app.model.laboratory import Laboratory
from lifelab.app.model.library import Library
from lifelab.app.model.preferences import PreferenceStore


class AppModel:
    """`folder` keeps the preferences and the copies of unsaved work."""

    def __init__(self, folder: Path, post: Post, try_lock: TryLock) -> None:
        self.post = post
        self.preferences = PreferenceStore(folder / "app.json")
        self.game = game = Game(post)
        self.document = Document(game, self.preferences, post)
        self.autosave = Autosave(game, self.document, folder / "unsaved", try_lock, post)
        self.editor = Editor(game)
        self.analysis = LiveAnalysis(game, self.preferences, post)
        self.laboratory = Laboratory(game, self.preferences, post)
        self.library = Library(post, game.failed.emit)
        game.set_speed(self.preferences.now.speed)
        game.drop_jumps()
        self._stopping: tuple[bool, bool] | None = None
        self.preferences.changed.connect(self._follow_stopping)
        self._follow_stopping()
        game.fit()

    def close(self, *, keeps_work: bool = False) -> None:
        """With `keeps_work`, unsaved work is left for the next window."""
        self.autosave.close(keeps_work=keeps_work)
        self.preferences.update(speed=self.game.speed)
        for part in self.laboratory, self.library, self.analysis, self.game, self.document:
            part.close()

    def _follow_stopping(self) -> None:
        chosen = self.preferences.now
        stopping = chosen.stops_by_itself, chosen.stops_at_cycles
        if stopping != self._stopping:
            self._stopping = stopping
            self.game.stop_by_itself(chosen.stops_by_itself, at_cycles=chosen.stops_at_cycles)
