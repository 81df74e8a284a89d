"""Which cells are in view, and how large.

A `Viewport` does the geometry for both the window and the terminal. Its pixels are a screen's in the window, and the
dots of glyphs in the terminal, where a `Camera` turns them into text.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from lifelab.base import limits
from lifelab.cells.states import States
from lifelab.geometry.rectangles import Rectangle
from lifelab.patterns.simulation import Simulation
from lifelab.views.pictures import BRAILLE, HALF_BLOCKS, SQUARES, Glyphs
from lifelab.views.shades import shades_in

Pixel = tuple[int, int]

_CLOSE_ZOOMS = 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128
_SPARE_HALVINGS = 14  # at the furthest zoom, the reach is 2**14 pixels
_LARGEST_FITTED = 28  # pixels along a cell, at a pixel ratio of 1
_SHRUNK = 4  # following zooms in once the pattern could be shown this many times as large
_PATTERN_MARGIN = Fraction(1, 16)  # of the view, at each side
_BOARD_MARGIN = Fraction(1, 128)

_ROOM_TO_GROW = 6  # cells round a pattern in the terminal
_SOLID = 40  # cells for each live one, a few more than in ash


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

    def shades(self, simulation: Simulation) -> States:
        """Each square's shade, as `views.shades` numbers them."""
        return shades_in(simulation, self.area.left, self.area.top, self.width, self.height, self.scale)


class Viewport:
    """A rectangle of pixels over the plane.

    The middle is kept exactly, in cells, so zooming out and in again does not move it. The corner is rounded to a
    whole pixel, so cells are sharp, and what is still does not shimmer as the view pans.
    """

    def __init__(self) -> None:
        self.zoom = Fraction(16)  # pixels along a cell: a whole number, or one over a power of two
        self.width = 1
        self.height = 1
        self.x = Fraction(0)
        self.y = Fraction(0)
        self._pixel_ratio = 1.0
        self._reach = limits.COORDINATE  # how far the middle may go. It grows to hold a wider pattern
        self._fitted: tuple[Rectangle, bool] | None = None

    @property
    def corner(self) -> Pixel:
        """The top left pixel, counted from cell (0, 0)."""
        return floor(self.x * self.zoom) - self.width // 2, floor(self.y * self.zoom) - self.height // 2

    @property
    def view(self) -> View:
        """The squares in view, with two to spare each way for those that the edges cut."""
        pixels, scale = self.zoom.as_integer_ratio()
        left, top = self.corner
        return View(left // pixels, top // pixels, self.width // pixels + 2, self.height // pixels + 2, scale)

    def cell_at(self, x: float, y: float) -> tuple[int, int]:
        left, top = self.corner
        return (left + floor(x)) // self.zoom, (top + floor(y)) // self.zoom

    def pixels_of(self, area: Rectangle) -> Rectangle:
        """Where an area of cells is shown. It takes at least one pixel each way."""
        left, top, right, bottom = (floor(edge * self.zoom) for edge in (area.left, area.top, area.right, area.bottom))
        corner_x, corner_y = self.corner
        return Rectangle(left - corner_x, top - corner_y, max(1, right - left), max(1, bottom - top))

    def resize(self, width: int, height: int, pixel_ratio: float = 1.0) -> None:
        """A view that was fitted is fitted again. Any other keeps its middle."""
        self.width = max(1, width)
        self.height = max(1, height)
        self._pixel_ratio = pixel_ratio
        if self._fitted:
            area, is_board = self._fitted
            self.fit(area, is_board=is_board)
        else:
            self.on_change()

    def pan(self, dx: int, dy: int) -> None:
        """Move by so many pixels."""
        self.on_user_move()
        self.move_to(self.x + dx / self.zoom, self.y + dy / self.zoom)

    def zoom_by(self, steps: int, about: Pixel | None = None) -> None:
        """Zoom in, or out if `steps` is negative. The cell at the pixel `about`, or else the middle, stays there."""
        if steps > 0:
            zooms = [zoom for zoom in self._zooms() if zoom > self.zoom]
        else:
            zooms = [zoom for zoom in reversed(self._zooms()) if zoom < self.zoom]
        if taken := zooms[: abs(steps)]:
            self.on_user_move()
            self._zoom_to(taken[-1], about)

    def move_to(self, x: Fraction, y: Fraction) -> None:
        """Put the middle at this place, in cells."""
        self._fitted = None
        self.x = _clamped(x, -self._reach, self._reach)
        self.y = _clamped(y, -self._reach, self._reach)
        self.on_change()

    def centre_on(self, area: Rectangle) -> None:
        self._make_reachable(area)
        self.move_to(Fraction(area.left + area.right, 2), Fraction(area.top + area.bottom, 2))

    def fit(self, area: Rectangle, *, is_board: bool = False) -> None:
        """A board may fill the view, but a pattern gets room to grow."""
        self.zoom = self._zoom_for(area, _BOARD_MARGIN if is_board else _PATTERN_MARGIN)
        self.centre_on(area)
        self._fitted = area, is_board

    def follow(self, box: Rectangle) -> None:
        """Zoom out and pan no more than it takes to keep a box in view, and zoom in only if it has shrunk a lot."""
        if not box.width:
            return
        self._make_reachable(box)
        zoom = self._zoom_for(box, _PATTERN_MARGIN)
        if zoom < self.zoom:
            self._zoom_to(zoom, None)
        elif zoom >= _SHRUNK * self.zoom:
            self.fit(box)
        shown = self.pixels_of(box)
        dx = _overhang(shown.left, shown.right, self.width)
        dy = _overhang(shown.top, shown.bottom, self.height)
        if dx or dy:
            self.move_to(self.x + dx / self.zoom, self.y + dy / self.zoom)

    def on_change(self) -> None:
        """This hook is called after every change."""

    def on_user_move(self) -> None:
        """This hook is called before a pan or a zoom."""

    def _make_reachable(self, area: Rectangle) -> None:
        extent = 4 * max(map(abs, area))
        self._reach = max(self._reach, extent << _SPARE_HALVINGS)

    def _zoom_for(self, area: Rectangle, margin: Fraction) -> Fraction:
        filling = min(Fraction(self.width, area.width or 1), Fraction(self.height, area.height or 1))
        most = (1 - 2 * margin) * filling
        if most >= 1:
            return Fraction(min(floor(most), round(_LARGEST_FITTED * self._pixel_ratio)))
        halvings = (ceil(1 / most) - 1).bit_length()
        return Fraction(1, 1 << halvings)

    def _zooms(self) -> list[Fraction]:
        """Every zoom that a user can choose, from the furthest to the closest."""
        furthest = self._reach.bit_length() - 1 - _SPARE_HALVINGS
        far_zooms = [Fraction(1, 1 << halvings) for halvings in range(furthest, 0, -1)]
        return [*far_zooms, *map(Fraction, _CLOSE_ZOOMS)]

    def _zoom_to(self, zoom: Fraction, about: Pixel | None) -> None:
        dx, dy = (about[0] - self.width // 2, about[1] - self.height // 2) if about else (0, 0)
        shift = 1 / self.zoom - 1 / zoom  # in cells, for each pixel between `about` and the middle
        self.zoom = zoom
        self.move_to(self.x + dx * shift, self.y + dy * shift)


class Camera:
    """A viewport as lines of text. Zooming out takes finer glyphs, and after the finest, twice the cells to a dot."""

    def __init__(self, simulation: Simulation, symbols: str | None) -> None:
        self.columns = 1
        self.rows = 1
        self._simulation = simulation
        self._glyph_sets = [Glyphs.of_symbols(_equally_wide(symbols))] if symbols else [SQUARES, HALF_BLOCKS, BRAILLE]
        self._glyph_index = 0
        self._viewport = Viewport()
        self._viewport.zoom = Fraction(1)
        self._was_moved_by_user = False

    @property
    def x(self) -> int:
        return floor(self._viewport.x)

    @property
    def y(self) -> int:
        return floor(self._viewport.y)

    @property
    def scale(self) -> int:
        """The cells along a dot."""
        return self._viewport.zoom.denominator

    @property
    def area(self) -> Rectangle:
        return self._view().area

    def zoom(self, steps_out: int) -> None:
        for _ in range(abs(steps_out)):
            self._zoom_one_step(is_out=steps_out > 0)
        self._was_moved_by_user = True

    def pan(self, dx: int, dy: int) -> None:
        """Move by eighths of the view. The middle stays on a board."""
        view = self._view()
        viewport = self._viewport
        viewport.pan(dx * ceil(view.width / 8), dy * ceil(view.height / 8))
        if board := self._simulation.board:
            width, height = board
            viewport.move_to(_clamped(viewport.x, 0, width), _clamped(viewport.y, 0, height))
        self._was_moved_by_user = True

    def fit(self) -> None:
        """Show the whole board, or every live cell, as large as may be."""
        board = self._simulation.board
        whole = Rectangle(0, 0, *board) if board else self._simulation.drawn_box.grown(_ROOM_TO_GROW)
        self._glyph_index = 0
        self._viewport.zoom = Fraction(1)
        self._viewport.centre_on(whole)
        while not self.area.holds(whole):
            if self._has_finest_glyphs:
                self._viewport.zoom /= 2
            else:
                self._glyph_index += 1
        self._was_moved_by_user = False

    def take_first_view(self) -> None:
        """Show everything, or only the middle if everything would be one solid patch, as a large random board is."""
        self.fit()
        _, _, width, height = self._simulation.box
        if self._simulation.population > max(self.columns * self.rows, width * height // _SOLID):
            self._viewport.zoom = Fraction(1)

    def picture(self, colours: Sequence[str] = ()) -> list[tuple[int, str | Text]]:
        """For each row, the number of columns that are beyond a board's left edge, and then its cells.

        The colours are those of each shade, and are used only if there are more than two.
        """
        grid = self._view().shades(self._simulation)
        if not (grid.any() or self._was_moved_by_user) and self._simulation.population:
            self.fit()  # a spaceship has flown out of sight
            grid = self._view().shades(self._simulation)
        board = self._simulation.board
        if not board:
            return [(0, line) for line in self._lines(grid, colours)]
        glyphs = self._glyphs
        across = _on_board(self.area.left, board[0], self.scale * glyphs.across)
        down = _on_board(self.area.top, board[1], self.scale * glyphs.down)
        indent = across.start * cell_len(glyphs.characters[0])
        lines = self._lines(grid[:, across.start * glyphs.across : across.stop * glyphs.across], colours)
        return [(indent, line) if y in down else (0, "") for y, line in enumerate(lines)]

    @property
    def _glyphs(self) -> Glyphs:
        return self._glyph_sets[self._glyph_index]

    @property
    def _has_finest_glyphs(self) -> bool:
        return self._glyph_index == len(self._glyph_sets) - 1

    def _view(self) -> View:
        """A square for each dot that the terminal has room for."""
        glyphs = self._glyphs
        across = max(1, self.columns // cell_len(glyphs.characters[0])) * glyphs.across
        down = self.rows * glyphs.down
        self._viewport.resize(across, down)
        return View(*self._viewport.corner, across, down, self.scale)

    def _zoom_one_step(self, *, is_out: bool) -> None:
        if is_out and not self._has_finest_glyphs:
            self._glyph_index += 1
        elif is_out or self.scale > 1:
            self._viewport.zoom_by(-1 if is_out else 1)
        else:
            self._glyph_index = max(0, self._glyph_index - 1)

    def _lines(self, grid: States, colours: Sequence[str]) -> Sequence[str | Text]:
        if len(colours) > 2:
            return self._glyphs.shaded_lines(grid, colours, paints_behind=True)
        return self._glyphs.lines(grid != 0)


def _clamped(value: Fraction, least: int, most: int) -> Fraction:
    return max(Fraction(least), min(Fraction(most), value))


def _overhang(first: int, last: int, length: int) -> int:
    """How far a span sticks out of the part of a view that is within the margins."""
    margin = floor(length * _PATTERN_MARGIN) - 1
    return min(0, first - margin) + max(0, last - length + margin)


def _on_board(first_cell: int, side: int, cells_in_glyph: int) -> range:
    """The glyphs along one axis that show some of a board."""
    first = -first_cell // cells_in_glyph
    stop = ceil(Fraction(side - first_cell, cells_in_glyph))
    return range(max(0, first), max(0, stop))


def _equally_wide(symbols: str) -> list[str]:
    width = max(1, *map(cell_len, symbols))
    return [set_cell_size(symbol, width) for symbol in symbols]
