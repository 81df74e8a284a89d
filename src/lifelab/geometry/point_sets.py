"""Sets of points as sorted arrays, and their connected parts."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifelab.geometry.labelling import Labelling, label
from lifelab.geometry.points import x_of, y_of
from lifelab.jit.cache import compiled
from lifelab.jit.scalars import GOLDEN
from lifelab.jit.structs import Indexes, Integers

NO_POINTS: Integers = np.zeros(0, np.int64)


def among(points: Integers, sorted_points: Integers) -> NDArray[np.bool_]:
    """For each of some points, in an array of any shape, whether the set has it."""
    if not len(sorted_points):
        return np.zeros(points.shape, np.bool_)
    return sorted_points.take(np.searchsorted(sorted_points, points), mode="clip") == points


def united(sets: Iterable[Integers]) -> Integers:
    """The points of some arrays of any shape, sorted and with no repeats."""
    points = np.sort(np.concatenate([NO_POINTS, *(each.ravel() for each in sets)]))
    is_new = np.ones(len(points), np.bool_)
    is_new[1:] = points[1:] != points[:-1]
    return points[is_new]


def without(points: Integers, sorted_points: Integers) -> Integers:
    return points[~among(points, sorted_points)]


def edges_of(points: Integers) -> Integers:
    """The least x and y, and the greatest."""
    xs = x_of(points)
    ys = y_of(points)
    return np.array([xs.min(), ys.min(), xs.max(), ys.max()])


def regions_of(points: Integers, squared_reach: int, torus: tuple[int, int] = (0, 0)) -> Indexes:
    """For each sorted point, the index of the first one in its region."""
    labelling = Labelling(squared_reach, torus)
    labelling.regions.hold(len(points))
    labelling.points = points
    labelling.count = len(points)
    compiled(label)(labelling)
    return labelling.regions.parent


class Parts(NamedTuple):
    """Some cells, cut into parts. Part i is `cells[starts[i] : starts[i + 1]]`, and is sorted."""

    cells: Integers
    starts: Integers

    @classmethod
    def of(cls, cells: Integers, envelope: Integers, squared_reach: int) -> "Parts":
        """By the regions of an envelope that holds all the cells."""
        regions = regions_of(envelope, squared_reach)[np.searchsorted(envelope, cells)]
        order = np.argsort(regions, kind="stable")
        firsts = np.flatnonzero(np.diff(regions[order], prepend=-1))
        return cls(cells[order], np.append(firsts, len(cells)))

    @property
    def origins(self) -> Integers:
        """The first cell of each."""
        return self.cells[self.starts[:-1]]

    @property
    def sizes(self) -> Integers:
        return np.diff(self.starts)

    def digests(self) -> Integers:
        """A hash of each part's shape, wherever it lies."""
        mixed = self.cells - np.repeat(self.origins, self.sizes) + 1
        for _ in range(3):
            mixed *= GOLDEN
            mixed ^= mixed >> 29
        return np.add.reduceat(mixed, self.starts[:-1]) if len(mixed) else NO_POINTS

    def cells_of(self, is_chosen: NDArray[np.bool_]) -> Integers:
        return np.sort(self.cells[np.repeat(is_chosen, self.sizes)])

    def shapes(self) -> Iterator[tuple[Integers, Integers]]:
        """Each distinct shape with its first cell at 0, and the origins of its copies. The largest come first."""
        digests = self.digests()
        origins = self.origins
        order = np.lexsort((digests, -self.sizes))
        cuts = np.flatnonzero(np.diff(digests[order])) + 1
        for copies in np.split(order, cuts) if len(order) else ():
            first = copies[0]
            yield self.cells[self.starts[first] : self.starts[first + 1]] - origins[first], origins[copies]
