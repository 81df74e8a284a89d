"""A game's cells on the screen. It paints in device pixels, and only what is in view."""

from time import perf_counter

import numpy as np
from PySide6.QtCore import QPoint, QRect, Qt, QTimer
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from lifelab.app.model.game import Game
from lifelab.app.model.player import SPEEDS, Frame
from lifelab.app.model.preferences import PreferenceStore
from lifelab.app.model.shading import Shading
from lifelab.app.widgets.bridge import listen
from lifelab.app.widgets.icons import indexed_image
from lifelab.app.widgets.theme import FieldColours, grid_on
from lifelab.geometry.rectangles import Rectangle
from lifelab.rules.family import Lattice

_TICK = 16  # milliseconds
_QUICK_FORMAT = QImage.Format.Format_RGB32  # Qt scales this format without converting it
_QUICKEST_FADE = 0.06  # seconds
_STEP_FADE = 0.2  # seconds
_SLOWEST_FADE = 0.45  # seconds
_LEAST_RULED_CELL = 6  # pixels
_LEAST_HEXAGON = 4  # pixels
_OFF_SCREEN = 1 << 15  # pixels. Qt's coordinates have 32 bits, and ours have more


class FieldView(QWidget):
    def __init__(self, game: Game, preferences: PreferenceStore) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.game = game
        self.camera = game.camera
        self.shading = Shading()
        self._preferences = preferences
        self._faded_at = 0.0
        self._fader = QTimer(self, interval=_TICK, timerType=Qt.TimerType.PreciseTimer)
        self._fader.timeout.connect(self._fade)
        self._restyle()
        listen(self, game.frame_changed, self._take)
        listen(self, game.camera.changed, self.update)
        listen(self, preferences.changed, self._restyle)

    def rectangle_of(self, area: Rectangle) -> QRect:
        shown = self.camera.pixels_of(area)
        left, top, right, bottom = (
            max(-_OFF_SCREEN, min(_OFF_SCREEN, edge)) for edge in (shown.left, shown.top, shown.right, shown.bottom)
        )
        return QRect(left, top, right - left, bottom - top)

    def paint_over(self, painter: QPainter) -> None:
        """A subclass paints here what lies on top of the cells."""

    def paintEvent(self, event: QPaintEvent) -> None:
        chosen = self._preferences.now
        ratio = self.devicePixelRatioF()
        self._measure()  # the window may have moved to another screen
        with QPainter(self) as painter:
            painter.scale(1 / ratio, 1 / ratio)
            field = QRect(0, 0, self.camera.width + 1, self.camera.height + 1)
            if bounds := self.game.universe:
                painter.fillRect(field, self.colours.beyond)
                field &= self.rectangle_of(bounds.area if bounds.is_endless else Rectangle(0, 0, *bounds.size))
            painter.setClipRect(field)
            image = self._image(ages=chosen.colours_by_age)
            background = QColor(image.color(0))  # a rule may have its own
            painter.fillRect(field, background)
            painter.drawImage(self.rectangle_of(self.shading.view.area), image.convertToFormat(_QUICK_FORMAT))
            if self.game.rule.family.lattice is Lattice.HEXAGONAL and self.camera.zoom >= _LEAST_HEXAGON:
                self._cut_corners(painter, background)
            if chosen.shows_grid and self.camera.zoom >= _LEAST_RULED_CELL * ratio:
                self._paint_grid(
                    painter, self.colours.grid if background == self.colours.background else grid_on(background)
                )
            painter.setClipping(False)
            self.paint_over(painter)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._measure()

    def _image(self, *, ages: bool) -> QImage:
        """With more than two states, the colours tell the states, and so cannot fade or tell ages."""
        rule = self.game.rule
        if not rule.is_multistate:
            return indexed_image(self.shading.shades(ages=ages), self._colour_table)
        palette = [colour.rgb() for colour in self.colours.of_shades(rule)]
        # The frame may still be one of an earlier rule, with more states.
        return indexed_image(self.shading.states.clip(max=len(palette) - 1), palette)

    def _measure(self) -> None:
        ratio = self.devicePixelRatioF()
        width, height = round(self.width() * ratio), round(self.height() * ratio)
        if self.isVisible() and (width, height) != (self.camera.width, self.camera.height):
            self.camera.resize(width, height, ratio)

    def _cut_corners(self, painter: QPainter, background: QColor) -> None:
        """Without the two corners at which it touches no neighbour, a square is a slanted hexagon, as in Golly."""
        cell = int(self.camera.zoom)
        ys, xs = np.indices((cell, cell))
        corners = indexed_image((2 * abs(xs - ys) > cell).view(np.uint8), [0, background.rgba()])
        first = self.camera.pixels_of(self.camera.view.area)
        painter.setBrushOrigin(QPoint(first.left, first.top))
        painter.fillRect(0, 0, self.camera.width + 1, self.camera.height + 1, QBrush(corners))

    def _paint_grid(self, painter: QPainter, colour: QColor) -> None:
        camera = self.camera
        cell = int(self.camera.zoom)
        first = camera.pixels_of(camera.view.area)
        for x in range(first.left, camera.width + 1, cell):
            painter.fillRect(x, 0, 1, camera.height + 1, colour)
        for y in range(first.top, camera.height + 1, cell):
            painter.fillRect(0, y, camera.width + 1, 1, colour)

    def _restyle(self) -> None:
        self.colours = FieldColours.chosen(self._preferences.now)
        self._colour_table = self.colours.colour_table()
        if self.game.frame:
            self._take(self.game.frame)

    def _take(self, frame: Frame) -> None:
        chosen = self._preferences.now
        fades = chosen.fades and not self.game.rule.is_multistate
        self.shading.take(frame, fades=fades, ages=chosen.colours_by_age, trails=chosen.shows_trails)
        if not self.shading.is_fading:
            self.update()
        elif not self._fader.isActive():
            self._faded_at = perf_counter()
            self._fader.start()

    def _fade(self) -> None:
        """A fade is over before the next generation comes, unless that is too soon to see."""
        seconds = 0.7 / SPEEDS[self.game.speed].rate if self.game.is_running else _STEP_FADE
        before = self._faded_at
        self._faded_at = perf_counter()
        self.shading.fade((self._faded_at - before) / max(_QUICKEST_FADE, min(_SLOWEST_FADE, seconds)))
        if not self.shading.is_fading:
            self._fader.stop()
        self.update()
