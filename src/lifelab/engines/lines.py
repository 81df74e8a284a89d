"""One generation of 256 cells at once. Every SIMD engine is these two functions and a memory layout."""

from typing import NamedTuple

from lifelab.bits.circuits import Circuit, evaluate
from lifelab.bits.jit import inline
from lifelab.bits.vectors import Vector


class Line(NamedTuple):
    """What three cells abreast tell their own row, and the rows above and below."""

    cell: Vector
    side_ones: Vector  # west + east
    side_twos: Vector
    ones: Vector  # west + cell + east
    twos: Vector


@inline
def line_of(west: Vector, cell: Vector, east: Vector) -> Line:
    side_ones, side_twos = west ^ east, west & east
    return Line(cell, side_ones, side_twos, side_ones ^ cell, side_twos | (side_ones & cell))


@inline
def next_cells(circuit: Circuit, above: Line, here: Line, below: Line) -> Vector:
    return evaluate(circuit, here.cell, above.ones, above.twos, here.side_ones, here.side_twos, below.ones, below.twos)
