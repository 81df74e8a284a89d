"""Which blocks may change in the next step: those within a block of one that changed in the last.

The map has 64 columns of 64 blocks, a word to a column, and is moved about the arena to follow the activity.
"""

from typing import Any

from llvmlite import ir

from lifelab.censuses.arena.cells import BLOCKS
from lifelab.geometry.boxes import Box
from lifelab.jit.decorators import inline, kernel, primitive
from lifelab.jit.scalars import highest_one, lowest_one
from lifelab.jit.structs import Integers, Struct
from lifelab.jit.vectors import LANES, in_every_lane, register_of

SPAN = 64
BAND = 6  # the blocks across the inside of a window
MOST_WINDOWS = 128  # in one step: ten bands of at most twelve
# Activity spreads by a block a step, and has a rim of one more.
_MARGIN = 2
_MARGINS = ((1 << _MARGIN) - 1) | (-1 << (SPAN - _MARGIN))
_SPARE = SPAN + LANES  # The last band reads some empty words beyond the map. After those there is room for `recentre`.
MAP_WORDS = _SPARE + SPAN


class DirtyMap(Struct):
    left: int  # the arena's column and row of the map's corner
    top: int
    words: Integers  # the blocks that changed
    columns: int  # a bit for each dirty column
    rows: int  # a bit for each row that may be dirty
    # The same for every step since the arena's box was last widened:
    past_columns: int
    past_rows: int
    # Activity in these needs a review. They are the margins, and those that are near an escaping ship.
    watched_columns: int
    watched_rows: int

    def __init__(self, words: Integers) -> None:
        super().__init__()
        self.words = words


@inline
def spread(bits: int) -> int:
    return bits | (bits << 1) | (bits >> 1)


@inline
def take_band(words: Integers, at: int) -> int:
    """The dirty rows of six columns. The changes that no later band needs are cleared."""
    rows = 0
    for column in range(at - 1, at + BAND + 1):
        rows |= words[column]
    for column in range(at - 1, at + BAND - 1):
        words[column] = 0
    return spread(rows)


@primitive(int)
def note_changes(builder: Any, words: Any, at: Any, row: Any, changes: Any) -> Any:
    """Add a window's changes to the eight words from `at`. Returns a bit for each of its columns that changed.

    `changes` has a lane for each row of blocks from `row` on, and four bits for each block. The map needs its
    transpose, so each block is given a byte, column by column, and all are tested at once. The result goes through
    one integer, because with AVX-512 LLVM would pass smaller masks through memory.
    """
    byte, word = ir.IntType(8), ir.IntType(64)
    blocks = [(column, lane) for column in range(LANES) for lane in range(LANES)]
    as_blocks, as_words = ir.VectorType(byte, len(blocks)), ir.VectorType(word, LANES)
    octets = builder.bitcast(changes, ir.VectorType(byte, 4 * LANES))
    order = register_of(len(blocks))([4 * lane + column // 2 for column, lane in blocks])
    halves = as_blocks([-0x10 if column % 2 else 0x0F for column, _ in blocks])
    cells = builder.and_(builder.shuffle_vector(octets, octets, order), halves)
    changed = builder.bitcast(builder.icmp_unsigned("!=", cells, as_blocks(None)), word)
    columns = builder.lshr(in_every_lane(builder, changed, as_words), as_words([*range(0, 64, 8)]))
    columns = builder.and_(columns, as_words(0xFF))
    added = builder.shl(columns, in_every_lane(builder, row, as_words))
    pointer = words.pointer(at, as_words)
    builder.store(builder.or_(builder.load(pointer, align=8), added), pointer, align=8)
    return builder.zext(builder.bitcast(builder.icmp_unsigned("!=", columns, as_words(None)), byte), word)


@kernel
def mark_dirty(dirty: DirtyMap, left: int, top: int, right: int, bottom: int) -> bool:
    """Note a change to a box of blocks. Returns False if the box is off the map."""
    left, top, right, bottom = left - dirty.left, top - dirty.top, right - dirty.left, bottom - dirty.top
    if min(left, top) < 1 or max(right, bottom) >= SPAN - _MARGIN:
        return False
    rows = (2 << bottom) - (1 << top)
    for column in range(left, right + 1):
        dirty.words[column] |= rows
        dirty.columns |= spread(1 << column)
    dirty.rows |= spread(rows)
    return True


@inline
def is_near_margin(dirty: DirtyMap) -> bool:
    return ((dirty.rows | dirty.columns) & _MARGINS) != 0


@inline
def needs_review(dirty: DirtyMap) -> bool:
    return ((dirty.columns & dirty.watched_columns) | (dirty.rows & dirty.watched_rows)) != 0


@inline
def watch_outside(dirty: DirtyMap, box: Box) -> None:
    """Ask for a review as soon as a block outside this box may be dirty."""
    dirty.watched_columns = _outside(box.left - dirty.left, box.right - dirty.left)
    dirty.watched_rows = _outside(box.top - dirty.top, box.bottom - dirty.top)


@inline
def _outside(first: int, last: int) -> int:
    before = (1 << min(max(first, 0), SPAN - 2)) - 1
    after = -1 << min(max(last + 1, 0), SPAN - 1)
    return before | after | _MARGINS


@inline
def _offset_from_centre(bits: int) -> int:
    return (lowest_one(bits) + highest_one(bits) - (SPAN - 1)) // 2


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
    if (rows | columns) & _MARGINS or min(left, top) < LANES or max(left, top) + SPAN + LANES > BLOCKS:
        return False
    words = dirty.words
    for column in range(SPAN):
        words[_SPARE + column] = words[column]
    for column in range(SPAN):
        words[column] = _shifted(words[_SPARE + column + across], down) if (columns >> column) & 1 else 0
    dirty.left = left
    dirty.top = top
    dirty.rows = rows
    dirty.columns = columns
    return True


@kernel
def clear_dirty(dirty: DirtyMap) -> None:
    """Empty the map, and put it in the middle of the arena."""
    for column in range(SPAN if dirty.columns else 0):
        dirty.words[column] = 0
    dirty.watched_columns = dirty.watched_rows = _MARGINS
    dirty.left = dirty.top = (BLOCKS - SPAN) // 2
    dirty.rows = dirty.columns = dirty.past_rows = dirty.past_columns = 0
