"""What follows without guessing, in eight 9x9 Sudokus at once: one in each lane of a vector.

A band is three rows. For each digit and band, a word has a bit for each cell where the digit may stand:

     0  1  2 |  3  4  5 |  6  7  8      Three cells that share a row and a box are a triad.
     9 10 11 | 12 13 14 | 15 16 17      A digit takes three triads of a band: one in each row,
    18 19 20 | 21 22 23 | 24 25 26      and one in each box.

A solver of one puzzle spends most of its time on branches that it cannot predict. Here a round of
deductions has none, so eight puzzles take about as long as two.
"""

from lifelab.bits.jit import inline, kernel
from lifelab.bits.structs import Words
from lifelab.bits.vectors import LANES, Vector, and_not, broadcast, load, nonzero_lanes, store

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
    """One round. Gives the lanes that met a contradiction, and the lanes that solved another cell."""
    clash = progress = broadcast(0)
    for digit in range(DIGITS):
        clash |= _narrow_digit(words, digit)
    for band in range(BANDS):
        before = _get(words, SOLVED + band)
        clash |= _settle_cells(words, band)
        progress |= _get(words, SOLVED + band) ^ before
    return nonzero_lanes(clash), nonzero_lanes(progress)


@inline
def _narrow_digit(words: Words, digit: int) -> Vector:
    """Apply the rules of rows, columns and boxes to one digit. Gives any clash."""
    first, clash, columns = digit * BANDS, broadcast(0), broadcast(0)
    for band in range(BANDS):
        cells = _get(words, first + band)
        solved = cells & _get(words, SOLVED + band)
        clash |= _all_but_first_in_row(solved)
        cells = and_not(cells, _whole_rows(solved)) | solved
        cells &= _whole_triads(_matchable(_triads(cells), 3, _FIRST_BOX))
        _put(words, first + band, cells)
        columns |= _columns(cells) << 9 * band
    # The same holds downwards: in three boxes above one another, a digit takes one column of each.
    columns = _matchable(columns, 1, _TRIAD_STARTS)
    for band in range(BANDS):
        cells = _get(words, first + band) & _whole_columns(columns >> 9 * band & TOP_ROW)
        _put(words, first + band, cells)
        # After those two steps, a cell that is alone in its box or column comes to be alone in its row.
        _put(words, _PLACES + first + band, and_not(cells, _whole_rows(_all_but_first_in_row(cells))))
    return clash


@inline
def _settle_cells(words: Words, band: int) -> Vector:
    """Clear other digits out of each digit's certain places, and count what each cell has left. Gives any clash."""
    taken = clash = once = twice = thrice = broadcast(0)
    for digit in range(DIGITS):
        places = _get(words, _PLACES + digit * BANDS + band)
        clash |= taken & places
        taken |= places
    for digit in range(DIGITS):
        word = digit * BANDS + band
        cells = and_not(_get(words, word), taken) | _get(words, _PLACES + word)
        _put(words, word, cells)
        once, twice, thrice = once | cells, twice | once & cells, thrice | twice & cells
    _put(words, SOLVED + band, and_not(once, twice))
    _put(words, PAIRS + band, and_not(twice, thrice))
    return clash | once ^ ALL_CELLS


@inline
def _matchable(marks: Vector, spacing: int, leftmost: int) -> Vector:
    """Of 3x3 marks, `spacing` apart in the three rows, those that two more join with no row or column shared."""
    once = _turned_left(marks, spacing, leftmost)
    twice = _turned_left(once, spacing, leftmost)
    return marks & _turned_up(once & _turned_up(twice) | twice & _turned_up(once))


@inline
def _turned_left(marks: Vector, spacing: int, leftmost: int) -> Vector:
    wrapping = marks & leftmost
    return (marks ^ wrapping) >> spacing | wrapping << 2 * spacing


@inline
def _turned_up(marks: Vector) -> Vector:
    return marks >> 9 | (marks & TOP_ROW) << 18


@inline
def _triads(cells: Vector) -> Vector:
    return (cells | cells >> 1 | cells >> 2) & _TRIAD_STARTS


@inline
def _whole_triads(starts: Vector) -> Vector:
    return (starts << 3) - starts


@inline
def _columns(cells: Vector) -> Vector:
    return (cells | cells >> 9 | cells >> 18) & TOP_ROW


@inline
def _whole_columns(top_row: Vector) -> Vector:
    return top_row | top_row << 9 | top_row << 18


@inline
def _less_one(cells: Vector) -> Vector:
    """Each row minus 1. Its last bit is set first, so that an empty row does not borrow from the next."""
    return (cells | _LAST_COLUMN) - FIRST_COLUMN


@inline
def _all_but_first_in_row(cells: Vector) -> Vector:
    return cells & _less_one(cells)


@inline
def _whole_rows(cells: Vector) -> Vector:
    ends = (cells | _less_one(cells)) & _LAST_COLUMN
    return (ends << 1) - (ends >> 8)


@inline
def _get(words: Words, word: int) -> Vector:
    return load(words, word * LANES)


@inline
def _put(words: Words, word: int, cells: Vector) -> None:
    store(words, word * LANES, cells)
