"""A search's grid: its walls, what it has seen, its frontier and its answer."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from lifelab.app.model.editing import Place, line_between
from lifelab.app.model.preferences import PreferenceStore
from lifelab.app.model.searches import ClusterSearch, MazeSearch, Search
from lifelab.app.widgets.icons import indexed_image
from lifelab.app.widgets.theme import THEMES, Theme, blend
from lifelab.base.language import say

_HUES = 12
_HUE_STEP = 5  # It is prime to the number of hues, so that clusters that follow each other differ most.
_LEAST_RULED_CELL = 8  # pixels


class SearchGrid(QWidget):
    drawn = Signal()  # the user has changed the walls of a maze

    def __init__(self, search: Search, preferences: PreferenceStore) -> None:
        super().__init__()
        self.setAccessibleName(say("The grid of the search"))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.search = search
        self._preferences = preferences
        self._opens = False  # whether the stroke under way takes walls away
        self._last: Place | None = None

    def square_of(self, place: Place) -> QRectF:
        height, width = self.search.grid.shape
        cell = max(1, min(self.width() // width, self.height() // height))
        left, top = (self.width() - cell * width) // 2, (self.height() - cell * height) // 2
        return QRectF(left + cell * place[0], top + cell * place[1], cell, cell)

    def paintEvent(self, event: QPaintEvent) -> None:
        search = self.search
        theme = THEMES[self._preferences.now.theme]
        height, width = search.grid.shape
        whole = self.square_of((0, 0)).united(self.square_of((width - 1, height - 1)))
        cell = int(whole.width()) // width
        shades = np.where(search.marks, 2 + (search.marks - 1) % _HUES, search.grid).astype(np.uint8)
        with QPainter(self) as painter:
            painter.drawImage(whole, indexed_image(shades, [colour.rgb() for colour in self._colours(theme)]))
            ruling = QColor(theme.raised)
            for x in range(width + 1) if cell >= _LEAST_RULED_CELL else ():
                painter.fillRect(QRectF(whole.left() + x * cell, whole.top(), 1, whole.height()), ruling)
            for y in range(height + 1) if cell >= _LEAST_RULED_CELL else ():
                painter.fillRect(QRectF(whole.left(), whole.top() + y * cell, whole.width(), 1), ruling)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if isinstance(search, MazeSearch):
                painter.setPen(QPen(QColor(theme.accent), 2))
                for end in (0, 0), (width - 1, height - 1):
                    painter.drawEllipse(self.square_of(end).center(), 0.4 * cell, 0.4 * cell)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme.mark if search.answer else theme.selection))
            for place in search.answer or search.frontier:
                painter.drawEllipse(self.square_of(place).center(), 0.3 * cell, 0.3 * cell)
            if search.current and not search.is_done:
                painter.setPen(QPen(QColor(theme.mark), 2))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRect(self.square_of(search.current))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._last = self._place_at(event.position()) if isinstance(self.search, MazeSearch) else None
        if self._last:
            self._opens = not self.search.grid[self._last[::-1]]
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._last and (place := self._place_at(event.position())):
            for x, y in line_between(self._last, place):
                self.search.grid[y, x] = self._opens
            self._last = place
            self.drawn.emit()

    def _place_at(self, position: QPointF) -> Place | None:
        first = self.square_of((0, 0))
        x, y = (int(offset // first.width()) for offset in (position.x() - first.x(), position.y() - first.y()))
        height, width = self.search.grid.shape
        return (x, y) if 0 <= x < width and 0 <= y < height else None

    def _colours(self, theme: Theme) -> list[QColor]:
        """Of a closed cell, an open one, and those that each walk has seen."""
        field, muted, accent = map(QColor, (theme.field, theme.muted, theme.accent))
        if not isinstance(self.search, ClusterSearch):
            return [blend(field, muted, 0.7), field, blend(field, accent, 0.3)]
        turns = (accent.hsvHueF() + number * _HUE_STEP / _HUES for number in range(_HUES))
        return [field, blend(field, muted, 0.5), *(QColor.fromHsvF(turn % 1, 0.6, 0.85) for turn in turns)]
