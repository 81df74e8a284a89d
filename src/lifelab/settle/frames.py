"""Cells as points, however far apart they lie.

A point has only 32 bits for each coordinate. So each vast band of empty rows or columns is narrowed to a width
that still takes millions of generations to cross. Bands of equal width stay equal, and others stay unequal, so the
pattern keeps just the symmetries that it had.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifelab.base import limits
from lifelab.base.errors import InputError
from lifelab.cells.interface import Cells
from lifelab.cells.strips import Strips
from lifelab.geometry.points import point, x_of, y_of
from lifelab.jit.structs import Integers

_FEW_STRIPS = 16
_LEAST_BAND = 1 << 12


class Axis(NamedTuple):
    """From each of `starts` on, a point's coordinate is short of the true one by the matching offset."""

    starts: tuple[int, ...]
    offsets: tuple[int, ...]

    def true(self, coordinates: Integers) -> NDArray[Any]:
        """As Python's integers, which cannot overflow."""
        if len(self.offsets) == 1:
            return coordinates.astype(object) + self.offsets[0]
        stretch = np.searchsorted(np.array(self.starts[1:], np.int64), coordinates, side="right")
        return coordinates.astype(object) + np.array(self.offsets, object)[stretch]


class Frame(NamedTuple):
    """Where points truly are. `band` is the width of a narrowed band, or 0 if there is none."""

    across: Axis
    down: Axis
    band: int = 0

    @classmethod
    def at(cls, left: int, top: int) -> "Frame":
        return cls(Axis((0,), (left,)), Axis((0,), (top,)))

    def places(self, points: Integers) -> list[tuple[int, int]]:
        xs = self.across.true(x_of(points))
        ys = self.down.true(y_of(points))
        return list(zip(xs.tolist(), ys.tolist(), strict=True))

    def lasts_for(self, generations: int) -> int:
        """As many of some generations as pass before anything could cross half of a narrowed band."""
        return min(generations, self.band // 2) if self.band else generations


def framed(cells: Cells) -> tuple[Integers, Frame]:
    """The cells as sorted points, with the corner of their box at 0."""
    if isinstance(cells, Strips) and 0 < len(cells) <= _FEW_STRIPS and (few := _framed_in_python(cells)):
        return few
    box = cells.box
    if max(box.width, box.height) <= limits.ANALYSED_SPAN:
        near = cells if cells.is_within_reach else cells.at_origin()
        corner = (box.left, box.top) if near is cells else (0, 0)
        xs, ys = (near.strips().points() - corner).T
        return point(xs, ys), Frame.at(box.left, box.top)
    coordinates = cells.strips().points().T
    lines = [np.unique(values) for values in coordinates]
    gaps: list[NDArray[Any]] = [np.diff(values.view(np.uint64)) for values in lines]  # Unsigned, they cannot overflow.
    band = _band_for(gaps)
    widths = np.unique(np.concatenate([own[own >= band] for own in gaps]))
    narrowed = []
    axes = []
    for values, own_lines, own_gaps in zip(coordinates, lines, gaps, strict=True):
        is_band = own_gaps >= band
        steps = np.where(is_band, band + np.searchsorted(widths, own_gaps), own_gaps.astype(np.int64))
        new_lines = np.concatenate([[0], np.cumsum(steps)])
        firsts = [0, *(np.flatnonzero(is_band) + 1).tolist()]
        starts = tuple(int(new_lines[first]) - band // 2 for first in firsts)
        axes.append(Axis(starts, tuple(int(own_lines[first]) - int(new_lines[first]) for first in firsts)))
        narrowed.append(new_lines[np.searchsorted(own_lines, values)])
    return point(narrowed[0], narrowed[1]), Frame(axes[0], axes[1], band)


def _framed_in_python(cells: Strips) -> tuple[Integers, Frame] | None:
    """This is quicker than NumPy for a few strips. None if they are far apart."""
    strips = zip(cells.xs.tolist(), cells.ys.tolist(), cells.bits.tolist(), strict=True)
    pairs = [(x + bit, y) for x, y, bits in strips for bit in range(bits.bit_length()) if (bits >> bit) & 1]
    left = min(pairs)[0]
    top = pairs[0][1]
    if max(max(pairs)[0] - left, pairs[-1][1] - top) >= limits.ANALYSED_SPAN:
        return None
    return np.array([point(x - left, y - top) for x, y in pairs], np.int64), Frame.at(left, top)


def _band_for(gaps: list[NDArray[np.uint64]]) -> int:
    """The widest with which the pattern fits."""
    band = limits.ANALYSED_SPAN // 2
    while band >= _LEAST_BAND:
        if all(int(np.minimum(own, band).sum()) <= limits.ANALYSED_SPAN for own in gaps):
            return band
        band //= 2
    raise InputError(
        "even with its empty bands narrowed, it is wider or taller than the limit of {analysed_span:,} cells",
        analysed_span=limits.ANALYSED_SPAN,
    )
