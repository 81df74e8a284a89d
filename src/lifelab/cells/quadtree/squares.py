"""The arrays that a tree is made of."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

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
