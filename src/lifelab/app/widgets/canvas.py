"""The field that the user works on: it passes the pointer and the arrow keys to the model."""

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QCursor, QKeyEvent, QMouseEvent, QPainter, QWheelEvent

from lifelab.app.model.app_model import AppModel
from lifelab.app.model.editing import Place
from lifelab.app.model.editor import Tool
from lifelab.app.widgets.bridge import listen
from lifelab.app.widgets.field_view import FieldView
from lifelab.app.widgets.overlays import Overlays
from lifelab.base.language import say

_NOTCH = 120  # of a wheel, in Qt's units
_ARROWS: dict[int, Place] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


class Canvas(FieldView):
    def __init__(self, model: AppModel) -> None:
        super().__init__(model.game, model.preferences)
        self.setAccessibleName(say("The field"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setMinimumSize(320, 240)
        self.overlays = Overlays(self, model)
        self._editor = model.editor
        self._document = model.document
        self._drag_pixel: Place | None = None  # where a pan last was, in pixels
        self._wheel = 0
        listen(self, model.editor.changed, self._follow_model)
        listen(self, model.document.changed, self._follow_model)
        listen(self, model.analysis.changed, self.update)
        listen(self, model.laboratory.copies.changed, self.update)
        listen(self, self.camera.changed, self._find_pointer)
        self._follow_model()

    def paint_over(self, painter: QPainter) -> None:
        self.overlays.paint(painter)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._document.reads:  # an edit now would be lost, unasked, when the new game comes
            return
        is_left = event.button() == Qt.MouseButton.LeftButton
        if event.button() == Qt.MouseButton.MiddleButton or (is_left and self._is_for_panning):
            self._drag_pixel = self._pixel(event.position())
            self._follow_model()
        elif is_left and self.game.rule.is_multistate and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._editor.pick_state(self._cell(event.position()))
        elif is_left or event.button() == Qt.MouseButton.RightButton:
            keeps_figure = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            self._editor.press(self._cell(event.position()), erases=not is_left, keeps_figure=keeps_figure)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._drag_pixel:
            (x, y) = self._drag_pixel
            self._drag_pixel = self._pixel(event.position())
            self.camera.pan(x - self._drag_pixel[0], y - self._drag_pixel[1])
        self._editor.move(self._cell(event.position()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._drag_pixel = None
        self._editor.release()

    def leaveEvent(self, event: QEvent) -> None:
        self._editor.move(None)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """A touchpad sends small parts of a notch."""
        self._wheel += event.angleDelta().y()
        if notches := int(self._wheel / _NOTCH):
            self._wheel -= notches * _NOTCH
            self.camera.zoom_by(notches, self._pixel(event.position()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Arrows pan. With Shift they move the pointer by a cell, and Shift+Return clicks there."""
        is_shifted = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        x, y = self._editor.pointer or self.camera.cell_at(self.camera.width / 2, self.camera.height / 2)
        if (arrow := _ARROWS.get(event.key())) and is_shifted:
            self._editor.move((x + arrow[0], y + arrow[1]))
        elif arrow:
            self.camera.pan(arrow[0] * self.camera.width // 8, arrow[1] * self.camera.height // 8)
        elif is_shifted and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._editor.press((x, y))
            self._editor.release()
        else:
            event.ignore()

    @property
    def _is_for_panning(self) -> bool:
        return self._editor.tool is Tool.PAN and not self._editor.figure

    def _pixel(self, position: QPointF) -> Place:
        ratio = self.devicePixelRatioF()
        return int(position.x() * ratio), int(position.y() * ratio)

    def _cell(self, position: QPointF) -> Place:
        return self.camera.cell_at(*self._pixel(position))

    def _find_pointer(self) -> None:
        """Find the cell under the pointer again, since the view has moved."""
        if self.underMouse() and not self._editor.is_dragging:
            self._editor.move(self._cell(QPointF(self.mapFromGlobal(QCursor.pos()))))

    def _follow_model(self) -> None:
        shape = Qt.CursorShape
        if self._document.reads:
            self.setCursor(shape.BusyCursor)
        elif self._drag_pixel or self._is_for_panning:
            self.setCursor(shape.ClosedHandCursor if self._drag_pixel else shape.OpenHandCursor)
        else:
            self.setCursor(shape.SizeAllCursor if self._editor.is_over_selection else shape.CrossCursor)
        self.update()
