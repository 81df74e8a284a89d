"""The help: the rules with moving examples, and the keys."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QAction, QKeySequence, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QDialog, QHeaderView, QLayout, QTabWidget, QTreeWidget, QTreeWidgetItem, QWidget

import lifelab
from lifelab.app.model.app_model import AppModel
from lifelab.app.model.events import TaskQueue
from lifelab.app.model.help_examples import Frames, example_frames
from lifelab.app.widgets.parts import button, column, label, row
from lifelab.app.widgets.theme import FieldColours, blend
from lifelab.base.language import say

_SIDE = 120  # pixels
_FADING = 0.45  # the share of a frame's time in which the last one fades away
_GHOST = 0.25  # the brightness of a cell that has just died. It is low, so that a shape stays clear


class LoopingAnimation(QWidget):
    def __init__(self, colours: FieldColours, frame_time: int, *, marks_middle: bool = False) -> None:
        super().__init__()
        self.setFixedSize(_SIDE, _SIDE)
        self.frames: Sequence[NDArray[np.bool_]] = []
        self._colours = colours
        self._frame_time = frame_time
        self._marks_middle = marks_middle
        self._clock = QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self._clock.setLoopCount(-1)
        self._clock.valueChanged.connect(lambda: self.update())

    def play(self, frames: Sequence[NDArray[np.bool_]]) -> None:
        self.frames = frames
        self._clock.setDuration(self._frame_time * len(frames))
        self._clock.start()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.frames:
            return
        index, time = divmod(self._clock.currentLoopTime() / self._frame_time, 1)
        before, now = (self.frames[(int(index) + ahead) % len(self.frames)] for ahead in (-1, 0))
        ghost = _GHOST * max(0.0, 1 - time / _FADING)
        cell = _SIDE / len(now)
        if self._marks_middle and not index:  # going back to the first frame is no generation, so it does not fade
            ghost = 0.0
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self._colours.grid)
            for (y, x), brightness in np.ndenumerate(now * (1 - ghost) + before * ghost):
                colour = blend(self._colours.background, self._colours.cell, float(brightness))
                painter.fillRect(QRectF(x * cell + 1, y * cell + 1, cell - 1, cell - 1), colour)
            if self._marks_middle:
                painter.setPen(QPen(self._colours.mark, 3))
                painter.drawRect(QRectF(_SIDE / 2 - cell / 2, _SIDE / 2 - cell / 2, cell + 1, cell + 1))


_RULE_TIME = 1500  # milliseconds a frame
_COLONY_TIME = 400
_CARD_WIDTH = 184


class HelpDialog(QDialog):
    def __init__(self, parent: QWidget, model: AppModel, actions: Iterable[QAction], page: int) -> None:
        super().__init__(parent)
        self.setWindowTitle(say("Help"))
        self.animations: dict[str, LoopingAnimation] = {}
        self._colours = FieldColours.chosen(model.preferences.now)
        tabs = QTabWidget()
        tabs.addTab(self._rules(), say("The rules"))
        tabs.addTab(self._keys(actions), say("Keys and mouse"))
        tabs.setCurrentIndex(page)
        version = label(f"lifelab {lifelab.__version__}", "muted")
        self.setLayout(column(tabs, row(version, None, button(say("Close"), self.accept, "primary")), margin=16))
        tasks = TaskQueue(model.post, model.game.failed.emit)
        tasks.submit(example_frames, self._play)
        self.destroyed.connect(lambda: tasks.close())

    def _play(self, frames: dict[str, Frames]) -> None:
        for name, animation in self.animations.items():
            animation.play(frames[name])

    def _rules(self) -> QWidget:
        rules = (
            ("birth", say("Birth"), say("An empty cell with exactly 3 neighbours comes alive.")),
            ("survival", say("Survival"), say("A live cell with 2 or 3 neighbours lives on.")),
            ("loneliness", say("Loneliness"), say("With fewer than 2 neighbours, it dies.")),
            ("crowding", say("Crowding"), say("With more than 3 neighbours, it dies too.")),
        )
        colonies = (
            ("beehive", say("Still life"), say("The beehive never changes.")),
            ("blinker", say("Oscillator"), say("The blinker repeats every 2 generations.")),
            ("pulsar", say("A larger one"), say("The pulsar has a period of 3.")),
            ("glider", say("Spaceship"), say("The glider travels across the field.")),
        )
        opening = say("Every cell has eight neighbours. In each generation, all cells obey these rules at once.")
        page = QWidget()
        page.setLayout(
            column(
                label(opening, wraps=True),
                row(
                    *(
                        self._card(*rule, LoopingAnimation(self._colours, _RULE_TIME, marks_middle=True))
                        for rule in rules
                    )
                ),
                label(say("That is all, and yet these come of it. You will find more in the library."), wraps=True),
                row(*(self._card(*colony, LoopingAnimation(self._colours, _COLONY_TIME)) for colony in colonies)),
                margin=12,
                spacing=12,
            )
        )
        return page

    def _card(self, name: str, title: str, text: str, animation: LoopingAnimation) -> QLayout:
        self.animations[name] = animation
        caption = label(text, "muted", wraps=True)
        animation.setAccessibleName(title)
        caption.setFixedSize(_CARD_WIDTH, 3 * self.fontMetrics().lineSpacing())
        caption.setAlignment(Qt.AlignmentFlag.AlignTop)
        return column(animation, label(title, "heading"), caption, spacing=4)

    def _keys(self, actions: Iterable[QAction]) -> QWidget:
        entries = [
            (say("Draw, or erase from a live cell"), say("Click or drag")),
            (say("Erase, with any tool"), say("Right button")),
            (say("Zoom about the pointer"), say("Wheel")),
            (say("Pan"), say("Middle button, or arrows")),
            (say("Stamp a pattern, and keep it in hand"), say("Shift+click")),
            (say("Move the pointer by a cell, and click"), say("Shift+arrows, Shift+Return")),
        ]
        native = QKeySequence.SequenceFormat.NativeText
        entries += [(each.iconText(), each.shortcut().toString(native)) for each in actions if each.shortcuts()]
        table = QTreeWidget(columnCount=2)
        table.setRootIsDecorated(False)
        table.setHeaderHidden(True)
        table.addTopLevelItems([QTreeWidgetItem(entry) for entry in entries])
        table.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        page = QWidget()
        page.setLayout(column(table, margin=12))
        return page
