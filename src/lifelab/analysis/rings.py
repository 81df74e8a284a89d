"""Ash on a torus, which has no corner to measure from: it is cut open at places that it picks itself."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from lifelab.analysis.symmetry import orientations
from lifelab.bits.structs import Integers
from lifelab.grid.points import x_of, y_of
from lifelab.patterns.apgcode import Cells, body_of, canonical


def cuts(values: Sequence[int], length: int) -> list[int]:
    """Where to start counting round a circle, so that the widest gap comes last. Ties are all given."""
    counts = [0] * length
    for value in values:
        counts[value] += 1
    backwards = bytes(min(count, 255) for count in reversed(counts)) * 2
    behind = {start: backwards[length - start : 2 * length - start] for start in set(values)}
    least = min(behind.values())
    return sorted(start for start, profile in behind.items() if profile == least)


def cut_open(cells: Cells, width: int, height: int) -> list[tuple[tuple[int, int], Cells]]:
    """Each best corner, with the cells measured from it."""
    xs, ys = zip(*cells, strict=True)
    corners = product(_distinct_cuts(cells, xs, width, 0), _distinct_cuts(cells, ys, height, 1))
    return [_measured_from(corner, cells, width, height) for corner in corners]


def cut_outside(envelope: Integers, cells: Cells, width: int, height: int) -> list[tuple[tuple[int, int], Cells]]:
    """A cut that no phase crosses, if there is one. The widest gap in one phase may be inside the object."""
    xs, ys = np.unique(x_of(envelope)).tolist(), np.unique(y_of(envelope)).tolist()
    if len(xs) == width or len(ys) == height:
        return []
    return [_measured_from((cuts(xs, width)[0], cuts(ys, height)[0]), cells, width, height)]


def _measured_from(corner: tuple[int, int], cells: Cells, width: int, height: int) -> tuple[tuple[int, int], Cells]:
    return corner, [((x - corner[0]) % width, (y - corner[1]) % height) for x, y in cells]


def _distinct_cuts(cells: Cells, values: Sequence[int], length: int, axis: int) -> list[int]:
    """Cuts repeat themselves once sliding from one to another leaves the cells as they were."""
    found = cuts(values, length)
    original = {(cell[axis], cell[1 - axis]) for cell in cells}
    for index in range(1, len(found)):
        if original == {((along + found[index] - found[0]) % length, across) for along, across in original}:
            return found[:index]
    return found


def ring_bodies(cells: Cells, width: int, height: int) -> list[str]:
    """The code bodies of one phase in its eight orientations."""
    images = zip(orientations(cells), [(width, height)] * 4 + [(height, width)] * 4, strict=True)
    return [canonical(body_of(cut) for _, cut in cut_open(image, *size)) for image, size in images]
