"""What is painted over the cells: marked objects, the selection, a figure in hand, and the name under the pointer."""

import numpy as np
from PySide6.QtCore import QMargins, QObject, QPoint, QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from lifelab.app.model.app_model import AppModel
from lifelab.app.model.editing import Place, box_of
from lifelab.app.model.editor import Tool
from lifelab.app.model.inventory import overlapping
from lifelab.app.widgets import wording
from lifelab.app.widgets.field_view import FieldView
from lifelab.app.widgets.icons import indexed_image
from lifelab.base.errors import printable
from lifelab.geometry.rectangles import Rectangle
from lifelab.patterns.languages import local_name
from lifelab.patterns.pattern import Pattern

_MOST_MARKS = 2000


class Overlays(QObject):
    def __init__(self, view: FieldView, model: AppModel) -> None:
        super().__init__(view)
        self._view = view
        self._editor = model.editor
        self._analysis = model.analysis
        self._copies = model.laboratory.copies

    def pointed_at(self) -> tuple[str, Rectangle] | None:
        """What to say of the object under the pointer, and its box."""
        inventory = self._analysis.inventory
        editor = self._editor
        if not (inventory and editor.pointer) or editor.figure or editor.is_dragging:
            return None
        if not (found := inventory.object_at(editor.pointer)):
            return None
        species, box = found
        name = printable(local_name(inventory.names[species.code])[:40])
        return f"{name}\n{wording.behaviour(species.kind, species.period)}", box

    def marked(self) -> list[Rectangle]:
        """The boxes in view of the object that is highlighted."""
        inventory = self._analysis.inventory
        area = self._view.camera.view.area
        return [
            Rectangle(*box)
            for species, boxes in (inventory.boxes.items() if inventory else ())
            if species.code == self._analysis.highlighted
            for box in overlapping(boxes, area)[:_MOST_MARKS].tolist()
        ]

    def copies(self) -> list[Rectangle]:
        """The boxes in view of the copies of a selection, until the field changes or the selection is dropped."""
        found = self._copies.result
        frame = self._view.game.frame
        if not (found and frame and self._editor.selection):
            return []
        if (found.origin, found.generation) != (frame.origin, frame.generation):
            return []
        return [Rectangle(*box) for box in overlapping(found.boxes, frame.view.area)[:_MOST_MARKS].tolist()]

    def paint(self, painter: QPainter) -> None:
        colours = self._view.colours
        editor = self._editor
        self._outline(painter, self.marked() + self.copies(), colours.mark, padding=3)
        if editor.selection:
            self._outline(painter, [editor.selection], colours.selection)
        if preview := editor.preview:
            self._paint_preview(painter, *preview)
        elif editor.pointer and editor.tool not in (Tool.SELECT, Tool.PAN):
            self._outline(painter, [Rectangle(*editor.pointer, 1, 1)], colours.selection)
        if pointed := self.pointed_at():
            self._outline(painter, [pointed[1]], colours.mark, padding=3)
            self._paint_tag(painter, *pointed)

    def _outline(self, painter: QPainter, areas: list[Rectangle], colour: QColor, padding: int = 0) -> None:
        ratio = self._view.devicePixelRatioF()
        margins = QMargins() + round(padding * ratio)
        painter.setPen(QPen(colour, round(ratio)))
        painter.setBrush(_translucent(colour, 40))
        painter.drawRects([self._view.rectangle_of(area) + margins for area in areas])

    def _paint_preview(self, painter: QPainter, figure: Pattern, offset: Place) -> None:
        view = self._view.camera.view
        colour = self._view.colours.selection
        cells = figure.configuration.cells.raster(view.area.moved(-offset[0], -offset[1]), view.scale)
        image = indexed_image(cells.view(np.uint8), [0, _translucent(colour, 200).rgba()])
        painter.drawImage(self._view.rectangle_of(view.area), image)
        if self._editor.figure:
            self._outline(painter, [box_of(figure).moved(*offset)], colour)

    def _paint_tag(self, painter: QPainter, text: str, box: Rectangle) -> None:
        """Paint the name above the box, but always within the view."""
        view = self._view
        ratio = self._view.devicePixelRatioF()
        palette = self._view.palette()
        shown = view.rectangle_of(box)
        tag = QRect(QPoint(), view.fontMetrics().size(0, text)) + QMargins(10, 6, 10, 6)
        left, top = round(shown.center().x() / ratio) - tag.width() // 2, round(shown.top() / ratio) - tag.height() - 10
        top = top if top > 0 else round(shown.bottom() / ratio) + 10
        tag.moveTo(max(4, min(view.width() - tag.width() - 4, left)), min(view.height() - tag.height() - 4, top))
        painter.resetTransform()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(palette.mid().color())
        painter.setBrush(palette.window())
        painter.drawRoundedRect(tag, 6, 6)
        painter.setPen(palette.text().color())
        painter.drawText(tag, Qt.AlignmentFlag.AlignCenter, text)


def _translucent(colour: QColor, alpha: int) -> QColor:
    return QColor(colour.red(), colour.green(), colour.blue(), alpha)
