"""The whole model, put together."""

from pathlib import Path

from lifelab.app.model.document import Document
from lifelab.app.model.editor import Editor
from lifelab.app.model.events import Post
from lifelab.app.model.game import Game
from lifelab.app.model.observer import Observer
from lifelab.app.model.preferences import PreferenceStore
from lifelab.app.model.recovery import Claim, Recovery
from lifelab.app.model.shelf import Shelf
from lifelab.app.model.soup_search import SoupSearch


class Studio:
    """`folder` keeps the preferences and the copies of unsaved work."""

    def __init__(self, folder: Path, post: Post, claim: Claim) -> None:
        self.post, self.preferences = post, PreferenceStore(folder / "app.json")
        self.game = game = Game(post)
        self.document = Document(game, self.preferences, post)
        self.recovery = Recovery(game, self.document, folder / "unsaved", claim, post)
        self.editor, self.observer = Editor(game), Observer(game, post)
        self.soups, self.shelf = SoupSearch(post, game.failed.emit), Shelf(post, game.failed.emit)
        self.editor.stamped.connect(self.document.let_it_be_watched)
        game.set_speed(self.preferences.now.speed)
        game.stop_by_itself(self.preferences.now.stops_by_itself)
        game.fit()

    def close(self) -> None:
        self.preferences.update(speed=self.game.speed)
        for part in self.soups, self.shelf, self.observer, self.game, self.document, self.recovery:
            part.close()
