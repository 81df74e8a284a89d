"""The plane, a tube or a strip as a board, which is made anew before the pattern can reach a false edge."""

from lifelab.base.errors import blaming
from lifelab.cells.rows import Rows
from lifelab.cells.strips import Strips
from lifelab.engines.boards.engine import BoardEngine
from lifelab.geometry.rectangles import Edges, Rectangle, Size
from lifelab.geometry.surfaces import Bounds
from lifelab.rules.rule import Rule

# Where quiet blocks sleep, a wide margin costs little, so it doubles each time that the pattern outruns it.
_LEAST_MARGIN, _WIDE_MARGIN = 64, 512


class GrowingBoard:
    def __init__(
        self, cells: Strips, rule: Rule, bounds: Bounds | None, *, odd: bool, skips: bool, threads: int
    ) -> None:
        self._rule, self._odd, self._skips, self._threads = rule, odd, skips, threads
        self._bounds, self._fixed = bounds, bounds.size if bounds else Size(0, 0)
        self._edges = Edges.TORUS if bounds and bounds.edges is Edges.TUBE else Edges.DEAD
        self._safe_generations, self._margin = 0, _LEAST_MARGIN
        self._surround(cells)

    def advance(self, most: int) -> int:
        if most >= 2 and self._board.is_at_rest:
            return self._board.advance(most)
        if not self._safe_generations:
            self._safe_generations = self._clearance()
            if self._safe_generations < _LEAST_MARGIN // 2:
                self._margin = min(2 * self._margin, _WIDE_MARGIN) if self._skips else _LEAST_MARGIN
                self._surround(self.cells())
        done = self._board.advance(min(most, self._safe_generations))
        self._safe_generations -= done  # nothing spreads faster than one cell a generation
        self._odd ^= done % 2 == 1
        return done

    @property
    def population(self) -> int:
        return self._board.population

    def cells(self, area: Rectangle | None = None) -> Strips:
        return self._board.cells().strips().moved(self._area.left, self._area.top)

    def _clearance(self) -> int:
        """From the cells to the nearest edge that the universe does not have."""
        box, room = self._board.cells().box, self._area
        if not box.width:
            return _LEAST_MARGIN
        gaps = min(box.left, room.width - box.right), min(box.top, room.height - box.bottom)
        return min(gap for gap, fixed in zip(gaps, self._fixed, strict=True) if not fixed)

    def _surround(self, cells: Strips) -> None:
        box = cells.box
        margin = self._margin + min(side for side, fixed in zip(box[2:], self._fixed, strict=True) if not fixed) // 16
        area = self._bounds.spanned(box.grown(margin)) if self._bounds else box.grown(margin)
        with blaming("the pattern is too spread out to be run as a board that grows"):
            size = Size.parse((area.width, area.height))
        rows, bounds = Rows.from_strips(cells.moved(-area.left, -area.top), *size), Bounds(size, self._edges)
        self._board = BoardEngine(rows, self._rule, bounds, odd=self._odd, skips=self._skips, threads=self._threads)
        self._area, self._safe_generations = area, margin
