"""A board as rows of 32-bit words. Bit 0 of a row's first word is its westmost cell."""

import numpy as np
from numpy.typing import NDArray

from lifelab.jit.decorators import inline
from lifelab.jit.structs import Integers, Words


@inline
def words_in_row(width: int) -> int:
    return (width + 31) >> 5


def pack(cells: NDArray[np.bool_]) -> Words:
    height, width = cells.shape
    octets = np.zeros((height, 4 * words_in_row(width)), np.uint8)
    octets[:, : (width + 7) // 8] = np.packbits(cells, axis=1, bitorder="little")
    return octets.view("<u4").astype(np.uint32, copy=False)


def unpack(rows: Words, width: int) -> NDArray[np.bool_]:
    octets = rows.astype("<u4", copy=False).view(np.uint8)
    return np.unpackbits(octets, axis=1, count=width, bitorder="little").view(np.bool_)


def packed_from_cells(xs: Integers, ys: Integers, width: int, height: int) -> Words:
    rows = np.zeros((height, words_in_row(width)), np.uint32)
    np.bitwise_or.at(rows, (ys, xs >> 5), (1 << (xs & 31)).astype(np.uint32))
    return rows
