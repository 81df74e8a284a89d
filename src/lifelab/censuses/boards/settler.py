"""Finding the stable phase of many boards, on whichever engine suits them."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from lifelab.base.language import Message
from lifelab.cells.packed import pack, unpack, words_in_row
from lifelab.censuses.boards.lanes import FEW_BOARDS, Lanes, run_lanes
from lifelab.censuses.boards.segments import Grids, Segments
from lifelab.censuses.boards.thin import cycles_of
from lifelab.engines.boards.board import PackedBoard
from lifelab.geometry.rectangles import Size
from lifelab.geometry.surfaces import Bounds, Edges
from lifelab.jit.cache import compiled
from lifelab.jit.scalars import Flag
from lifelab.jit.status import Status, StoppedError
from lifelab.jit.structs import Integers, Words
from lifelab.jit.vectors import VECTOR_BITS
from lifelab.rules.rule import Rule, transposed_rule
from lifelab.settle.boards import COPIES, UNDECIDED, UNRESOLVED, Boards, CycleSearch, decide_boards
from lifelab.settle.stable_window import Plateau, WindowSearch, find_windows

# Beyond this, 256 boards no longer fit the cache, and one at a time is as quick.
LANES_AREA = 1 << 14
# A thin torus that outlasts the trial will most likely go on for very long. One alone gains nothing from segments.
_THIN_TRIAL = 1 << 11
_FEWEST_THIN = 2


class BoardSettler:
    """Call `boards.hold`, fill `boards.starts`, then `settle`."""

    def __init__(self, rule: Rule, size: Size, edges: Edges, stop: Flag, *, many: bool) -> None:
        rule.require_binary(Message("a census of boards"))
        self.boards = Boards(size, stop)
        self.boards.strobes = rule.strobes
        self._rule = rule
        self._bounds = Bounds(size, edges)
        self._decide_boards = compiled(decide_boards)
        # The engine steps 256 cells of a row at once, so a narrow, tall board is much quicker on its side.
        turned = Size(size.height, size.width)
        self._is_turned = 4 * _vectors_in(turned) <= _vectors_in(size)
        self._search = CycleSearch()
        if self._is_turned:
            self._search.boards = Boards(turned, stop)
            self._search.boards.strobes = rule.strobes
            self._search.engine = PackedBoard(transposed_rule(rule), Bounds(turned, edges), COPIES)
        else:
            self._search.boards = self.boards
            self._search.engine = self._engine
        self._is_thin = self._bounds.is_thin_torus and not rule.strobes
        self._lanes = None
        if many and size.area <= LANES_AREA:
            self._lanes = compiled(run_lanes), Lanes(rule, self.boards, edges)

    @cached_property
    def _engine(self) -> PackedBoard:
        return PackedBoard(self._rule, self._bounds, COPIES)

    def settle(self, limit: int) -> None:
        boards = self.boards
        has_trial = self._is_thin and limit > _THIN_TRIAL and boards.count >= _FEWEST_THIN
        boards.limit = _THIN_TRIAL if has_trial else limit
        if self._lanes and boards.count > FEW_BOARDS:
            run, lanes = self._lanes
            run(lanes)
        self._decide_the_rest()
        if has_trial:
            boards.limit = limit
            (numbers,) = np.nonzero(boards.period[: boards.count] == UNRESOLVED)
            boards.period[numbers] = UNDECIDED
            grids = self._upright(_unpacked(_rows_of(boards, boards.settled)[numbers], boards.width))
            is_ring = (grids == grids[:, :1]).all(axis=(1, 2))
            self._decide_thin(numbers[is_ring], grids[is_ring, :1])
            self._decide_thin(numbers[~is_ring], grids[~is_ring])
            self._decide_the_rest()

    def _upright(self, grids: Grids) -> Grids:
        """From the boards' own rows to lines along their longer side, or back."""
        return grids.swapaxes(1, 2) if self.boards.height > self.boards.width else grids

    def _decide_thin(self, numbers: Integers, grids: Grids) -> None:
        """Of boards that outlasted the trial, from their cells at its end. A ring is given as one line."""
        if len(numbers) < _FEWEST_THIN:
            return
        boards = self.boards
        rule = self._rule if boards.height > boards.width else transposed_rule(self._rule)
        segments = Segments(rule, grids.shape[1], grids.shape[2], boards.stop)
        cycles = cycles_of(segments, grids, boards.limit - _THIN_TRIAL, boards.limit)
        # A board that was in its cycle from the first may have entered it during the trial, so it stays undecided.
        periods = np.where(cycles.lifespans > 0, cycles.periods, UNDECIDED)
        boards.period[numbers] = np.where(cycles.periods > 0, periods, UNRESOLVED)
        boards.lifespan[numbers] = _THIN_TRIAL + cycles.lifespans
        shape = len(numbers), *sorted((boards.width, boards.height))
        for words, cells in (boards.settled, cycles.settled), (boards.envelope, cycles.envelopes):
            _rows_of(boards, words)[numbers] = _packed(self._upright(np.broadcast_to(cells, shape)))

    def _decide_the_rest(self) -> None:
        if self._is_turned:
            self._decide_turned()
        elif self._decide_boards(self._search) == Status.STOPPED:
            raise StoppedError

    def _decide_turned(self) -> None:
        boards, turned = self.boards, self._search.boards
        (numbers,) = np.nonzero(boards.period[: boards.count] == UNDECIDED)
        count = len(numbers)
        turned.hold(count)
        turned.limit = boards.limit
        _rows_of(turned, turned.starts)[:] = _transposed(_rows_of(boards, boards.starts)[numbers], boards.width)
        if self._decide_boards(self._search) == Status.STOPPED:
            raise StoppedError
        boards.lifespan[numbers] = turned.lifespan[:count]
        boards.period[numbers] = turned.period[:count]
        for own, found in (boards.settled, turned.settled), (boards.envelope, turned.envelope):
            _rows_of(boards, own)[numbers] = _transposed(_rows_of(turned, found), turned.width)

    def find_windows(self, window: int, limit: int) -> tuple[Integers, Integers]:
        """For boards whose cycles are known: when each population first stays the same for so long, and what it is."""
        search = WindowSearch()
        count = self.boards.count
        search.boards = self.boards
        search.engine = self._engine
        search.window = window
        self.boards.limit = limit
        search.plateau = Plateau()
        search.reserve(since=count, population=count)
        if compiled(find_windows)(search) == Status.STOPPED:
            raise StoppedError
        return search.since, search.population


def _vectors_in(size: Size) -> int:
    return -(-size.width // VECTOR_BITS) * size.height


def _rows_of(boards: Boards, words: Words) -> Words:
    """One of the boards' arrays, indexed [board, y, word]."""
    return words[: boards.count * boards.length].reshape(boards.count, boards.height, words_in_row(boards.width))


def _transposed(rows: Words, width: int) -> Words:
    return _packed(_unpacked(rows, width).swapaxes(1, 2))


def _unpacked(rows: Words, width: int) -> NDArray[np.bool_]:
    count, height, length = rows.shape
    return unpack(rows.reshape(count * height, length), width).reshape(count, height, width)


def _packed(grids: NDArray[np.bool_]) -> Words:
    count, height, width = grids.shape
    return pack(grids.reshape(count * height, width)).reshape(count, height, words_in_row(width))
