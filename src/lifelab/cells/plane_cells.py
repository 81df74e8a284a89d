"""Cells on the plane, which are strips or a tree. Few cells within reach are always strips."""

import numpy as np
from numpy.typing import NDArray

from lifelab.base import limits
from lifelab.cells.quadtree import moves
from lifelab.cells.quadtree.conversion import strips_of, tree_of
from lifelab.cells.quadtree.tree import Tree
from lifelab.cells.strips import Strips
from lifelab.geometry.rectangles import Rectangle

PlaneCells = Strips | Tree

_FEW = 1 << 16
_REACH = Rectangle(0, 0, 1, 1).grown(limits.COORDINATE)


def as_strips(cells: PlaneCells) -> Strips:
    """Refused, at once, for a tree that is too large."""
    return strips_of(cells) if isinstance(cells, Tree) else cells


def as_tree(cells: PlaneCells) -> Tree:
    return cells if isinstance(cells, Tree) else tree_of(cells)


def is_within_reach(cells: PlaneCells) -> bool:
    return _REACH.holds(cells.box)


def kept(cells: PlaneCells) -> PlaneCells:
    """In the form for a value, which shares nothing with an engine."""
    if not isinstance(cells, Tree):
        return cells if is_within_reach(cells) else tree_of(cells)
    return strips_of(cells) if _are_few(cells) else cells.pruned


def moved(cells: PlaneCells, dx: int, dy: int) -> PlaneCells:
    return moves.moved(cells, dx, dy) if isinstance(cells, Tree) else cells.moved(dx, dy)


def mapped(cells: PlaneCells, matrix: NDArray[np.int64]) -> PlaneCells:
    """Turned or mirrored, as the matrix maps a row (x, y). The corner stays where it is."""
    if isinstance(cells, Tree):
        image: PlaneCells = moves.mapped(cells, matrix)
    else:
        xs, ys = (cells.points() @ matrix).T
        image = Strips.from_points(xs, ys, cells.states() if cells.ages else None)
    return moved(image, cells.box.left - image.box.left, cells.box.top - image.box.top)


def overlaid(below: PlaneCells, above: PlaneCells) -> PlaneCells:
    if isinstance(below, Strips) and isinstance(above, Strips):
        return Strips.union([below, above])
    return moves.overlaid(as_tree(below), as_tree(above))


def are_equal(first: PlaneCells, second: PlaneCells) -> bool:
    if type(first) is type(second):
        return first == second
    return first.box == second.box and first.population == second.population and as_tree(first) == as_tree(second)


def hash_of(cells: PlaneCells) -> int:
    """The same for either form."""
    return hash(as_strips(cells) if _are_few(cells) else (cells.population, cells.box))


def _are_few(cells: PlaneCells) -> bool:
    return cells.population <= _FEW and is_within_reach(cells)
