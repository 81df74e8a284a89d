"""The eight symmetries of the square, and their subgroups."""

from collections.abc import Iterator, Sequence

import numpy as np

from lifelab.formats.apgcode import Cells
from lifelab.geometry.points import point, x_of, y_of
from lifelab.jit.structs import Integers
from lifelab.patterns.pattern import Pattern
from lifelab.rules.symmetries import SQUARE_MAPS, Map

IDENTITY, MIRROR_X, MIRROR_Y, HALF_TURN, DIAGONAL, QUARTER_TURN, THREE_QUARTER_TURN, ANTIDIAGONAL = range(8)


def orientations(cells: Cells) -> list[Cells]:
    """The eight images, in the order of the numbers above, each with its least x and least y at 0."""
    xs, ys = zip(*cells, strict=True)
    across, down = _both_ways(xs), _both_ways(ys)
    upright = [list(zip(x, y, strict=True)) for y in down for x in across]
    return [*upright, *(list(zip(y, x, strict=True)) for x in across for y in down)]


def _both_ways(values: Sequence[int]) -> tuple[list[int], list[int]]:
    low, high = min(values), max(values)
    return [value - low for value in values], [high - value for value in values]


def group_name(members: set[int]) -> str:
    if len(members) == 8:
        return "D8"
    if QUARTER_TURN in members:
        return "C4"
    if members & {MIRROR_X, MIRROR_Y}:
        return f"D{len(members)}_+"
    if members & {DIAGONAL, ANTIDIAGONAL}:
        return f"D{len(members)}_x"
    return f"C{len(members)}"


def image_of_points(points: Integers, matrix: Map) -> Integers:
    """Sorted, with its least x and least y at 0. It is in NumPy, as it serves objects of millions of cells."""
    xs, ys = (of_x * x_of(points) + of_y * y_of(points) for of_x, of_y in (matrix[:2], matrix[2:]))
    return np.sort(point(xs - xs.min(), ys - ys.min()))


def images_of(points: Integers) -> Iterator[Integers]:
    return (image_of_points(points, matrix) for matrix in SQUARE_MAPS)


def symmetries_of(points: Integers) -> set[int]:
    images = images_of(points)
    original = next(images)
    return {IDENTITY, *(number for number, image in enumerate(images, 1) if np.array_equal(image, original))}


def symmetries_of_pattern(pattern: Pattern) -> set[int]:
    """Each cell must land on one of the same state."""
    found = symmetries_of(point(*pattern._cells.at_origin().points().T))
    if pattern.rule.states == 2:
        return found
    return {way for way in found if pattern._mapped(np.reshape(SQUARE_MAPS[way], (2, 2)).T) == pattern}


def symmetry_of(points: Integers) -> str:
    """Of one phase."""
    return group_name(symmetries_of(points))
