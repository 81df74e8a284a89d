"""Grouping sorted points into regions. The cost follows the number of points, not the area."""

from math import isqrt

import numpy as np

from lifelab.geometry.disjoint_sets import DisjointSets, flatten, join, make_singletons
from lifelab.geometry.points import ROW, index_of, point, x_of, y_of
from lifelab.jit.decorators import kernel
from lifelab.jit.structs import Integers, Struct


class Labelling(Struct):
    points: Integers
    count: int
    capacity: int
    regions: DisjointSets
    reach: Integers  # how far to each side a neighbour may be, 0, 1, 2, ... rows away
    rows: int
    width: int  # of the torus; 0 where nothing wraps
    height: int

    def __init__(self, squared_reach: int, torus: tuple[int, int] = (0, 0)) -> None:
        """Two points are neighbours if dx² + dy² is at most `squared_reach`."""
        super().__init__()
        self.regions = DisjointSets()
        self.rows = isqrt(squared_reach) + 1
        self.reach = np.array([isqrt(squared_reach - dy * dy) for dy in range(self.rows)])
        self.width, self.height = torus

    def hold(self, points: int) -> None:
        self.capacity = max(self.capacity, points)
        self.reserve(points=points)
        self.regions.hold(points)


@kernel
def label(labelling: Labelling) -> None:
    """Leave each point's parent in `regions` as the first point of its region."""
    make_singletons(labelling.regions, labelling.count)
    for dy in range(labelling.rows):
        _join_rows(labelling, dy)
    if labelling.width:
        for index in range(labelling.count):
            _join_across_seams(labelling, index)
    flatten(labelling.regions, labelling.count)


@kernel
def _join_rows(labelling: Labelling, dy: int) -> None:
    """Join each point to its earlier neighbours `dy` rows up."""
    points = labelling.points
    reach = labelling.reach[dy]
    regions = labelling.regions
    first = 0
    for index in range(labelling.count):
        above = points[index] - dy * ROW
        while points[first] < above - reach:
            first += 1
        other = first
        while other < index and points[other] <= above + reach:
            join(regions, other, index, 0)
            other += 1


@kernel
def _join_across_seams(labelling: Labelling, index: int) -> None:
    width = labelling.width
    height = labelling.height
    margin = labelling.rows - 1
    x = x_of(labelling.points[index])
    y = y_of(labelling.points[index])
    if y >= margin and margin <= x < width - margin:
        return
    for dy in range(labelling.rows):
        for dx in range(-labelling.reach[dy], labelling.reach[dy] + 1):
            if y < dy or not 0 <= x + dx < width:
                wrapped = point((x + dx) % width, (y - dy) % height)
                other = index_of(labelling.points, labelling.count, wrapped)
                if other >= 0:
                    join(labelling.regions, index, other, point(x + dx, y - dy) - wrapped)
