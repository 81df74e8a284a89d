"""256 small boards at once: a cell is one vector, and each bit of it, a lane, belongs to another board.

There are no shifts, for any width and height. Cells are stored column by column, with one dead column
after the last. Between rounds, a board that has reached period 1 or 2 gives its lane to the next. One
with a longer period, or one of the last few, is left undecided for `stable_phase`.

Moving a board in or out touches every cell. So it is done for one lane in each of a vector's eight words at
once, and a finished board waits until most words have one.
"""

from lifelab.cells.packed import words_in_row
from lifelab.engines.lines import Line, line_of, next_cells
from lifelab.geometry.surfaces import Edges
from lifelab.jit.cache import compiled
from lifelab.jit.circuits import Circuit
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.scalars import call, count_ones, is_raised, lowest_one
from lifelab.jit.status import Status
from lifelab.jit.structs import Integers, Struct, Words
from lifelab.jit.vectors import (
    LANES,
    VECTOR_BITS,
    Vector,
    and_not,
    broadcast,
    count_all_ones,
    load,
    nonzero_lanes,
    store,
)
from lifelab.rules.circuit import circuit_of
from lifelab.rules.rule import Rule
from lifelab.settle.boards import Boards

_ROUND = 16  # generations; even, so that a round ends in the copy it began in
_FULL_EXCHANGE = 6  # words with an idle lane
_NO_BOARD = -1
FEW_BOARDS = 24  # with no more than this, one at a time is quicker


class Lanes(Struct):
    boards: Boards
    wraps: int
    run_round: int
    even: Words
    odd: Words
    checkpoint: Words
    # One bit a lane:
    changing: Words  # for each generation of the round: the board differs from two generations before
    moved: Words  # the board differs from its checkpoint
    due: Words  # its checkpoint is to be renewed
    busy: Words
    finished: Words  # its board is still to be taken out
    # One number a lane:
    number: Integers
    age: Integers
    started: int
    # One number a word, for the lanes of an exchange:
    bits: Words
    leaving: Integers
    arriving: Integers
    blinks: Words
    rows: Words  # two vectors: 32 cells of each board

    def __init__(self, rule: Rule, boards: Boards, edges: Edges) -> None:
        super().__init__()
        self.boards = boards
        self.wraps = edges is Edges.TORUS
        self.run_round = compiled(run_round, circuit_of(rule)).address
        words = (boards.width + 1) * boards.height * LANES
        self.reserve(even=words, odd=words, checkpoint=words, number=VECTOR_BITS, age=VECTOR_BITS)
        self.reserve(changing=_ROUND * LANES, moved=LANES, due=LANES, busy=LANES, finished=LANES)
        self.reserve(bits=LANES, leaving=LANES, arriving=LANES, blinks=LANES, rows=2 * LANES)


@inline
def _line_at(cells: Words, west: int, middle: int, east: int, down: int) -> Line:
    return line_of(load(cells, west + down), load(cells, middle + down), load(cells, east + down))


@kernel
def run_round(circuit: Circuit, lanes: Lanes) -> None:
    now = lanes.even
    then = lanes.odd
    column = lanes.boards.height * LANES
    wraps = lanes.wraps
    dead, bottom = lanes.boards.width * column, column - LANES
    for generation in range(_ROUND):
        changes = broadcast(0)
        odd = broadcast(-(generation & 1))
        for middle in range(0, dead, column):
            west = middle - column if middle else dead - column if wraps else dead
            east = 0 if wraps and middle + column == dead else middle + column
            above = _line_at(now, west, middle, east, bottom) if wraps else _line_at(now, dead, dead, dead, 0)
            here = _line_at(now, west, middle, east, 0)
            for down in range(0, bottom, LANES):
                below = _line_at(now, west, middle, east, down + LANES)
                cells = next_cells(circuit, above, here, below, odd)
                changes |= cells ^ load(then, middle + down)
                store(then, middle + down, cells)
                above = here
                here = below
            below = _line_at(now, west, middle, east, 0) if wraps else _line_at(now, dead, dead, dead, 0)
            cells = next_cells(circuit, above, here, below, odd)
            changes |= cells ^ load(then, middle + bottom)
            store(then, middle + bottom, cells)
        store(lanes.changing, generation * LANES, changes)
        now, then = then, now


@kernel
def run_lanes(lanes: Lanes) -> Status:
    boards = lanes.boards
    lanes.started = 0
    store(lanes.busy, 0, broadcast(0))
    store(lanes.finished, 0, broadcast(0))
    while not is_raised(boards.stop):
        while lanes.started < boards.count and count_ones(nonzero_lanes(load(lanes.busy, 0) ^ -1)) >= _FULL_EXCHANGE:
            _exchange(lanes)
        if count_all_ones(load(lanes.busy, 0)) <= FEW_BOARDS:
            while nonzero_lanes(load(lanes.finished, 0)):
                _exchange(lanes)
            return Status.DONE
        call(lanes.run_round, lanes)
        _compare_with_checkpoints(lanes)
        for word in range(LANES):
            _review(lanes, word)
    return Status.STOPPED


@kernel
def _compare_with_checkpoints(lanes: Lanes) -> None:
    cells = lanes.even
    checkpoint = lanes.checkpoint
    due = load(lanes.due, 0)
    moved = broadcast(0)
    for at in range(0, lanes.boards.width * lanes.boards.height * LANES, LANES):
        difference = load(cells, at) ^ load(checkpoint, at)
        moved |= difference
        store(checkpoint, at, load(cells, at) ^ and_not(difference, due))
    store(lanes.moved, 0, moved)


@kernel
def _review(lanes: Lanes, word: int) -> None:
    """Note the finished lanes among 32, and say which are to renew their checkpoints after the next round."""
    busy = lanes.busy[word]
    due = 0
    still_changing = lanes.changing[(_ROUND - 1) * LANES + word]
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
    while (lanes.changing[generation * LANES + word] >> bit) & 1:
        generation += 1
    lanes.boards.lifespan[lanes.number[lane]] = lanes.age[lane] - _ROUND + generation - 1
    lanes.finished[word] |= 1 << bit


@kernel
def _exchange(lanes: Lanes) -> None:
    """In one idle lane of each word, take out the finished board and put in the next, where there are such."""
    boards = lanes.boards
    for word in range(LANES):
        _choose_lane(lanes, word)
    column = boards.height * LANES
    bits = load(lanes.bits, 0)
    for y in range(boards.height):
        for left in range(0, boards.width, 32):
            at = left * column + y * LANES
            cells = min(32, boards.width - left)
            index = y * words_in_row(boards.width) + (left >> 5)
            store(lanes.rows, 0, _gathered(lanes.even, at, column, cells, bits))
            store(lanes.rows, LANES, _gathered(lanes.odd, at, column, cells, bits))
            for word in range(LANES):
                _swap_row(lanes, word, index)
            _scatter(load(lanes.rows, 0), lanes.even, at, column, cells, bits)
    for word in range(LANES):
        number = lanes.leaving[word]
        period = 2 if lanes.blinks[word] or boards.strobes else 1
        if number != _NO_BOARD and max(boards.lifespan[number], period) <= boards.limit:
            boards.period[number] = period


@kernel
def _choose_lane(lanes: Lanes, word: int) -> None:
    """With no idle lane it is the first, whose cells are then put back as they were."""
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
        odd = lanes.rows[LANES + word]
        at = leaving * boards.length + index
        boards.settled[at] = odd if boards.lifespan[leaving] & 1 & ~boards.strobes else even
        boards.envelope[at] = even | odd
        lanes.blinks[word] |= even ^ odd
    if arriving != _NO_BOARD:
        lanes.rows[word] = boards.starts[arriving * boards.length + index]


@inline
def _gathered(words: Words, at: int, column: int, cells: int, bits: Vector) -> Vector:
    """Up to 32 cells of a row, from one lane of each word."""
    rows = broadcast(0)
    for x in range(cells - 1, -1, -1):
        rows = (rows << 1) | ((load(words, at + x * column) >> bits) & 1)
    return rows


@inline
def _scatter(rows: Vector, words: Words, at: int, column: int, cells: int, bits: Vector) -> None:
    for place in range(at, at + cells * column, column):
        store(words, place, and_not(load(words, place), broadcast(1) << bits) | ((rows & 1) << bits))
        rows >>= 1
