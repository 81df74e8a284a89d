"""One board of any size, 256 cells of a row at a time.

The engine holds several copies of the board, each known by the index of its first cell. Rows are padded
to whole vectors, plus one vector between them, and there is a spare row above and below. The padding
is dead, but for a rim of one cell, which repeats whatever an edge is joined to.

With more than two states a copy is several such planes: the live cells, and then each bit of the state less 1.
"""

import numpy as np

from lifelab.cells.interface import Cells
from lifelab.cells.packed import pack, words_in_row
from lifelab.cells.rows import Rows
from lifelab.cells.states import count_state_planes, live_among
from lifelab.engines.lines import Line, line_of, next_cells
from lifelab.geometry.surfaces import Bounds, Edges
from lifelab.jit.cache import compiled
from lifelab.jit.circuits import Circuit
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.scalars import call
from lifelab.jit.structs import Integers, Struct, Words
from lifelab.jit.vectors import LANES, VECTOR_BITS, broadcast, count_all_ones, load, nonzero_lanes, store
from lifelab.rules.circuit import circuit_of
from lifelab.rules.generations import decay
from lifelab.rules.rule import Rule

BAND = 16  # rows stepped before moving east, few enough to stay in the cache


class PackedBoard(Struct):
    width: int
    height: int
    wraps: int  # whether it is a plain torus
    stride: int
    state_planes: int
    states: int
    plane_length: int
    copy_length: int
    words: Words
    row_mask: Words
    # For any other joined edges: each bit of the rim and the bit that it repeats, counted from the first cell.
    seam_cells: int
    rim_bits: Integers
    seen_bits: Integers
    step: int
    source: int
    target: int
    odd: int  # 1 if the source is of an odd generation
    # The rows, and the words in them, that a step covers. At first it covers the whole board.
    top: int
    bottom: int
    left: int
    right: int
    changed: int  # whether the last step wrote anything that the target did not already hold

    def __init__(self, rule: Rule, bounds: Bounds, copies: int) -> None:
        super().__init__()
        size = bounds.size
        self.width, self.height, self.wraps = *size, bounds.edges is Edges.TORUS
        self.states = rule.states
        self.state_planes = count_state_planes(rule.states)
        vectors = -(-size.width // VECTOR_BITS)
        self.stride = (vectors + 1) * LANES
        self.plane_length = (size.height + 2) * self.stride + LANES
        self.copy_length = (1 + self.state_planes) * self.plane_length
        self.bottom, self.right = size.height, vectors * LANES
        self.reserve(words=copies * self.copy_length)
        self.row_mask = pack(np.arange(vectors * VECTOR_BITS)[None, :] < size.width)
        self.step = compiled(step_board, circuit_of(rule)).address
        if not bounds.edges.is_plain:
            rim = bounds.rim()
            self.rim_bits, self.seen_bits = (32 * self.stride * ys + xs for xs, ys in (rim, bounds.seen_at(*rim)))
            self.seam_cells = len(self.rim_bits)


def stepping_planes(cells: Cells) -> list[Words]:
    """The planes of a board's cells, as a copy holds them. Empty state planes at the top are left out."""
    assert isinstance(cells, Rows), "a board's cells are rows"
    return [live_among(cells.words, cells.state_planes), *cells.state_planes]


@inline
def _line_at(words: Words, at: int) -> Line:
    cells = load(words, at)
    return line_of((cells << 1) | (load(words, at - 1) >> 31), cells, (cells >> 1) | (load(words, at + 1) << 31))


@kernel
def step_board(circuit: Circuit, board: PackedBoard) -> None:
    words = board.words
    stride = board.stride
    to_target = board.target - board.source
    changes = broadcast(0)
    odd = broadcast(-board.odd)
    for top in range(board.top, board.bottom, BAND):
        for column in range(board.left, board.right, LANES):
            at = board.source + top * stride + column
            mask = load(board.row_mask, column)
            above = _line_at(words, at - stride)
            here = _line_at(words, at)
            for _ in range(min(BAND, board.bottom - top)):
                below = _line_at(words, at + stride)
                cells = next_cells(circuit, above, here, below, odd) & mask
                changes |= (cells ^ load(words, at + to_target)) & mask
                store(words, at + to_target, cells)
                above = here
                here = below
                at = at + stride
    board.changed = nonzero_lanes(changes)


@inline
def step_part(board: PackedBoard) -> None:
    call(board.step, board)
    if board.state_planes:
        _decay_cells(board)


@kernel
def _decay_cells(board: PackedBoard) -> None:
    """With the number of planes a constant, the loops over them are unrolled. Most rules have few."""
    if board.state_planes == 1:
        _decay_in_planes(board, 1)
    elif board.state_planes == 2:
        _decay_in_planes(board, 2)
    else:
        _decay_in_planes(board, board.state_planes)


@inline
def _decay_in_planes(board: PackedBoard, planes: int) -> None:
    """The table has been applied already, and its result is in the target."""
    words = board.words
    stride = board.stride
    length = board.plane_length
    to_target = board.target - board.source
    left = board.left
    right = board.right
    row_mask = board.row_mask
    states = board.states
    changes = broadcast(0)
    for row in range(board.source + board.top * stride, board.source + board.bottom * stride, stride):
        for column in range(left, right, LANES):
            source = row + column
            target = source + to_target
            live = load(words, source) & load(row_mask, column)
            wanted = load(words, target)
            live, changed = decay(words, source + length, target + length, length, planes, states, live, wanted)
            store(words, target, live)
            changes |= changed
    board.changed |= nonzero_lanes(changes)


@inline
def copy_number(board: PackedBoard, number: int) -> int:
    return number * board.copy_length + board.stride + LANES


@inline
def fill_rim(board: PackedBoard, copy: int) -> None:
    wrap_rows(board, copy)
    if board.seam_cells:
        join_seams(board, copy)


@kernel
def join_seams(board: PackedBoard, copy: int) -> None:
    words = board.words
    for index in range(board.seam_cells):
        rim = board.rim_bits[index]
        seen = board.seen_bits[index]
        at = copy + (rim >> 5)
        cell = (words[copy + (seen >> 5)] >> (seen & 31)) & 1
        words[at] = (words[at] & ~(1 << (rim & 31))) | (cell << (rim & 31))


@kernel
def wrap_rows(board: PackedBoard, copy: int) -> None:
    """On a torus, repeat on the opposite edges the rows that a step covers."""
    words = board.words
    stride = board.stride
    last = board.width - 1
    if not board.wraps:
        return
    east_word = board.width >> 5
    east_bit = board.width & 31
    for at in range(copy + board.top * stride, copy + board.bottom * stride, stride):
        words[at - 1] = (words[at + (last >> 5)] >> (last & 31)) << 31
        words[at + east_word] = (words[at + east_word] & ((1 << east_bit) - 1)) | ((words[at] & 1) << east_bit)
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
    board.source = source
    board.target = target
    step_part(board)
    fill_rim(board, target)


@kernel
def read_rows(board: PackedBoard, copy: int, rows: Words, at: int) -> None:
    """The rows of each plane follow those of the one before."""
    length = words_in_row(board.width)
    for plane in range(copy, copy + board.copy_length, board.plane_length):
        for y in range(board.height):
            for word in range(length):
                board.words[plane + y * board.stride + word] = rows[at + y * length + word]
        at += board.height * length
    fill_rim(board, copy)


@kernel
def write_rows(board: PackedBoard, copy: int, rows: Words, at: int) -> None:
    """Only the plane of live cells is looked at."""
    length = words_in_row(board.width)
    for y in range(board.height):
        for word in range(length):
            rows[at + y * length + word] = board.words[copy + y * board.stride + word] & board.row_mask[word]


@kernel
def overlay(board: PackedBoard, source: int, target: int, keep: bool) -> None:
    """Copy the source's live cells onto the target, which is cleared first unless `keep`."""
    words = board.words
    kept = -1 if keep else 0
    for at in range(-board.stride - LANES, board.copy_length - board.stride - LANES, LANES):
        store(words, target + at, (load(words, target + at) & kept) | load(words, source + at))


@kernel
def are_equal(board: PackedBoard, first: int, second: int) -> bool:
    for at in range(0, board.state_planes * board.plane_length + board.height * board.stride, LANES):
        if nonzero_lanes(load(board.words, first + at) ^ load(board.words, second + at)):
            return False
    return True


@kernel
def population_of_copy(board: PackedBoard, copy: int) -> int:
    count = 0
    for row in range(copy, copy + board.height * board.stride, board.stride):
        for word in range(0, board.stride - LANES, LANES):
            count += count_all_ones(load(board.words, row + word) & load(board.row_mask, word))
    return count
