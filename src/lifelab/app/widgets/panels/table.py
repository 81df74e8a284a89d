"""A table of objects and how many there are of each."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from lifelab.app.model.tables import Rows
from lifelab.app.widgets import wording
from lifelab.app.widgets.icons import thumbnail
from lifelab.app.widgets.parts import on_return
from lifelab.base.errors import printable
from lifelab.base.language import say
from lifelab.base.numerals import brief
from lifelab.formats.layered_codes import outline_of
from lifelab.patterns.pattern import Pattern

_PICTURE = QSize(28, 28)
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class Entry(NamedTuple):
    code: str
    kind: str
    period: int | None
    copies: int
    soup: str = ""  # the text that opens a soup which makes it
    name: str | None = None


class ObjectTable(QTreeWidget):
    chosen = Signal(int)  # a row, by a click or by Return

    def __init__(self) -> None:
        super().__init__()
        self.entries: Sequence[Entry] = []
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setIconSize(_PICTURE)
        self.setHeaderLabels([say("Object"), say("Count")])
        self.headerItem().setTextAlignment(1, _RIGHT)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.header().resizeSection(1, 96)
        self.itemClicked.connect(self._choose)
        on_return(self, self._choose)

    def show_entries(self, entries: Sequence[Entry], selected: str | None = None) -> None:
        """Rows are reused, so that the table neither flickers nor scrolls as it changes."""
        before = self.entries
        self.entries = entries
        with QSignalBlocker(self):
            while self.topLevelItemCount() > len(entries):
                self.takeTopLevelItem(len(entries))
            for index, entry in enumerate(entries):
                item = self.topLevelItem(index) or QTreeWidgetItem(self)
                if index >= len(before) or before[index]._replace(copies=entry.copies) != entry:
                    self._describe(item, entry)
                item.setText(1, brief(entry.copies))
                item.setSelected(entry.code == selected)

    def rows(self, entries: Sequence[Entry]) -> Rows:
        headings = say("Object"), say("Code"), say("Kind"), say("Period"), say("Count")
        kind = partial(wording.behaviour, period=None)
        return [
            headings,
            *((own.name or own.code, own.code, kind(own.kind), own.period, own.copies) for own in entries),
        ]

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            for index, entry in enumerate(self.entries):
                if item := self.topLevelItem(index):
                    self._describe(item, entry)

    def _choose(self) -> None:
        if self.currentIndex().isValid():
            self.chosen.emit(self.currentIndex().row())

    def _describe(self, item: QTreeWidgetItem, entry: Entry) -> None:
        lines = [printable(entry.name or entry.code), wording.behaviour(entry.kind, entry.period)]
        if entry.soup and "/" not in entry.soup:  # A board's is too long for the column, and is only in the tip.
            lines.append(entry.soup)
        item.setText(0, "\n".join(lines))
        item.setToolTip(0, f"{entry.code[:80]}\n{entry.soup}".strip())
        item.setTextAlignment(1, _RIGHT)
        figure = Pattern.from_cells(outline_of(entry.code))
        item.setIcon(0, thumbnail(figure, _PICTURE, self.palette().accent().color(), self.devicePixelRatioF()))
