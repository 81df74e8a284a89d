"""Finding the stable phase of many boards, on whichever engine suits them."""

from lifelab.censuses.boards.lanes import FEW_BOARDS, Lanes, run_lanes
from lifelab.engines.boards.board import PackedBoard
from lifelab.geometry.rectangles import Size
from lifelab.geometry.surfaces import Bounds, Edges
from lifelab.jit.cache import compiled
from lifelab.jit.scalars import Flag
from lifelab.jit.status import Status, StoppedError
from lifelab.jit.structs import Integers
from lifelab.rules.rule import Rule
from lifelab.settle.boards import COPIES, Boards, CycleSearch, decide_boards
from lifelab.settle.stable_window import Plateau, WindowSearch, find_windows

# Beyond this, 256 boards no longer fit the cache, and one at a time is as quick.
LANES_AREA = 1 << 14


class BoardSettler:
    """Call `boards.hold`, fill `boards.starts`, then `settle`."""

    def __init__(self, rule: Rule, size: Size, edges: Edges, stop: Flag, *, many: bool) -> None:
        rule.require_binary("a census of boards")
        self.boards = Boards(size, stop)
        self._search = CycleSearch()
        self._search.boards = self.boards
        self._search.engine = PackedBoard(rule, Bounds(size, edges), COPIES)
        self.boards.strobes = rule.strobes
        self._decide_boards = compiled(decide_boards)
        self._lanes = (
            (compiled(run_lanes), Lanes(rule, self.boards, edges)) if many and size.area <= LANES_AREA else None
        )

    def settle(self, limit: int) -> None:
        self.boards.limit = limit
        if self._lanes and self.boards.count > FEW_BOARDS:
            run, lanes = self._lanes
            run(lanes)
        if self._decide_boards(self._search) == Status.STOPPED:
            raise StoppedError

    def find_windows(self, window: int, limit: int) -> tuple[Integers, Integers]:
        """For boards whose cycles are known: when each population first stays the same for so long, and what it is."""
        search = WindowSearch()
        count = self.boards.count
        search.boards = self.boards
        search.engine = self._search.engine
        search.window = window
        self.boards.limit = limit
        search.plateau = Plateau()
        search.reserve(since=count, population=count)
        if compiled(find_windows)(search) == Status.STOPPED:
            raise StoppedError
        return search.since, search.population
