"""256 small boards at once: a cell is one vector, and each bit of it, a lane, belongs to another board.

There are no shifts, for any width and height. Cells are stored column by column, with one dead column
after the last. Between rounds, a board that has reached period 1 or 2 gives its lane to the next. One
with a longer period, or one of the last few, is left undecided for `stable_phase`.
"""

from lifelab.bits.cache import compiled
from lifelab.bits.circuits import Circuit
from lifelab.bits.jit import inline, kernel
from lifelab.bits.scalars import call, count_ones, is_raised, lowest_one
from lifelab.bits.structs import Integers, Struct, Words
from lifelab.bits.vectors import LANES, VECTOR_BITS, and_not, broadcast, load, store
from lifelab.cells.geometry import Edges
from lifelab.cells.packed import words_in_row
from lifelab.engines.lines import Line, line_of, next_cells
from lifelab.engines.outcome import DONE, STOPPED
from lifelab.engines.stable_phase import Boards
from lifelab.rules.circuit import circuit_of
from lifelab.rules.rule import Rule

_ROUND = 16  # generations; even, so that a round ends in the copy it began in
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
    # One number a lane:
    number: Integers
    age: Integers

    def __init__(self, rule: Rule, boards: Boards, edges: Edges) -> None:
        super().__init__()
        self.boards, self.wraps = boards, edges is Edges.TORUS
        self.run_round = compiled(run_round, circuit_of(rule)).address
        words = (boards.width + 1) * boards.height * LANES
        self.reserve(even=words, odd=words, checkpoint=words, number=VECTOR_BITS, age=VECTOR_BITS)
        self.reserve(changing=_ROUND * LANES, moved=LANES, due=LANES, busy=LANES)


@inline
def _line_at(cells: Words, west: int, middle: int, east: int, down: int) -> Line:
    return line_of(load(cells, west + down), load(cells, middle + down), load(cells, east + down))


@kernel
def run_round(circuit: Circuit, lanes: Lanes) -> int:
    now, then, column, wraps = lanes.even, lanes.odd, lanes.boards.height * LANES, lanes.wraps
    dead, bottom = lanes.boards.width * column, column - LANES
    for generation in range(_ROUND):
        changes, odd = broadcast(0), broadcast(-(generation & 1))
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
                above, here = here, below
            below = _line_at(now, west, middle, east, 0) if wraps else _line_at(now, dead, dead, dead, 0)
            cells = next_cells(circuit, above, here, below, odd)
            changes |= cells ^ load(then, middle + bottom)
            store(then, middle + bottom, cells)
        store(lanes.changing, generation * LANES, changes)
        now, then = then, now
    return 0


@kernel
def run_lanes(lanes: Lanes) -> int:
    boards, started = lanes.boards, 0
    store(lanes.busy, 0, broadcast(0))
    while not is_raised(boards.stop):
        busy = 0
        for word in range(LANES):
            while lanes.busy[word] != 0xFFFFFFFF and started < boards.count:
                _fill_lane(lanes, 32 * word + lowest_one(~lanes.busy[word]), started)
                started += 1
            busy += count_ones(lanes.busy[word])
        if busy <= FEW_BOARDS:
            return DONE
        call(lanes.run_round, lanes)
        _compare_with_checkpoints(lanes)
        for word in range(LANES):
            _review(lanes, word)
    return STOPPED


@kernel
def _compare_with_checkpoints(lanes: Lanes) -> None:
    cells, checkpoint, due, moved = lanes.even, lanes.checkpoint, load(lanes.due, 0), broadcast(0)
    for at in range(0, lanes.boards.width * lanes.boards.height * LANES, LANES):
        difference = load(cells, at) ^ load(checkpoint, at)
        moved |= difference
        store(checkpoint, at, load(cells, at) ^ and_not(difference, due))
    store(lanes.moved, 0, moved)


@kernel
def _review(lanes: Lanes, word: int) -> None:
    """Free the finished lanes among 32, and say which are to renew their checkpoints after the next round."""
    busy, due = lanes.busy[word], 0
    still_changing, moved = lanes.changing[(_ROUND - 1) * LANES + word], lanes.moved[word]
    for bit in range(32):
        lane = 32 * word + bit
        age = lanes.age[lane] = lanes.age[lane] + _ROUND
        due |= ((age + _ROUND) & (age + _ROUND - 1) == 0) << bit
        if busy >> bit & 1:
            if not still_changing >> bit & 1:
                _empty_lane(lanes, lane)
                busy ^= 1 << bit
            elif age > lanes.boards.limit or (age > _ROUND and not moved >> bit & 1):
                busy ^= 1 << bit
    lanes.busy[word], lanes.due[word] = busy, due


@kernel
def _fill_lane(lanes: Lanes, lane: int, number: int) -> None:
    boards, cells, word, bit = lanes.boards, lanes.even, lane >> 5, lane & 31
    column, row_length, others = boards.height * LANES, words_in_row(boards.width), ~(1 << bit)
    for y in range(boards.height):
        at = y * LANES + word
        for index in range(row_length):
            row = boards.starts[number * boards.length + y * row_length + index] << bit
            for _ in range(min(32, boards.width - 32 * index)):
                cells[at] = cells[at] & others | row & ~others
                row, at = row >> 1, at + column
    lanes.number[lane], lanes.age[lane] = number, 0
    lanes.busy[word] |= 1 << bit
    lanes.due[word] |= 1 << bit


@kernel
def _empty_lane(lanes: Lanes, lane: int) -> None:
    boards, number, word, bit = lanes.boards, lanes.number[lane], lane >> 5, lane & 31
    # Generation 1 was compared with whatever the lane held before.
    generation = 1 if lanes.age[lane] == _ROUND else 0
    while lanes.changing[generation * LANES + word] >> bit & 1:
        generation += 1
    lifespan = lanes.age[lane] - _ROUND + generation - 1
    first, second = (lanes.odd, lanes.even) if lifespan & 1 and not boards.strobes else (lanes.even, lanes.odd)
    column, row_length, blinks = boards.height * LANES, words_in_row(boards.width), 0
    for y in range(boards.height):
        for index in range(row_length):
            at, cells = 32 * index * column + y * LANES + word, min(32, boards.width - 32 * index)
            row, next_row = _row_of_lane(first, at, column, cells, bit), _row_of_lane(second, at, column, cells, bit)
            boards.settled[number * boards.length + y * row_length + index] = row
            boards.envelope[number * boards.length + y * row_length + index] = row | next_row
            blinks |= row ^ next_row
    period = 2 if blinks or boards.strobes else 1
    if max(lifespan, period) <= boards.limit:
        boards.lifespan[number], boards.period[number] = lifespan, period


@inline
def _row_of_lane(words: Words, at: int, column: int, cells: int, bit: int) -> int:
    row = 0
    for x in range(cells - 1, -1, -1):
        row = 2 * row + (words[at + x * column] & 1 << bit)
    return row >> bit
