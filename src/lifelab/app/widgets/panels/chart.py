"""A line chart, quick enough to redraw while a game runs."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from lifelab.app.model.tables import Rows
from lifelab.app.widgets.export import ExportButton
from lifelab.app.widgets.files import Files
from lifelab.app.widgets.parts import column, row
from lifelab.base.language import say
from lifelab.base.numerals import brief

Align = Qt.AlignmentFlag

_MOST_DOTS = 40  # on a curve. More points than this are shown as a line alone


class Curve(NamedTuple):
    name: str
    colour: QColor
    points: Sequence[tuple[float, float]]


class Chart(QWidget):
    """Without a `top`, the vertical axis fits the curves. The other is of generations, unless `across` names it."""

    def __init__(self, files: Files, title: str, top: int | None = None, across: str = "") -> None:
        super().__init__()
        self.setAccessibleName(title)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumHeight(150)
        self.curves: Sequence[Curve] = []
        self._title = title
        self._fixed_top = top
        self._first = 0
        self._last = 1
        self._now = 0
        self._across = across or say("Generation")
        self.export = ExportButton(files, "plot")
        self.export.offer_picture(self._picture)
        self.export.offer_table(self._rows)
        self.setLayout(column(row(None, self.export), None, margin=4))

    def plot(self, curves: Sequence[Curve], first: int, last: int, now: int) -> None:
        self.curves = curves
        self._first = first
        self._last = max(last, first + 1)
        self._now = now
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        top = self._fixed_top or _round_up(max((y for curve in self.curves for _, y in curve.points), default=0))
        line = self.fontMetrics().height()
        has_legend = any(curve.name for curve in self.curves)
        left = self.fontMetrics().horizontalAdvance(brief(top)) + 18
        area = QRectF(self.rect()).adjusted(left, 2.5 * line, -14, -line * (4.2 if has_legend else 2.9))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(self.palette().mid().color())
            painter.setBrush(self.palette().base())
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
            painter.setPen(self.palette().text().color())
            painter.drawText(QPointF(10, 1.3 * line), self._title)
            self._paint_axes(painter, area, top)
            self._paint_curves(painter, area, top)
            self._paint_legend(painter)

    def _picture(self) -> QImage:
        self.export.hide()
        picture = self.grab().toImage()
        self.export.show()
        return picture

    def _rows(self) -> Rows:
        columns = [dict(curve.points) for curve in self.curves]
        places = sorted({x for values in columns for x in values})
        headings = [self._across, *(curve.name or self._title for curve in self.curves)]
        return [headings, *([x, *(values.get(x) for values in columns)] for x in places)]

    def _x_of(self, generation: float, area: QRectF) -> float:
        # The integers are divided first, since a generation may be too large for a float.
        share = (generation - self._first) / (self._last - self._first)
        return area.left() + area.width() * share

    def _paint_axes(self, painter: QPainter, area: QRectF, top: int) -> None:
        line = self.fontMetrics().height()
        muted = self.palette().placeholderText().color()
        for value in 0, top // 2, top:
            y = round(area.bottom() - area.height() * (value / top)) + 0.5
            painter.setPen(self.palette().mid().color())
            painter.drawLine(QLineF(area.left(), y, area.right(), y))
            painter.setPen(muted)
            painter.drawText(QRectF(0, y - line / 2, area.left() - 6, line), Align.AlignRight, brief(value))
        widest = self.fontMetrics().horizontalAdvance(brief(self._last))
        for tick in round_numbers(self._first, self._last, int(area.width() / (widest + 2 * line))):
            x = round(self._x_of(tick, area)) + 0.5
            width = self.fontMetrics().horizontalAdvance(brief(tick))
            left = max(4, min(self.width() - width - 4, x - width / 2))
            painter.drawLine(QLineF(x, area.bottom(), x, area.bottom() + 4))
            painter.drawText(QPointF(left, area.bottom() + 2 + line), brief(tick))
        painter.drawText(
            QRectF(area.left(), area.bottom() + 6 + line, area.width(), line), Align.AlignHCenter, self._across
        )
        if self._first < self._now < self._last:
            painter.setPen(QPen(muted, 1, Qt.PenStyle.DashLine))
            painter.drawLine(QLineF(x := self._x_of(self._now, area), area.top(), x, area.bottom()))

    def _paint_curves(self, painter: QPainter, area: QRectF, top: int) -> None:
        for curve in self.curves:
            points = [QPointF(self._x_of(x, area), area.bottom() - area.height() * (y / top)) for x, y in curve.points]
            # A hairline is far quicker than any wider one.
            painter.setPen(QPen(curve.colour, 2 if len(points) <= _MOST_DOTS else 0))
            painter.drawPolyline(points)
            painter.setBrush(curve.colour)
            for point in points if len(points) <= _MOST_DOTS else ():
                painter.drawEllipse(point, 2, 2)

    def _paint_legend(self, painter: QPainter) -> None:
        x, y = 10, self.height() - 10
        for curve in self.curves:
            painter.setPen(curve.colour)
            painter.drawText(x, y, curve.name)
            x += self.fontMetrics().horizontalAdvance(curve.name) + 14


def round_numbers(first: int, last: int, most: int) -> range:
    """The multiples in a span of 1, 2, 5, 10, 20 or the like, with about so many gaps between them at most."""
    least_step = -(-(last - first) // max(1, most))
    power = 10 ** (len(str(least_step)) - 1)
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least_step)
    ticks = range(-(-first // step) * step, last + 1, step)
    return ticks if len(ticks) > 1 else range(first, last + 1, last - first)


def _round_up(value: float) -> int:
    """The next round number that is even, so that the middle of the axis is whole too."""
    power = 10 ** (len(str(max(10, int(value)))) - 2)
    return next(power * factor for factor in (10, 20, 30, 40, 60, 80, 100) if power * factor >= value)
