"""The arrays that a tree is made of."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from lifelab.cells.states import States

LEAF_LEVEL = 4
LEAF = 1 << LEAF_LEVEL
MIDDLE_Y = 1

# Leaves are indexed [leaf, plane, y]. Plane 0 has the cells that are not empty, and the rest are state planes.
Leaves = NDArray[np.uint16]
Squares = NDArray[np.int32]  # [square, quarter]
QUARTERS = np.array([[0, 0], [1, 0], [0, 1], [1, 1]])  # the x and y of each
Numbers = NDArray[np.integer[Any]]


def bits_of(rows: NDArray[np.uint16]) -> NDArray[np.uint8]:
    """The rows unpacked into bits, along a new last axis for x."""
    return np.unpackbits(np.ascontiguousarray(rows, "<u2")[..., None].view(np.uint8), axis=-1, bitorder="little")


def rows_of(bits: NDArray[np.uint8]) -> NDArray[np.uint16]:
    return np.packbits(np.ascontiguousarray(bits), axis=-1, bitorder="little").view("<u2")[..., 0]


def distinct(items: NDArray[Any]) -> tuple[NDArray[Any], NDArray[np.int32]]:
    """The distinct items in a canonical order with a blank one first, and the index there of each given item."""
    items = np.concatenate([np.zeros((1, *items.shape[1:]), items.dtype), items])
    words = np.ascontiguousarray(items.reshape(len(items), -1)).view(np.uint64)
    # Sorting by a hash is many times as fast as sorting whole items. The blank item's hash is 0.
    hashes = np.zeros(len(items), np.uint64)
    for column in words.T:
        hashes = (hashes ^ (hashes >> 29) ^ column) * np.uint64(0x9E3779B97F4A7C15)
    unique, numbers = np.unique(hashes, return_inverse=True)
    examples = np.empty(len(unique), np.intp)
    examples[numbers] = np.arange(len(items))
    if not np.array_equal(words[examples][numbers], words):
        _, examples, numbers = np.unique(words, axis=0, return_index=True, return_inverse=True)
    return np.ascontiguousarray(items[examples]), numbers.reshape(-1)[1:].astype(np.int32)


def assembled(quarters: NDArray[Any]) -> NDArray[Any]:
    """From [square, quarter, y, x] to [square, y, x]."""
    count, _, height, width = quarters.shape
    whole = quarters.reshape(count, 2, 2, height, width).swapaxes(2, 3)
    return np.ascontiguousarray(whole).reshape(count, 2 * height, 2 * width)


def taken_apart(squares: NDArray[np.uint8]) -> tuple[NDArray[np.uint8], Squares]:
    """The distinct quarters, and the four of each square."""
    count = len(squares)
    height = squares.shape[1] // 2
    width = squares.shape[2] // 2
    quarters = squares.reshape(count, 2, height, 2, width).swapaxes(2, 3).reshape(4 * count, -1)
    unique, numbers = distinct(np.pad(quarters, [(0, 0), (0, -height * width % 8)]))
    return unique[:, : height * width].reshape(-1, height, width), numbers.reshape(-1, 4)


def states_in(leaves: Leaves) -> States:
    """The states, indexed [leaf, y, x]."""
    states = bits_of(leaves[:, 0])
    for plane in range(1, leaves.shape[1]):
        states += bits_of(leaves[:, plane]) << (plane - 1)
    return states


def leaves_of(states: States, planes: int) -> Leaves:
    above_one = np.maximum(states, 1) - np.uint8(1)
    return np.stack([rows_of(states), *(rows_of(above_one & np.uint8(1 << bit)) for bit in range(planes - 1))], axis=1)
