"""One generation of 256 cells at once. Every SIMD engine is these few functions and a memory layout."""

from typing import NamedTuple

from lifelab.jit.circuits import Circuit, evaluate, has_lookups, is_paired
from lifelab.jit.decorators import inline
from lifelab.jit.vectors import Vector, carry_of_sum


class Line(NamedTuple):
    """What three cells abreast tell their own row, and the rows above and below."""

    west: Vector
    cell: Vector
    east: Vector
    side_ones: Vector  # west + east
    side_twos: Vector
    ones: Vector  # west + cell + east
    twos: Vector


@inline
def line_of(west: Vector, cell: Vector, east: Vector) -> Line:
    side_ones, side_twos = west ^ east, west & east
    return Line(west, cell, east, side_ones, side_twos, side_ones ^ cell, side_twos | (side_ones & cell))


@inline
def line_for(circuit: Circuit, west: Vector, cell: Vector, east: Vector) -> Line:
    """The same for a circuit that may be paired. Such a circuit counts the cell in its own row's sums."""
    line = line_of(west, cell, east)
    if not is_paired(circuit):
        return line
    ones = west ^ cell ^ east
    twos = carry_of_sum(ones, cell, east) if has_lookups(circuit) else line.twos
    return Line(west, cell, east, ones, twos, ones, twos)


@inline
def next_cells(circuit: Circuit, above: Line, here: Line, below: Line, odd: Vector) -> Vector:
    """`odd` is all ones if these lines are of an odd generation. Only a rule that strobes reads it."""
    return evaluate(
        circuit,
        here.cell, above.ones, above.twos, here.side_ones, here.side_twos, below.ones, below.twos,
        above.west, above.cell, above.east, here.west, here.east, below.west, below.cell, below.east,
        odd,
    )  # fmt: skip


@inline
def two_rows(
    circuit: Circuit, above: Line, upper: Line, lower: Line, below: Line, odd: Vector
) -> tuple[Vector, Vector]:
    """Given the lower row upside down, a paired circuit has gates in common with the upper, which are kept once."""
    first = next_cells(circuit, above, upper, lower, odd)
    if has_lookups(circuit):
        here = Line(lower.west, lower.cell, lower.east, upper.ones, upper.twos, upper.ones, upper.twos)
        return first, next_cells(circuit, below, here, lower, odd)
    outer, inner = (below, upper) if is_paired(circuit) else (upper, below)
    return first, next_cells(circuit, outer, lower, inner, odd)
