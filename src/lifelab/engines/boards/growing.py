"""The plane, a tube or a strip as a board, which is made anew before the pattern can reach a false edge."""

from collections.abc import Callable

from lifelab.base.errors import blaming
from lifelab.base.language import Message
from lifelab.cells.configuration import Configuration
from lifelab.cells.strips import Strips
from lifelab.engines.interface import BoundedEngine
from lifelab.geometry.rectangles import Rectangle, Size
from lifelab.geometry.surfaces import Bounds, Edges

# Where quiet blocks sleep, a wide margin costs little, so it doubles each time that the pattern outruns it.
_LEAST_MARGIN, _WIDE_MARGIN = 64, 512
_FEWEST_GENERATIONS = 4  # that a new board lasts for, in a rule of long reach


class GrowingBoard:
    def __init__(
        self, start: Configuration, make_board: Callable[[Configuration], BoundedEngine], *, sleeps: bool
    ) -> None:
        """`sleeps` says whether the quiet parts of such a board cost nothing."""
        self._rule = start.rule
        self._odd = start.odd
        self._bounds = start.bounds
        self._make_board = make_board
        self._sleeps = sleeps
        self._reach = start.rule.family.reach
        self._fixed = start.bounds.size if start.bounds else Size(0, 0)
        self._edges = Edges.TORUS if start.bounds and start.bounds.edges is Edges.TUBE else Edges.DEAD
        self._least_margin = self._margin = max(_LEAST_MARGIN, _FEWEST_GENERATIONS * self._reach)
        self._safe_generations = 0  # before the pattern can reach a false edge
        self._surround(start.cells.strips())

    def advance(self, most: int) -> int:
        if most >= 2 and self._board.is_at_rest:
            return self._board.advance(most)
        if not self._safe_generations:
            clearance = self._clearance()
            self._safe_generations = clearance // self._reach
            if clearance < self._least_margin // 2:
                if self._sleeps and self._margin < _WIDE_MARGIN:
                    self._margin *= 2
                self._surround(self.cells())
        done = self._board.advance(min(most, self._safe_generations))
        self._safe_generations -= done
        self._odd ^= self._rule.strobes and done % 2 == 1
        return done

    @property
    def population(self) -> int:
        return self._board.population

    def cells(self, area: Rectangle | None = None) -> Strips:
        return self._board.cells().strips().moved(self._area.left, self._area.top)

    def _clearance(self) -> int:
        """The distance from the cells to the nearest edge of the board that is no edge of the universe."""
        box = self._board.cells().box
        room = self._area
        if not box.width:
            return self._least_margin
        gaps = min(box.left, room.width - box.right), min(box.top, room.height - box.bottom)
        return min(gap for gap, fixed in zip(gaps, self._fixed, strict=True) if not fixed)

    def _surround(self, cells: Strips) -> None:
        box = cells.box
        margin = self._margin + min(side for side, fixed in zip(box[2:], self._fixed, strict=True) if not fixed) // 16
        area = self._bounds.spanned(box.grown(margin)) if self._bounds else box.grown(margin)
        with blaming(Message("the pattern is too spread out to be run as a board that grows")):
            bounds = Bounds(Size.parse((area.width, area.height)), self._edges)
        self._board = self._make_board(Configuration(cells.moved(-area.left, -area.top), self._rule, bounds, self._odd))
        self._area = area
        self._safe_generations = margin // self._reach
