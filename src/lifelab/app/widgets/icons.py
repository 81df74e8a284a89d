"""Line icons on a grid of 24, and small pictures of patterns."""

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QIcon, QImage, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from lifelab.patterns.pattern import Pattern

_PATHS = {
    "new": "M6 3h8l5 5v13H6zM12.5 11v6M9.5 14h6",
    "open": "M3 19V5h6l2 3h8v3M3 19l3-8h16l-3 8z",
    "save": "M4 4h13l3 3v13H4zM8 4v5h7V4M8 20v-6h8v6",
    "undo": "M9 5L4 10l5 5M4 10h11a4.5 4.5 0 0 1 0 9h-3",
    "redo": "M15 5l5 5-5 5M20 10H9a4.5 4.5 0 0 0 0 9h3",
    "draw": "M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
    "erase": "M9 20l-5-5L15 4l6 6-10 10M9 20h11M8.5 10.5l6 6",
    "line": "M5 19L19 5",
    "rectangle": "M4 6h16v12H4z",
    "select": "M4 7V4h3M11 4h2M17 4h3v3M20 11v2M20 17v3h-3M13 20h-2M7 20H4v-3M4 13v-2",
    "pan": "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3",
    "zoom in": "M4 10.5a6.5 6.5 0 1 0 13 0a6.5 6.5 0 1 0-13 0M15.5 15.5L21 21M8 10.5h5M10.5 8v5",
    "zoom out": "M4 10.5a6.5 6.5 0 1 0 13 0a6.5 6.5 0 1 0-13 0M15.5 15.5L21 21M8 10.5h5",
    "fit": "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5M10 10h4v4h-4z",
    "follow": "M5 12a7 7 0 1 0 14 0a7 7 0 1 0-14 0M12 2v6M12 16v6M2 12h6M16 12h6",
    "grid": "M9 4v16M15 4v16M4 9h16M4 15h16",
    "identify": "M9 3h6M10 3v6l-5.5 10a1.4 1.4 0 0 0 1.2 2h12.6a1.4 1.4 0 0 0 1.2-2L14 9V3M7 15h10",
    "panel": "M3 5h18v14H3zM15 5v14",
    "run": "M7 4l13 8-13 8z",
    "pause": "M6 5h4v14H6zM14 5h4v14h-4z",
    "step": "M6 6l9 6-9 6zM18 6v12",
    "step back": "M18 6l-9 6 9 6zM6 6v12",
    "big step": "M3 7l7 5-7 5zM11 7l7 5-7 5zM21 7v10",
    "reset": "M4 4v5h5M4.5 9a8 8 0 1 1 0 6",
    "back": "M11 5l-7 7 7 7M4 12h16",
    "forward": "M13 5l7 7-7 7M4 12h16",
    "toParent": "M5 11l7-7 7 7M12 4v16",
    "close": "M7 7l10 10M17 7L7 17",
    "help": "M3 12a9 9 0 1 0 18 0a9 9 0 1 0-18 0M9.5 9.5a2.5 2.5 0 1 1 4 2l-1.5 1.5v.5M12 17v.1",
}
ICON_NAMES = _PATHS.keys()
_ICON_SIDES = 20, 40, 60  # pixels, for each pixel ratio


def line_icon(name: str, colour: str, disabled_colour: str | None = None) -> QIcon:
    icon = QIcon()
    for mode, ink in (QIcon.Mode.Normal, colour), (QIcon.Mode.Disabled, disabled_colour or colour):
        pen = f'fill="none" stroke="{ink}" stroke-width="1.8" stroke-linecap="round" stroke-linejoin="round"'
        drawing = QSvgRenderer(f'<svg viewBox="0 0 24 24"><path d="{_PATHS[name]}" {pen}/></svg>'.encode())
        for side in _ICON_SIDES:
            pixmap = QPixmap(side, side)
            pixmap.fill(Qt.GlobalColor.transparent)
            with QPainter(pixmap) as painter:
                drawing.render(painter)
            icon.addPixmap(pixmap, mode)
    return icon


def indexed_image(indexes: NDArray[np.uint8], colours: list[int]) -> QImage:
    height, width = indexes.shape
    image = QImage(indexes.tobytes(), width, height, width, QImage.Format.Format_Indexed8).copy()
    image.setColorTable(colours)
    return image


def thumbnail(figure: Pattern, size: QSize, colour: QColor, pixel_ratio: float, *, least_rows: int = 7) -> QIcon:
    """Cells are whole pixels where they can be. A small figure is drawn as if it had `least_rows`."""
    if not figure:
        return QIcon()
    pixmap = QPixmap(size * pixel_ratio)
    image = indexed_image((figure.to_array() != 0).view(np.uint8), [0, colour.rgba()])
    room = min(pixmap.width() / max(1, image.width()), pixmap.height() / max(least_rows, image.height()))
    cell = int(room) or room
    width, height = max(1, round(image.width() * cell)), max(1, round(image.height() * cell))
    mode = Qt.TransformationMode.SmoothTransformation if cell < 1 else Qt.TransformationMode.FastTransformation
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        corner = (pixmap.width() - width) // 2, (pixmap.height() - height) // 2
        painter.drawImage(*corner, image.scaled(width, height, mode=mode))
    pixmap.setDevicePixelRatio(pixel_ratio)
    icon = QIcon(pixmap)
    icon.addPixmap(pixmap, QIcon.Mode.Selected)  # which Qt would otherwise tint
    return icon
