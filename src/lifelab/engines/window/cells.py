"""A window: 32x32 cells in four vectors, of which the inside is 24x24 and the rest is the rim.

Its rows are dealt out in turn, so the rows above and below are simply the next vectors:

    lane         0    1   2  ...   6     7
    vector 0     0    4   8       24    28       bit 0 of a row is its westmost cell
    vector 1     1    5   9       25    29
    vector 2     2    6  10       26    30
    vector 3     3    7  11       27    31
               rim  '--- inside ---'   rim
"""

from lifelab.geometry.points import point
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.scalars import lowest_one
from lifelab.jit.structs import Integers, Words
from lifelab.jit.vectors import (
    LANES,
    Vector,
    broadcast,
    count_all_ones,
    load,
    nonzero_lanes,
    store,
    weighted_sum,
    with_end_lanes,
)

SIDE = 24
RIM = 4
WINDOW = 4 * LANES  # words
INSIDE = ((1 << SIDE) - 1) << RIM

Window = tuple[Vector, Vector, Vector, Vector]


@inline
def load_window(words: Words, at: int) -> Window:
    return load(words, at), load(words, at + LANES), load(words, at + 2 * LANES), load(words, at + 3 * LANES)


@inline
def store_window(words: Words, at: int, window: Window) -> None:
    store(words, at, window[0])
    store(words, at + LANES, window[1])
    store(words, at + 2 * LANES, window[2])
    store(words, at + 3 * LANES, window[3])


@inline
def empty_window() -> Window:
    return broadcast(0), broadcast(0), broadcast(0), broadcast(0)


@inline
def masked(window: Window, mask: Vector) -> Window:
    return window[0] & mask, window[1] & mask, window[2] & mask, window[3] & mask


@inline
def without_rim(window: Window) -> Window:
    return masked(window, with_end_lanes(broadcast(0), broadcast(INSIDE), broadcast(0)))


@inline
def overlaid(window: Window) -> Vector:
    """Lane by lane, the union of four rows."""
    return window[0] | window[1] | window[2] | window[3]


@inline
def is_empty(window: Window) -> bool:
    return nonzero_lanes(overlaid(window)) == 0


@inline
def merged(first: Window, second: Window) -> Window:
    return first[0] | second[0], first[1] | second[1], first[2] | second[2], first[3] | second[3]


@inline
def common(first: Window, second: Window) -> Window:
    return first[0] & second[0], first[1] & second[1], first[2] & second[2], first[3] & second[3]


@inline
def differences(first: Window, second: Window) -> Window:
    return first[0] ^ second[0], first[1] ^ second[1], first[2] ^ second[2], first[3] ^ second[3]


@inline
def population_of(window: Window) -> int:
    return count_all_ones(window[0], window[1], window[2], window[3])


@inline
def digest_of(window: Window) -> int:
    return weighted_sum(window[0] ^ (window[1] << 1) ^ (window[2] << 2) ^ (window[3] << 3))


@kernel
def list_window(spare: Words, window: Window, corner: int, points: Integers, at: int) -> int:
    """Write the window's cells from `points[at]` on, in order. Returns where they end."""
    store_window(spare, 0, window)
    rows = _occupied_rows(window)
    listed = 0  # the cells of the current row that have been written
    # One loop with no branch inside is quicker than two, whose ends the processor cannot predict.
    while rows:
        y = lowest_one(rows)
        left = spare[(y & 3) * LANES + (y >> 2)] ^ listed
        points[at] = corner + point(lowest_one(left), y)
        at += 1
        ends_row = (left & (left - 1)) == 0
        listed = (listed | (left & -left)) & (ends_row - 1)
        rows &= rows - ends_row
    return at


@inline
def _occupied_rows(window: Window) -> int:
    """A bit for each row that is not empty."""
    rows = 0
    for vector in range(4):
        lanes = nonzero_lanes(window[vector])
        # These three steps move bit n to bit 4n.
        lanes = (lanes | (lanes << 12)) & 0x000F000F
        lanes = (lanes | (lanes << 6)) & 0x03030303
        lanes = (lanes | (lanes << 3)) & 0x11111111
        rows |= lanes << vector
    return rows
