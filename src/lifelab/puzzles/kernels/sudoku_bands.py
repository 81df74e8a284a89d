"""Constraint propagation in eight 9x9 Sudokus at once: one in each lane of a vector.

A band is three rows. For each digit and band, a word has a bit for each cell where the digit may stand:

     0  1  2 |  3  4  5 |  6  7  8      Three cells that share a row and a box are a triad.
     9 10 11 | 12 13 14 | 15 16 17      A digit takes three triads of a band: one in each row,
    18 19 20 | 21 22 23 | 24 25 26      and one in each box.

A solver of one puzzle spends most of its time on branches that it cannot predict. Here a round of
deductions has none, so eight puzzles take about as long as two.
"""

from lifelab.jit.decorators import inline, kernel
from lifelab.jit.structs import Words
from lifelab.jit.vectors import LANES, Vector, and_not, broadcast, load, nonzero_lanes, store

DIGITS, BANDS, BAND_CELLS = 9, 3, 27
ALL_CELLS = (1 << BAND_CELLS) - 1

# The words of a state: the candidates by digit and band, then the cells of each band that have only one.
SOLVED = DIGITS * BANDS
STATE_WORDS = SOLVED + BANDS
# Words that a round leaves behind: the cells with two candidates, and each digit's certain places.
PAIRS = STATE_WORDS
_PLACES = PAIRS + BANDS
WORDS = _PLACES + DIGITS * BANDS

TOP_ROW = 0o777
FIRST_COLUMN = 0o001_001_001
_LAST_COLUMN = FIRST_COLUMN << 8
_FIRST_BOX = 0o007_007_007
_TRIAD_STARTS = 0o111_111_111


@kernel
def deduce(words: Words) -> tuple[int, int]:
    """One round of deductions. Returns the lanes that met a contradiction, and the lanes that solved another cell."""
    conflict = progress = broadcast(0)
    for digit in range(DIGITS):
        conflict |= _narrow_digit(words, digit)
    for band in range(BANDS):
        before = _get(words, SOLVED + band)
        conflict |= _resolve_cells(words, band)
        progress |= _get(words, SOLVED + band) ^ before
    return nonzero_lanes(conflict), nonzero_lanes(progress)


@inline
def _narrow_digit(words: Words, digit: int) -> Vector:
    """Apply the rules of rows, columns and boxes to one digit. Returns any conflict."""
    first = digit * BANDS
    conflict = broadcast(0)
    columns = broadcast(0)
    for band in range(BANDS):
        cells = _get(words, first + band)
        solved = cells & _get(words, SOLVED + band)
        conflict |= _all_but_first_in_row(solved)
        cells = and_not(cells, _whole_rows(solved)) | solved
        cells &= _whole_triads(_matchable(_triads(cells), 3, _FIRST_BOX))
        _put(words, first + band, cells)
        columns |= _columns(cells) << (9 * band)
    # The same holds downwards: in three boxes above one another, a digit takes one column of each.
    columns = _matchable(columns, 1, _TRIAD_STARTS)
    for band in range(BANDS):
        cells = _get(words, first + band) & _whole_columns((columns >> (9 * band)) & TOP_ROW)
        _put(words, first + band, cells)
        # After those two steps, a cell that is alone in its box or column comes to be alone in its row.
        _put(words, _PLACES + first + band, and_not(cells, _whole_rows(_all_but_first_in_row(cells))))
    return conflict


@inline
def _resolve_cells(words: Words, band: int) -> Vector:
    """Clear other digits out of each digit's certain places, and count the candidates left. Returns any conflict."""
    taken = conflict = once = twice = thrice = broadcast(0)
    for digit in range(DIGITS):
        places = _get(words, _PLACES + digit * BANDS + band)
        conflict |= taken & places
        taken |= places
    for digit in range(DIGITS):
        word = digit * BANDS + band
        cells = and_not(_get(words, word), taken) | _get(words, _PLACES + word)
        _put(words, word, cells)
        thrice |= twice & cells
        twice |= once & cells
        once |= cells
    _put(words, SOLVED + band, and_not(once, twice))
    _put(words, PAIRS + band, and_not(twice, thrice))
    return conflict | (once ^ ALL_CELLS)


@inline
def _matchable(marks: Vector, spacing: int, leftmost: int) -> Vector:
    """The marks of a 3x3 matrix that belong to a perfect matching: three marks with no row or column in common.

    The columns are `spacing` bits apart, and `leftmost` is the mask of the first.
    """
    once = _rotated_left(marks, spacing, leftmost)
    twice = _rotated_left(once, spacing, leftmost)
    return marks & _rotated_up((once & _rotated_up(twice)) | (twice & _rotated_up(once)))


@inline
def _rotated_left(marks: Vector, spacing: int, leftmost: int) -> Vector:
    wrapping = marks & leftmost
    return ((marks ^ wrapping) >> spacing) | (wrapping << (2 * spacing))


@inline
def _rotated_up(marks: Vector) -> Vector:
    return (marks >> 9) | ((marks & TOP_ROW) << 18)


@inline
def _triads(cells: Vector) -> Vector:
    return (cells | (cells >> 1) | (cells >> 2)) & _TRIAD_STARTS


@inline
def _whole_triads(starts: Vector) -> Vector:
    return (starts << 3) - starts


@inline
def _columns(cells: Vector) -> Vector:
    return (cells | (cells >> 9) | (cells >> 18)) & TOP_ROW


@inline
def _whole_columns(top_row: Vector) -> Vector:
    return top_row | (top_row << 9) | (top_row << 18)


@inline
def _rows_minus_one(cells: Vector) -> Vector:
    """Each row minus 1. Its last bit is set first, so that an empty row does not borrow from the next."""
    return (cells | _LAST_COLUMN) - FIRST_COLUMN


@inline
def _all_but_first_in_row(cells: Vector) -> Vector:
    return cells & _rows_minus_one(cells)


@inline
def _whole_rows(cells: Vector) -> Vector:
    ends = (cells | _rows_minus_one(cells)) & _LAST_COLUMN
    return (ends << 1) - (ends >> 8)


@inline
def _get(words: Words, word: int) -> Vector:
    return load(words, word * LANES)


@inline
def _put(words: Words, word: int, cells: Vector) -> None:
    store(words, word * LANES, cells)
