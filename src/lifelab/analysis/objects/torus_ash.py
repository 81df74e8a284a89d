"""Cutting the ash of a torus into clusters a window at a time, which is quicker than `ash` while they are all small.

A window is 32 columns by 16 rows, in two vectors. It is read from a sheet: the board in strips 32 cells wide,
each from top to bottom, and then its first columns and rows again. So no window meets a seam.
"""

from lifelab.analysis.objects.ash import Ash, add_draft, has_room_for_cells, sift_rows
from lifelab.bits.jit import inline, kernel
from lifelab.bits.scalars import count_ones, lowest_one
from lifelab.bits.structs import Struct, Words
from lifelab.bits.vectors import (
    LANES,
    Vector,
    and_not,
    broadcast,
    from_next_lane,
    from_previous_lane,
    load,
    nonzero_lanes,
    store,
    with_end_lanes,
)
from lifelab.cells.packed import words_in_row
from lifelab.cells.shapes import draft_start
from lifelab.grid.points import point

Window = tuple[Vector, Vector]

_COLUMNS, _ROWS, _REACH = 32, 2 * LANES, 2
_MIDDLE = _COLUMNS // 2
_SIDES = 0xC0000003  # a cluster that comes this near the side of a window may go on beyond it


class TorusSieve(Struct):
    ash: Ash
    suits: int
    strip_length: int
    untaken: int  # live cells
    live: Words  # two sheets
    envelope: Words
    seeds: Words  # two windows
    cluster: Words

    def __init__(self, ash: Ash) -> None:
        super().__init__()
        reach = ash.envelope.reach.tolist()
        self.ash, self.suits = ash, ash.wraps and reach == [2, 2, 1] and ash.width >= _COLUMNS
        self.strip_length = ash.height + _ROWS + -ash.height % LANES
        words = self.suits * (words_in_row(ash.width) + 2) * self.strip_length
        self.reserve(live=words, envelope=words, seeds=_ROWS, cluster=_ROWS)


@kernel
def sift_board(sieve: TorusSieve, live: Words, envelope: Words, at: int) -> bool:
    """As `ash.sift_rows`, which takes over a board that does not suit, or that has a large cluster or a ring."""
    ash, found_before = sieve.ash, sieve.ash.found_count
    if sieve.suits:
        sieve.untaken = _lay_out(sieve, live, at, sieve.live)
        if not has_room_for_cells(ash, sieve.untaken):
            return False
        _lay_out(sieve, envelope, at, sieve.envelope)
        _take_clusters(sieve)
        if sieve.untaken == 0:
            return True
        ash.found_count = found_before
    return sift_rows(ash, live, envelope, at)


@kernel
def _lay_out(sieve: TorusSieve, rows: Words, at: int, sheet: Words) -> int:
    """Returns the number of cells."""
    width, height, length, cells = sieve.ash.width, sieve.ash.height, sieve.strip_length, 0
    for strip in range(words_in_row(width)):
        for y in range(height):
            word = sheet[strip * length + y] = rows[at + y * words_in_row(width) + strip]
            cells += count_ones(word)
        for y in range(strip * length, strip * length + _ROWS):
            sheet[y + height] = sheet[y]
    seam, columns = (width >> 5) * length, width & 31
    for y in range(0, length, LANES):
        first = load(sheet, y)
        store(sheet, seam + y, load(sheet, seam + y) & (1 << columns) - 1 | first << columns)
        store(sheet, seam + length + y, first >> 1 >> 31 - columns)
    return cells


@kernel
def _take_clusters(sieve: TorusSieve) -> None:
    """A seed is a cell with none in reach before it in reading order."""
    width, height, across, down = sieve.ash.width, sieve.ash.height, _COLUMNS - 2 * _REACH, _ROWS - _REACH
    for top in range(0, height, down):
        for left in range(0, width, across):
            window = _window_at(sieve, sieve.envelope, left, top)
            later, columns = _later_in_reach(window), (1 << min(across, width - left)) - 1 << _REACH
            rows = _keep(sieve.seeds, (and_not(window[0], later[0]) & columns, and_not(window[1], later[1]) & columns))
            rows &= (1 << min(down, height - top)) - 1 << _REACH
            while rows:
                row = lowest_one(rows)
                _take_cluster(sieve, left + lowest_one(sieve.seeds[row]), top + row)
                sieve.seeds[row] &= sieve.seeds[row] - 1
                rows ^= (sieve.seeds[row] == 0) << row


@kernel
def _take_cluster(sieve: TorusSieve, x: int, y: int) -> None:
    """A cluster may have several seeds, and is taken at its first cell, if it fits the window."""
    ash, left, top = sieve.ash, x - _MIDDLE + (sieve.ash.width if x < _MIDDLE else 0), y - _REACH
    cluster = _flooded(_window_at(sieve, sieve.envelope, left, top))
    rows = _keep(sieve.cluster, cluster)
    if lowest_one(rows) < _REACH or lowest_one(sieve.cluster[_REACH]) < _MIDDLE:
        return
    if rows >> _ROWS - _REACH or nonzero_lanes((cluster[0] | cluster[1]) & _SIDES):
        return
    live = _window_at(sieve, sieve.live, left, top)
    rows, values = _keep(sieve.cluster, (cluster[0] & live[0], cluster[1] & live[1])), ash.shapes.values
    start = stop = draft_start(ash.shapes)
    while rows:
        row = lowest_one(rows)
        cells = sieve.cluster[row]
        values[stop], sieve.cluster[row] = point(left + lowest_one(cells), top + row), cells & cells - 1
        rows ^= (cells & cells - 1 == 0) << row
        stop += 1
    add_draft(ash, stop, values[start], 0, 0)
    sieve.untaken -= stop - start


@inline
def _window_at(sieve: TorusSieve, sheet: Words, left: int, top: int) -> Window:
    west, shift = (left >> 5) * sieve.strip_length + top, left & 31
    east = west + sieve.strip_length
    return (
        load(sheet, west) >> shift | load(sheet, east) << 1 << 31 - shift,
        load(sheet, west + LANES) >> shift | load(sheet, east + LANES) << 1 << 31 - shift,
    )


@inline
def _keep(words: Words, window: Window) -> int:
    """Store a window, and give a bit for each row that is not empty."""
    store(words, 0, window[0])
    store(words, LANES, window[1])
    return nonzero_lanes(window[0]) | nonzero_lanes(window[1]) << LANES


@inline
def _flooded(envelope: Window) -> Window:
    """From the middle of the first row below the margin."""
    nothing = broadcast(0)
    cluster = _lower(_lower((with_end_lanes(broadcast(1 << _MIDDLE), nothing, nothing), nothing)))
    while True:
        near = _widened(cluster)
        tall = _merged(_merged(_lower(near), _higher(near)), near)
        reached = _merged(_widened(tall), _merged(_lower(tall), _higher(tall)))
        grown = reached[0] & envelope[0], reached[1] & envelope[1]
        if not nonzero_lanes(grown[0] ^ cluster[0] | grown[1] ^ cluster[1]):
            return cluster
        cluster = grown


@inline
def _later_in_reach(cells: Window) -> Window:
    east = cells[0] << 1 | cells[0] << 2, cells[1] << 1 | cells[1] << 2
    below = _lower(_widened(cells))
    return _merged(east, _merged(_widened(below), _lower(below)))


@inline
def _merged(one: Window, other: Window) -> Window:
    return one[0] | other[0], one[1] | other[1]


@inline
def _widened(cells: Window) -> Window:
    return cells[0] << 1 | cells[0] | cells[0] >> 1, cells[1] << 1 | cells[1] | cells[1] >> 1


@inline
def _lower(cells: Window) -> Window:
    upper, lower = from_previous_lane(cells[0]), from_previous_lane(cells[1])
    return with_end_lanes(broadcast(0), upper, upper), with_end_lanes(upper, lower, lower)


@inline
def _higher(cells: Window) -> Window:
    upper, lower = from_next_lane(cells[0]), from_next_lane(cells[1])
    return with_end_lanes(upper, upper, lower), with_end_lanes(lower, lower, broadcast(0))
