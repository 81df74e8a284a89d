"""Any set of cells, however wide and however many, as a tree of squares.

A square of level k has a side of 2**k. It is a leaf of 16x16 cells, or else the numbers of its four quarters:

    nw ne      Number 0 is the empty square at every level, and no other square is empty.
    sw se      The root's south-east quarter starts at (0, 1), as in a macrocell file.

Everything here works on a whole level at a time, in NumPy, and costs as much as there are distinct squares.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lifelab.base import limits
from lifelab.base.errors import InputError
from lifelab.base.language import Message
from lifelab.cells.interface import INTERSECTION, Cells, Operation
from lifelab.cells.quadtree.drawing import raster_of
from lifelab.cells.quadtree.squares import (
    LEAF,
    LEAF_LEVEL,
    MIDDLE_Y,
    QUARTERS,
    Leaves,
    Squares,
    bits_of,
    distinct,
    rows_of,
)
from lifelab.cells.states import StatePlanes, States, drawn_states, trimmed
from lifelab.cells.strips import EMPTY, Strips, check_reach
from lifelab.geometry.rectangles import NO_CELLS, Rectangle
from lifelab.geometry.symmetry import Transform
from lifelab.jit.structs import Words

Groups = NDArray[np.int32]  # [new square, old square that it is made from]

_LAST_LEVEL_IN_64_BITS = 31
_SQUARES_AT_ONCE = 1 << 16
_ADVICE = Message("A macrocell file (.mc) or a picture holds any pattern")
# For each side of a square, the two quarters along it and the two away from it.
_WEST = ([0, 2], [1, 3])
_EAST = ([1, 3], [0, 2])
_NORTH = ([0, 1], [2, 3])
_SOUTH = ([2, 3], [0, 1])


@dataclass(frozen=True, eq=False)
class Tree(Cells):
    """A tree has at least one level of squares. The quarters of those in `levels[0]` are leaves."""

    leaves: Leaves
    levels: tuple[Squares, ...]
    root: int
    is_pruned: bool = False

    @classmethod
    def of(cls, cells: Cells) -> "Tree":
        return cells if isinstance(cells, Tree) else _from_strips(cells.strips())

    @property
    def nbytes(self) -> int:
        return sum(array.nbytes for array in self.arrays)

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
        half = 1 << (self.level - 1)
        return -half, MIDDLE_Y - half

    @cached_property
    def population(self) -> int:
        tree = self.pruned
        return tree.total(np.bitwise_count(tree.leaves[:, 0]).sum(axis=1, dtype=np.int64))

    @cached_property
    def box(self) -> Rectangle:
        if not self.root:
            return NO_CELLS
        west, east, north, south = map(self._margin, (_WEST, _EAST, _NORTH, _SOUTH))
        side = 1 << self.level
        return Rectangle(west, north, side - west - east, side - north - south).moved(*self.corner)

    @property
    def pruned(self) -> "Tree":
        """The same tree with only the squares in use, in arrays of its own."""
        return self if self.is_pruned else self._pruned

    @cached_property
    def _pruned(self) -> "Tree":
        used = np.array([0, self.root][: 1 + bool(self.root)])
        levels = []
        for squares in reversed(self.levels):
            used, quarters = np.unique(squares[used], return_inverse=True)
            levels.append(quarters.reshape(-1, 4).astype(np.int32))
        return Tree(self.leaves[used], tuple(reversed(levels)), int(bool(self.root)), is_pruned=True)

    @cached_property
    def canonical(self) -> "Tree":
        """Equal sets of cells have equal arrays in this form."""
        tree = self.at_level(level_round(self.box)).pruned
        return merged(tree.with_planes(1 + len(tree.state_planes)))

    @property
    def state_planes(self) -> StatePlanes:
        """The state planes of the distinct leaves."""
        return trimmed(_planes_of(self.pruned.leaves)[1:]) if self.planes > 1 else ()

    def raster(self, area: Rectangle, scale: int = 1) -> NDArray[np.bool_]:
        return raster_of(self.at_level(max(self.level, scale.bit_length())), area, scale)

    def state_raster(self, area: Rectangle, scale: int = 1) -> States:
        if not (state_planes := self.state_planes):
            return self.raster(area, scale).view(np.uint8)
        tree = self.pruned

        def draw(words: Words) -> NDArray[np.bool_]:
            return merged(Tree(words.view(np.uint16)[:, None], tree.levels, tree.root)).raster(area, scale)

        return drawn_states(draw, _planes_of(tree.leaves)[0], state_planes, scale)

    def strips(self) -> Strips:
        _check_listable(self.pruned)
        if not self.root:
            return EMPTY
        return _stacked(list(_bands(self.pruned.at_level(min(self.level, 64)))))

    def cropped(self, area: Rectangle) -> "Tree":
        area = area.intersection(self.box)
        return self if area == self.box else self.combined(_filled(area, self.level), INTERSECTION)

    def moved(self, dx: int, dy: int) -> "Tree":
        """Each new square is cut out of four old ones. The cut is at the same place throughout a level."""
        if not self.root or dx == dy == 0:
            return self
        level = max(self.level, level_round(self.box.moved(dx, dy))) + 2
        wide = self.at_level(level + 1)
        x = (1 << (level - 1)) - dx
        y = (1 << (level - 1)) - dy

        def split(fours: Groups, shift: int) -> Groups:
            pieces = wide.levels[shift - LEAF_LEVEL][fours].reshape(-1, 2, 2, 2, 2).swapaxes(2, 3).reshape(-1, 4, 4)
            nine = pieces[:, (y >> shift) & 1 :, (x >> shift) & 1 :]
            return np.stack(
                [nine[:, row : row + 2, column : column + 2] for row in (0, 1) for column in (0, 1)], axis=1
            )

        def leaves_of(fours: Groups) -> Leaves:
            nw, ne, sw, se = wide.leaves[fours.T].astype(np.uint32)
            rows = np.concatenate([nw | (ne << LEAF), sw | (se << LEAF)], axis=-1)
            return (rows[..., y % LEAF :][..., :LEAF] >> (x % LEAF)).astype(np.uint16)

        return _derived(wide.levels[-1][wide.root], level, split, leaves_of)

    def transformed(self, transform: Transform) -> "Tree":
        """The leaves and the order of each square's quarters are turned about the root's middle."""
        tree = self.pruned
        cells = bits_of(tree.leaves)
        order = np.arange(4).reshape(2, 2)
        if transform.swaps_axes:
            cells = cells.swapaxes(-1, -2)
            order = order.T
        across, down = transform(1, 1)
        levels = tuple(squares[:, order[::down, ::across].ravel()] for squares in tree.levels)
        image = Tree(rows_of(cells[..., ::down, ::across]), levels, tree.root, is_pruned=True)
        return image.moved(self.box.left - image.box.left, self.box.top - image.box.top)

    def combined(self, other: Cells, operation: Operation) -> "Tree":
        trees = self, Tree.of(other)
        level = max(tree.level for tree in trees)
        first, second = (tree.at_level(level).pruned for tree in trees)

        def split(pairs: Groups, shift: int) -> Groups:
            depth = shift - LEAF_LEVEL
            return np.stack([first.levels[depth][pairs[:, 0]], second.levels[depth][pairs[:, 1]]], axis=2)

        def leaves_of(pairs: Groups) -> Leaves:
            one = first.leaves[pairs[:, 0]]
            another = second.leaves[pairs[:, 1]]
            return np.stack(operation.of_planes([*one.swapaxes(0, 1)], [*another.swapaxes(0, 1)]), axis=1)

        return _derived(np.array([first.root, second.root], np.int32), level, split, leaves_of)

    def total(self, of_leaves: NDArray[np.int64]) -> int:
        """The sum over every place where a leaf stands, given a number for each that is at most its area."""
        sums: NDArray[Any] = of_leaves
        for level, squares in enumerate(self.levels, start=LEAF_LEVEL + 1):
            if level > _LAST_LEVEL_IN_64_BITS and sums.dtype != object and sums.max() >= 2**60:
                sums = sums.astype(object)
            sums = sums[squares].sum(axis=1)
        return int(sums[self.root])

    def at_level(self, level: int) -> "Tree":
        """The same cells under a root of another level, which has more or less empty space round them."""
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
        """The same tree with so many planes in each leaf, which must be enough for its states."""
        tree = self.pruned
        leaves = np.pad(tree.leaves[:, :planes], [(0, 0), (0, max(0, planes - self.planes)), (0, 0)])
        return Tree(leaves, tree.levels, tree.root, is_pruned=True)

    def _margin(self, side: tuple[list[int], list[int]]) -> int:
        """The empty lines along one side of the root. It follows the squares that come nearest to that side."""
        near, far = side
        nearest = np.array([self.root])
        margin = 0
        for squares in reversed(self.levels):
            quarters = squares[nearest]
            is_touched = bool(quarters[:, near].any())
            nearest = np.unique(quarters[:, near if is_touched else far])
            margin = 2 * margin + (not is_touched)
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
    """The level of the least root that holds a rectangle."""
    reach = max(-box.left, box.right, MIDDLE_Y - box.top, box.bottom - MIDDLE_Y, LEAF)
    return (reach - 1).bit_length() + 1


def merged(tree: Tree) -> Tree:
    """The tree with equal squares merged, and empty ones numbered 0. Row 0 of each array must be empty."""
    leaves, numbers = distinct(tree.leaves)
    levels = []
    for squares in tree.levels:
        squares, numbers = distinct(numbers[squares])
        levels.append(squares)
    return Tree(leaves, tuple(levels), int(numbers[tree.root]))


def _planes_of(leaves: Leaves) -> tuple[Words, ...]:
    return tuple(np.ascontiguousarray(leaves.swapaxes(0, 1)).view(np.uint32))


def _derived(
    root: Groups, level: int, split: Callable[[Groups, int], Groups], leaves_of: Callable[[Groups], Leaves]
) -> Tree:
    """`split` gives, for each group of old squares, the groups for its four quarters, which are of a given level."""
    groups = np.stack([0 * root, root])
    count = 0
    levels: list[Squares] = []
    for shift in reversed(range(LEAF_LEVEL, level)):
        groups, quarters = distinct(split(groups, shift).reshape(-1, len(root)))
        levels.append(quarters.reshape(-1, 4))
        if (count := count + len(groups)) > limits.TREE_NODES:
            raise InputError(
                "the result would have more than the limit of {tree_nodes:,} distinct squares",
                tree_nodes=limits.TREE_NODES,
            )
    return merged(Tree(leaves_of(groups), tuple(reversed(levels)), 1))


def _filled(area: Rectangle, level: int) -> Tree:
    """Every cell of a rectangle. At each level its squares are of nine kinds at most: corners, sides and inside."""
    half = 1 << (level - 1)
    # Each piece is the part of the rectangle in one square, measured from that square's corner.
    pieces = [NO_CELLS, area.moved(half, half - MIDDLE_Y)]
    levels = []
    for shift in reversed(range(LEAF_LEVEL, level)):
        side = 1 << shift
        numbers = {NO_CELLS: 0}
        quarters = (
            piece.moved(-x * side, -y * side).intersection(Rectangle(0, 0, side, side))
            for piece in pieces
            for x, y in QUARTERS.tolist()
        )
        squares = [numbers.setdefault(quarter, len(numbers)) for quarter in quarters]
        levels.append(np.array(squares, np.int32).reshape(-1, 4))
        pieces = list(numbers)
    leaves = np.zeros((len(pieces), 1, LEAF), np.uint16)
    for leaf, piece in zip(leaves, pieces, strict=True):
        leaf[0, piece.top : piece.bottom] = (1 << piece.right) - (1 << piece.left)
    return Tree(leaves, tuple(reversed(levels)), int(area.width > 0))


def _from_strips(cells: Strips) -> Tree:
    ys = cells.ys - MIDDLE_Y
    planes = (cells.bits, *cells.state_planes)
    # A strip is a row of two leaves. Places are made odd before they are sorted, so that none is the blank item.
    places, pairs = distinct(np.stack([(cells.xs >> LEAF_LEVEL) | 1, ys >> LEAF_LEVEL], axis=1))
    rows = np.zeros((len(places), len(planes), LEAF), "<u4")
    for plane, bits in enumerate(planes):
        rows[pairs, plane, ys % LEAF] = bits
    leaves, numbers = distinct(np.moveaxis(rows[1:, ..., None].view("<u2"), -1, 1).reshape(-1, len(planes), LEAF))
    places = (places[1:, None] - [[1, 0], [0, 0]]).reshape(-1, 2)
    levels = []
    while len(places) and not -1 <= places.min() <= places.max() <= 0:
        above, parents = distinct(places | 1)
        quarters = np.zeros((len(above), 4), np.int32)
        quarters[parents, (places & 1) @ [1, 2]] = numbers
        squares, numbers = distinct(quarters[1:])
        levels.append(squares)
        places = above[1:] >> 1
    root = np.zeros((2, 4), np.int32)
    root[1, (places + 1) @ [1, 2]] = numbers
    return Tree(leaves, (*levels, root), int(root.any()))


def _check_listable(tree: Tree) -> None:
    if tree.population > limits.LIVE_CELLS:
        raise InputError(
            "this needs every cell, and there are over the limit of {live_cells:,}. {advice}",
            live_cells=limits.LIVE_CELLS,
            advice=_ADVICE,
        )
    if tree.total(np.count_nonzero(tree.leaves[:, 0], axis=1)) > limits.TREE_ROWS:
        raise InputError(
            "this needs every cell, and they lie in over the limit of {tree_rows:,} rows of 16. {advice}",
            tree_rows=limits.TREE_ROWS,
            advice=_ADVICE,
        )
    if 1 << tree.level <= limits.COORDINATE:  # Finding the box would take longer than listing a small tree.
        return
    try:
        check_reach(tree.box)
    except InputError as error:
        raise InputError("{error}. {advice}", error=error, advice=_ADVICE) from None


def _bands(tree: Tree) -> Iterator[Strips]:
    """The cells in bands from the top down. No band is so large that it keeps Ctrl-C waiting."""
    pending = [(len(tree.levels), np.array([tree.root]), np.zeros((1, 2), np.int64))]
    while pending:
        depth, numbers, places = pending.pop()
        first = int(places[:, 1].min())
        last = int(places[:, 1].max())
        if len(numbers) > _SQUARES_AT_ONCE and first < last:
            is_upper = places[:, 1] <= (first + last) // 2
            pending += [(depth, numbers[half], places[half]) for half in (~is_upper, is_upper)]
        elif depth:
            inner = tree.levels[depth - 1][numbers]
            parents, quarters = np.nonzero(inner)
            pending.append((depth - 1, inner[parents, quarters], 2 * places[parents] + QUARTERS[quarters]))
        else:
            corners = (places - (1 << (len(tree.levels) - 1))) * LEAF
            leaves, ys = np.nonzero(tree.leaves[numbers, 0])
            bits, *state_planes = tree.leaves[numbers[leaves], :, ys].astype(np.uint32).T
            yield Strips.from_pieces(corners[leaves, 0], corners[leaves, 1] + ys + MIDDLE_Y, bits, tuple(state_planes))


def _stacked(bands: list[Strips]) -> Strips:
    """The bands joined. They are in reading order already, so nothing is sorted."""
    planes = max(len(band.state_planes) for band in bands)
    *bits, xs, ys = map(np.concatenate, zip(*(band.arrays(planes) for band in bands), strict=True))
    return Strips(xs, ys, bits[0], tuple(bits[1:]))
