"""Which cells a terminal shows, and how large."""

from collections.abc import Sequence

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from lifelab.base import limits
from lifelab.cells.ages import States
from lifelab.cells.geometry import Rectangle
from lifelab.patterns.simulation import Simulation
from lifelab.views.pictures import BRAILLE, HALF_BLOCKS, SQUARES, Glyphs
from lifelab.views.shades import shades_in

_USUAL_HALVINGS = 50
_ROOM_TO_GROW = 6
_SOLID = 40  # cells for each live one, a few more than in ash


class Camera:
    """Zoom 0 is the closest. Each step out takes finer glyphs, and after the finest, twice the cells to a dot."""

    def __init__(self, simulation: Simulation, symbols: str | None) -> None:
        self._simulation = simulation
        self._glyphs = [Glyphs.of_symbols(_equally_wide(symbols))] if symbols else [SQUARES, HALF_BLOCKS, BRAILLE]
        self._zoom, self.x, self.y = 0, 0, 0
        self._furthest_zoom, self._reach = _USUAL_HALVINGS, Rectangle(0, 0, 0, 0).grown(limits.COORDINATE)
        self.columns = self.rows = 1
        self._is_steered = False

    @property
    def scale(self) -> int:
        return 1 << max(0, self._zoom - len(self._glyphs) + 1)

    @property
    def area(self) -> Rectangle:
        """Its corner is a multiple of the scale, so that what is still does not shimmer as the view pans."""
        glyphs, scale = self._present_glyphs, self.scale
        across = max(1, self.columns // cell_len(glyphs.characters[0])) * glyphs.across
        down = self.rows * glyphs.down
        left, top = self.x // scale - across // 2, self.y // scale - down // 2
        return Rectangle(left * scale, top * scale, across * scale, down * scale)

    def zoom(self, steps_out: int) -> None:
        self._zoom = max(0, min(self._furthest_zoom, self._zoom + steps_out))
        self._is_steered = True

    def pan(self, dx: int, dy: int) -> None:
        """By an eighth of the view."""
        area, board, self._is_steered = self.area, self._simulation.board, True
        self.x, self.y = self.x + dx * -(-area.width // 8), self.y + dy * -(-area.height // 8)
        reach = Rectangle(0, 0, *board) if board else self._reach
        self.x, self.y = max(reach.left, min(reach.right, self.x)), max(reach.top, min(reach.bottom, self.y))

    def fit(self) -> None:
        """Show the whole board, or every live cell, as large as may be."""
        board = self._simulation.board
        whole = Rectangle(0, 0, *board) if board else Rectangle(*self._simulation.box).grown(_ROOM_TO_GROW)
        self._zoom, self.x, self.y = 0, whole.left + whole.width // 2, whole.top + whole.height // 2
        while not self.area.holds(whole):
            self._zoom += 1
        self._furthest_zoom = max(self._furthest_zoom, self._zoom + 2)
        self._reach = self._reach.union(whole)
        self._is_steered = False

    def take_first_view(self) -> None:
        """All of it, unless that would be one solid patch, as a large random board is. Then its middle."""
        self.fit()
        _, _, width, height = self._simulation.box
        if self.scale > 1 and self._simulation.population > max(self.columns * self.rows, width * height // _SOLID):
            self._zoom = len(self._glyphs) - 1

    def picture(self, colours: Sequence[str] = ()) -> list[tuple[int, str | Text]]:
        """For each row, the number of columns that are beyond a board's left edge, and then its cells.

        The colours are those of each shade, and are used only if there are dying cells to tell apart.
        """
        grid = self._grid()
        if not (grid.any() or self._is_steered) and self._simulation.population:
            self.fit()  # a spaceship has flown out of sight
            grid = self._grid()
        area, scale, glyphs, board = self.area, self.scale, self._present_glyphs, self._simulation.board
        if not board:
            return [(0, line) for line in self._lines(grid, colours)]
        across = _on_board(area.left, board[0], scale * glyphs.across)
        down = _on_board(area.top, board[1], scale * glyphs.down)
        indent = across.start * cell_len(glyphs.characters[0])
        lines = self._lines(grid[:, across.start * glyphs.across : across.stop * glyphs.across], colours)
        return [(indent, line) if y in down else (0, "") for y, line in enumerate(lines)]

    def _lines(self, grid: States, colours: Sequence[str]) -> Sequence[str | Text]:
        glyphs = self._present_glyphs
        return glyphs.shaded_lines(grid, colours, paints_behind=True) if len(colours) > 2 else glyphs.lines(grid != 0)

    def _grid(self) -> States:
        area, scale = self.area, self.scale
        return shades_in(self._simulation, area.left, area.top, area.width // scale, area.height // scale, scale)

    @property
    def _present_glyphs(self) -> Glyphs:
        return self._glyphs[min(self._zoom, len(self._glyphs) - 1)]


def _on_board(first_cell: int, side: int, cells_in_glyph: int) -> range:
    """The glyphs along one axis that show some of a board."""
    return range(max(0, -first_cell // cells_in_glyph), max(0, -((first_cell - side) // cells_in_glyph)))


def _equally_wide(symbols: str) -> list[str]:
    width = max(1, *map(cell_len, symbols))
    return [set_cell_size(symbol, width) for symbol in symbols]
