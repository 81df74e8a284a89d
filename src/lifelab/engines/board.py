"""One board of any size, 256 cells of a row at a time.

The engine holds several copies of the board, each known by the index of its first cell. Rows are padded
to whole vectors, plus one vector between them, and there is a spare row above and below. The padding
is dead, but for a rim of one cell on a torus, which repeats the opposite edge.
"""

import numpy as np

from lifelab.bits.cache import compiled
from lifelab.bits.circuits import Circuit
from lifelab.bits.jit import inline, kernel
from lifelab.bits.scalars import call
from lifelab.bits.structs import Struct, Words
from lifelab.bits.vectors import LANES, VECTOR_BITS, broadcast, load, nonzero_lanes, store
from lifelab.cells.geometry import Edges, Size
from lifelab.cells.packed import pack, words_in_row
from lifelab.engines.lines import Line, line_of, next_cells
from lifelab.rules.circuit import circuit_of
from lifelab.rules.rule import Rule

_BAND = 16  # rows stepped before moving east, few enough to stay in the cache
_CELLS_PER_CALL = 1 << 32  # a twentieth of a second, after which Ctrl-C is seen


class PackedBoard(Struct):
    width: int
    height: int
    wraps: int
    stride: int
    copy_length: int
    words: Words
    row_mask: Words
    step: int
    source: int
    target: int
    changed: int  # whether the last step wrote anything that the target did not already hold

    def __init__(self, rule: Rule, size: Size, edges: Edges, copies: int) -> None:
        super().__init__()
        self.width, self.height, self.wraps = *size, edges is Edges.TORUS
        vectors = -(-size.width // VECTOR_BITS)
        self.stride = (vectors + 1) * LANES
        self.copy_length = (size.height + 2) * self.stride + LANES
        self.reserve(words=copies * self.copy_length)
        self.row_mask = pack(np.arange(vectors * VECTOR_BITS)[None, :] < size.width)
        self.step = compiled(step_board, circuit_of(rule)).address


@inline
def _line_at(words: Words, at: int) -> Line:
    cells = load(words, at)
    return line_of(cells << 1 | load(words, at - 1) >> 31, cells, cells >> 1 | load(words, at + 1) << 31)


@kernel
def step_board(circuit: Circuit, board: PackedBoard) -> int:
    words, stride, to_target, changes = board.words, board.stride, board.target - board.source, broadcast(0)
    for top in range(0, board.height, _BAND):
        for column in range(0, stride - LANES, LANES):
            at, mask = board.source + top * stride + column, load(board.row_mask, column)
            above, here = _line_at(words, at - stride), _line_at(words, at)
            for _ in range(min(_BAND, board.height - top)):
                below = _line_at(words, at + stride)
                cells = next_cells(circuit, above, here, below) & mask
                changes |= (cells ^ load(words, at + to_target)) & mask
                store(words, at + to_target, cells)
                above, here, at = here, below, at + stride
    board.changed = nonzero_lanes(changes)
    return 0


@inline
def copy_number(board: PackedBoard, number: int) -> int:
    return number * board.copy_length + board.stride + LANES


@kernel
def _fill_rim(board: PackedBoard, copy: int) -> None:
    words, stride, last = board.words, board.stride, board.width - 1
    if not board.wraps:
        return
    east_word, east_bit = board.width >> 5, board.width & 31
    for at in range(copy, copy + board.height * stride, stride):
        words[at - 1] = words[at + (last >> 5)] >> (last & 31) << 31
        words[at + east_word] = words[at + east_word] & (1 << east_bit) - 1 | (words[at] & 1) << east_bit
    for at in range(copy - 1, copy + stride - 1, LANES):
        store(words, at - stride, load(words, at + (board.height - 1) * stride))
        store(words, at + board.height * stride, load(words, at))


@kernel
def step_into(board: PackedBoard, source: int, target: int) -> None:
    board.source, board.target = source, target
    call(board.step, board)
    _fill_rim(board, target)


@kernel
def read_rows(board: PackedBoard, copy: int, rows: Words, at: int) -> None:
    length = words_in_row(board.width)
    for y in range(board.height):
        for word in range(length):
            board.words[copy + y * board.stride + word] = rows[at + y * length + word]
    _fill_rim(board, copy)


@kernel
def write_rows(board: PackedBoard, copy: int, rows: Words, at: int) -> None:
    length = words_in_row(board.width)
    for y in range(board.height):
        for word in range(length):
            rows[at + y * length + word] = board.words[copy + y * board.stride + word] & board.row_mask[word]


@kernel
def overlay(board: PackedBoard, source: int, target: int, keep: bool) -> None:
    """Copy the source's live cells onto the target, which is cleared first unless `keep`."""
    words, kept = board.words, -1 if keep else 0
    for at in range(-board.stride - LANES, board.copy_length - board.stride - LANES, LANES):
        store(words, target + at, load(words, target + at) & kept | load(words, source + at))


@kernel
def are_equal(board: PackedBoard, first: int, second: int) -> bool:
    for at in range(0, board.height * board.stride, LANES):
        if nonzero_lanes(load(board.words, first + at) ^ load(board.words, second + at)):
            return False
    return True


class _Journey(Struct):
    board: PackedBoard
    rows: Words
    generations: int


@kernel
def _travel(journey: _Journey) -> int:
    board = journey.board
    now, spare = copy_number(board, 0), copy_number(board, 1)
    read_rows(board, now, journey.rows, 0)
    for _ in range(journey.generations):
        step_into(board, now, spare)
        now, spare = spare, now
    write_rows(board, now, journey.rows, 0)
    return 0


def advance_rows(rows: Words, rule: Rule, size: Size, edges: Edges, generations: int) -> Words:
    journey = _Journey()
    journey.board, journey.rows = PackedBoard(rule, size, edges, copies=2), rows.copy()
    stride = max(1, _CELLS_PER_CALL // (32 * journey.board.copy_length))
    for done in range(0, generations, stride):
        journey.generations = min(stride, generations - done)
        compiled(_travel)(journey)
    return journey.rows.reshape(rows.shape)
