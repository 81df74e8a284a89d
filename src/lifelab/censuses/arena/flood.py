"""Taking one small cluster out of settled ash, by a flood fill in a window.

This is the quick way to do what `ash` does by labelling. It serves soups and tori, both in the arena's layout.
"""

from lifelab.analysis.objects.clusters import Ash
from lifelab.cells.shapes import intern_pending, move_pending, pending_start
from lifelab.censuses.arena.cells import BLOCK, WORDS, flip_window, four_rows, west_of, window_at, word_at
from lifelab.engines.window.cells import (
    WINDOW,
    Window,
    common,
    differences,
    is_empty,
    list_window,
    overlaid,
)
from lifelab.geometry.points import point
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.scalars import lowest_one, mix
from lifelab.jit.structs import Integers, Struct, Words
from lifelab.jit.vectors import (
    LANES,
    Vector,
    broadcast,
    from_next_lane,
    from_previous_lane,
    load,
    nonzero_lanes,
    store,
    weighted_sum,
    with_end_lanes,
)

MOST_CELLS = 32 * WINDOW
DOES_NOT_FIT, IS_EMPTY = -1, -2
_REMEMBERED = 1 << 10
_KEY = 2 * LANES  # words
_ODD_FACTOR = 0x2545F491
# A cluster that has cells in these columns, or in these lanes of four rows, may go on beyond the window.
_BORDER_COLUMNS = 0xC0000003
_BORDER_LANES = 1 | (1 << (LANES - 1))


class Flood(Struct):
    ash: Ash
    envelope: Words  # the cells that are alive at some time in the cycle
    corner_mask: int  # all ones if cells two rows and two columns apart belong together
    window: Words
    # Small clusters that were met lately, by a hash of their cells, so that most need not be listed and looked up:
    keys: Words  # the cells
    numbers: Integers  # the shape's number, counted on through every emptying of the table, plus 1
    origins: Integers  # its first cell, from the cell at which the flood began

    def __init__(self, ash: Ash) -> None:
        super().__init__()
        self.ash = ash
        self.corner_mask = -1 if ash.envelope.reach[2] == 2 else 0
        self.reserve(envelope=WORDS, window=WINDOW)
        self.reserve(keys=_KEY * _REMEMBERED, numbers=_REMEMBERED, origins=_REMEMBERED)


@inline
def take_cluster(flood: Flood, cells: Words, strip: int, row: int, columns: int, blocks_above: int) -> tuple[int, int]:
    """Erase one cluster from the envelope, and find the shape of its live cells.

    It is the first with a cell in this strip, this row of blocks and this mask of columns. Its window reaches so
    many blocks above that row. Returns the shape's number, or DOES_NOT_FIT or IS_EMPTY, and its first cell.
    """
    bit = lowest_one(four_rows(flood.envelope, strip, row) & columns)
    x = west_of(strip) + bit
    column = (x + 2) // BLOCK - LANES // 2
    y = 0
    for lower in range(BLOCK):
        y = lower if (flood.envelope[word_at(strip, BLOCK * row + lower)] >> bit) & 1 else y
    row -= blocks_above
    seed = with_end_lanes(broadcast(1 << (x - BLOCK * column)), broadcast(0), broadcast(0))
    for _ in range(blocks_above):
        seed = from_previous_lane(seed)
    seeds = seed & -(y == 0), seed & -(y == 1), seed & -(y == 2), seed & -(y == 3)
    cluster = _flooded(seeds, window_at(flood.envelope, column, row), flood.corner_mask)
    rows = overlaid(cluster)
    if nonzero_lanes(rows & _BORDER_COLUMNS) or nonzero_lanes(rows) & _BORDER_LANES:
        return DOES_NOT_FIT, 0
    flip_window(flood.envelope, column, row, cluster)
    live = common(cluster, window_at(cells, column, row))
    shape, origin = _shape_of(flood, live, x - BLOCK * column)
    return shape, point(x, BLOCK * row) + origin


@inline
def _shape_of(flood: Flood, live: Window, x: int) -> tuple[int, int]:
    """Its number, and its first cell as seen from the top of column `x`."""
    left = x - 8
    if nonzero_lanes(overlaid(live) & ~(0xFFFF << left)):
        return _looked_up(flood, live, x)
    upper = (live[0] >> left) | ((live[1] >> left) << 16)
    lower = (live[2] >> left) | ((live[3] >> left) << 16)
    entry = mix(weighted_sum(upper + lower * _ODD_FACTOR)) & (_REMEMBERED - 1)
    keys = flood.keys
    at = entry * _KEY
    first_number = flood.ash.shapes.forgotten + 1
    differs = nonzero_lanes((upper ^ load(keys, at)) | (lower ^ load(keys, at + LANES)))
    if differs or flood.numbers[entry] < first_number:
        shape, flood.origins[entry] = _looked_up(flood, live, x)
        flood.numbers[entry] = first_number + shape
        store(keys, at, upper)
        store(keys, at + LANES, lower)
    return flood.numbers[entry] - first_number, flood.origins[entry]


@kernel
def _looked_up(flood: Flood, live: Window, x: int) -> tuple[int, int]:
    shapes = flood.ash.shapes
    start = pending_start(shapes)
    stop = list_window(flood.window, live, point(-x, 0), shapes.values, start)
    if stop == start:
        return IS_EMPTY, 0
    origin = shapes.values[start]
    return intern_pending(shapes, stop, move_pending(shapes, stop, origin), 0, 0), origin


@inline
def _flooded(cluster: Window, envelope: Window, corner_mask: int) -> Window:
    while True:
        grown = common(envelope, _within_reach(cluster, corner_mask))
        if is_empty(differences(grown, cluster)):
            return cluster
        cluster = grown


@inline
def _within_reach(cells: Window, corner_mask: int) -> Window:
    first, second, third, fourth = cells
    two_above, above = from_previous_lane(third), from_previous_lane(fourth)
    below, two_below = from_next_lane(first), from_next_lane(second)
    return (
        _reached(above | first | second, two_above | third, corner_mask),
        _reached(first | second | third, above | fourth, corner_mask),
        _reached(second | third | fourth, first | below, corner_mask),
        _reached(third | fourth | below, second | two_below, corner_mask),
    )


@inline
def _reached(near_rows: Vector, far_rows: Vector, corner_mask: int) -> Vector:
    """The cells of a row that are reached from the rows within one of it, and from those two away."""
    return _widened(_widened(near_rows | (far_rows & corner_mask)) | far_rows)


@inline
def _widened(rows: Vector) -> Vector:
    return rows | (rows << 1) | (rows >> 1)
