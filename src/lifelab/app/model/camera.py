"""Which cells are in view, and how large. It counts in whole device pixels, so cells are sharp however far out."""

from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

from lifelab.app.model.editing import Place
from lifelab.app.model.events import Event
from lifelab.base import limits
from lifelab.cells.geometry import Rectangle

_CLOSE_ZOOMS = 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128
_SPARE_HALVINGS = 14  # at the furthest zoom, the reach is 2**14 pixels
_LARGEST_FITTED = 28  # pixels along a cell, at a pixel ratio of 1
_SHRUNK = 4
_MARGIN = Fraction(1, 16)  # of the view, at each side of a pattern


class View(NamedTuple):
    """A grid of squares, each of `scale` cells a side. Its corner too is counted in squares."""

    left: int = 0
    top: int = 0
    width: int = 0
    height: int = 0
    scale: int = 1

    @property
    def area(self) -> Rectangle:
        return Rectangle(*(self.scale * measure for measure in self[:4]))


class Camera:
    def __init__(self) -> None:
        self.changed: Event[[]] = Event()
        self.moved_by_user: Event[[]] = Event()  # by the user
        self.zoom = Fraction(16)  # pixels along a cell
        self.width = self.height = 1
        self._left = self._top = 0  # in pixels from cell (0, 0)
        self._pixel_ratio, self._reach = 1.0, limits.COORDINATE  # which grows to hold a wider pattern
        self._fitted: tuple[Rectangle, bool] | None = None

    @property
    def view(self) -> View:
        pixels, scale = self.zoom.as_integer_ratio()
        across, down = self.width // pixels + 2, self.height // pixels + 2
        return View(self._left // pixels, self._top // pixels, across, down, scale)

    def cell_at(self, x: float, y: float) -> Place:
        return (self._left + floor(x)) // self.zoom, (self._top + floor(y)) // self.zoom

    def pixels_of(self, area: Rectangle) -> Rectangle:
        """At least one each way."""
        left, top, right, bottom = (floor(edge * self.zoom) for edge in (*area[:2], area.right, area.bottom))
        return Rectangle(left - self._left, top - self._top, max(1, right - left), max(1, bottom - top))

    def resize(self, width: int, height: int, pixel_ratio: float = 1.0) -> None:
        """What was fitted stays so, and otherwise the middle stays."""
        self._left, self._top = self._left + self.width // 2 - width // 2, self._top + self.height // 2 - height // 2
        self.width, self.height, self._pixel_ratio = max(1, width), max(1, height), pixel_ratio
        if self._fitted:
            self.fit(self._fitted[0], is_board=self._fitted[1])
        else:
            self._move_to(self._left, self._top)

    def pan(self, dx: int, dy: int) -> None:
        self._steer()
        self._move_to(self._left + dx, self._top + dy)

    def zoom_by(self, steps: int, about: Place | None = None) -> None:
        """The cell at the pixel `about` stays there. It is the middle unless given."""
        further = [zoom for zoom in self._zooms()[:: 1 if steps > 0 else -1] if (zoom - self.zoom) * steps > 0]
        if further:
            self._steer()
            self._zoom_to(further[: abs(steps)][-1], about)

    def fit(self, area: Rectangle, *, is_board: bool = False) -> None:
        """A board may fill the view, but a pattern gets room to grow."""
        self._fitted = area, is_board
        self.zoom = self._zoom_for(area, _MARGIN / 8 if is_board else _MARGIN)
        middle_x, middle_y = Fraction(area.left + area.right, 2), Fraction(area.top + area.bottom, 2)
        self._move_to(floor(middle_x * self.zoom) - self.width // 2, floor(middle_y * self.zoom) - self.height // 2)

    def follow(self, box: Rectangle) -> None:
        """Zoom out and pan no more than it takes to keep a box in view, and zoom in only if it has shrunk a lot."""
        if not box.width:
            return
        if (zoom := self._zoom_for(box, _MARGIN)) < self.zoom:
            self._zoom_to(zoom, None)
        elif zoom >= _SHRUNK * self.zoom:
            self.fit(box)
        shown = self.pixels_of(box)
        dx, dy = _overhang(shown.left, shown.right, self.width), _overhang(shown.top, shown.bottom, self.height)
        if dx or dy:
            self._fitted = None
            self._move_to(self._left + dx, self._top + dy)

    def _steer(self) -> None:
        self._fitted = None
        self.moved_by_user.emit()

    def _zoom_for(self, area: Rectangle, margin: Fraction) -> Fraction:
        self._reach = max(self._reach, 4 * max(map(abs, area)) << _SPARE_HALVINGS)
        most = (1 - 2 * margin) * min(Fraction(self.width, area.width or 1), Fraction(self.height, area.height or 1))
        whole = min(floor(most), round(_LARGEST_FITTED * self._pixel_ratio))
        return Fraction(whole) or Fraction(1, 1 << (ceil(1 / most) - 1).bit_length())

    def _zooms(self) -> list[Fraction]:
        furthest = self._reach.bit_length() - 1 - _SPARE_HALVINGS
        return [*(Fraction(1, 1 << halvings) for halvings in range(furthest, 0, -1)), *map(Fraction, _CLOSE_ZOOMS)]

    def _zoom_to(self, zoom: Fraction, about: Place | None) -> None:
        (x, y), factor = about or (self.width // 2, self.height // 2), zoom / self.zoom
        self.zoom = zoom
        self._move_to(round((self._left + x) * factor) - x, round((self._top + y) * factor) - y)

    def _move_to(self, left: int, top: int) -> None:
        reach = floor(self._reach * self.zoom)
        self._left, self._top = max(-reach, min(reach, left)), max(-reach, min(reach, top))
        self.changed.emit()


def _overhang(first: int, last: int, length: int) -> int:
    """How far a span sticks out of the part of a view that is within the margins."""
    margin = floor(length * _MARGIN) - 1
    return min(0, first - margin) + max(0, last - length + margin)
