"""Finding the stable phase of many boards, on whichever engine suits them."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from lifelab.base.language import Message
from lifelab.cells.packed import pack, unpack, words_in_row
from lifelab.censuses.boards.lanes import FEW_BOARDS, Lanes, run_lanes
from lifelab.censuses.boards.thin import Rings
from lifelab.engines.boards.board import PackedBoard
from lifelab.geometry.rectangles import Size
from lifelab.geometry.surfaces import Bounds, Edges
from lifelab.geometry.symmetry import MIRROR_DIAGONAL
from lifelab.jit.cache import compiled
from lifelab.jit.scalars import Flag
from lifelab.jit.status import Status, StoppedError
from lifelab.jit.structs import Integers, Words
from lifelab.jit.vectors import VECTOR_BITS
from lifelab.rules.rule import Rule
from lifelab.rules.tables import Table, table_where, transformed
from lifelab.rules.two_state import TwoState
from lifelab.settle.boards import COPIES, UNDECIDED, UNRESOLVED, Boards, CycleSearch, decide_boards
from lifelab.settle.stable_window import Plateau, WindowSearch, find_windows

# Beyond this, 256 boards no longer fit the cache, and one at a time is as quick.
LANES_AREA = 1 << 14
# A thin torus that lasts longer than the trial has most likely become a ring. A few rings are quicker as boards.
_THIN_SIDE = 8
_THIN_TRIAL = 1 << 11
_FEWEST_RINGS = 8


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
            self._search.engine = PackedBoard(_transposed_rule(rule), Bounds(turned, edges), COPIES)
        else:
            self._search.boards = self.boards
            self._search.engine = self._engine
        self._is_thin = edges is Edges.TORUS and min(size) <= _THIN_SIDE and not rule.strobes
        self._lanes = None
        if many and size.area <= LANES_AREA:
            self._lanes = compiled(run_lanes), Lanes(rule, self.boards, edges)

    @cached_property
    def _engine(self) -> PackedBoard:
        return PackedBoard(self._rule, self._bounds, COPIES)

    def settle(self, limit: int) -> None:
        boards = self.boards
        tries_rings = self._is_thin and limit > _THIN_TRIAL and boards.count >= _FEWEST_RINGS
        boards.limit = _THIN_TRIAL if tries_rings else limit
        if self._lanes and boards.count > FEW_BOARDS:
            run, lanes = self._lanes
            run(lanes)
        self._decide_the_rest()
        if tries_rings:
            boards.limit = limit
            (numbers,) = np.nonzero(boards.period[: boards.count] == UNRESOLVED)
            boards.period[numbers] = UNDECIDED
            self._decide_rings(numbers)
            self._decide_the_rest()

    def _decide_rings(self, numbers: Integers) -> None:
        """Of the boards that outlasted the trial, decide those whose rows had become alike by its end."""
        boards = self.boards
        is_tall = boards.height > boards.width
        rows = _rows_of(boards, boards.settled)[numbers]
        grids = _unpacked(rows, boards.width).swapaxes(1, 2) if is_tall else _unpacked(rows, boards.width)
        is_ring = (grids == grids[:, :1]).all(axis=(1, 2))
        if is_ring.sum() < _FEWEST_RINGS:
            return
        rings = Rings(_transposed_rule(self._rule) if is_tall else self._rule, grids.shape[2], boards.stop)
        for some in np.array_split(np.flatnonzero(is_ring), -(-is_ring.sum() // VECTOR_BITS)):
            cycles = rings.cycles(grids[some, 0], boards.limit - _THIN_TRIAL, boards.limit)
            # A ring that was in its cycle from the first may have entered it during the trial, so it stays undecided.
            periods = np.where(cycles.lifespans > 0, cycles.periods, UNDECIDED)
            boards.period[numbers[some]] = np.where(cycles.periods > 0, periods, UNRESOLVED)
            boards.lifespan[numbers[some]] = _THIN_TRIAL + cycles.lifespans
            for words, cells in (boards.settled, cycles.settled), (boards.envelope, cycles.envelopes):
                whole = np.broadcast_to(cells[:, None], (len(some), *grids.shape[1:]))
                _rows_of(boards, words)[numbers[some]] = _packed(whole.swapaxes(1, 2) if is_tall else whole)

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


def _transposed_rule(rule: Rule) -> Rule:
    bits = table_where(lambda cells: (rule.table.bits >> transformed(cells, MIRROR_DIAGONAL)) & 1)
    return Rule.of(TwoState(Table(bits)))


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
