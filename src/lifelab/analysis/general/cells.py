"""A cell and its state as one integer, `point << 8 | state`. Such cells sort in reading order."""

import numpy as np

from lifelab.cells.strips import Strips
from lifelab.geometry.points import Coordinate, point, x_of, y_of
from lifelab.jit.decorators import inline
from lifelab.jit.structs import Integers
from lifelab.rules.family import Lattice
from lifelab.rules.rule import Rule

STATE_BITS = 8
STATE_MASK = (1 << STATE_BITS) - 1
FARTHEST = 1 << 21  # No cell lies further from the origin, so the difference of two cannot overflow.
NO_CELLS = np.zeros(0, np.int64)


@inline
def place_of(cell: Coordinate) -> Coordinate:
    return cell >> STATE_BITS


@inline
def shifted(cell: Coordinate, move: int) -> Coordinate:
    return cell + (move << STATE_BITS)


@inline
def origin_of(first_cell: int, keeps_parity: int) -> int:
    """The point from which a shape is measured. On triangles, only an even move leaves a shape as it is."""
    place = place_of(first_cell)
    return place - (keeps_parity & (x_of(place) + y_of(place)))


def keeps_parity(rule: Rule) -> bool:
    return rule.family.lattice is Lattice.TRIANGULAR


def cells_of_strips(strips: Strips) -> Integers:
    return (point(*strips.points().T) << STATE_BITS) | strips.states()


def strips_of_cells(cells: Integers) -> Strips:
    places = place_of(cells)
    return Strips.from_points(x_of(places), y_of(places), (cells & STATE_MASK).astype(np.uint8))
