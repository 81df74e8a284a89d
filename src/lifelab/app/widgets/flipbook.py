"""A small animation of a few generations, over and over."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF, QVariantAnimation
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from lifelab.app.widgets.theme import Inks, blend

_SIDE = 120  # pixels
_HELD = 0.55  # the share of a page's time before it starts to fade into the next


class Flipbook(QWidget):
    def __init__(self, inks: Inks, page_time: int, *, marks_middle: bool = False) -> None:
        super().__init__()
        self.setFixedSize(_SIDE, _SIDE)
        self.pages: Sequence[NDArray[np.bool_]] = []
        self._inks, self._page_time, self._marks_middle = inks, page_time, marks_middle
        self._clock = QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self._clock.setLoopCount(-1)
        self._clock.valueChanged.connect(lambda: self.update())

    def play(self, pages: Sequence[NDArray[np.bool_]]) -> None:
        self.pages = pages
        self._clock.setDuration(self._page_time * len(pages))
        self._clock.start()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.pages:
            return
        page, time = divmod(self._clock.currentLoopTime() / self._page_time, 1)
        now, following = (self.pages[(int(page) + ahead) % len(self.pages)] for ahead in (0, 1))
        turned, cell = max(0.0, (time - _HELD) / (1 - _HELD)), _SIDE / len(now)
        if self._marks_middle and page:  # the way back to the first page is no generation, so it is a cut
            turned = 0.0
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self._inks.grid)
            for (y, x), glow in np.ndenumerate(now * (1 - turned) + following * turned):
                colour = blend(self._inks.background, self._inks.cell, float(glow))
                painter.fillRect(QRectF(x * cell + 1, y * cell + 1, cell - 1, cell - 1), colour)
            if self._marks_middle:
                painter.setPen(QPen(self._inks.mark, 3))
                painter.drawRect(QRectF(_SIDE / 2 - cell / 2, _SIDE / 2 - cell / 2, cell + 1, cell + 1))
