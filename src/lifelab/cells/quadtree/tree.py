"""Any set of cells, however wide and however many, as a tree of squares.

A square of level k has a side of 2**k. It is a leaf of 16x16 cells, or else the numbers of its four quarters:

    nw ne      Number 0 is the empty square at every level, and no other square is empty.
    sw se      The root's south-east quarter starts at (0, 1), as in a macrocell file.

Everything here works on a whole level at a time, in NumPy, and costs as much as there are distinct squares.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lifelab.cells.quadtree.drawing import raster_of
from lifelab.cells.quadtree.squares import LEAF, LEAF_LEVEL, MIDDLE_Y, Leaves, Squares, bits_of, distinct
from lifelab.cells.states import Ages, States, drawn_states, trimmed
from lifelab.geometry.rectangles import NO_CELLS, Rectangle
from lifelab.jit.structs import Words

_LAST_LEVEL_IN_64_BITS = 31
# For each side of a square, the two quarters along it and the two away from it.
_WEST, _EAST, _NORTH, _SOUTH = ([0, 2], [1, 3]), ([1, 3], [0, 2]), ([0, 1], [2, 3]), ([2, 3], [0, 1])


@dataclass(frozen=True, eq=False)
class Tree:
    """`levels[0]` is made of leaves, and there is at least that one."""

    leaves: Leaves
    levels: tuple[Squares, ...]
    root: int
    is_pruned: bool = False

    @property
    def level(self) -> int:
        return LEAF_LEVEL + len(self.levels)

    @property
    def planes(self) -> int:
        return self.leaves.shape[1]

    @property
    def arrays(self) -> list[NDArray[Any]]:
        return [self.leaves, *self.levels]

    @property
    def corner(self) -> tuple[int, int]:
        """The top left of the root."""
        half = 1 << self.level - 1
        return -half, MIDDLE_Y - half

    @cached_property
    def population(self) -> int:
        tree = self.pruned
        return tree.total(np.bitwise_count(tree.leaves[:, 0]).sum(axis=1, dtype=np.int64))

    @cached_property
    def box(self) -> Rectangle:
        """The least rectangle round the live cells."""
        if not self.root:
            return NO_CELLS
        west, east, north, south = map(self._margin, (_WEST, _EAST, _NORTH, _SOUTH))
        side = 1 << self.level
        return Rectangle(west, north, side - west - east, side - north - south).moved(*self.corner)

    @property
    def pruned(self) -> "Tree":
        """With only the squares in use, and arrays of its own."""
        return self if self.is_pruned else self._pruned

    @cached_property
    def _pruned(self) -> "Tree":
        used, levels = np.array([0, self.root][: 1 + bool(self.root)]), []
        for squares in reversed(self.levels):
            used, quarters = np.unique(squares[used], return_inverse=True)
            levels.append(quarters.reshape(-1, 4).astype(np.int32))
        return Tree(self.leaves[used], tuple(reversed(levels)), int(bool(self.root)), is_pruned=True)

    @cached_property
    def canonical(self) -> "Tree":
        """Equal sets of cells have equal arrays in this form."""
        tree = self.at_level(level_round(self.box)).pruned
        return merged(tree.with_planes(1 + len(tree.ages)))

    @property
    def ages(self) -> Ages:
        """Of the distinct leaves."""
        return trimmed(self.pruned._words()[1:]) if self.planes > 1 else ()

    def raster(self, area: Rectangle, scale: int = 1) -> NDArray[np.bool_]:
        """For each square of `scale` cells a side, whether any is alive. The scale is a power of 2."""
        return raster_of(self.at_level(max(self.level, scale.bit_length())), area, scale)

    def state_raster(self, area: Rectangle, scale: int = 1) -> States:
        if not (ages := self.ages):
            return self.raster(area, scale).view(np.uint8)
        tree = self.pruned

        def draw(words: Words) -> NDArray[np.bool_]:
            return merged(Tree(words.view(np.uint16)[:, None], tree.levels, tree.root)).raster(area, scale)

        return drawn_states(draw, tree._words()[0], ages, scale)

    def total(self, of_leaves: NDArray[np.int64]) -> int:
        """The sum over every place where a leaf stands, given a number for each that is at most its area."""
        sums: NDArray[Any] = of_leaves
        for level, squares in enumerate(self.levels, start=LEAF_LEVEL + 1):
            if level > _LAST_LEVEL_IN_64_BITS and sums.dtype != object and sums.max() >= 2**60:
                sums = sums.astype(object)
            sums = sums[squares].sum(axis=1)
        return int(sums[self.root])

    def at_level(self, level: int) -> "Tree":
        """With more or less empty space round it."""
        if level == self.level:
            return self
        levels = list(self.pruned.levels)
        quarters = levels.pop()[self.pruned.root]
        while LEAF_LEVEL + len(levels) >= level:
            quarters = levels.pop()[quarters, [3, 2, 1, 0]]
        while LEAF_LEVEL + len(levels) + 1 < level:
            levels.append(np.vstack([np.zeros(4, np.int32), np.fliplr(np.diag(quarters))]))
            quarters = np.where(quarters, np.arange(1, 5, dtype=np.int32), 0)
        return Tree(self.pruned.leaves, (*levels, np.stack([0 * quarters, quarters])), self.pruned.root)

    def with_planes(self, planes: int) -> "Tree":
        """It must need no more than so many."""
        tree = self.pruned
        leaves = np.pad(tree.leaves[:, :planes], [(0, 0), (0, max(0, planes - self.planes)), (0, 0)])
        return Tree(leaves, tree.levels, tree.root, is_pruned=True)

    def _words(self) -> tuple[Words, ...]:
        return tuple(np.ascontiguousarray(self.leaves.swapaxes(0, 1)).view(np.uint32))

    def _margin(self, side: tuple[list[int], list[int]]) -> int:
        """The empty lines along one side of the root. It follows the squares that come nearest to that side."""
        near, far = side
        nearest, margin = np.array([self.root]), 0
        for squares in reversed(self.levels):
            quarters = squares[nearest]
            is_touched = bool(quarters[:, near].any())
            nearest, margin = np.unique(quarters[:, near if is_touched else far]), 2 * margin + (not is_touched)
        cells = bits_of(np.bitwise_or.reduce(self.leaves[nearest, 0]))
        lines = np.bitwise_or.reduce(cells, axis=int(side in (_NORTH, _SOUTH)))
        return LEAF * margin + int(np.argmax(lines[::-1] if side in (_EAST, _SOUTH) else lines))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Tree) or self.box != other.box:
            return False
        return all(map(np.array_equal, self.canonical.arrays, other.canonical.arrays))

    def __hash__(self) -> int:
        return hash((self.population, self.box))


def level_round(box: Rectangle) -> int:
    """Of the least root that holds a rectangle."""
    reach = max(-box.left, box.right, MIDDLE_Y - box.top, box.bottom - MIDDLE_Y, LEAF)
    return (reach - 1).bit_length() + 1


def merged(tree: Tree) -> Tree:
    """With equal squares made one, and empty ones made 0. Row 0 of each array must be empty already."""
    leaves, numbers = distinct(tree.leaves)
    levels = []
    for squares in tree.levels:
        squares, numbers = distinct(numbers[squares])
        levels.append(squares)
    return Tree(leaves, tuple(levels), int(numbers[tree.root]))
