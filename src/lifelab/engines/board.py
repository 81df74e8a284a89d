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

BAND = 16  # rows stepped before moving east, few enough to stay in the cache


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
    odd: int  # 1 if the source is of an odd generation
    # The rows, and the words in them, that a step covers. At first, all.
    top: int
    bottom: int
    left: int
    right: int
    changed: int  # whether the last step wrote anything that the target did not already hold

    def __init__(self, rule: Rule, size: Size, edges: Edges, copies: int) -> None:
        super().__init__()
        rule.require_two_states("a board")
        rule.require_steady("a board")
        self.width, self.height, self.wraps = *size, edges is Edges.TORUS
        vectors = -(-size.width // VECTOR_BITS)
        self.stride = (vectors + 1) * LANES
        self.copy_length = (size.height + 2) * self.stride + LANES
        self.bottom, self.right = size.height, vectors * LANES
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
    odd = broadcast(-board.odd)
    for top in range(board.top, board.bottom, BAND):
        for column in range(board.left, board.right, LANES):
            at, mask = board.source + top * stride + column, load(board.row_mask, column)
            above, here = _line_at(words, at - stride), _line_at(words, at)
            for _ in range(min(BAND, board.bottom - top)):
                below = _line_at(words, at + stride)
                cells = next_cells(circuit, above, here, below, odd) & mask
                changes |= (cells ^ load(words, at + to_target)) & mask
                store(words, at + to_target, cells)
                above, here, at = here, below, at + stride
    board.changed = nonzero_lanes(changes)
    return 0


@inline
def copy_number(board: PackedBoard, number: int) -> int:
    return number * board.copy_length + board.stride + LANES


@kernel
def fill_rim(board: PackedBoard, copy: int) -> None:
    """Repeat on the opposite edges the rows that a step covers."""
    words, stride, last = board.words, board.stride, board.width - 1
    if not board.wraps:
        return
    east_word, east_bit = board.width >> 5, board.width & 31
    for at in range(copy + board.top * stride, copy + board.bottom * stride, stride):
        words[at - 1] = words[at + (last >> 5)] >> (last & 31) << 31
        words[at + east_word] = words[at + east_word] & (1 << east_bit) - 1 | (words[at] & 1) << east_bit
    if board.top == 0:
        _copy_row(board, copy, copy + board.height * stride)
    if board.bottom == board.height:
        _copy_row(board, copy + (board.height - 1) * stride, copy - stride)


@inline
def _copy_row(board: PackedBoard, source: int, target: int) -> None:
    words = board.words
    for at in range(-1, board.stride - 1, LANES):
        store(words, target + at, load(words, source + at))


@kernel
def step_into(board: PackedBoard, source: int, target: int) -> None:
    board.source, board.target = source, target
    call(board.step, board)
    fill_rim(board, target)


@kernel
def read_rows(board: PackedBoard, copy: int, rows: Words, at: int) -> None:
    length = words_in_row(board.width)
    for y in range(board.height):
        for word in range(length):
            board.words[copy + y * board.stride + word] = rows[at + y * length + word]
    fill_rim(board, copy)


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
