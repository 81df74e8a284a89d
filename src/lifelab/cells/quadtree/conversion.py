"""Between trees and strips."""

from collections.abc import Iterator

import numpy as np

from lifelab.base import limits
from lifelab.base.errors import InputError
from lifelab.cells.quadtree.squares import LEAF, LEAF_LEVEL, MIDDLE_Y, QUARTERS, distinct
from lifelab.cells.quadtree.tree import Tree
from lifelab.cells.strips import EMPTY, Strips, check_reach

_SQUARES_AT_ONCE = 1 << 16
_ADVICE = "A macrocell file (.mc) or a picture holds any pattern"


def tree_of(cells: Strips) -> Tree:
    ys, planes = cells.ys - MIDDLE_Y, (cells.bits, *cells.ages)
    # A strip is a row of two leaves. Places are made odd before they are sorted, so that none is the blank item.
    places, pairs = distinct(np.stack([cells.xs >> LEAF_LEVEL | 1, ys >> LEAF_LEVEL], axis=1))
    rows = np.zeros((len(places), len(planes), LEAF), "<u4")
    for plane, bits in enumerate(planes):
        rows[pairs, plane, ys % LEAF] = bits
    leaves, numbers = distinct(np.moveaxis(rows[1:, ..., None].view("<u2"), -1, 1).reshape(-1, len(planes), LEAF))
    places, levels = (places[1:, None] - [[1, 0], [0, 0]]).reshape(-1, 2), []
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
    check_listable(tree)
    if not tree.root:
        return EMPTY
    return _stacked(list(_bands(tree.pruned.at_level(min(tree.level, 64)))))


def check_listable(tree: Tree) -> None:
    tree = tree.pruned
    if tree.population > limits.LIVE_CELLS:
        raise InputError(f"this needs every cell, and there are over the limit of {limits.LIVE_CELLS:,}. {_ADVICE}")
    if tree.total(np.count_nonzero(tree.leaves[:, 0], axis=1)) > limits.TREE_ROWS:
        raise InputError(
            f"this needs every cell, and they lie in over the limit of {limits.TREE_ROWS:,} rows of 16. {_ADVICE}"
        )
    try:
        check_reach(tree.box)
    except InputError as error:
        raise InputError(f"{error}. {_ADVICE}") from None


def _bands(tree: Tree) -> Iterator[Strips]:
    """From the top down, and none so large that it keeps Ctrl-C waiting."""
    pending = [(len(tree.levels), np.array([tree.root]), np.zeros((1, 2), np.int64))]
    while pending:
        depth, numbers, places = pending.pop()
        first, last = int(places[:, 1].min()), int(places[:, 1].max())
        if len(numbers) > _SQUARES_AT_ONCE and first < last:
            is_upper = places[:, 1] <= (first + last) // 2
            pending += [(depth, numbers[half], places[half]) for half in (~is_upper, is_upper)]
        elif depth:
            inner = tree.levels[depth - 1][numbers]
            parents, quarters = np.nonzero(inner)
            pending.append((depth - 1, inner[parents, quarters], 2 * places[parents] + QUARTERS[quarters]))
        else:
            corners = (places - (1 << len(tree.levels) - 1)) * LEAF
            leaves, ys = np.nonzero(tree.leaves[numbers, 0])
            bits, *ages = tree.leaves[numbers[leaves], :, ys].astype(np.uint32).T
            yield Strips.from_pieces(corners[leaves, 0], corners[leaves, 1] + ys + MIDDLE_Y, bits, tuple(ages))


def _stacked(bands: list[Strips]) -> Strips:
    """They are in reading order already."""
    planes = max(len(band.ages) for band in bands)
    *bits, xs, ys = map(np.concatenate, zip(*(band._arrays(planes) for band in bands), strict=True))
    return Strips(xs, ys, bits[0], tuple(bits[1:]))
