"""The plane as a board with dead edges, which is made anew before the pattern can reach them."""

from lifelab.base.errors import blaming
from lifelab.cells.geometry import Edges, Rectangle, Size
from lifelab.cells.strips import Strips
from lifelab.engines.board_engine import BoardEngine
from lifelab.rules.rule import Rule

_LEAST_MARGIN = 64


class GrowingBoard:
    def __init__(self, cells: Strips, rule: Rule, threads: int) -> None:
        self._rule, self._threads = rule, threads
        self._safe_generations = 0
        self._surround(cells)

    def advance(self, most: int) -> int:
        if not self._safe_generations:
            box, room = self._board.cells().box, self._area
            if not box.width:
                return most
            self._safe_generations = min(box.left, box.top, room.width - box.right, room.height - box.bottom)
            if self._safe_generations < _LEAST_MARGIN // 2:
                self._surround(self.cells())
        done = self._board.advance(min(most, self._safe_generations))
        self._safe_generations -= done  # nothing spreads faster than one cell a generation
        return done

    @property
    def population(self) -> int:
        return self._board.population

    def cells(self, area: Rectangle | None = None) -> Strips:
        return self._board.cells().strips().moved(self._area.left, self._area.top)

    def _surround(self, cells: Strips) -> None:
        box = cells.box
        margin = _LEAST_MARGIN + min(box.width, box.height) // 16
        area = box.grown(margin)
        with blaming("the pattern is too spread out for the simd engine"):
            size = Size.parse((area.width, area.height))
        rows = cells.moved(-area.left, -area.top).to_rows(*size)
        self._board = BoardEngine(rows, self._rule, size, Edges.DEAD, skips=False, threads=self._threads)
        self._area, self._safe_generations = area, margin
