"""A picture of part of a tree. It reads only the squares in view, and few that are smaller than a pixel."""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from lifelab.cells.quadtree.squares import LEAF, LEAF_LEVEL, QUARTERS, Numbers, bits_of
from lifelab.geometry.rectangles import Rectangle

if TYPE_CHECKING:
    from lifelab.cells.quadtree.tree import Tree

_CUT_DOWN, _CUT_ACROSS = 1, 2
_CELLS_AT_ONCE = 1 << 24


def raster_of(tree: "Tree", area: Rectangle, scale: int) -> NDArray[np.bool_]:
    """The root must be no smaller than a pixel."""
    left, top = tree.corner
    width = area.width // scale
    height = area.height // scale
    area = area.moved(-left, -top)
    if scale < LEAF:
        picture = np.zeros((height, width), np.bool_)
        band = max(1, _CELLS_AT_ONCE // (scale * area.width + 1))
        for y in range(0, height, band):
            rows = picture[y : y + band]
            rows[:] = _close_up(tree, area._replace(top=area.top + y * scale, height=len(rows) * scale), scale)
        return picture
    # A pixel is as large as a square, but lies across four.
    level = scale.bit_length() - 1
    column, x = divmod(area.left, scale)
    row, y = divmod(area.top, scale)
    grid = squares_in(tree, level, Rectangle(column, row, width + 1, height + 1))
    numbers, places = np.unique(grid[grid != 0], return_inverse=True)
    parts = np.zeros((*grid.shape, 2, 2), np.bool_)
    parts[grid != 0] = _live_parts(tree, level, numbers, x, y)[places]
    return parts[:-1, :-1, 1, 1] | parts[:-1, 1:, 1, 0] | parts[1:, :-1, 0, 1] | parts[1:, 1:, 0, 0]


def _close_up(tree: "Tree", area: Rectangle, scale: int) -> NDArray[np.bool_]:
    column, x = divmod(area.left, LEAF)
    row, y = divmod(area.top, LEAF)
    across = (x + area.width) // LEAF + 1
    down = (y + area.height) // LEAF + 1
    grid = squares_in(tree, LEAF_LEVEL, Rectangle(column, row, across, down))
    rows = tree.leaves[grid, 0].swapaxes(1, 2).reshape(-1, across)[y : y + area.height]
    rows = np.bitwise_or.reduce(rows.reshape(-1, scale, across), axis=1)
    cells = bits_of(rows).reshape(len(rows), -1)[:, x : x + area.width]
    return np.logical_or.reduce([cells[:, offset::scale] for offset in range(scale)])


def squares_in(tree: "Tree", level: int, area: Rectangle) -> Numbers:
    """The area is counted in squares of that level, from the root's corner."""
    whole = np.zeros((area.height, area.width), np.int32)
    side = 1 << (tree.level - level)
    left = max(area.left, 0)
    top = max(area.top, 0)
    right = min(area.right, side)
    bottom = min(area.bottom, side)
    if left >= right or top >= bottom:
        return whole
    grid = np.array([[tree.root]], np.int32)
    for shift in reversed(range(tree.level - level)):
        quarters = tree.levels[level + shift - LEAF_LEVEL][grid]
        grid = quarters.reshape(*grid.shape, 2, 2).swapaxes(1, 2).reshape(2 * len(grid), -1)
        x, y = left >> shift, top >> shift
        grid = grid[y & 1 :, x & 1 :][: ((bottom - 1) >> shift) - y + 1, : ((right - 1) >> shift) - x + 1]
    whole[top - area.top : bottom - area.top, left - area.left : right - area.left] = grid
    return whole


def _live_parts(tree: "Tree", level: int, numbers: Numbers, x: int, y: int) -> NDArray[np.bool_]:
    """Cut each square before column x and before row y. Which parts hold cells, as [square, is south, is east]?

    Only the quarters that a cut goes through are looked into. Any other counts as a south-east part.
    """
    keys = 4 * numbers.astype(np.int64) + _CUT_DOWN * bool(x) + _CUT_ACROSS * bool(y)
    descent = []
    for shift in reversed(range(LEAF_LEVEL, level)):
        cut = np.array([(x >> shift) & 1, (y >> shift) & 1])
        quarters = tree.levels[shift - LEAF_LEVEL][keys >> 2].astype(np.int64)
        cuts = keys[:, None] & ((cut == QUARTERS) @ [_CUT_DOWN, _CUT_ACROSS])
        is_followed = (cuts != 0) & (quarters != 0)
        keys, places = np.unique((4 * quarters + cuts)[is_followed], return_inverse=True)
        descent.append((cut, quarters != 0, is_followed, places))
    rows = tree.leaves[keys >> 2, 0]
    is_south = np.arange(LEAF) >= y % LEAF
    halves = np.stack([np.bitwise_or.reduce(rows[:, is_south == south], axis=1) for south in (False, True)], axis=1)
    parts = np.stack([halves & ((1 << (x % LEAF)) - 1), halves >> (x % LEAF)], axis=2) != 0
    for cut, is_used, is_followed, places in reversed(descent):
        inner = np.zeros((*is_used.shape, 2, 2), np.bool_)
        inner[..., 1, 1] = is_used
        inner[is_followed] = parts[places]
        parts = np.zeros((len(inner), 2, 2), np.bool_)
        for quarter, place in enumerate(QUARTERS):
            for (across, down), (east, south) in zip(
                QUARTERS, np.where(place == cut, QUARTERS, place > cut), strict=True
            ):
                parts[:, south, east] |= inner[:, quarter, down, across]
    return parts
