"""Between trees and strips."""

import numpy as np

from lifelab.base import limits
from lifelab.base.errors import InputError
from lifelab.cells.quadtree.tree import LEAF, LEAF_LEVEL, MIDDLE_Y, Tree, distinct
from lifelab.cells.strips import Strips, check_reach


def tree_of(cells: Strips) -> Tree:
    ys, planes = cells.ys - MIDDLE_Y, (cells.bits, *getattr(cells, "ages", ()))
    # A strip is a row of two leaves. Places are counted from 1 << 62, so that none is the blank item.
    places, pairs = distinct(np.stack([cells.xs >> LEAF_LEVEL | 1, ys >> LEAF_LEVEL], axis=1))
    rows = np.zeros((len(places), len(planes), LEAF), "<u4")
    for plane, bits in enumerate(planes):
        rows[pairs, plane, ys % LEAF] = bits
    halves = np.moveaxis(rows[1:, ..., None].view("<u2"), -1, 1).reshape(-1, len(planes), LEAF)
    places = (places[1:, None] - [[1, 0], [0, 0]]).reshape(-1, 2)
    leaves, numbers = distinct(halves)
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


def strips_of(tree: Tree) -> Strips:
    check_reach(tree.box)
    if tree.population > limits.LIVE_CELLS:
        raise InputError(
            f"the pattern has more than {limits.LIVE_CELLS:,} live cells, the limit for listing them one by one. "
            "The macrocell format (.mc) keeps any number"
        )
    tree = tree.pruned.at_level(min(tree.level, 64))
    numbers, places = np.array([tree.root]), np.zeros((1, 2), np.int64)
    for squares in reversed(tree.levels):
        parents, quarters = np.nonzero(squares[numbers])
        numbers, places = squares[numbers[parents], quarters], 2 * places[parents] + _QUARTERS[quarters]
    places = (places - (1 << len(tree.levels) - 1)) * LEAF
    leaves, ys = np.nonzero(tree.leaves[numbers, 0])
    bits = tree.leaves[numbers[leaves], :, ys].astype(np.uint32)
    return Strips.from_pieces(places[leaves, 0], places[leaves, 1] + ys + MIDDLE_Y, bits[:, 0])


_QUARTERS = np.array([[0, 0], [1, 0], [0, 1], [1, 1]])
