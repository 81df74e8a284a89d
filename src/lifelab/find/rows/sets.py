"""The rows that can come next in a narrow ship, found with sets of rows that are bit vectors.

Two kinds of set are needed, and both are put together from tables small enough to stay in the processor's cache.

- The *successors* of (above, middle, result) are the rows that, put below the two, give the result. Each pair of the
  result's columns allows a set of them, and those sets are intersected.
- The *image* of (above, middle) is all that the two can evolve into. Five columns of the result make up one lane of a
  vector, and the other columns choose the lane. The two halves are tied only by two cells of the row below.

Most of a period of rows beyond the new one already have their successors fixed. Those that are generations of one
another form a chain, in which each must be in the image of the one before. The last link depends on the new row. So
the chain is narrowed once, and each new row then costs one intersection.
"""

from lifelab.find.rows.layout import PADDING, Layout, Path, child_of, evolved, padded, parent_of
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.scalars import lowest_one
from lifelab.jit.structs import Indexes, Integers, Struct, Words
from lifelab.jit.vectors import LANES, VECTOR_BITS, Vector, broadcast, load, nonzero_lanes, store

_KEY_BITS = 10  # A pair of columns is decided by four cells of each of two rows, and two cells of the result.
_KEYS = 1 << _KEY_BITS
_LOW_COLUMNS = 5
_TIES = 4  # These are the values of columns 4 and 5 in the row below.


class SetTables(Struct):
    layout: Layout
    vectors: int  # So many make a set.
    pairs: int
    keys: Integers  # A row's four cells around each pair of columns, `_KEY_BITS` apart.
    result_keys: Integers
    allowed: Words  # By pair and key, the successors that the pair allows.
    high_bits: int
    low_images: Words  # By columns 0 to 5 of the two rows and by tie, the values of the result's low columns.
    high_images: Words  # By the rows from column 4 on and by tie, a full lane for each value of the other columns.


class SetWork(Struct):
    """What one thread writes to."""

    tables: SetTables
    reachable: Words
    lanes: Words
    links: Indexes


def table_sizes(columns: int) -> dict[str, int]:
    words = max(1 << columns, VECTOR_BITS) // 32
    return {
        "allowed": (columns + 1) // 2 * _KEYS * words,
        "low_images": 64 * 64 * _TIES,
        "high_images": 4 ** max(columns - 4, 0) * _TIES * words,
        "keys": 1 << columns,
        "result_keys": 1 << columns,
    }


def empty_tables(layout: Layout) -> SetTables:
    """The kernel `fill_tables` makes them ready."""
    tables = SetTables()
    tables.layout = layout
    tables.vectors = max((1 << layout.columns) // VECTOR_BITS, 1)
    tables.pairs = (layout.columns + 1) // 2
    tables.high_bits = max(layout.columns - 4, 0)
    tables.reserve(**table_sizes(layout.columns))
    return tables


def set_work(tables: SetTables) -> SetWork:
    work = SetWork()
    work.tables = tables
    work.reserve(reachable=tables.vectors * LANES, lanes=LANES, links=tables.vectors * VECTOR_BITS)
    return work


@kernel
def fill_tables(tables: SetTables) -> None:
    for pair in range(tables.pairs):
        _fill_pair(tables, pair)
    _fill_low_images(tables)
    _fill_high_images(tables)


@inline
def _fill_pair(tables: SetTables, pair: int) -> None:
    layout = tables.layout
    column = 2 * pair
    lowest = column + PADDING - 1
    start = -1 if pair == 0 else column
    stop = column + 3 if pair == tables.pairs - 1 else column + 2
    for row in range(1 << layout.columns):
        below = padded(layout, row)
        tables.keys[row] |= ((below >> lowest) & 15) << (_KEY_BITS * pair)
        tables.result_keys[row] |= ((row >> column) & 3) << (_KEY_BITS * pair + 8)
        for cells in range(256):
            above = (cells & 15) << lowest
            middle = (cells >> 4) << lowest
            if start < 0 and layout.first_column < 0:
                # The empty column before column 0 sees a cell that is not in the key.
                above = padded(layout, above >> PADDING)
                middle = padded(layout, middle >> PADDING)
            result = evolved(layout, above, middle, below, start, stop)
            if result >= 0:
                key = pair * _KEYS + ((result >> column) << 8) + cells
                tables.allowed[key * tables.vectors * LANES + (row >> 5)] |= 1 << (row & 31)


@inline
def _fill_low_images(tables: SetTables) -> None:
    layout = tables.layout
    rows = 1 << min(layout.columns, _LOW_COLUMNS + 1)
    for above in range(rows):
        for middle in range(rows):
            for below in range(rows):
                result = evolved(
                    layout, padded(layout, above), padded(layout, middle), padded(layout, below), -1, _LOW_COLUMNS
                )
                if result >= 0:
                    tables.low_images[(above * 64 + middle) * _TIES + (below >> 4)] |= 1 << result


@inline
def _fill_high_images(tables: SetTables) -> None:
    layout = tables.layout
    rows = 1 << tables.high_bits
    up = 4 + PADDING
    for above in range(rows):
        for middle in range(rows):
            for below in range(rows):
                result = evolved(layout, above << up, middle << up, below << up, _LOW_COLUMNS, layout.columns + 1)
                if result >= 0:
                    entry = (above * rows + middle) * tables.vectors + (result >> 8)
                    lane = (result >> _LOW_COLUMNS) % LANES
                    tables.high_images[(entry * _TIES + (below & 3)) * LANES + lane] = 0xFFFFFFFF


@kernel
def rows_by_sets(path: Path, work: SetWork, at: int, start: int) -> int:
    """List the rows that can be at a place, from `choices[start]` on, and return where the list ends."""
    # The usual sizes of a set get code of their own, with no loops over its vectors.
    if work.tables.vectors == 1:
        return _rows(path, work, at, start, 1)
    if work.tables.vectors == 2:
        return _rows(path, work, at, start, 2)
    return _rows(path, work, at, start, work.tables.vectors)


@inline
def _rows(path: Path, work: SetWork, at: int, start: int, vectors: int) -> int:
    tables = work.tables
    rows = path.rows
    period = path.layout.period
    parent = parent_of(path, at)
    key = _key_at(path, tables, at)
    end = start
    for part in range(vectors):
        possible = _successors(tables, key, part, vectors)
        possible &= _image(tables, rows[parent - period], rows[parent], part, vectors)
        end = _list_members(work, possible, part, path.choices, end)
    last = parent + period
    if end > start and child_of(path, at) <= last:
        end = _keep_with_child(path, tables, at, start, end, vectors)
    if end == start or not _narrow_chain(path, work, at, start, end, vectors):
        return start
    key = tables.keys[rows[last - 2 * period]] | (tables.keys[rows[parent]] << 4)
    kept = start
    for place in range(start, end):
        row = path.choices[place]
        common = broadcast(0)
        for part in range(vectors):
            successors = _successors(tables, key | tables.result_keys[row], part, vectors)
            common |= successors & load(work.reachable, part * LANES)
        path.choices[kept] = row
        kept += nonzero_lanes(common) != 0
    return kept


@inline
def _keep_with_child(path: Path, tables: SetTables, at: int, start: int, end: int, vectors: int) -> int:
    """Keep the rows whose next generation can be one of the successors at its place."""
    child = child_of(path, at)
    if child_of(path, child) - path.layout.period > at:
        return end
    above = path.rows[at - path.layout.period]
    kept = start
    for place in range(start, end):
        row = path.choices[place]
        path.rows[at] = row  # At half the speed of light, those successors depend on the row itself.
        key = _key_at(path, tables, child)
        common = broadcast(0)
        for part in range(vectors):
            common |= _successors(tables, key, part, vectors) & _image(tables, above, row, part, vectors)
        path.choices[kept] = row
        kept += nonzero_lanes(common) != 0
    return kept


@inline
def _narrow_chain(path: Path, work: SetWork, at: int, start: int, end: int, vectors: int) -> bool:
    """Set `reachable` to the rows that the chain allows as its last link. Return false if the chain breaks."""
    tables = work.tables
    period = path.layout.period
    last = parent_of(path, at) + period
    link = parent_of(path, last)
    while link > at:
        link = parent_of(path, link)
    if link == at:
        _unite_images(work, path.rows[link - period], path.choices, start, end, vectors)
    else:
        _unite_images(work, path.rows[link - period], path.rows, link, link + 1, vectors)
    link = child_of(path, link)
    while link < last:
        key = _key_at(path, tables, link)
        count = 0
        for part in range(vectors):
            possible = _successors(tables, key, part, vectors) & load(work.reachable, part * LANES)
            count = _list_members(work, possible, part, work.links, count)
        if count == 0:
            return False
        _unite_images(work, path.rows[link - period], work.links, 0, count, vectors)
        link = child_of(path, link)
    return True


@inline
def _unite_images(work: SetWork, above: int, middles: Indexes, start: int, end: int, vectors: int) -> None:
    for part in range(vectors):
        union = broadcast(0)
        for place in range(start, end):
            union |= _image(work.tables, above, middles[place], part, vectors)
        store(work.reachable, part * LANES, union)


@inline
def _key_at(path: Path, tables: SetTables, at: int) -> int:
    """The key of the successors at a place."""
    rows = path.rows
    period = path.layout.period
    result = rows[child_of(path, at) - period]
    return tables.keys[rows[at - 2 * period]] | (tables.keys[rows[at - period]] << 4) | tables.result_keys[result]


@inline
def _successors(tables: SetTables, key: int, part: int, vectors: int) -> Vector:
    """One vector of the set."""
    found = load(tables.allowed, ((key & (_KEYS - 1)) * vectors + part) * LANES)
    for pair in range(1, tables.pairs):
        entry = pair * _KEYS + ((key >> (_KEY_BITS * pair)) & (_KEYS - 1))
        found &= load(tables.allowed, (entry * vectors + part) * LANES)
    return found


@inline
def _image(tables: SetTables, above: int, middle: int, part: int, vectors: int) -> Vector:
    """One vector of the set."""
    low = ((above & 63) * 64 + (middle & 63)) * _TIES
    high = ((((above >> 4) << tables.high_bits) + (middle >> 4)) * vectors + part) * _TIES
    found = broadcast(0)
    for tie in range(_TIES):
        found |= load(tables.high_images, (high + tie) * LANES) & tables.low_images[low + tie]
    return found


@inline
def _list_members(work: SetWork, members: Vector, part: int, listed: Indexes, end: int) -> int:
    """Append the rows of one vector of a set to a list, and return the list's new end."""
    store(work.lanes, 0, members)
    lanes = nonzero_lanes(members)
    while lanes:
        lane = lowest_one(lanes)
        lanes &= lanes - 1
        bits = work.lanes[lane]
        while bits:
            listed[end] = part * VECTOR_BITS + lane * 32 + lowest_one(bits)
            bits &= bits - 1
            end += 1
    return end
