"""One generation of 256 cells at once. Every SIMD engine is these few functions and a memory layout."""

from typing import NamedTuple

from lifelab.jit.circuits import Circuit, evaluate, is_paired
from lifelab.jit.decorators import inline
from lifelab.jit.vectors import Vector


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
    outer, inner = (below, upper) if is_paired(circuit) else (upper, below)
    return next_cells(circuit, above, upper, lower, odd), next_cells(circuit, outer, lower, inner, odd)
