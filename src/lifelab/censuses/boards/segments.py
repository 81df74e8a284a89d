"""Running 32 long, thin tori at once. They last so long that even a few must fill a vector.

A board stands upright, and is cut across into a segment for each word of a native vector. So a vector holds one
cell of every segment, and each bit of a word belongs to another board. The segments are equally long, and some
begin with the last cell of the one before. Each column has a ghost cell above and below, from the next segments.

    a ring of 10 cells, in 4 words:     ghost  8 0 3 6
                                               9 1 4 7       The first two segments begin with a repeated cell.
                                               0 2 5 8
                                               1 3 6 9
                                        ghost  2 4 7 0
"""

from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifelab.cells.packed import pack, unpack
from lifelab.censuses.boards.columns import line_at, step_column
from lifelab.jit.cache import compiled
from lifelab.jit.circuits import Circuit, LookupGate, evaluate
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.scalars import Flag, call, is_raised, lowest_one
from lifelab.jit.status import Status, StoppedError
from lifelab.jit.structs import Integers, Struct, Words
from lifelab.jit.vectors import (
    chosen,
    from_next_lane,
    from_previous_lane,
    load_native,
    native_broadcast,
    native_lanes,
    store,
    union_of_lanes,
)
from lifelab.rules.paired import paired_circuit_of
from lifelab.rules.rule import Rule

Grids = NDArray[np.bool_]  # indexed [board, x, y], where y is along the board

NEVER = -1
_GROUP = 32
_ROWS = 0b000_000_111, 0b000_111_000, 0b111_000_000
# What a run does with the second copy of each board:
_COMPARE, _STEP_AND_COMPARE, _MARK = range(3)


class Ends(NamedTuple):
    """For each board: the generation at which its run ended, or NEVER, and its cells then."""

    times: Integers
    cells: Grids


def _ring_circuit(rule: Rule) -> Circuit:
    """The rule for a board whose columns are all alike, from the cells above, here and below."""
    transitions = rule.table.transitions()
    table = sum(transitions[sum(rows)] << case for case, rows in enumerate(product(*((0, row) for row in _ROWS))))
    return Circuit((), 3, lookups=(LookupGate(table, (0, 1, 2)),))


class Segments(Struct):
    stop: Flag
    step: int
    column: int  # words, with the ghosts
    size: int  # words in a copy of the boards
    repeats: Words  # all ones for each segment that begins with a repeated cell
    # Five copies: two for the boards to be stepped between, two for their second copies, and how each board ended.
    cells: Words
    source: int
    target: int
    use: int
    generations: int
    running: int  # a bit for each board
    times: Integers  # at which each board ended or, if it is marked, is to end

    def __init__(self, rule: Rule, width: int, height: int, stop: Flag) -> None:
        super().__init__()
        words = native_lanes()
        assert height > words, "a segment needs a cell that is not repeated"
        length = -(-height // words)
        repeats = np.arange(words) < length * words - height
        self._ys = (length * np.arange(words) - np.cumsum(repeats) + np.arange(-1, length + 1)[:, None]) % height
        self._places = np.unique(self._ys, return_index=True)[1]
        self._width = width
        self.stop = stop
        self.column = self._ys.size
        self.size = width * self.column
        self.reserve(cells=5 * self.size, times=_GROUP, repeats=words)
        self.repeats[repeats] = 0xFFFFFFFF
        step = compiled(step_rings, _ring_circuit(rule)) if width == 1 else compiled(step_tori, paired_circuit_of(rule))
        self.step = step.address

    def until_back(self, starts: Grids, most: int) -> Ends:
        """Run each board until it is as it started."""
        return self._run(starts, starts, _COMPARE, np.full(len(starts), most))[0]

    def until_equal(self, starts: Grids, others: Grids, most: Integers) -> Ends:
        """Run each board beside another until the two are equal, which they may be at once."""
        return self._run(starts, others, _STEP_AND_COMPARE, most)[0]

    def after(self, starts: Grids, generations: Integers) -> tuple[Grids, Grids]:
        """Each board after its own number of generations, and the cells that were alive until then or a bit longer."""
        ends, marks = self._run(starts, starts, _MARK, generations)
        return ends.cells, marks

    def _run(self, starts: Grids, others: Grids, use: int, generations: Integers) -> tuple[Ends, Grids]:
        ends = Ends(np.empty(len(starts), np.int64), np.empty_like(starts))
        marks = np.empty_like(starts)
        copies = self.cells.reshape(5, self._width, self.column)
        order = np.argsort(generations, kind="stable")  # A group runs as long as its slowest board.
        for first in range(0, len(starts), _GROUP):
            group = order[first : first + _GROUP]
            copies[0], copies[2] = self._packed(starts[group]), self._packed(others[group])
            self.use = use
            self.generations = generations[group[-1]]
            self.running = (1 << len(group)) - 1
            self.times[: len(group)] = generations[group] if use == _MARK else NEVER
            if compiled(run_segments)(self) == Status.STOPPED:
                raise StoppedError
            ends.times[group] = self.times[: len(group)]
            ends.cells[group] = self._unpacked(copies[4], len(group))
            if use == _MARK:
                marks[group] = self._unpacked(copies[2], len(group))
        return ends, marks

    def _packed(self, grids: Grids) -> Words:
        return pack(grids.reshape(len(grids), -1).T).reshape(self._width, -1)[:, self._ys.ravel()]

    def _unpacked(self, copy: Words, count: int) -> Grids:
        return unpack(copy[:, self._places].reshape(-1, 1), count).T.reshape(count, self._width, -1)


@kernel
def run_segments(segments: Segments) -> Status:
    size = segments.size
    use = segments.use
    now = generation = 0
    next_end = 0 if use == _MARK else NEVER
    while not is_raised(segments.stop):
        if use == _MARK:
            _mark(segments, now)
            if generation == next_end:
                next_end = _end_those_due(segments, now, generation)
        elif generation or use == _STEP_AND_COMPARE:
            equal = _equal_boards(segments, now, 2 * size + (now if use == _STEP_AND_COMPARE else 0))
            if equal:
                _end(segments, equal, now, generation)
        if not segments.running or generation == segments.generations:
            _end(segments, segments.running, now, NEVER)
            return Status.DONE
        for first in range(0, 4 * size if use == _STEP_AND_COMPARE else size, 2 * size):
            segments.source = first + now
            segments.target = first + size - now
            call(segments.step, segments)
        now = size - now
        generation += 1
    return Status.STOPPED


@inline
def _equal_boards(segments: Segments, first: int, second: int) -> int:
    """Of those that are running. Nearly always, the first few cells of the segments show that there are none."""
    cells = segments.cells
    cell = native_lanes()
    equal = segments.running
    at = cell
    while equal and at < segments.size - cell:
        upper = load_native(cells, first + at) ^ load_native(cells, second + at)
        lower = load_native(cells, first + at + cell) ^ load_native(cells, second + at + cell)
        equal &= ~union_of_lanes(upper | lower)
        at += 2 * cell
    return equal


@inline
def _mark(segments: Segments, now: int) -> None:
    cells = segments.cells
    marks = 2 * segments.size
    for at in range(0, segments.size, native_lanes()):
        store(cells, marks + at, load_native(cells, marks + at) | load_native(cells, now + at))


@kernel
def _end_those_due(segments: Segments, now: int, generation: int) -> int:
    """Returns when the next one is due. They are in order."""
    while segments.running and segments.times[lowest_one(segments.running)] == generation:
        _end(segments, segments.running & -segments.running, now, generation)
    return segments.times[lowest_one(segments.running)] if segments.running else NEVER


@kernel
def _end(segments: Segments, boards: int, now: int, generation: int) -> None:
    cells = segments.cells
    ends = 4 * segments.size
    segments.running ^= boards
    for at in range(0, segments.size, native_lanes()):
        store(
            cells,
            ends + at,
            chosen(native_broadcast(boards), load_native(cells, now + at), load_native(cells, ends + at)),
        )
    while boards:
        segments.times[lowest_one(boards)] = generation
        boards &= boards - 1


@kernel
def step_rings(circuit: Circuit, segments: Segments) -> None:
    cells = segments.cells
    cell = native_lanes()
    source = segments.source
    target = segments.target
    above, here = load_native(cells, source), load_native(cells, source + cell)
    for at in range(cell, segments.column - cell, cell):
        below = load_native(cells, source + at + cell)
        store(cells, target + at, evaluate(circuit, above, here, below))
        above, here = here, below
    _fill_ghosts(segments, target)


@kernel
def step_tori(circuit: Circuit, segments: Segments) -> None:
    cells = segments.cells
    cell = native_lanes()
    column = segments.column
    first = segments.source + cell
    last = first + segments.size - column
    to_target = segments.target - segments.source
    bottom = column - 3 * cell
    for middle in range(first, last + 1, column):
        columns = last if middle == first else middle - column, middle, first if middle == last else middle + column
        ends = line_at(circuit, cells, columns, -cell), line_at(circuit, cells, columns, bottom + cell)
        step_column(circuit, cells, cells, columns, middle + to_target, bottom, ends, native_broadcast(0))
        _fill_ghosts(segments, middle + to_target - cell)


@inline
def _fill_ghosts(segments: Segments, top: int) -> None:
    cells = segments.cells
    cell = native_lanes()
    bottom = top + segments.column - cell
    repeats = load_native(segments.repeats, 0)
    first_new = chosen(repeats, load_native(cells, top + 2 * cell), load_native(cells, top + cell))
    last_own = chosen(from_next_lane(repeats), load_native(cells, bottom - 2 * cell), load_native(cells, bottom - cell))
    store(cells, top, from_previous_lane(last_own))
    store(cells, bottom, from_next_lane(first_new))
