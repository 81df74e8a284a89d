"""Any set of cells, as the strips of 32 cells in a row that hold a live one.

    x = 64                         x = 96
    [..O.OO..........................][................................]      one strip: (64, y, 0b110100)

A dense pattern takes five bits a cell, and cells that are far apart cost nothing for the distance.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import reduce

import numpy as np
from numpy.typing import NDArray

from lifelab.base import limits
from lifelab.base.errors import InputError
from lifelab.cells.interface import UNION, Cells, Operation
from lifelab.cells.packed import unpack, words_in_row
from lifelab.cells.states import StatePlanes, States, drawn_states, joined_states, live_among, split_states, trimmed
from lifelab.geometry.rectangles import NO_CELLS, Rectangle
from lifelab.geometry.symmetry import Transform
from lifelab.jit.structs import Integers, Words

STRIP = 32
_FEW_STRIPS = 64  # Python counts so many sooner than NumPy can start.


@dataclass(frozen=True, slots=True, eq=False)
class Strips(Cells):
    """The strips are in reading order, each x is a multiple of 32, and none is empty. So equal sets are equal."""

    xs: Integers
    ys: Integers
    bits: Words
    state_planes: StatePlanes = ()

    def __post_init__(self) -> None:
        if self.state_planes:
            object.__setattr__(self, "state_planes", trimmed(self.state_planes))

    @classmethod
    def from_points(cls, xs: Integers, ys: Integers, states: States | None = None) -> "Strips":
        """The cells may come in any order, and may repeat with the same state. No state may be 0."""
        bits = np.uint32(1) << (xs & (STRIP - 1)).astype(np.uint32)
        state_planes = [] if states is None else [bits * plane for plane in split_states(states)]
        return _merged(xs & -STRIP, ys, bits, *state_planes)

    @classmethod
    def from_pieces(cls, xs: Integers, ys: Integers, bits: Words, state_planes: StatePlanes = ()) -> "Strips":
        """Each piece is 32 cells that start at any x. The pieces may come in any order, and may overlap."""
        halves = [(plane.astype("<i8") << (xs & (STRIP - 1))).view("<u4") for plane in (bits, *state_planes)]
        kept = np.flatnonzero(halves[0])
        return _merged((xs & -STRIP)[kept >> 1] + STRIP * (kept & 1), ys[kept >> 1], *(half[kept] for half in halves))

    @classmethod
    def from_mapping(cls, strips: Mapping[tuple[int, int], int]) -> "Strips":
        """From the bits of each strip by its (y, x), in reading order. This is the quick way for a few cells."""
        xs = np.array([x for _, x in strips], np.int64)
        ys = np.array([y for y, _ in strips], np.int64)
        return cls(xs, ys, np.array(list(strips.values()), np.uint32))

    @classmethod
    def from_rows(cls, rows: Words, state_planes: StatePlanes = ()) -> "Strips":
        ys, words = np.nonzero(rows)
        return cls(STRIP * words, ys.copy(), rows[ys, words], tuple(plane[ys, words] for plane in state_planes))

    @classmethod
    def union(cls, parts: Iterable["Strips"]) -> "Strips":
        """A cell that is in several parts takes its state from the last of them."""
        parts = list(parts)
        if any(part.state_planes for part in parts):
            return reduce(lambda below, above: _combined(below, above, UNION), parts)
        return _overlaid(parts)

    @property
    def population(self) -> int:
        if len(self.bits) <= _FEW_STRIPS:
            return sum(map(int.bit_count, self.bits.tolist()))
        return int(np.bitwise_count(self.bits).sum())

    @property
    def box(self) -> Rectangle:
        if not len(self.bits):
            return NO_CELLS
        first = int(self.xs.min())
        last = int(self.xs.max())
        west, east = (int(np.bitwise_or.reduce(self.bits[self.xs == x])) for x in (first, last))
        left = first + (west & -west).bit_length() - 1
        top = int(self.ys[0])
        return Rectangle(left, top, last + east.bit_length() - left, int(self.ys[-1]) - top + 1)

    @property
    def nbytes(self) -> int:
        return sum(array.nbytes for array in self.arrays())

    def strips(self) -> "Strips":
        return self

    def points(self) -> Integers:
        """Each live cell as a row (x, y), in reading order."""
        strips, offsets = np.nonzero(unpack(self.bits[:, None], STRIP))
        return np.stack([self.xs[strips] + offsets, self.ys[strips]], axis=1)

    def states(self) -> States:
        """The state of each of `points`."""
        cells, *state_planes = (unpack(plane[:, None], STRIP) for plane in (self.bits, *self.state_planes))
        return joined_states(cells, state_planes)[cells]

    @property
    def live(self) -> "Strips":
        """The cells in state 1."""
        return self.masked(live_among(self.bits, self.state_planes)) if self.state_planes else self

    def masked(self, mask: Words) -> "Strips":
        """The cells that a mask keeps. The mask has one word for each strip."""
        bits = self.bits & mask
        return Strips(self.xs, self.ys, bits, tuple(plane & mask for plane in self.state_planes))[bits != 0]

    def bits_at(self, xs: Integers, ys: Integers) -> Words:
        """For each of some places, which of the 32 cells from there eastward are in the set."""
        bits = np.zeros(len(xs), np.int64)
        for word in (0, 1) if len(self) else ():
            lefts = (xs & -STRIP) + STRIP * word
            at = self._first_from(lefts, ys)
            found = np.where((self.xs[at] == lefts) & (self.ys[at] == ys), self.bits[at], 0)
            bits |= found.astype(np.int64) << (STRIP * word)
        return (bits >> (xs & (STRIP - 1))).astype(np.uint32)

    def _first_from(self, xs: Integers, ys: Integers) -> Integers:
        """The index of the first strip at or after each place in its row, if there is one. It bisects each row."""
        low = np.searchsorted(self.ys, ys)
        high = np.searchsorted(self.ys, ys, side="right")
        for _ in range(int((high - low).max(initial=0)).bit_length()):
            middle = (low + high) // 2
            is_before = (middle < high) & (self.xs.take(middle, mode="clip") < xs)
            low = np.where(is_before, middle + 1, low)
            high = np.where(is_before, high, middle)
        return low.clip(max=len(self) - 1)

    def cropped(self, area: Rectangle) -> "Strips":
        area = area.intersection(self.box)
        near = self._near(area)
        # Each strip starts less than 32 cells before the area, so these cannot overflow.
        first = np.maximum(area.left, near.xs) - near.xs
        stop = np.minimum(area.right, near.xs + STRIP) - near.xs
        return near.masked(((1 << stop) - (1 << first)).astype(np.uint32))

    def transformed(self, transform: Transform) -> "Strips":
        box = self.box
        xs, ys = transform(*self.points().T)
        image = Strips.from_points(xs, ys, self.states() if self.state_planes else None)
        return image.moved(box.left - image.box.left, box.top - image.box.top)

    def combined(self, other: Cells, operation: Operation) -> Cells:
        if not isinstance(other, Strips):
            return other.combined(self, operation.swapped)
        return Strips.union([self, other]) if operation == UNION else _combined(self, other, operation)

    def moved(self, dx: int, dy: int) -> "Strips":
        if not len(self.bits) or dx == dy == 0:
            return self
        box = self.box
        check_reach(box.moved(dx, dy))
        # The move is made in two parts, because the whole distance may not fit in 64 bits.
        xs = self.xs - box.left + (box.left + dx)
        ys = self.ys - box.top + (box.top + dy)
        return (
            Strips.from_pieces(xs, ys, self.bits, self.state_planes)
            if dx % STRIP
            else Strips(xs, ys, self.bits, self.state_planes)
        )

    def at_origin(self) -> "Strips":
        box = self.box
        return self.moved(-box.left, -box.top)

    def __getitem__(self, chosen: slice | NDArray[np.bool_]) -> "Strips":
        return Strips(
            self.xs[chosen], self.ys[chosen], self.bits[chosen], tuple(plane[chosen] for plane in self.state_planes)
        )

    def __len__(self) -> int:
        return len(self.bits)

    def to_rows(self, width: int, height: int) -> Words:
        """The cells as a packed board, which must be large enough for all of them."""
        rows = np.zeros((height, words_in_row(width)), np.uint32)
        rows[self.ys, self.xs // STRIP] = self.bits
        return rows

    def raster(self, area: Rectangle, scale: int = 1) -> NDArray[np.bool_]:
        width = area.width // scale
        height = area.height // scale
        near = self._near(area)
        near = Strips.from_pieces(near.xs - _clamped(area.left), near.ys - _clamped(area.top), near.bits)
        inside = near[(near.xs >= 0) & (near.xs < area.width)]
        if scale >= STRIP:
            grid = np.zeros((height, width), np.bool_)
            grid[inside.ys // scale, inside.xs // scale] = True
            return grid
        packed = np.zeros((height, words_in_row(area.width)), np.uint32)
        np.bitwise_or.at(packed, (inside.ys // scale, inside.xs // STRIP), inside.bits)
        for distance in range(scale.bit_length() - 1):
            packed |= packed >> (1 << distance)
        return np.ascontiguousarray(unpack(packed, area.width)[:, ::scale])

    def state_raster(self, area: Rectangle, scale: int = 1) -> States:
        near = self._near(area)
        return drawn_states(
            lambda bits: Strips(near.xs, near.ys, bits).raster(area, scale), near.bits, near.state_planes, scale
        )

    def _near(self, area: Rectangle) -> "Strips":
        rows = self[slice(*(np.searchsorted(self.ys, _clamped(y)) for y in (area.top, area.bottom)))]
        return rows[(rows.xs > area.left - STRIP) & (rows.xs < area.right)]

    def arrays(self, planes: int = 0) -> list[NDArray[np.integer]]:
        """Every array, with blank ones added to make at least `planes` state planes."""
        blanks = [np.zeros_like(self.bits) for _ in range(len(self.state_planes), planes)]
        return [self.bits, *self.state_planes, *blanks, self.xs, self.ys]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Strips) or len(self.state_planes) != len(other.state_planes):
            return False
        return all(map(np.array_equal, self.arrays(), other.arrays()))

    def __hash__(self) -> int:
        return hash(tuple(array.tobytes() for array in self.arrays()))


EMPTY = Strips(np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0, np.uint32))


def check_reach(box: Rectangle) -> None:
    if max(-box.left, -box.top, box.right - 1, box.bottom - 1) > limits.COORDINATE:
        raise InputError(
            "the pattern reaches beyond the limit of ±{coordinate:,} for coordinates", coordinate=limits.COORDINATE
        )


def _clamped(coordinate: int) -> int:
    """The nearest coordinate that fits in 64 bits. No cell lies further out."""
    return max(1 - 2**63, min(2**63 - 1, coordinate))


def _combined(first: Strips, second: Strips, operation: Operation) -> Strips:
    """Each operand is padded with a blank copy of the other's strips, so that their arrays line up."""
    one, other = (
        _overlaid([own, Strips(padding.xs, padding.ys, np.zeros_like(padding.bits))])
        for own, padding in ((first, second), (second, first))
    )
    bits, *state_planes = operation.of_planes([one.bits, *one.state_planes], [other.bits, *other.state_planes])
    return Strips(one.xs, one.ys, bits, tuple(state_planes))[bits != 0]


def _overlaid(parts: list[Strips]) -> Strips:
    planes = max(len(part.state_planes) for part in parts)
    *bits, xs, ys = map(np.concatenate, zip(*(part.arrays(planes) for part in parts), strict=True))
    return _merged(xs, ys, *bits)


def _merged(xs: Integers, ys: Integers, *planes: Words) -> Strips:
    """The union of aligned strips, which may come in any order and may repeat."""
    if not len(xs):
        return EMPTY
    if ((ys[1:] < ys[:-1]) | ((ys[1:] == ys[:-1]) & (xs[1:] < xs[:-1]))).any():
        order = _reading_order(xs, ys)
        xs = xs[order]
        ys = ys[order]
        planes = tuple(plane[order] for plane in planes)
    firsts = np.flatnonzero(np.concatenate([[True], (xs[1:] != xs[:-1]) | (ys[1:] != ys[:-1])]))
    bits, *state_planes = (np.bitwise_or.reduceat(plane, firsts) for plane in planes)
    return Strips(xs[firsts], ys[firsts], bits, tuple(state_planes))


def _reading_order(xs: Integers, ys: Integers) -> NDArray[np.intp]:
    """One key sorts several times as fast as two, where it fits."""
    left, top = int(xs.min()), int(ys.min())
    width = int(xs.max()) - left + 1
    height = int(ys.max()) - top + 1
    return np.argsort((ys - top) * width + (xs - left)) if width * height < 2**63 else np.lexsort((xs, ys))
