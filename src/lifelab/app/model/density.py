"""How crowded each square of a zoomed-out view is, so that a large pattern is not one solid patch.

The area's corner must be a whole number of squares from the origin, as that of a `View` is.
"""

import numpy as np
from numpy.typing import NDArray

from lifelab.cells.interface import Cells
from lifelab.cells.quadtree.drawing import squares_in
from lifelab.cells.quadtree.squares import LEAF, LEAF_LEVEL, Numbers
from lifelab.cells.quadtree.tree import Tree
from lifelab.cells.rows import Rows
from lifelab.cells.strips import STRIP, Strips
from lifelab.geometry.rectangles import Rectangle

FULL_BRIGHTNESS = 15
_DIMMEST = 5  # of a square with one live cell, which must still be seen
_LEVELS_SEEN = 6  # of a tree, below a square of the view

Bytes = NDArray[np.uint8]
Counts = NDArray[np.number]

_BYTE = 8
# For each value of a byte, the cells in each of its pairs or fours. One word holds them, a byte each.
_BITS = np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1, bitorder="little")
_LANES = {
    scale: _BITS.reshape(256, -1, scale).sum(axis=2, dtype=np.uint8).view(f"u{_BYTE // scale}").ravel()
    for scale in (2, 4)
}


def brightness_of(cells: Cells, area: Rectangle, scale: int) -> Bytes:
    """0 for each empty square of `scale` cells a side, and `FULL_BRIGHTNESS` for the most crowded in view."""
    if not isinstance(cells, Tree):
        return _brightness_of(cells, area, scale)
    # A tree costs as much for an empty square as for a full one, so only those within its box are drawn.
    whole = np.zeros((area.height // scale, area.width // scale), np.uint8)
    shown = area.intersection(cells.box)
    if shown.width:
        left, top = shown.left & -scale, shown.top & -scale
        right, bottom = -(-shown.right & -scale), -(-shown.bottom & -scale)
        part = _brightness_of(cells, Rectangle(left, top, right - left, bottom - top), scale)
        _put(part, (left - area.left) // scale, (top - area.top) // scale, whole)
    return whole


def _brightness_of(cells: Cells, area: Rectangle, scale: int) -> Bytes:
    counts = counts_of(cells, area, scale)
    is_lit = cells.raster(area, scale) if isinstance(cells, Tree) and scale >= LEAF else counts != 0
    shares = np.multiply(counts, 1 / (float(counts.max(initial=0)) or 1), dtype=np.float32)
    shares *= FULL_BRIGHTNESS - _DIMMEST
    shares += _DIMMEST + 0.5
    return shares.astype(np.uint8) * is_lit


def counts_of(cells: Cells, area: Rectangle, scale: int) -> Counts:
    """The live cells in each square. For a tree whose leaves fit in a square, they are only estimates."""
    if isinstance(cells, Tree):
        return _in_leaves(cells, area, scale) if scale < LEAF else _in_squares(cells, area, scale)
    counts = np.zeros((area.height // scale, area.width // scale), np.uint8 if scale < LEAF else np.float32)
    if isinstance(cells, Rows):
        _count_rows(cells, area, scale, counts)
    else:
        _count_strips(cells.strips(), area, scale, counts)
    return counts


def _count_rows(cells: Rows, area: Rectangle, scale: int, counts: Counts) -> None:
    shown = area.intersection(Rectangle(0, 0, *cells.size))
    if not shown.width:
        return
    first, stop = shown.left // STRIP, -(-shown.right // STRIP)
    # The copy drops what an engine keeps beyond the last column.
    words = Rows(cells.words[shown.top : shown.bottom, first:stop], shown.right - first * STRIP).copy().words
    _put(_in_words(words, scale), (first * STRIP - area.left) // scale, (shown.top - area.top) // scale, counts)


def _count_strips(cells: Strips, area: Rectangle, scale: int, counts: Counts) -> None:
    shown = area.intersection(cells.box)
    if not shown.width:
        return
    if scale >= STRIP:
        near = cells.cropped(shown)
        halvings = scale.bit_length() - 1
        places = ((near.ys >> halvings) - area.top // scale) * counts.shape[1] + (near.xs >> halvings)
        sums = np.bincount(places - area.left // scale, np.bitwise_count(near.bits), counts.size)
        counts[:] = sums.reshape(counts.shape)
        return
    left, top = shown.left & -STRIP, shown.top & -scale
    words = cells.cropped(shown).moved(-left, -top).to_rows(shown.right - left, shown.bottom - top)
    _put(_in_words(words, scale), (left - area.left) // scale, (top - area.top) // scale, counts)


def _in_leaves(tree: Tree, area: Rectangle, scale: int) -> Counts:
    left, top = tree.corner
    column, x = divmod(area.left - left, LEAF)
    row, y = divmod(area.top - top, LEAF)
    grid = squares_in(tree, LEAF_LEVEL, Rectangle(column, row, area.width // LEAF + 2, area.height // LEAF + 2))
    rows = tree.leaves[grid, 0].swapaxes(1, 2).reshape(-1, grid.shape[1])[y : y + area.height]
    return _in_words(np.ascontiguousarray(rows), scale)[:, x // scale :][:, : area.width // scale]


def _in_squares(tree: Tree, area: Rectangle, scale: int) -> Counts:
    """Only a few levels are looked into, so the cost follows the view. Below them, a square is full or empty.

    A square of the tree lies one row lower than a square of the view, which does not show at this distance.
    """
    level = scale.bit_length() - 1
    tree = tree.at_level(max(tree.level, level + 1))
    half = 1 << (tree.level - 1)
    numbers = squares_in(tree, level, Rectangle(*(measure // scale for measure in area.moved(half, half))))
    is_used = numbers != 0
    counts = np.zeros(numbers.shape, np.float32)
    counts[is_used] = _weights(tree, level, numbers[is_used], _LEVELS_SEEN)
    return counts


def _weights(tree: Tree, level: int, numbers: Numbers, depth: int) -> Counts:
    if level > LEAF_LEVEL and not depth:
        return (numbers != 0).view(np.uint8)
    distinct, places = np.unique(numbers, return_inverse=True)
    if level == LEAF_LEVEL:
        parts: Counts = np.bitwise_count(tree.leaves[distinct, 0])
    else:
        parts = _weights(tree, level - 1, tree.levels[level - 1 - LEAF_LEVEL][distinct], depth - 1)
    return parts.sum(axis=1, dtype=np.float32)[places].reshape(numbers.shape)


def _in_words(words: NDArray[np.unsignedinteger], scale: int) -> Counts:
    """The cells in each square of packed rows, whose corner is that of a square."""
    if scale < _BYTE:
        lanes = _LANES[scale].take(words.view(np.uint8))
        return _summed_down(lanes, scale, lanes.dtype).view(np.uint8)
    pieces = np.bitwise_count(words.view(f"u{min(scale, STRIP) // _BYTE}"))
    counts = _summed_down(pieces, scale, np.dtype(np.uint16 if scale <= STRIP else np.uint32))
    return counts if scale <= STRIP else _summed_down(counts.T, scale // STRIP, np.dtype(np.uint64)).T


def _summed_down(values: Counts, rows: int, kind: np.dtype) -> Counts:
    """The sum of each band of so many rows. The last band may be lower."""
    rows = min(rows, len(values))
    whole = len(values) // rows * rows
    sums = values[:whole].reshape(-1, rows, values.shape[1]).sum(axis=1, dtype=kind)
    return np.vstack([sums, values[whole:].sum(axis=0, dtype=kind)]) if whole < len(values) else sums


def _put(part: Counts, x: int, y: int, whole: Counts) -> None:
    """Copy a part into the whole, with its corner at (x, y). The part may begin to the left of the whole."""
    part = part[:, max(0, -x) :]
    place = whole[y : y + len(part), max(0, x) :][:, : part.shape[1]]
    place[:] = part[: len(place), : place.shape[1]]
