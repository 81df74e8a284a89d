"""256 or 512 small boards at once: a cell is one native vector, and each bit of it, a lane, is another board's.

There are no shifts, for any width and height. Cells are stored column by column, with one dead column
after the last. Between rounds, a board that has reached period 1 or 2 gives its lane to the next. One
with a longer period, or one of the last few, is left undecided for `settle.boards`.

Moving a board in or out touches every cell. So it is done for one lane in each of a vector's words at
once, and a finished board waits until most words have one.
"""

from lifelab.cells.packed import words_in_row
from lifelab.censuses.boards.columns import line_at, step_column
from lifelab.geometry.surfaces import Edges
from lifelab.jit.cache import compiled
from lifelab.jit.circuits import Circuit
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.scalars import call, count_ones, is_raised, lowest_one
from lifelab.jit.status import Status
from lifelab.jit.structs import Integers, Struct, Words
from lifelab.jit.vectors import (
    Vector,
    and_not,
    count_all_ones,
    load_native,
    native_broadcast,
    native_lanes,
    nonzero_lanes,
    store,
)
from lifelab.rules.paired import paired_circuit_of
from lifelab.rules.rule import Rule
from lifelab.settle.boards import Boards

_ROUND = 16  # generations. It is even, so a round ends in the copy that it began in.
_NO_BOARD = -1
FEW_BOARDS = 24  # With no more boards than this, one at a time is quicker.


class Lanes(Struct):
    boards: Boards
    wraps: int
    run_round: int
    even: Words
    odd: Words
    checkpoint: Words
    # These have a bit for each lane.
    changing: Words  # for each generation of the round: the board differs from two generations before
    moved: Words  # the board differs from its checkpoint
    due: Words  # its checkpoint is to be renewed
    busy: Words
    finished: Words  # its board is still to be taken out
    # These have a number for each lane.
    number: Integers
    age: Integers
    started: int
    # These have a number for each word, about its lane in an exchange.
    bits: Words
    leaving: Integers
    arriving: Integers
    blinks: Words
    rows: Words  # two vectors: 32 cells of each board

    def __init__(self, rule: Rule, boards: Boards, edges: Edges) -> None:
        super().__init__()
        self.boards = boards
        self.wraps = edges is Edges.TORUS
        self.run_round = compiled(run_round, paired_circuit_of(rule)).address
        cell = native_lanes()
        words = (boards.width + 1) * boards.height * cell
        self.reserve(even=words, odd=words, checkpoint=words, number=32 * cell, age=32 * cell)
        self.reserve(changing=_ROUND * cell, moved=cell, due=cell, busy=cell, finished=cell)
        self.reserve(bits=cell, leaving=cell, arriving=cell, blinks=cell, rows=2 * cell)


@kernel
def run_round(circuit: Circuit, lanes: Lanes) -> None:
    """Each generation is stored over the one from two generations before."""
    now, then = lanes.even, lanes.odd
    wraps = lanes.wraps
    column = lanes.boards.height * native_lanes()
    dead = lanes.boards.width * column
    bottom = column - native_lanes()
    for generation in range(_ROUND):
        changes = native_broadcast(0)
        odd = native_broadcast(-(generation & 1))
        for middle in range(0, dead, column):
            west = middle - column if middle else dead - column if wraps else dead
            east = 0 if wraps and middle + column == dead else middle + column
            columns = west, middle, east
            beyond = columns if wraps else (dead, dead, dead)
            ends = line_at(circuit, now, beyond, bottom), line_at(circuit, now, beyond, 0)
            changes |= step_column(circuit, now, then, columns, middle, bottom, ends, odd)
        store(lanes.changing, generation * native_lanes(), changes)
        now, then = then, now


@kernel
def run_lanes(lanes: Lanes) -> Status:
    boards = lanes.boards
    lanes.started = 0
    store(lanes.busy, 0, native_broadcast(0))
    store(lanes.finished, 0, native_broadcast(0))
    while not is_raised(boards.stop):
        while lanes.started < boards.count and _most_words_have_idle_lanes(lanes):
            _exchange(lanes)
        if count_all_ones(load_native(lanes.busy, 0)) <= FEW_BOARDS:
            while nonzero_lanes(load_native(lanes.finished, 0)):
                _exchange(lanes)
            return Status.DONE
        call(lanes.run_round, lanes)
        _compare_with_checkpoints(lanes)
        for word in range(native_lanes()):
            _review(lanes, word)
    return Status.STOPPED


@inline
def _most_words_have_idle_lanes(lanes: Lanes) -> bool:
    return 4 * count_ones(nonzero_lanes(load_native(lanes.busy, 0) ^ -1)) >= 3 * native_lanes()


@kernel
def _compare_with_checkpoints(lanes: Lanes) -> None:
    cells = lanes.even
    checkpoint = lanes.checkpoint
    due = load_native(lanes.due, 0)
    moved = native_broadcast(0)
    for at in range(0, lanes.boards.width * lanes.boards.height * native_lanes(), native_lanes()):
        difference = load_native(cells, at) ^ load_native(checkpoint, at)
        moved |= difference
        store(checkpoint, at, load_native(cells, at) ^ and_not(difference, due))
    store(lanes.moved, 0, moved)


@kernel
def _review(lanes: Lanes, word: int) -> None:
    """Note the finished lanes among 32, and say which are to renew their checkpoints after the next round."""
    busy = lanes.busy[word]
    due = 0
    still_changing = lanes.changing[(_ROUND - 1) * native_lanes() + word]
    moved = lanes.moved[word]
    for bit in range(32):
        lane = 32 * word + bit
        age = lanes.age[lane] = lanes.age[lane] + _ROUND
        due |= (((age + _ROUND) & (age + _ROUND - 1)) == 0) << bit
        if (busy >> bit) & 1:
            if not (still_changing >> bit) & 1:
                _finish(lanes, lane)
                busy ^= 1 << bit
            elif age > lanes.boards.limit or (age > _ROUND and not (moved >> bit) & 1):
                busy ^= 1 << bit
    lanes.busy[word] = busy
    lanes.due[word] = due


@kernel
def _finish(lanes: Lanes, lane: int) -> None:
    word = lane >> 5
    bit = lane & 31
    # Generation 1 was compared with whatever the lane held before.
    generation = 1 if lanes.age[lane] == _ROUND else 0
    while (lanes.changing[generation * native_lanes() + word] >> bit) & 1:
        generation += 1
    lanes.boards.lifespan[lanes.number[lane]] = lanes.age[lane] - _ROUND + generation - 1
    lanes.finished[word] |= 1 << bit


@kernel
def _exchange(lanes: Lanes) -> None:
    """In one idle lane of each word, take out the finished board and put in the next, where there are such."""
    boards = lanes.boards
    for word in range(native_lanes()):
        _choose_lane(lanes, word)
    column = boards.height * native_lanes()
    bits = load_native(lanes.bits, 0)
    for y in range(boards.height):
        for left in range(0, boards.width, 32):
            at = left * column + y * native_lanes()
            cells = min(32, boards.width - left)
            index = y * words_in_row(boards.width) + (left >> 5)
            store(lanes.rows, 0, _gathered(lanes.even, at, column, cells, bits))
            store(lanes.rows, native_lanes(), _gathered(lanes.odd, at, column, cells, bits))
            for word in range(native_lanes()):
                _swap_row(lanes, word, index)
            _scatter(load_native(lanes.rows, 0), lanes.even, at, column, cells, bits)
    for word in range(native_lanes()):
        number = lanes.leaving[word]
        period = 2 if lanes.blinks[word] or boards.strobes else 1
        if number != _NO_BOARD and max(boards.lifespan[number], period) <= boards.limit:
            boards.period[number] = period


@kernel
def _choose_lane(lanes: Lanes, word: int) -> None:
    """Choose a word's lane for an exchange. If none is idle it is the first, which gets its own cells back."""
    idle = lanes.finished[word] or lanes.busy[word] ^ 0xFFFFFFFF
    bit = lanes.bits[word] = lowest_one(idle) if idle else 0
    lane = 32 * word + bit
    lanes.blinks[word] = 0
    lanes.arriving[word] = _NO_BOARD
    lanes.leaving[word] = lanes.number[lane] if lanes.finished[word] else _NO_BOARD
    lanes.finished[word] &= ~(1 << bit)
    if idle and lanes.started < lanes.boards.count:
        lanes.arriving[word] = lanes.started
        lanes.number[lane] = lanes.started
        lanes.age[lane] = 0
        lanes.started += 1
        lanes.busy[word] |= 1 << bit
        lanes.due[word] |= 1 << bit


@inline
def _swap_row(lanes: Lanes, word: int, index: int) -> None:
    boards = lanes.boards
    leaving = lanes.leaving[word]
    arriving = lanes.arriving[word]
    if leaving != _NO_BOARD:
        even = lanes.rows[word]
        odd = lanes.rows[native_lanes() + word]
        at = leaving * boards.length + index
        boards.settled[at] = odd if boards.lifespan[leaving] & 1 & ~boards.strobes else even
        boards.envelope[at] = even | odd
        lanes.blinks[word] |= even ^ odd
    if arriving != _NO_BOARD:
        lanes.rows[word] = boards.starts[arriving * boards.length + index]


@inline
def _gathered(words: Words, at: int, column: int, cells: int, bits: Vector) -> Vector:
    """Up to 32 cells of a row, from one lane of each word."""
    rows = native_broadcast(0)
    for x in range(cells - 1, -1, -1):
        rows = (rows << 1) | ((load_native(words, at + x * column) >> bits) & 1)
    return rows


@inline
def _scatter(rows: Vector, words: Words, at: int, column: int, cells: int, bits: Vector) -> None:
    for place in range(at, at + cells * column, column):
        store(words, place, and_not(load_native(words, place), native_broadcast(1) << bits) | ((rows & 1) << bits))
        rows >>= 1
