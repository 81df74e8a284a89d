"""Stepping one column of many boards, in which a cell is a native vector and each of its bits is another board's."""

from lifelab.engines.lines import Line, line_for, next_cells, two_rows
from lifelab.jit.circuits import Circuit
from lifelab.jit.decorators import inline
from lifelab.jit.structs import Words
from lifelab.jit.vectors import Vector, load_native, native_broadcast, native_lanes, store

Columns = tuple[int, int, int]  # where the west, middle and east columns start


@inline
def line_at(circuit: Circuit, cells: Words, columns: Columns, down: int) -> Line:
    west, middle, east = columns
    return line_for(
        circuit, load_native(cells, west + down), load_native(cells, middle + down), load_native(cells, east + down)
    )


@inline
def step_column(
    circuit: Circuit,
    now: Words,
    then: Words,
    columns: Columns,
    to: int,
    bottom: int,
    ends: tuple[Line, Line],
    odd: Vector,
) -> Vector:
    """Step the middle column into `then[to:]`, and return the lanes in which that changes what was there.

    Its last cell is `bottom` words from its first. `ends` are the lines above and below it. The cells are taken
    two at a time, which a paired circuit does in fewer gates.
    """
    cell = native_lanes()
    changes = native_broadcast(0)
    above, last = ends
    upper = line_at(circuit, now, columns, 0)
    for down in range(0, bottom - cell, 2 * cell):
        lower = line_at(circuit, now, columns, down + cell)
        below = line_at(circuit, now, columns, down + 2 * cell)
        first, second = two_rows(circuit, above, upper, lower, below, odd)
        changes |= _replace(then, to + down, first) | _replace(then, to + down + cell, second)
        above, upper = lower, below
    if not bottom & cell:  # The height is odd, so one cell is left.
        return changes | _replace(then, to + bottom, next_cells(circuit, above, upper, last, odd))
    first, second = two_rows(circuit, above, upper, line_at(circuit, now, columns, bottom), last, odd)
    return changes | _replace(then, to + bottom - cell, first) | _replace(then, to + bottom, second)


@inline
def _replace(cells: Words, at: int, new: Vector) -> Vector:
    changes = new ^ load_native(cells, at)
    store(cells, at, new)
    return changes
