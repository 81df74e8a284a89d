"""Algebra that is built on the cells interface, and so works on any form of cells: sums, matches and clusters.

A figure is matched by moving and intersecting the whole field, once for each of its cells. On a tree that costs
as much as the tree has distinct squares, however many cells it has.
"""

from collections.abc import Callable, Iterator
from functools import reduce
from itertools import product
from operator import or_

import numpy as np

from lifelab.base import limits
from lifelab.base.errors import InputError
from lifelab.cells.interface import Cells, Plane
from lifelab.cells.quadtree.tree import Tree, merged
from lifelab.cells.strips import EMPTY, Strips, check_reach
from lifelab.geometry.point_sets import regions_of
from lifelab.geometry.points import point
from lifelab.jit.structs import Integers

_TOUCHING = 2  # dx² + dy²
_PAIRS_AT_ONCE = 1 << 20
_AROUND = Strips.from_points(*np.array(list(product((-1, 0, 1), repeat=2))).T)


def in_state(cells: Cells, state: int) -> Cells:
    """The same cells, all in one state."""
    bits = [((state - 1) >> plane) & 1 for plane in range((state - 1).bit_length())]
    return _with_planes(cells, lambda planes: [planes[0], *(planes[0] * bit for bit in bits)])


def of_state(cells: Cells, state: int) -> Cells:
    """The cells that are in a state, now all in state 1."""

    def chosen(planes: list[Plane]) -> list[Plane]:
        own = planes[0] * (state - 1 < 1 << (len(planes) - 1))
        for bit, plane in enumerate(planes[1:]):
            own = own & (plane if ((state - 1) >> bit) & 1 else ~plane)
        return [own]

    return cells if state == 1 and not cells.state_planes else _with_planes(cells, chosen)


def _with_planes(cells: Cells, change: Callable[[list[Plane]], list[Plane]]) -> Cells:
    """`change` gets the plane of the cells and then their state planes. It may take cells away, but adds none."""
    if isinstance(cells, Tree):
        tree = cells.pruned
        return merged(Tree(np.stack(change([*tree.leaves.swapaxes(0, 1)]), axis=1), tree.levels, tree.root))
    own = cells.strips()
    bits, *state_planes = change([own.bits, *own.state_planes])
    return Strips(own.xs, own.ys, bits, tuple(state_planes))[bits != 0]


def convolved(first: Cells, second: Cells) -> Cells:
    """Every sum of a cell of each, in state 1."""
    few, many = sorted((in_state(first, 1), in_state(second, 1)), key=lambda cells: cells.population)
    return stamped(many, few)


def stamped(figure: Cells, places: Cells) -> Cells:
    """A copy of the figure, with its states, moved by each of the places."""
    if not (figure.population and places.population):
        return EMPTY
    if isinstance(figure, Strips) and isinstance(places, Strips):
        _check_count(len(figure) * places.population, limits.LIVE_CELLS)
        check_reach(
            figure.box.moved(*places.box[:2]).union(figure.box.moved(places.box.right - 1, places.box.bottom - 1))
        )
        return Strips.union(_copies(figure, places.points()))
    _check_count(min(figure.population, places.population), limits.TREE_MOVES)
    if places.population <= figure.population:
        return reduce(or_, (figure.moved(x, y) for x, y in places.strips().points().tolist()))
    own = figure.strips()
    cells = zip(own.points().tolist(), own.states().tolist(), strict=True)
    return reduce(or_, (in_state(places.moved(x, y), state) for (x, y), state in cells))


def _copies(figure: Strips, places: Integers) -> Iterator[Strips]:
    batch = max(1, _PAIRS_AT_ONCE // len(figure))
    for first in range(0, len(places), batch):
        xs, ys = places[first : first + batch].T
        planes = [np.tile(plane, len(xs)) for plane in (figure.bits, *figure.state_planes)]
        copies = (xs[:, None] + figure.xs).ravel(), (ys[:, None] + figure.ys).ravel()
        yield Strips.from_pieces(*copies, planes[0], tuple(planes[1:]))


def _check_count(copies: int, most: int) -> None:
    if copies > most:
        raise InputError(
            "the patterns are too large together: this takes {copies:,} copies, over the limit of {most:,}",
            copies=copies,
            most=most,
        )


def corners_of(field: Cells, figure: Strips) -> Cells:
    """A cell at each place where the figure's corner stands, with its states, and with no other cell touching it."""
    figure = figure.at_origin()
    if not isinstance(field, Strips):
        _check_count(figure.population, limits.TREE_MOVES)
    corners: Cells | None = None
    for state in np.unique(figure.states()).tolist():
        own = of_state(field, state)
        for x, y in of_state(figure, state).strips().points().tolist():
            corners = own.moved(-x, -y) if corners is None else _met(corners, own, x, y)
            if not corners.population:
                return EMPTY
    assert corners is not None, "a figure has a cell"
    for x, y in (convolved(figure, _AROUND) - figure).strips().points().tolist():
        corners = corners - _met(corners, field, x, y)
    return corners


def _met(corners: Cells, field: Cells, dx: int, dy: int) -> Cells:
    """Those of some corners that have a cell of the field at an offset. Only the corners move, being fewer."""
    if isinstance(corners, Strips) and isinstance(field, Strips):
        return corners.masked(field.bits_at(corners.xs + dx, corners.ys + dy))
    return (corners.moved(dx, dy) & field).moved(-dx, -dy)


def clusters_of(cells: Strips) -> Iterator[Strips]:
    """The groups of cells that are joined through their eight neighbours, in the order of their first cells."""
    xs, ys = cells.points().T
    states = cells.states() if cells.state_planes else None
    regions = regions_of(point(_packed(xs), _packed(ys)), _TOUCHING)
    order = np.argsort(regions, kind="stable")
    for members in np.split(order, np.flatnonzero(np.diff(regions[order])) + 1) if len(order) else ():
        yield Strips.from_points(xs[members], ys[members], None if states is None else states[members])


def _packed(coordinates: Integers) -> Integers:
    """With every run of empty lines cut to one, so that they fit in a point."""
    lines, index = np.unique(coordinates, return_inverse=True)
    is_next = lines[1:] == lines[:-1] + 1
    return np.concatenate([[0], np.cumsum(2 - is_next)])[index]
