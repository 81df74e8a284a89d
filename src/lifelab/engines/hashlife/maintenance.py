"""Kernels that fill, sweep and index a store. Each does a stretch of records, so that Ctrl-C is seen between."""

from lifelab.engines.hashlife.store import (
    LEAF_PLANE,
    MET_AGAIN,
    RECORD,
    RESULT,
    SHORT_RESULT,
    SQUARE,
    UNKNOWN,
    Store,
    enter,
    fetch_bucket,
    hash_of_record,
    intern_leaf,
    join,
)
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.structs import Bytes, Indexes, Struct, Words
from lifelab.jit.vectors import load, store

ADD_LEAVES, ADD_SQUARES, MARK, PACK, INDEX = range(5)
_LOOK_AHEAD = 16


class MaintenanceTask(Struct):
    store: Store
    kind: int
    start: int
    stop: int
    # To add: the items, and the numbers that they get.
    items: Words
    numbers: Indexes
    # To collect garbage.
    marks: Bytes
    pending: Words
    keeps_results: int
    keeps_met_again: int


@kernel
def run_task(task: MaintenanceTask) -> None:
    """One kernel does every kind of task, so that there is only one to compile and to load."""
    if task.kind == ADD_LEAVES:
        _add_leaves(task)
    elif task.kind == ADD_SQUARES:
        _add_squares(task)
    elif task.kind == MARK:
        _mark(task)
    elif task.kind == PACK:
        _pack(task)
    else:
        _index(task)


@inline
def _add_leaves(task: MaintenanceTask) -> None:
    squares = task.store
    for leaf in range(task.start, task.stop):
        for plane in range(squares.planes):
            rows = load(task.items, (leaf * squares.planes + plane) * RECORD)
            store(squares.records, (squares.count + plane) * RECORD, rows)
        task.numbers[leaf] = intern_leaf(squares)


@inline
def _add_squares(task: MaintenanceTask) -> None:
    items = task.items
    for square in range(task.start, task.stop):
        at = 4 * square
        task.numbers[square] = join(task.store, items[at], items[at + 1], items[at + 2], items[at + 3])


@inline
def _mark(task: MaintenanceTask) -> None:
    """Mark what is reachable, from the last record back. A result that was passed already goes on a stack."""
    squares = task.store
    marks = task.marks
    pending = task.pending
    records = squares.records
    links = SHORT_RESULT + 1 if task.keeps_results else RESULT
    for latest in range(task.stop - 1, task.start - 1, -1):
        if task.keeps_met_again and squares.kinds[latest] == SQUARE and records[latest * RECORD + MET_AGAIN]:
            marks[latest] = 1
        pending[0], depth = latest, marks[latest]
        while depth:
            depth -= 1
            number = pending[depth]
            if squares.kinds[number] != SQUARE:
                for plane in range(squares.planes if squares.kinds[number] != LEAF_PLANE else 0):
                    marks[number + plane] = 1
                continue
            for link in range(links):
                target = records[number * RECORD + link]
                if target < latest:
                    marks[target] = 1
                elif target != UNKNOWN and not marks[target]:
                    marks[target] = 1
                    pending[depth] = target
                    depth += 1


@inline
def _pack(task: MaintenanceTask) -> None:
    """Move each marked record down. Meanwhile the index holds, for each record, how many are marked up to it."""
    squares = task.store
    marks = task.marks
    records = squares.records
    ranks = squares.index
    for number in range(task.start, task.stop):
        if not marks[number]:
            continue
        place = ranks[number] - 1
        at = place * RECORD
        squares.kinds[place] = squares.kinds[number]
        store(records, at, load(records, number * RECORD))
        if squares.kinds[place] == SQUARE:
            for link in range(at, at + SHORT_RESULT + 1):
                target = records[link]
                records[link] = ranks[target] - 1 if target != UNKNOWN and marks[target] else UNKNOWN
            records[at + MET_AGAIN] = 0


@inline
def _index(task: MaintenanceTask) -> None:
    squares = task.store
    for number in range(task.start, task.stop):
        if number + _LOOK_AHEAD < task.stop and squares.kinds[number + _LOOK_AHEAD] != LEAF_PLANE:
            fetch_bucket(squares, hash_of_record(squares, number + _LOOK_AHEAD))
        if squares.kinds[number] != LEAF_PLANE:
            enter(squares, number, hash_of_record(squares, number))
