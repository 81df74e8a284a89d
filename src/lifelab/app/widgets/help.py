"""The rules with moving examples, and the keys."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QDialog, QHeaderView, QLayout, QTabWidget, QTreeWidget, QTreeWidgetItem, QWidget

import lifelab
from lifelab.app.model.events import Lane
from lifelab.app.model.lessons import Pages, lesson_pages
from lifelab.app.model.studio import Studio
from lifelab.app.widgets.flipbook import Flipbook
from lifelab.app.widgets.parts import button, column, label, row
from lifelab.app.widgets.theme import Inks

_RULE_TIME, _COLONY_TIME = 1500, 400  # milliseconds a page
_CARD_WIDTH = 184


class HelpDialog(QDialog):
    def __init__(self, parent: QWidget, studio: Studio, actions: Iterable[QAction], page: int) -> None:
        super().__init__(parent)
        self.setWindowTitle(self.tr("Help"))
        self.books: dict[str, Flipbook] = {}
        self._inks, tabs = Inks.chosen(studio.preferences.now), QTabWidget()
        tabs.addTab(self._rules(), self.tr("The rules"))
        tabs.addTab(self._keys(actions), self.tr("Keys and mouse"))
        tabs.setCurrentIndex(page)
        version = label(f"lifelab {lifelab.__version__}", "muted")
        self.setLayout(column(tabs, row(version, None, button(self.tr("Close"), self.accept, "primary")), margin=16))
        lane = Lane(studio.post, studio.game.failed.emit)
        lane.submit(lesson_pages, self._play)
        self.destroyed.connect(lambda: lane.close())

    def _play(self, pages: dict[str, Pages]) -> None:
        for name, book in self.books.items():
            book.play(pages[name])

    def _rules(self) -> QWidget:
        rules = (
            ("birth", self.tr("Birth"), self.tr("An empty cell with exactly 3 neighbours comes alive.")),
            ("survival", self.tr("Survival"), self.tr("A live cell with 2 or 3 neighbours lives on.")),
            ("loneliness", self.tr("Loneliness"), self.tr("With fewer than 2 neighbours, it dies.")),
            ("crowding", self.tr("Crowding"), self.tr("With more than 3 neighbours, it dies too.")),
        )
        colonies = (
            ("beehive", self.tr("Still life"), self.tr("The beehive never changes.")),
            ("blinker", self.tr("Oscillator"), self.tr("The blinker repeats every 2 generations.")),
            ("pulsar", self.tr("A larger one"), self.tr("The pulsar has a period of 3.")),
            ("glider", self.tr("Spaceship"), self.tr("The glider travels across the field.")),
        )
        opening = self.tr("Every cell has eight neighbours. In each generation, all cells obey these rules at once.")
        page = QWidget()
        page.setLayout(
            column(
                label(opening, wraps=True),
                row(*(self._card(*rule, Flipbook(self._inks, _RULE_TIME, marks_middle=True)) for rule in rules)),
                label(self.tr("That is all, and yet these come of it. You will find more in the library."), wraps=True),
                row(*(self._card(*colony, Flipbook(self._inks, _COLONY_TIME)) for colony in colonies)),
                margin=12,
                spacing=12,
            )
        )
        return page

    def _card(self, name: str, title: str, text: str, book: Flipbook) -> QLayout:
        self.books[name], caption = book, label(text, "muted", wraps=True)
        book.setAccessibleName(title)
        caption.setFixedSize(_CARD_WIDTH, 3 * self.fontMetrics().lineSpacing())
        caption.setAlignment(Qt.AlignmentFlag.AlignTop)
        return column(book, label(title, "heading"), caption, spacing=4)

    def _keys(self, actions: Iterable[QAction]) -> QWidget:
        entries = [
            (self.tr("Draw, or erase from a live cell"), self.tr("Click or drag")),
            (self.tr("Erase, with any tool"), self.tr("Right button")),
            (self.tr("Zoom about the pointer"), self.tr("Wheel")),
            (self.tr("Pan"), self.tr("Middle button, or arrows")),
            (self.tr("Stamp a pattern, and keep it in hand"), self.tr("Shift+click")),
            (self.tr("Move the pointer by a cell, and click"), self.tr("Shift+arrows, Shift+Return")),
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
