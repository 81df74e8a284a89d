"""Trees moved, turned and laid on one another, with no cell listed."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from lifelab.base import limits
from lifelab.base.errors import InputError
from lifelab.cells.quadtree.squares import LEAF, LEAF_LEVEL, Leaves, Squares, bits_of, distinct, rows_of
from lifelab.cells.quadtree.tree import Tree, level_round, merged

Groups = NDArray[np.int32]  # [new square, old square that it is made from]


def moved(tree: Tree, dx: int, dy: int) -> Tree:
    """Each new square is cut out of four old ones, and at the same place in all of a level."""
    if not tree.root or dx == dy == 0:
        return tree
    level = max(tree.level, level_round(tree.box.moved(dx, dy))) + 2
    wide, x, y = tree.at_level(level + 1), (1 << level - 1) - dx, (1 << level - 1) - dy

    def split(fours: Groups, shift: int) -> Groups:
        pieces = wide.levels[shift - LEAF_LEVEL][fours].reshape(-1, 2, 2, 2, 2).swapaxes(2, 3).reshape(-1, 4, 4)
        nine = pieces[:, y >> shift & 1 :, x >> shift & 1 :]
        return np.stack([nine[:, row : row + 2, column : column + 2] for row in (0, 1) for column in (0, 1)], axis=1)

    def leaves_of(fours: Groups) -> Leaves:
        nw, ne, sw, se = wide.leaves[fours.T].astype(np.uint32)
        rows = np.concatenate([nw | ne << LEAF, sw | se << LEAF], axis=-1)
        return (rows[..., y % LEAF :][..., :LEAF] >> x % LEAF).astype(np.uint16)

    return _derived(wide.levels[-1][wide.root], level, split, leaves_of)


def overlaid(below: Tree, above: Tree) -> Tree:
    """A cell that is in both has its state in the one above."""
    level, planes = max(below.level, above.level), max(below.planes, above.planes)
    pair = [tree.at_level(level).with_planes(planes) for tree in (below, above)]

    def split(pairs: Groups, shift: int) -> Groups:
        return np.stack([tree.levels[shift - LEAF_LEVEL][own] for tree, own in zip(pair, pairs.T, strict=True)], axis=2)

    def leaves_of(pairs: Groups) -> Leaves:
        lower, upper = pair[0].leaves[pairs[:, 0]], pair[1].leaves[pairs[:, 1]]
        return lower & ~upper[:, :1] | upper

    return _derived(np.array([tree.root for tree in pair], np.int32), level, split, leaves_of)


def mapped(tree: Tree, matrix: NDArray[np.int64]) -> Tree:
    """Turned or mirrored about the root's middle, as the matrix maps a row (x, y)."""
    tree = tree.pruned
    cells, order = bits_of(tree.leaves), np.arange(4).reshape(2, 2)
    if matrix[0, 1]:
        cells, order = cells.swapaxes(-1, -2), order.T
    across, down = matrix.sum(axis=0).tolist()
    levels = tuple(squares[:, order[::down, ::across].ravel()] for squares in tree.levels)
    return Tree(rows_of(cells[..., ::down, ::across]), levels, tree.root, is_pruned=True)


def _derived(
    root: Groups, level: int, split: Callable[[Groups, int], Groups], leaves_of: Callable[[Groups], Leaves]
) -> Tree:
    """`split` gives, for each group of old squares, the groups for its four quarters, which are of a given level."""
    groups, count = np.stack([0 * root, root]), 0
    levels: list[Squares] = []
    for shift in reversed(range(LEAF_LEVEL, level)):
        groups, quarters = distinct(split(groups, shift).reshape(-1, len(root)))
        levels.append(quarters.reshape(-1, 4))
        if (count := count + len(groups)) > limits.TREE_NODES:
            raise InputError(f"the result would have more than the limit of {limits.TREE_NODES:,} distinct squares")
    return merged(Tree(leaves_of(groups), tuple(reversed(levels)), 1))
