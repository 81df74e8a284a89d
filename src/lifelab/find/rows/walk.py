"""Extending partial ships depth first. This is where a search spends its time.

A walk takes some nodes of the tree, and finds each one's children: the ways to add a period of rows. When memory is
short, a child counts only if it can be extended further, to the *horizon*. The places of its path are

    0 ........ period ........ 2 * period ........ 3 * period ........ horizon
    the node's parent | the node          | a child           | the probe
"""

from collections.abc import Callable
from enum import IntEnum
from functools import partial

import numpy as np

from lifelab.find.kernels import loaded
from lifelab.find.rows.columns import ColumnTables, ColumnWork, column_tables, column_work, rows_by_columns
from lifelab.find.rows.layout import FIRST_PRIME, LOPSIDED, STARTED, Layout, Path, ShipCase, child_of
from lifelab.find.rows.photons import rows_of_photon
from lifelab.find.rows.sets import SetTables, SetWork, empty_tables, fill_tables, rows_by_sets, set_work, table_sizes
from lifelab.find.rows.tree import DROPPED, FLAGS, HASH, PARENT, ROWS, hash_of_state
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.status import Status
from lifelab.jit.structs import Indexes, Struct

_CHILDREN_A_CALL = 2**11
_SPARE_CHOICES = 2**12
_MOST_COLUMNS_IN_SETS = 12
_LEAST_CELLS_FOR_SETS = 25  # In a period of rows. A smaller search is over before their tables would be made.
_REJECTED = -1


class Method(IntEnum):
    """How the rows that can come next are listed."""

    SETS = 0
    COLUMNS = 1
    PHOTONS = 2


class Walk(Struct):
    budget: int
    path: Path
    method: int
    sets: SetWork
    columns: ColumnWork
    stride: int
    nodes: Indexes  # The tree may move to a larger array meanwhile, and this keeps the old one alive.
    node: int  # This one is being extended.
    stop: int
    horizon: int
    at: int
    # These four are indexed by place.
    flags: Indexes
    empty_rows: Indexes  # So many rows in a run are empty, up to and with this one.
    next_choice: Indexes
    choices_end: Indexes
    room_for_choices: int
    children: Indexes
    child_count: int
    ship_end: int  # If it is not 0, the path up to here completes a ship.
    steps: int


def best_method(case: ShipCase, memory: int) -> Method:
    """Sets look further ahead, but their cost doubles with each column. `memory` is the bytes that tables may take."""
    if case.shift == case.period:
        return Method.PHOTONS
    most_columns = _MOST_COLUMNS_IN_SETS - (case.period == 3)
    is_small = case.period < 5 and case.period * case.columns < _LEAST_CELLS_FOR_SETS
    if is_small or case.columns > most_columns:
        return Method.COLUMNS
    return Method.SETS if 4 * sum(table_sizes(case.columns).values()) <= memory else Method.COLUMNS


def walk_maker(case: ShipCase, layout: Layout, method: Method) -> Callable[[], Walk]:
    """A function that makes a walk for each thread. They share their tables."""
    sets = SetTables()
    if method is Method.SETS:
        sets = empty_tables(layout)
        loaded(fill_tables)(sets)
    columns = column_tables(case, layout) if method is Method.COLUMNS else ColumnTables()
    return partial(_new_walk, layout, method, sets, columns)


def _new_walk(layout: Layout, method: Method, sets: SetTables, columns: ColumnTables) -> Walk:
    walk = Walk()
    walk.path = Path()
    walk.path.layout = layout
    walk.method = method
    walk.sets = set_work(sets)
    walk.columns = column_work(columns)
    walk.stride = ROWS + layout.period
    walk.reserve(children=_CHILDREN_A_CALL * walk.stride)
    make_room(walk)
    return walk


def begin(walk: Walk, start: int, stop: int, probe: int) -> None:
    """Set the walk to extend a range of nodes, and to probe each child for so many more periods of rows."""
    period = walk.path.layout.period
    walk.node = start - 1
    walk.stop = stop
    walk.at = walk.child_count = walk.ship_end = walk.steps = 0
    walk.horizon = (3 + probe) * period
    places = walk.horizon + 2 * period  # The look-ahead asks for the phases of rows beyond the horizon.
    if len(walk.flags) < places:
        walk.reserve(flags=places, empty_rows=places, next_choice=places, choices_end=places)
        walk.path.reserve(rows=places)
        walk.path.phases = np.arange(places, dtype=np.int32) % period


def make_room(walk: Walk) -> None:
    walk.room_for_choices = 2 * walk.room_for_choices + _SPARE_CHOICES
    walk.path.reserve(choices=walk.room_for_choices + (1 << walk.path.layout.columns))


@kernel
def extend(walk: Walk) -> int:
    """It also pauses when it has a ship, or no room for another child."""
    path = walk.path
    period = path.layout.period
    for _ in range(walk.budget):
        at = walk.at
        if at < 2 * period:
            if walk.node + 1 == walk.stop:
                return Status.DONE
            walk.node += 1
            if walk.nodes[walk.node * walk.stride + FLAGS] == DROPPED:
                continue
            _enter_node(walk)
        elif walk.next_choice[at] == walk.choices_end[at]:
            walk.at -= 1
            continue
        elif walk.choices_end[at] > walk.room_for_choices:
            return Status.NO_ROOM
        elif not _take_next_choice(walk, at):
            if walk.ship_end or walk.child_count == _CHILDREN_A_CALL:
                return Status.PAUSED
            continue
        _list_choices(walk)
    return Status.PAUSED


@inline
def _enter_node(walk: Walk) -> None:
    period = walk.path.layout.period
    rows = walk.path.rows
    fields = walk.nodes
    own = walk.node * walk.stride
    parent = fields[own + PARENT] * walk.stride
    for row in range(period):
        rows[row] = fields[parent + ROWS + row]
        rows[period + row] = fields[own + ROWS + row]
    at = 2 * period - 1
    empty_rows = 0
    while empty_rows <= at and rows[at - empty_rows] == 0:
        empty_rows += 1
    walk.empty_rows[at] = empty_rows
    walk.flags[at] = fields[own + FLAGS]
    walk.choices_end[at] = 0
    walk.at = at


@inline
def _list_choices(walk: Walk) -> None:
    """Go on to the next place."""
    start = walk.choices_end[walk.at]
    at = walk.at + 1
    if walk.method == Method.SETS:
        end = rows_by_sets(walk.path, walk.sets, at, start)
    elif walk.method == Method.COLUMNS:
        end = rows_by_columns(walk.path, walk.columns, at, start)
    else:
        end = rows_of_photon(walk.path, at, start)
    walk.next_choice[at] = start
    walk.choices_end[at] = end
    walk.at = at if end > start else at - 1
    walk.steps += 1


@inline
def _take_next_choice(walk: Walk, at: int) -> bool:
    """Put the next row on the path, and return whether the walk is to go on below it."""
    path = walk.path
    layout = path.layout
    row = path.choices[walk.next_choice[at]]
    walk.next_choice[at] += 1
    path.rows[at] = row
    flags = walk.flags[at - 1]
    if flags != layout.all_flags:
        flags = _flags_with(path, at, flags)
        if flags == _REJECTED:
            return False
    walk.flags[at] = flags
    walk.empty_rows[at] = 0 if row else walk.empty_rows[at - 1] + 1
    # At the speed of light, a row can still give birth to the next one.
    if walk.empty_rows[at] >= 2 * layout.period and child_of(path, at) - layout.period <= at:
        if flags | LOPSIDED == layout.all_flags:
            walk.ship_end = at + 1
            if at >= 3 * layout.period:
                _record_child(walk)
            return False
        # A ship of a shorter period is of use only if another one, behind it, could make up the full period.
        if flags < FIRST_PRIME:
            return False
    if at + 1 == walk.horizon:
        _record_child(walk)
        return False
    return at < 3 * layout.period or path.phases[at + 1] != 0 or not _repeats_a_state(walk, at + 1)


@inline
def _flags_with(path: Path, at: int, flags: int) -> int:
    """The flags after the row at a place. Of a ship and its mirror image, one is rejected."""
    layout = path.layout
    row = path.rows[at]
    if row:
        flags |= STARTED
    if not flags & LOPSIDED:
        mirrored = 0
        for column in range(layout.columns):
            mirrored = (mirrored << 1) | ((row >> column) & 1)
        if mirrored < row:
            return _REJECTED
        if mirrored > row:
            flags |= LOPSIDED
    for prime in range(layout.primes):
        if row != path.rows[at - layout.echoes[path.phases[at] * layout.primes + prime]]:
            flags |= FIRST_PRIME << prime
    return flags


@inline
def _record_child(walk: Walk) -> None:
    """Record the child on the path, and give up its probe."""
    period = walk.path.layout.period
    child = walk.child_count * walk.stride
    walk.at = 3 * period - 1
    walk.children[child + PARENT] = walk.node
    walk.children[child + HASH] = hash_of_state(walk.path.rows, period, 3 * period)
    walk.children[child + FLAGS] = walk.flags[walk.at]
    for row in range(period):
        walk.children[child + ROWS + row] = walk.path.rows[2 * period + row]
    walk.child_count += 1


@kernel
def _repeats_a_state(walk: Walk, end: int) -> bool:
    """Whether the probe has gone round a loop. Whatever could follow, follows the loop's start too."""
    period = walk.path.layout.period
    rows = walk.path.rows
    for earlier in range(3 * period, end, period):
        same = 0
        while same < 2 * period and rows[end - 1 - same] == rows[earlier - 1 - same]:
            same += 1
        if same == 2 * period and walk.flags[end - 1] == walk.flags[earlier - 1]:
            return True
    return False
