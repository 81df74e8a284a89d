"""Measuring ash on a torus, which has no corner. The torus is cut open at the widest gaps in the ash."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from lifelab.formats.apgcode import Cells, body_of, canonical
from lifelab.geometry.points import x_of, y_of
from lifelab.geometry.symmetry import SQUARE, group_name, oriented
from lifelab.jit.structs import Integers

_Cuts = frozenset[frozenset[tuple[int, int]]]  # the cells, as measured from each best corner


def cuts(values: Sequence[int], length: int) -> list[int]:
    """Where to start counting round a circle, so that the widest gap comes last. Ties are all given."""
    backwards = np.minimum(np.bincount(values, minlength=length)[::-1], 255).astype(np.uint8).tobytes() * 2
    behind = {start: backwards[length - start : 2 * length - start] for start in set(values)}
    least = min(behind.values())
    return sorted(start for start, profile in behind.items() if profile == least)


def cut_open(cells: Cells, width: int, height: int) -> list[tuple[tuple[int, int], Cells]]:
    """Each best corner, with the cells measured from it."""
    xs, ys = zip(*cells, strict=True)
    corners = product(_distinct_cuts(xs, ys, width), _distinct_cuts(ys, xs, height))
    return [_measured_from(corner, cells, width, height) for corner in corners]


def cut_outside(envelope: Integers, cells: Cells, width: int, height: int) -> list[tuple[tuple[int, int], Cells]]:
    """A cut that no phase crosses, if there is one. The widest gap in one phase may be inside the object."""
    xs, ys = (np.flatnonzero(np.bincount(coordinate(envelope))).tolist() for coordinate in (x_of, y_of))
    if len(xs) == width or len(ys) == height:
        return []
    return [_measured_from((cuts(xs, width)[0], cuts(ys, height)[0]), cells, width, height)]


def _measured_from(corner: tuple[int, int], cells: Cells, width: int, height: int) -> tuple[tuple[int, int], Cells]:
    return corner, [((x - corner[0]) % width, (y - corner[1]) % height) for x, y in cells]


def _distinct_cuts(along: Sequence[int], across: Sequence[int], length: int) -> list[int]:
    """The best cuts, less those that give the same cells as an earlier one."""
    found = cuts(along, length)
    original = set(zip(along, across, strict=True)) if len(found) > 1 else set()
    for index in range(1, len(found)):
        if original == {((value + found[index] - found[0]) % length, other) for value, other in original}:
            return found[:index]
    return found


def ring_bodies(cells: Cells, width: int, height: int) -> list[str]:
    """The code bodies of one phase in its eight orientations, in the order of `symmetry.SQUARE`."""
    images = _cuts_of_images(cells, width, height)
    bodies = {image: _body_of_cuts(image) for image in set(images)}
    return [bodies[image] for image in images]


def ring_symmetry(cells: Cells, width: int, height: int) -> str:
    """The group of the orientations that have the first one's body. Few bodies need be spelled to find it."""
    images = _cuts_of_images(cells, width, height)
    first = images[0]
    return group_name(
        [
            transform
            for transform, image in zip(SQUARE, images, strict=True)
            if image == first or (image & first and _body_of_cuts(image) == _body_of_cuts(first))
        ]
    )


def _cuts_of_images(cells: Cells, width: int, height: int) -> list[_Cuts]:
    xs, ys = zip(*cells, strict=True)
    across = _both_ways_round(xs, ys, width)
    down = _both_ways_round(ys, xs, height)
    return [frozenset(frozenset(zip(*cut, strict=True)) for cut in product(x, y)) for x, y in oriented(across, down)]


def _body_of_cuts(image: _Cuts) -> str:
    return canonical(body_of(list(cut)) for cut in image)


def _both_ways_round(along: Sequence[int], across: Sequence[int], length: int) -> list[list[list[int]]]:
    """For the cells as they are and then mirrored, one of their coordinates as measured from each best cut."""
    return [
        [[(value - cut) % length for value in values] for cut in _distinct_cuts(values, across, length)]
        for values in (along, [length - 1 - value for value in along])
    ]
