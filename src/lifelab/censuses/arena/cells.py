"""A square of 1024x1024 cells, from which a 32x32 window can be taken at any block of 4x4.

It is cut into strips one word wide. A strip has its rows dealt out as a window's are (see `window.cells`), so
each vector of a window is eight words in a row, from two strips:

    strip 0                            strip 1
    [rows 0 4 8 ...][rows 1 5 9 ...]   [rows 0 4 8 ...][rows 1 5 9 ...]
    [rows 2 6 10 ...][rows 3 7 11 ...] [rows 2 6 10 ...][rows 3 7 11 ...]

A block's place is its column and its row. Nothing checks that a window lies inside.
"""

from lifelab.engines.window.cells import Window, overlaid
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.scalars import highest_one, lowest_one
from lifelab.jit.structs import Words
from lifelab.jit.vectors import LANES, Vector, broadcast, load, nonzero_lanes, shifted_pair, store, union_of_lanes

BLOCK = 4
BLOCKS = 256
_DEALT = BLOCKS + LANES
STRIP_WORDS = BLOCK * _DEALT
WORDS = STRIP_WORDS * (BLOCKS // LANES + 2)
# Cell 0 is bit 2, so a window never starts where a word does. A shift by 32 is undefined.
_LEAD = 2


@inline
def strip_of(column: int) -> int:
    """The strip in which a block begins. It may end in the next."""
    return column >> 3


@inline
def west_of(strip: int) -> int:
    """The x of bit 0."""
    return 32 * strip - _LEAD


@inline
def word_at(strip: int, y: int) -> int:
    return strip * STRIP_WORDS + (y & 3) * _DEALT + (y >> 2)


@inline
def place_of(column: int, row: int) -> tuple[int, int]:
    """The first word of a window, and the bit at which it starts. The window one row lower is one word on."""
    return strip_of(column) * STRIP_WORDS + row, BLOCK * (column & 7) + _LEAD


@inline
def _rows_at(words: Words, at: int, shift: int) -> Vector:
    return shifted_pair(load(words, at), load(words, at + STRIP_WORDS), shift)


@inline
def window_from(words: Words, at: int, shift: int) -> Window:
    return (
        _rows_at(words, at, shift),
        _rows_at(words, at + _DEALT, shift),
        _rows_at(words, at + 2 * _DEALT, shift),
        _rows_at(words, at + 3 * _DEALT, shift),
    )


@inline
def window_at(words: Words, column: int, row: int) -> Window:
    at, shift = place_of(column, row)
    return window_from(words, at, shift)


@inline
def _flip_rows(words: Words, at: int, shift: int, rows: Vector) -> None:
    store(words, at, load(words, at) ^ (rows << shift))
    store(words, at + STRIP_WORDS, load(words, at + STRIP_WORDS) ^ (rows >> (32 - shift)))


@inline
def flip_from(words: Words, at: int, shift: int, window: Window) -> None:
    _flip_rows(words, at, shift, window[0])
    _flip_rows(words, at + _DEALT, shift, window[1])
    _flip_rows(words, at + 2 * _DEALT, shift, window[2])
    _flip_rows(words, at + 3 * _DEALT, shift, window[3])


@inline
def flip_window(words: Words, column: int, row: int, window: Window) -> None:
    at, shift = place_of(column, row)
    flip_from(words, at, shift, window)


@inline
def flip_cells(words: Words, x: int, y: int, bits: int) -> None:
    """Invert up to 32 cells eastward from (x, y)."""
    at = word_at((x + _LEAD) >> 5, y)
    bits = bits << ((x + _LEAD) & 31)
    words[at] ^= bits
    words[at + STRIP_WORDS] ^= bits >> 32


@inline
def four_rows(words: Words, strip: int, row: int) -> int:
    """The union of the words in one row of blocks."""
    at = strip * STRIP_WORDS + row
    return words[at] | words[at + _DEALT] | words[at + 2 * _DEALT] | words[at + 3 * _DEALT]


@inline
def _strip_window(words: Words, at: int) -> Window:
    return load(words, at), load(words, at + _DEALT), load(words, at + 2 * _DEALT), load(words, at + 3 * _DEALT)


@kernel
def tightened(words: Words, left: int, top: int, right: int, bottom: int) -> tuple[int, int, int, int]:
    """Shrink a box of blocks round its live cells. If there are none, its left is beyond its right."""
    west, north, east, south = BLOCKS, BLOCKS, -1, -1
    for strip in range(strip_of(left), strip_of(right + 1) + 1):
        columns = broadcast(0)
        for row in range(top, bottom + 1, LANES):
            rows = overlaid(_strip_window(words, strip * STRIP_WORDS + row))
            columns = columns | rows
            lanes = nonzero_lanes(rows)
            north = min(north, row + lowest_one(lanes) if lanes else BLOCKS)
            south = max(south, row + highest_one(lanes) if lanes else -1)
        bits = union_of_lanes(columns)
        west = min(west, (west_of(strip) + lowest_one(bits)) // BLOCK if bits else BLOCKS)
        east = max(east, (west_of(strip) + highest_one(bits)) // BLOCK if bits else -1)
    return west, north, east, south


@kernel
def erase(words: Words, left: int, top: int, right: int, bottom: int) -> None:
    """Clear a box of blocks, and perhaps some cells round it."""
    for strip in range(strip_of(left), strip_of(right + 1) + 1):
        for row in range(top, bottom + 1, LANES):
            for dealt in range(BLOCK):
                store(words, strip * STRIP_WORDS + dealt * _DEALT + row, broadcast(0))
