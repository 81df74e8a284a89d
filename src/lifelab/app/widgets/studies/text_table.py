"""A table of short texts, which wrap."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem

from lifelab.base.errors import printable

_LONGEST = 400  # characters that are shown of one text


class TextTable(QTableWidget):
    def __init__(self, headings: Sequence[str]) -> None:
        super().__init__(0, len(headings))
        self.rows: Sequence[Sequence[str]] = []
        self.setHorizontalHeaderLabels(headings)
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(len(headings) - 1, QHeaderView.ResizeMode.Stretch)
        header.sectionResized.connect(self.resizeRowsToContents)

    def show_rows(self, rows: Sequence[Sequence[str]]) -> None:
        # A number's thousands may be parted by a space that does not break, which `printable` would escape.
        self.rows = rows = [[text.replace("\N{NO-BREAK SPACE}", " ") for text in texts] for texts in rows]
        self.setRowCount(len(rows))
        for y, texts in enumerate(rows):
            for x, text in enumerate(texts):
                self.setItem(y, x, QTableWidgetItem(printable(text[:_LONGEST]) + "…" * (len(text) > _LONGEST)))
