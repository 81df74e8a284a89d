"""The title screen, with a game of its own running behind it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QFrame, QLineEdit

from lifelab.app.model.app_model import AppModel
from lifelab.app.model.events import TaskQueue
from lifelab.app.model.game import Game
from lifelab.app.model.history import Snapshot, Source, Work
from lifelab.app.widgets.commands import Commands
from lifelab.app.widgets.field_view import FieldView
from lifelab.app.widgets.parts import button, checkbox_for, column, label, on_return, row
from lifelab.base.language import say
from lifelab.geometry.rectangles import Rectangle
from lifelab.patterns.board import Board

_SIDES = (320, 200)
_DENSITY = 0.3
_SHOWN = Rectangle(120, 76, 80, 48)
_DIMMING = 140  # out of 255
_WIDEST_CAPTION = 900  # pixels


class TitleScreen(FieldView):
    def __init__(self, model: AppModel, commands: Commands, start: Callable[[], object]) -> None:
        super().__init__(Game(model.post), model.preferences)
        self.start_button = button(say("Start"), start, "primary")
        self.start_button.setMinimumHeight(48)
        self.start_button.setAutoDefault(True)  # so that Return presses it
        self.setFocusProxy(self.start_button)
        name = label("lifelab", "title")
        motto = label(say("Conway's Game of Life, to play and to study"), "muted")
        for line in name, motto:
            line.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.topic = self._caption(model.preferences.now.topic, say("Click to add a topic"))
        self.author = self._caption(model.preferences.now.author, say("Click to add the author"))
        captions = column(self.topic, self.author, spacing=0)
        others = (button(commands[name].iconText(), commands[name].trigger) for name in ("new", "open", "help"))
        card = QFrame()
        card.setProperty("role", "card")
        again = row(None, checkbox_for(commands["title"]), None)
        card.setLayout(
            column(
                column(name, motto, spacing=0), captions, self.start_button, row(*others), again, margin=40, spacing=18
            )
        )
        self.setLayout(column(None, row(None, card, None), None))
        self._tasks = TaskQueue(model.post, model.game.failed.emit)
        self._tasks.submit(partial(Board.random, *_SIDES, density=_DENSITY), self._run_background)

    def stop(self) -> None:
        self._keep_captions()
        self._tasks.close()
        self.game.close()

    def paint_over(self, painter: QPainter) -> None:
        dimming = QColor(self.colours.background)
        dimming.setAlpha(_DIMMING)
        painter.fillRect(0, 0, self.camera.width + 1, self.camera.height + 1, dimming)

    def _caption(self, text: str, invitation: str) -> QLineEdit:
        caption = QLineEdit(text, placeholderText=invitation, alignment=Qt.AlignmentFlag.AlignCenter)
        caption.setProperty("role", "caption")
        caption.setAccessibleName(invitation)
        caption.editingFinished.connect(self._keep_captions)
        caption.textChanged.connect(partial(_widen, caption))
        on_return(caption, self.start_button.setFocus)
        _widen(caption, text)
        return caption

    def _keep_captions(self) -> None:
        self._preferences.update(topic=self.topic.text().strip(), author=self.author.text().strip())

    def _run_background(self, board: Board) -> None:
        start = Snapshot(board)
        self.game.begin(Work(Source(), start, start))
        self.camera.fit(_SHOWN)
        self.game.run()


def _widen(caption: QLineEdit, text: str) -> None:
    caption.ensurePolished()
    caption.setMinimumWidth(min(_WIDEST_CAPTION, caption.fontMetrics().horizontalAdvance(text + "MM")))
