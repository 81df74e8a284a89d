"""Which blocks may change in the next step: those within a block of one that changed in the last.

The map has 64 rows of 64 blocks, a word to a row, and is moved about the arena to follow the activity.
"""

from lifelab.censuses.arena.cells import BLOCKS
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.scalars import highest_one, lowest_one
from lifelab.jit.structs import Integers, Struct
from lifelab.jit.vectors import LANES, Vector, nonzero_lanes, or_into_wide

SPAN = 64
BAND = 6  # the blocks across the inside of a window
# Activity spreads by a block a step, and a window reaches from one block before it to seven after.
_MARGIN_BEFORE, _MARGIN_AFTER = 2, 7
_FIRST_BLOCKS = (1 << _MARGIN_BEFORE) - 1
_LAST_BLOCKS = -1 << (SPAN - _MARGIN_AFTER)
_MARGINS = _FIRST_BLOCKS | _LAST_BLOCKS


class DirtyMap(Struct):
    left: int  # the arena's column and row of the map's corner
    top: int
    words: Integers  # the blocks that changed
    rows: int  # a bit for each dirty row
    columns: int  # a bit for each column that may be dirty

    def __init__(self) -> None:
        super().__init__()
        self.reserve(words=2 * SPAN)  # The second half is room for `recentre`.


@inline
def spread(bits: int) -> int:
    return bits | (bits << 1) | (bits >> 1)


@inline
def take_band(words: Integers, at: int) -> int:
    """The dirty columns of six rows. The changes that no later band needs are cleared."""
    columns = words[at + BAND - 1] | words[at + BAND]
    for row in range(at - 1, at + BAND - 1):
        columns |= words[row]
        words[row] = 0
    return spread(columns)


@inline
def _blocks_of(cells: Vector) -> Vector:
    """In each lane, bit n of the result tells whether any of the cells 4n to 4n + 3 is set."""
    pairs = cells | (cells >> 1)
    fours = (pairs | (pairs >> 2)) & 0x11111111
    two_a_byte = (fours | (fours >> 3)) & 0x03030303
    # The product has the four bytes' bits side by side at the top.
    return (two_a_byte * 0x01041040) >> 24


@inline
def note_changes(words: Integers, at: int, column: int, changes: Vector) -> int:
    """Add what changed inside a window, whose corner is at a row's word and a column. Returns the rows that changed."""
    or_into_wide(words, at, _blocks_of(changes), column)
    return nonzero_lanes(changes)


@kernel
def mark_dirty(dirty: DirtyMap, left: int, top: int, right: int, bottom: int) -> bool:
    """Note a change to a box of blocks. Returns False if the box is off the map."""
    left, top, right, bottom = left - dirty.left, top - dirty.top, right - dirty.left, bottom - dirty.top
    if min(left, top) < 1 or max(right, bottom) >= SPAN - 2:
        return False
    columns = (2 << right) - (1 << left)
    for row in range(top, bottom + 1):
        dirty.words[row] |= columns
        dirty.rows |= spread(1 << row)
    dirty.columns |= spread(columns)
    return True


@inline
def is_near_margin(rows: int, columns: int) -> bool:
    return ((rows | columns) & _MARGINS) != 0


@inline
def _offset_from_centre(bits: int) -> int:
    return (lowest_one(bits) + highest_one(bits) - (SPAN - 1 + _MARGIN_BEFORE - _MARGIN_AFTER)) // 2


@inline
def _shifted(bits: int, offset: int) -> int:
    return bits >> offset if offset >= 0 else bits << -offset


@kernel
def recentre(dirty: DirtyMap) -> bool:
    """Centre the map on the activity. Returns False if that is too wide for the map, or too near the arena's edge."""
    across, down = _offset_from_centre(dirty.columns), _offset_from_centre(dirty.rows)
    left, top = dirty.left + across, dirty.top + down
    rows = _shifted(dirty.rows, down)
    columns = _shifted(dirty.columns, across)
    if is_near_margin(rows, columns) or min(left, top) < LANES or max(left, top) + SPAN + LANES > BLOCKS:
        return False
    words = dirty.words
    for row in range(SPAN):
        words[SPAN + row] = words[row]
    for row in range(SPAN):
        words[row] = _shifted(words[SPAN + row + down], across) if (rows >> row) & 1 else 0
    dirty.left = left
    dirty.top = top
    dirty.rows = rows
    dirty.columns = columns
    return True


@kernel
def clear_dirty(dirty: DirtyMap) -> None:
    """Empty the map, and put it in the middle of the arena."""
    for row in range(SPAN if dirty.rows else 0):
        dirty.words[row] = 0
    dirty.left = dirty.top = (BLOCKS - SPAN) // 2
    dirty.rows = dirty.columns = 0
