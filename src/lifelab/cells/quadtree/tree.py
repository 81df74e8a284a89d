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

from lifelab.cells.geometry import NO_CELLS, Rectangle

LEAF_LEVEL = 4
LEAF = 1 << LEAF_LEVEL
MIDDLE_Y = 1

Leaves = NDArray[np.uint16]  # [leaf, plane, y]. Plane 0 has the cells that are not dead, and the rest their ages
Squares = NDArray[np.int32]  # [square, quarter]
Numbers = NDArray[np.integer[Any]]

_LAST_LEVEL_IN_64_BITS = 31
# For each side of a square, the two quarters along it and the two away from it.
_WEST, _EAST, _NORTH, _SOUTH = ([0, 2], [1, 3]), ([1, 3], [0, 2]), ([0, 1], [2, 3]), ([2, 3], [0, 1])


@dataclass(frozen=True, eq=False)
class Tree:
    """`levels[0]` is made of leaves, and there is at least that one. They may hold squares that are not in use."""

    leaves: Leaves
    levels: tuple[Squares, ...]
    root: int

    @property
    def level(self) -> int:
        return LEAF_LEVEL + len(self.levels)

    @property
    def planes(self) -> int:
        return self.leaves.shape[1]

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

    @cached_property
    def pruned(self) -> "Tree":
        """A copy that has only the squares in use."""
        used, levels = np.array([0, self.root][: 1 + bool(self.root)]), []
        for squares in reversed(self.levels):
            used, quarters = np.unique(squares[used], return_inverse=True)
            levels.append(quarters.reshape(-1, 4).astype(np.int32))
        return _as_pruned(Tree(self.leaves[used], tuple(reversed(levels)), int(bool(self.root))))

    @cached_property
    def canonical(self) -> "Tree":
        """Equal sets of cells have equal arrays in this form."""
        tree = self.at_level(level_round(self.box)).pruned
        return merged(tree.with_planes(1 + max(np.flatnonzero(tree.leaves.any(axis=(0, 2))), default=0)))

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
        leaves = self.pruned.leaves[:, :planes]
        return Tree(np.pad(leaves, [(0, 0), (0, planes - leaves.shape[1]), (0, 0)]), self.pruned.levels, self.pruned.root)

    def _margin(self, side: tuple[list[int], list[int]]) -> int:
        """The empty lines along one side of the root. It follows the squares that come nearest to that side."""
        near, far = side
        nearest, margin = np.array([self.root]), 0
        for squares in reversed(self.levels):
            quarters = squares[nearest]
            is_touched = bool(quarters[:, near].any())
            nearest, margin = np.unique(quarters[:, near if is_touched else far]), 2 * margin + (not is_touched)
        cells = bits_of(np.bitwise_or.reduce(self.leaves[nearest, 0]))
        lines = cells.any(axis=int(side in (_NORTH, _SOUTH)))
        return LEAF * margin + int(np.argmax(lines[::-1] if side in (_EAST, _SOUTH) else lines))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Tree) or self.box != other.box:
            return False
        ours, theirs = ((tree.leaves, *tree.levels) for tree in (self.canonical, other.canonical))
        return all(map(np.array_equal, ours, theirs))

    def __hash__(self) -> int:
        return hash((self.population, self.box))


def planes_for(states: int) -> int:
    return 1 + (states - 2).bit_length()


def level_round(box: Rectangle) -> int:
    """Of the least root that holds a rectangle."""
    reach = max(-box.left, box.right, MIDDLE_Y - box.top, box.bottom - MIDDLE_Y, LEAF)
    return (reach - 1).bit_length() + 1


def bits_of(rows: NDArray[np.uint16]) -> NDArray[np.uint8]:
    """With one more axis, for x."""
    return np.unpackbits(np.ascontiguousarray(rows, "<u2")[..., None].view(np.uint8), axis=-1, bitorder="little")


def rows_of(bits: NDArray[np.uint8]) -> NDArray[np.uint16]:
    return np.packbits(np.ascontiguousarray(bits), axis=-1, bitorder="little").view("<u2")[..., 0]


def merged(tree: Tree) -> Tree:
    """With equal squares made one, and empty ones made 0. Row 0 of each array must be empty already."""
    leaves, numbers = distinct(tree.leaves)
    levels = []
    for squares in tree.levels:
        squares, numbers = distinct(numbers[squares])
        levels.append(squares)
    return Tree(leaves, tuple(levels), int(numbers[tree.root]))


def distinct(items: NDArray[Any]) -> tuple[NDArray[Any], NDArray[np.int32]]:
    """A blank item and then every other item once, in an order that depends on nothing else; and where each went."""
    items = np.concatenate([np.zeros((1, *items.shape[1:]), items.dtype), items])
    words = items.reshape(len(items), -1).view(np.uint64)
    # Sorting by a hash is many times as fast as sorting whole items. The blank's is 0.
    hashes = np.zeros(len(items), np.uint64)
    for column in words.T:
        hashes = (hashes ^ hashes >> 29 ^ column) * np.uint64(0x9E3779B97F4A7C15)
    unique, numbers = np.unique(hashes, return_inverse=True)
    examples = np.empty(len(unique), np.intp)
    examples[numbers] = np.arange(len(items))
    if not np.array_equal(words[examples][numbers], words):
        _, examples, numbers = np.unique(words, axis=0, return_index=True, return_inverse=True)
    return items[examples], numbers.reshape(-1)[1:].astype(np.int32)


def _as_pruned(tree: Tree) -> Tree:
    """Spares it a second pruning. A twin stands in for it, so that no cycle keeps the arrays alive."""
    vars(tree)["pruned"] = Tree(tree.leaves, tree.levels, tree.root)
    return tree
