"""The cells of a batch of starts on the plane."""

import zlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lifelab.cells.strips import STRIP, Strips
from lifelab.geometry.points import point
from lifelab.jit.scalars import GOLDEN
from lifelab.jit.structs import Integers, Words
from lifelab.patterns.soups import CORNER

# Many starts are handled as one `Strips`, in which start i lies from row `i << PITCH` on.
PITCH = 44
# Moved by four cells, a 16x16 soup starts in the middle of one tile.
_WINDOW_CORNER = CORNER + 4


class Stack(NamedTuple):
    """Nearly all starts have two states and fit in 32x32 cells, so those are kept as the arena takes them."""

    numbers: Sequence[int]
    rows: Words  # 32 for each start
    others: dict[int, Strips]  # by index, the starts whose rows are left empty. Each has its middle at the origin

    @classmethod
    def of(cls, numbers: Sequence[int], stacked: Strips) -> "Stack":
        """From starts that lie `PITCH` apart. Where each lies in its own rows does not matter."""
        rows = np.zeros((len(numbers), STRIP), np.uint32)
        if not len(stacked):
            return cls(numbers, rows, {})
        cells = _at_their_corners(stacked)
        indexes, ys = np.divmod(cells.ys, 1 << PITCH)
        is_other = np.zeros(len(numbers), np.bool_)
        is_other[indexes[(cells.xs > 0) | (ys >= STRIP)]] = True
        for plane in cells.state_planes:
            is_other[indexes[plane != 0]] = True
        fits = ~is_other[indexes]
        rows[indexes[fits], ys[fits]] = cells.bits[fits]
        own = Strips(cells.xs, ys, cells.bits, cells.state_planes)
        starts = np.searchsorted(indexes, np.arange(len(numbers) + 1)).tolist()
        others = {
            index: _centred(own[starts[index] : starts[index + 1]]) for index in np.flatnonzero(is_other).tolist()
        }
        return cls(numbers, rows, others)

    def cells(self, index: int) -> Strips:
        if index in self.others:
            return self.others[index]
        return Strips.from_rows(self.rows[index, :, None]).moved(_WINDOW_CORNER, _WINDOW_CORNER)

    def pieces(self, index: int) -> tuple[Integers, Words]:
        """The same cells more quickly, as the places and the bits of pieces of rows."""
        if (cells := self.others.get(index)) is not None:
            return point(cells.xs, cells.ys), cells.bits
        ys = np.flatnonzero(self.rows[index])
        return point(np.full_like(ys, _WINDOW_CORNER), _WINDOW_CORNER + ys), self.rows[index, ys]

    def chosen(self, indexes: list[int]) -> "Stack":
        others = {new: self.others[old] for new, old in enumerate(indexes) if old in self.others}
        return Stack([self.numbers[index] for index in indexes], self.rows[indexes], others)

    def digest(self) -> int:
        """A hash of the starts and their numbers. Those of several stacks add up, modulo 2**64."""
        weights = np.cumprod(np.full(STRIP, GOLDEN, np.int64))
        hashes = (self.rows * weights).sum(axis=1)
        for index, cells in self.others.items():
            hashes[index] = zlib.crc32(b"".join(array.tobytes() for array in cells.arrays()))
        hashes = (hashes + np.array(self.numbers, np.int64)) * GOLDEN
        return int(((hashes ^ (hashes >> 32)) * GOLDEN).sum()) % 2**64


def _at_their_corners(stacked: Strips) -> Strips:
    indexes = stacked.ys >> PITCH
    firsts = np.flatnonzero(np.diff(indexes, prepend=-1))
    lengths = np.diff(firsts, append=len(indexes))
    lefts = np.minimum.reduceat(stacked.xs + _lowest_ones(stacked.bits), firsts)
    tops = stacked.ys[firsts] & ((1 << PITCH) - 1)
    xs = stacked.xs - np.repeat(lefts, lengths)
    ys = stacked.ys - np.repeat(tops, lengths)
    return Strips.from_pieces(xs, ys, stacked.bits, stacked.state_planes)


def _lowest_ones(bits: Words) -> Integers:
    return np.bitwise_count(~bits & (bits - 1)).astype(np.int64)


def _centred(cells: Strips) -> Strips:
    """To the nearest strip, which needs no shifting of bits."""
    dx = int(cells.xs.max()) // 2 & -STRIP
    return Strips(cells.xs - dx, cells.ys - cells.ys[-1] // 2, cells.bits, cells.state_planes)
