"""Up to eight generations of a square of four leaves: the only part of HashLife that knows the rule.

The square is stepped as a window (see `cells.windows`). Its rim goes wrong by one cell a generation,
and its middle is the new leaf.

    leaf, lane i:  row 2i | row 2i + 1          vector j, lane i:  row 4i + j, of the west and the east leaf
"""

from lifelab.engines.hashlife.store import NE, NW, RECORD, SE, SW, Store
from lifelab.engines.window.cells import WINDOW, Window, load_window, store_window
from lifelab.engines.window.step import next_window
from lifelab.jit.circuits import Circuit
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.structs import Struct, Words
from lifelab.jit.vectors import (
    LANES,
    Vector,
    and_not,
    broadcast,
    even_lanes,
    load,
    middle_lanes_in_turn,
    odd_lanes,
    store,
)

_LOW, _HIGH = 0xFFFF, 0xFFFF0000


class LeafStep(Struct):
    """The new leaf is written after the store's last record."""

    store: Store
    square: int
    generations: int
    odd: int  # 1 if the first generation is odd
    # For Generations.
    last_age: int
    planes: Words


@kernel
def step_leaves(circuit: Circuit, step: LeafStep) -> None:
    rows = _gather(step, 0)
    for generation in range(step.generations):
        rows = next_window(circuit, rows, broadcast(-(step.odd + generation & 1)))
    _put_middle(step, 0, rows)


@kernel
def step_ageing_leaves(circuit: Circuit, step: LeafStep) -> None:
    planes, count = step.planes, step.store.planes
    for plane in range(count):
        store_window(planes, plane * WINDOW, _gather(step, plane))
    for _ in range(step.generations):
        live = _live(step, 0), _live(step, LANES), _live(step, 2 * LANES), _live(step, 3 * LANES)
        wished = next_window(circuit, live, broadcast(0))
        for vector in range(4):
            _age(step, vector * LANES, live[vector], wished[vector])
    for plane in range(count):
        _put_middle(step, plane, load_window(planes, plane * WINDOW))


@inline
def _live(step: LeafStep, at: int) -> Vector:
    live = load(step.planes, at)
    for plane in range(1, step.store.planes):
        live = and_not(live, load(step.planes, plane * WINDOW + at))
    return live


@inline
def _age(step: LeafStep, at: int, live: Vector, wished: Vector) -> None:
    """`wished` would be alive next if no cell were dying. Each other cell in use grows older, or goes at the last."""
    planes, used = step.planes, load(step.planes, at)
    next_live = and_not(wished, used ^ live)
    carry = gone = and_not(used, next_live)
    for plane in range(1, step.store.planes):
        gone = and_not(gone, load(planes, plane * WINDOW + at) ^ -(step.last_age >> plane - 1 & 1))
    store(planes, at, and_not(used | next_live, gone))
    for plane in range(1, step.store.planes):
        bits = load(planes, plane * WINDOW + at)
        store(planes, plane * WINDOW + at, and_not(bits ^ carry, gone))
        carry &= bits


@inline
def _gather(step: LeafStep, plane: int) -> Window:
    records, at = step.store.records, step.square * RECORD
    nw, ne = load(records, (records[at + NW] + plane) * RECORD), load(records, (records[at + NE] + plane) * RECORD)
    sw, se = load(records, (records[at + SW] + plane) * RECORD), load(records, (records[at + SE] + plane) * RECORD)
    first, second = _abreast(even_lanes(nw, sw), even_lanes(ne, se))
    third, fourth = _abreast(odd_lanes(nw, sw), odd_lanes(ne, se))
    return first, second, third, fourth


@inline
def _abreast(west: Vector, east: Vector) -> tuple[Vector, Vector]:
    return west & _LOW | east << 16, west >> 16 | east & _HIGH


@inline
def _put_middle(step: LeafStep, plane: int, rows: Window) -> None:
    upper, lower = rows[0] >> 8 & _LOW | rows[1] << 8 & _HIGH, rows[2] >> 8 & _LOW | rows[3] << 8 & _HIGH
    store(step.store.records, (step.store.count + plane) * RECORD, middle_lanes_in_turn(upper, lower))
