"""Joining the cells that are near one another: within some distance along both axes."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifelab.analysis.general.cells import STATE_BITS, place_of
from lifelab.cells.shapes import PLANE, Space
from lifelab.geometry.disjoint_sets import DisjointSets, flatten, join, make_singletons
from lifelab.geometry.points import point, x_of, y_of
from lifelab.jit.cache import compiled
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.structs import Indexes, Integers, Struct
from lifelab.rules.steppers import NOTICE

_LEAST_TO_THIN = 8


class Labels(NamedTuple):
    """For each cell."""

    roots: Indexes  # the first cell of its group
    shifts: Integers  # on a torus, the move that lays it beside that cell
    is_ring: NDArray[np.bool_]  # whether its group goes right round the torus


class Labeller(Struct):
    """For one space, on one thread."""

    sets: DisjointSets
    cells: Integers
    starts: Integers
    count: int
    distance: int
    width: int  # of a torus, or 0
    height: int

    def __init__(self, space: Space = PLANE) -> None:
        super().__init__()
        self.sets = DisjointSets()
        self.width, self.height = space[:2] if space.wraps else (0, 0)

    def labels(self, phases: list[Integers], distance: int) -> Labels:
        """Of all the cells of one phase, or of a cycle and then its first phase again.

        Each phase is joined to the next too, and the last is joined to the first cell for cell.
        """
        if distance < _LEAST_TO_THIN:
            return self._labels(phases, distance)
        are_kept = [_thinned(cells, distance) for cells in phases]
        thin = self._labels([cells[is_kept] for cells, is_kept in zip(phases, are_kept, strict=True)], distance)
        is_kept = np.concatenate(are_kept)
        nearest = np.cumsum(is_kept) - 1
        roots = np.flatnonzero(is_kept).astype(np.int32)[thin.roots]
        return Labels(roots[nearest], thin.shifts[nearest], thin.is_ring[nearest])

    def _labels(self, phases: list[Integers], distance: int) -> Labels:
        self.cells = np.concatenate(phases)
        self.starts = np.cumsum([0, *map(len, phases)])
        self.count = len(phases)
        self.distance = distance
        sets = self.sets
        total = len(self.cells)
        sets.hold(total)
        compiled(label_phases, notice=NOTICE)(self)
        roots = sets.parent[:total].copy()
        return Labels(roots, sets.shift[:total].copy(), sets.is_ring[roots] != 0)


def _thinned(cells: Integers, distance: int) -> NDArray[np.bool_]:
    """A run of cells in a row is near whatever its ends are near, or one of its cells every so far."""
    is_first = np.diff(place_of(cells), prepend=place_of(cells[:1]) - 2) != 1
    indexes = np.arange(len(cells))
    into_run = indexes - np.maximum.accumulate(indexes * is_first)
    return (into_run % distance == 0) | np.roll(is_first, -1)


@kernel
def label_phases(job: Labeller) -> None:
    starts = job.starts
    total = starts[job.count]
    make_singletons(job.sets, total)
    for phase in range(job.count):
        first = starts[phase]
        stop = starts[phase + 1]
        following = starts[min(phase + 2, job.count)]
        for image in range(9) if job.width else range(4, 5):
            lap = point((image % 3 - 1) * job.width, (image // 3 - 1) * job.height)
            join_near(job.sets, job.cells, first, stop, first, stop, job.distance, lap)
            join_near(job.sets, job.cells, first, stop, stop, following, job.distance, lap)
    for cell in range(starts[1] if job.count > 1 else 0):
        join(job.sets, cell, starts[job.count - 1] + cell, 0)
    flatten(job.sets, total)


@kernel
def join_near(
    sets: DisjointSets, cells: Integers, first: int, stop: int, other: int, other_stop: int, distance: int, lap: int
) -> None:
    """Join each of some sorted cells to those of some others that are near it when they are moved by `lap`.

    In a row, only the first and the last in reach are joined. Any between are near one of those two.
    """
    is_one_set = other == first and lap == 0
    for dy in range(0 if is_one_set else -distance, distance + 1):
        low = other
        high = other
        for index in range(first, stop):
            middle = place_of(cells[index]) + point(0, dy) - lap
            low = _first_from(cells, low, other_stop, middle - distance)
            high = _first_from(cells, high, other_stop, middle + distance + 1)
            if low < high:
                join(sets, index, low, lap)
                join(sets, index, high - 1, lap)


@inline
def _first_from(cells: Integers, index: int, stop: int, place: int) -> int:
    while index < stop and cells[index] < place << STATE_BITS:
        index += 1
    return index


def grouped(cells: Integers, roots: Indexes) -> list[Integers]:
    """The cells of each root, still in order."""
    order = np.argsort(roots, kind="stable")
    return np.split(cells[order], np.flatnonzero(np.diff(roots[order])) + 1) if len(cells) else []


def box_of(cells: Integers) -> tuple[int, int, int, int]:
    """Its left, top, width and height."""
    xs = x_of(place_of(cells))
    ys = y_of(place_of(cells))
    left, top = int(xs.min()), int(ys.min())
    return left, top, int(xs.max()) - left + 1, int(ys.max()) - top + 1
