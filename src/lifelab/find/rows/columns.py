"""The rows that can come next in a wide ship, found a column at a time.

A new row must give the right result under the two rows above it. It must also be a result itself, of two known rows
and one still to come, the *later* row. Both conditions look at three columns at once. So a 64-bit mask can hold which
pairs of such windows, one of the new row and one of the later row, are possible at a column:

    bit 8 * (the new row's window) + (the later row's window)

Column `c` is always bit `c % 3` of a window. To move on by a column is then only to forget one bit of each window,
and no bits have to be rearranged. One pass outwards finds the pairs that can be reached. The rows are then spelled
out inwards, and no branch of that is a dead end.

The later row must be a result too, which is checked for each window by itself.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from lifelab.find.rows.layout import PADDING, Layout, Mirror, Path, ShipCase, child_of, padded, parent_of, window
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.scalars import multiply_add
from lifelab.jit.structs import Bytes, Indexes, Integers, Struct
from lifelab.rules.rule import Rule

_IN_EVERY_BYTE = 0x0101010101010101


class ColumnTables(Struct):
    """Each table has three parts, one for each turn of the bits in a window. A column's turn is `(column + 1) % 3`."""

    turns: Indexes  # By column + 1.
    edges: Integers  # By column + 1, the pairs that agree with the mirror and the empty cells outside.
    windows_below: Bytes  # By the windows of two rows and a cell, the windows below them that give the cell.
    new_windows: Integers  # The same, as pairs in which that is the new row's window.
    later_windows: Integers  # By the windows of two rows, the pairs in which the later row gives the new row's cell.
    results: Bytes  # By five cells of a row and a set of windows below it, the windows that those can evolve into.
    own_results: Integers  # By five cells of a row, the pairs in which the new row, below it, evolves into the later.
    clear_bits: Integers  # For each of the six bits of a pair, the pairs in which it is 0.
    turned: Bytes  # A window with its bits turned.


class ColumnWork(Struct):
    """What one thread writes to. The first two are indexed by column + 1."""

    tables: ColumnTables
    reached: Integers
    sources: Integers  # The possible windows of the row that evolves into the later row.
    branches: Integers  # A stack of (column, row so far, pairs).


def column_tables(case: ShipCase, layout: Layout) -> ColumnTables:
    tables = ColumnTables()
    for name, table in _tables_of(case.rule).items():
        setattr(tables, name, table)
    tables.turns = np.arange(case.columns + 2, dtype=np.int32) % 3
    left, centre, right = (np.arange(8) >> np.arange(3)[:, None]) & 1
    first = {
        Mirror.NONE: (left | centre) == 0,
        Mirror.ODD: left == right,
        Mirror.EVEN: left == centre,
        Mirror.GUTTER: (left == right) & (centre == 0),
    }
    allowed = np.ones((case.columns + 2, 8), np.bool_)
    allowed[layout.first_column + 1] = first[case.mirror]
    allowed[-1] &= (centre | right) == 0
    allowed = np.take_along_axis(allowed, _unturned()[tables.turns], axis=1)
    tables.edges = _as_pairs(allowed[:, :, None] & allowed[:, None, :])
    return tables


def column_work(tables: ColumnTables) -> ColumnWork:
    work = ColumnWork()
    work.tables = tables
    work.reserve(reached=len(tables.turns), sources=len(tables.turns), branches=3 * len(tables.turns))
    return work


@cache
def _unturned() -> NDArray[np.int64]:
    """By turn and stored window, the window with its bits in the order of the columns."""
    stored = np.arange(8)
    return np.array([((stored | (stored << 3)) >> ((turn + 1) % 3)) & 7 for turn in range(3)])


@cache
def _tables_of(rule: Rule) -> dict[str, NDArray[np.integer]]:
    plain = _unturned()
    cell = np.array(rule.table.transitions(), np.uint8).reshape(8, 8, 8)  # It is indexed [below, middle, above].
    # This is indexed [turn, cell, middle, above, stored window below].
    gives = cell[plain].transpose(0, 2, 3, 1)[:, None] == np.arange(2).reshape(2, 1, 1, 1)
    later = np.stack([gives[turn, (plain[turn] >> 1) & 1].transpose(1, 2, 0, 3) for turn in range(3)])

    above, middle, below = np.ogrid[:32, :32, :32]
    result = sum(cell[(below >> x) & 7, (middle >> x) & 7, (above >> x) & 7] << x for x in range(3))
    can_give = np.zeros((32, 8, 8), np.bool_)
    can_give[above, (middle >> 1) & 7, result] = True
    own = np.stack([can_give[:, order][:, :, order] for order in plain])
    results = np.zeros((3, 32, 1), np.uint8)
    for source in range(8):
        results = np.concatenate([results, results | _as_bits(own[:, :, source])[..., None]], axis=2)

    is_clear = ((np.arange(64) >> np.arange(6)[:, None]) & 1) == 0
    return {
        "windows_below": _as_bits(gives),
        "new_windows": _as_pairs(gives[..., None].repeat(8, axis=-1)),
        "later_windows": _as_pairs(later),
        "results": results,
        "own_results": _as_pairs(own),
        "clear_bits": _as_pairs(is_clear.reshape(6, 8, 8)),
        "turned": np.argsort(plain),
    }


def _as_bits(windows: NDArray[np.bool_]) -> NDArray[np.uint8]:
    return np.packbits(windows, axis=-1, bitorder="little")[..., 0]


def _as_pairs(pairs: NDArray[np.bool_]) -> NDArray[np.int64]:
    return np.ascontiguousarray(_as_bits(pairs)).view("<i8")[..., 0]


@kernel
def rows_by_columns(path: Path, work: ColumnWork, at: int, start: int) -> int:
    """List the rows that can be at a place, from `choices[start]` on, and return where the list ends."""
    layout = path.layout
    tables = work.tables
    parent = parent_of(path, at)
    source = parent_of(path, parent + layout.period)
    if source != at:
        _find_sources(path, work, at, source)
    above = _padded_at(path, at - 2 * layout.period)
    middle = _padded_at(path, at - layout.period)
    result = _padded_at(path, child_of(path, at) - layout.period)
    parent_above = _padded_at(path, parent - layout.period)
    parent_middle = _padded_at(path, parent)
    source_above = _padded_at(path, source - layout.period)
    pairs = -1
    for column in range(layout.first_column, layout.columns + 1):
        turn = tables.turns[column + 1]
        five = turn * 32 + ((source_above >> (column + PADDING - 2)) & 31)
        pairs = _forget(tables, pairs, turn) & tables.edges[column + 1]
        pairs &= tables.new_windows[_entry(turn, above, middle, result, column)]
        pairs &= tables.later_windows[turn * 64 + window(parent_middle, column) * 8 + window(parent_above, column)]
        if source == at:
            pairs &= tables.own_results[five]
        else:
            pairs &= _in_every_byte(tables.results[five * 256 + work.sources[column + 1]])
        if pairs == 0:
            return start
        work.reached[column + 1] = pairs
    return _spell_out(path, work, start)


@inline
def _find_sources(path: Path, work: ColumnWork, at: int, source: int) -> None:
    layout = path.layout
    tables = work.tables
    if source < at:
        known = _padded_at(path, source)
        for column in range(layout.first_column, layout.columns + 1):
            work.sources[column + 1] = 1 << tables.turned[tables.turns[column + 1] * 8 + window(known, column)]
        return
    above = _padded_at(path, source - 2 * layout.period)
    middle = _padded_at(path, source - layout.period)
    result = _padded_at(path, child_of(path, source) - layout.period)
    windows = 255
    for column in range(layout.first_column, layout.columns + 1):
        turn = tables.turns[column + 1]
        windows = _forget_bit(tables, windows, turn) & tables.edges[column + 1]
        windows &= tables.windows_below[_entry(turn, above, middle, result, column)]
        work.sources[column + 1] = windows
    for column in range(layout.columns, layout.first_column, -1):
        windows = _forget_bit(tables, windows, tables.turns[column + 1]) & work.sources[column]
        work.sources[column] = windows


@inline
def _spell_out(path: Path, work: ColumnWork, end: int) -> int:
    """Choose the new row's cells from the outside in, dead before alive."""
    tables = work.tables
    column = path.layout.columns
    pairs = work.reached[column + 1]
    row = 0
    waiting = 0
    while True:
        while column > 0:
            # The window at this column holds the cell before it, in the bit that is the turn of two columns back.
            clear = tables.clear_bits[3 + tables.turns[column - 1]]
            turn = tables.turns[column + 1]
            dead = pairs & clear
            alive = pairs & ~clear
            column -= 1
            if dead != 0 and alive != 0:
                work.branches[waiting] = column
                work.branches[waiting + 1] = row | (1 << column)
                work.branches[waiting + 2] = _forget(tables, alive, turn) & work.reached[column + 1]
                waiting += 3
            row |= (dead == 0) << column
            pairs = _forget(tables, dead if dead else alive, turn) & work.reached[column + 1]
        path.choices[end] = row
        end += 1
        if waiting == 0:
            return end
        waiting -= 3
        column = work.branches[waiting]
        row = work.branches[waiting + 1]
        pairs = work.branches[waiting + 2]


@inline
def _padded_at(path: Path, at: int) -> int:
    return padded(path.layout, path.rows[at])


@inline
def _entry(turn: int, above: int, middle: int, result: int, column: int) -> int:
    cell = (result >> (column + PADDING)) & 1
    return turn * 128 + cell * 64 + window(middle, column) * 8 + window(above, column)


@inline
def _in_every_byte(byte: int) -> int:
    return multiply_add(byte, _IN_EVERY_BYTE, 0)


@inline
def _forget(tables: ColumnTables, pairs: int, bit: int) -> int:
    """Let one bit of both windows have either value."""
    return _forget_bit(tables, _forget_bit(tables, pairs, bit), bit + 3)


@inline
def _forget_bit(tables: ColumnTables, pairs: int, bit: int) -> int:
    distance = 1 << bit
    either = (pairs | (pairs >> distance)) & tables.clear_bits[bit]
    return either | (either << distance)
