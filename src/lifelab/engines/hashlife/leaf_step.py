"""Up to eight generations of a square of four leaves, in a rule with a 3x3 table. Other rules have `byte_leaves`.

The square is stepped as a window (see `window.cells`). Its rim goes wrong by one cell a generation,
and its middle is the new leaf.

    leaf, lane i:  row 2i | row 2i + 1          vector j, lane i:  row 4i + j, of the west and the east leaf
"""

from lifelab.engines.hashlife.store import NE, NW, RECORD, SE, SW, Store
from lifelab.engines.window.cells import WINDOW, Window, differences, empty_window, load_window, merged, store_window
from lifelab.engines.window.step import next_window
from lifelab.jit.circuits import Circuit
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.structs import Struct, Words
from lifelab.jit.vectors import (
    LANES,
    Vector,
    broadcast,
    even_lanes,
    load,
    middle_lanes_in_turn,
    odd_lanes,
    store,
)
from lifelab.rules.generations import decay
from lifelab.rules.steppers import Job, Patch

_LOW, _HIGH = 0xFFFF, 0xFFFF0000


class LeafStep(Struct):
    """The new leaf is written after the store's last record."""

    store: Store
    square: int
    generations: int
    odd: int  # 1 if the first generation is odd
    # These serve rules of more than two states.
    states: int
    planes: Words
    # These serve `byte_leaves`.
    stepper: int
    job: Job
    patch: Patch


@kernel
def step_leaves(circuit: Circuit, step: LeafStep) -> None:
    rows = _gather(step, 0)
    for generation in range(step.generations):
        rows = next_window(circuit, rows, broadcast(-((step.odd + generation) & 1)))
    _put_middle(step, 0, rows)


@kernel
def step_multistate_leaves(circuit: Circuit, step: LeafStep) -> None:
    """A leaf's first plane has every cell that is not empty. While it is stepped, it has only the live ones."""
    planes = step.planes
    count = step.store.planes
    for plane in range(count):
        store_window(planes, plane * WINDOW, _gather(step, plane))
    _flip_dying_cells(planes, count)
    for _ in range(step.generations):
        wanted = next_window(circuit, load_window(planes, 0), broadcast(0))
        for vector in range(4):
            at = vector * LANES
            ages = at + WINDOW
            live, _changes = decay(planes, ages, ages, WINDOW, count - 1, step.states, load(planes, at), wanted[vector])
            store(planes, at, live)
    _flip_dying_cells(planes, count)
    for plane in range(count):
        _put_middle(step, plane, load_window(planes, plane * WINDOW))


@inline
def _flip_dying_cells(planes: Words, count: int) -> None:
    dying = empty_window()
    for plane in range(1, count):
        dying = merged(dying, load_window(planes, plane * WINDOW))
    store_window(planes, 0, differences(load_window(planes, 0), dying))


@inline
def _gather(step: LeafStep, plane: int) -> Window:
    records = step.store.records
    at = step.square * RECORD
    nw = load(records, (records[at + NW] + plane) * RECORD)
    ne = load(records, (records[at + NE] + plane) * RECORD)
    sw = load(records, (records[at + SW] + plane) * RECORD)
    se = load(records, (records[at + SE] + plane) * RECORD)
    first, second = _abreast(even_lanes(nw, sw), even_lanes(ne, se))
    third, fourth = _abreast(odd_lanes(nw, sw), odd_lanes(ne, se))
    return first, second, third, fourth


@inline
def _abreast(west: Vector, east: Vector) -> tuple[Vector, Vector]:
    return (west & _LOW) | (east << 16), (west >> 16) | (east & _HIGH)


@inline
def _put_middle(step: LeafStep, plane: int, rows: Window) -> None:
    upper, lower = (
        ((rows[0] >> 8) & _LOW) | ((rows[1] << 8) & _HIGH),
        ((rows[2] >> 8) & _LOW) | ((rows[3] << 8) & _HIGH),
    )
    store(step.store.records, (step.store.count + plane) * RECORD, middle_lanes_in_turn(upper, lower))
