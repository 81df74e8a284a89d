"""Measuring and drawing a packed board without unpacking it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lifelab.bits.structs import Words
from lifelab.cells.geometry import NO_CELLS, Rectangle
from lifelab.cells.strips import STRIP, Strips


@dataclass(frozen=True, slots=True)
class Rows:
    """The bits past `width` in a row's last word are no cells. An engine keeps its rim there."""

    words: Words
    width: int

    @property
    def population(self) -> int:
        return int(np.bitwise_count(self.words[:, :-1]).sum() + np.bitwise_count(self._last_words()).sum())

    @property
    def box(self) -> Rectangle:
        """The least rectangle round the live cells."""
        (ys,) = np.nonzero(self.words[:, :-1].any(axis=1) | (self._last_words() != 0))
        if not len(ys):
            return NO_CELLS
        across = Rows(np.bitwise_or.reduce(self.words, keepdims=True), self.width).strips().box
        return Rectangle(across.left, int(ys[0]), across.width, int(ys[-1] - ys[0]) + 1)

    def copy(self) -> Words:
        words = self.words.copy()
        words[:, -1] = self._last_words()
        return words

    def strips(self) -> Strips:
        return Strips.from_rows(self.copy())

    def raster(self, area: Rectangle, scale: int = 1) -> NDArray[np.bool_]:
        """As `Strips.raster`. Beyond the board, all is dead."""
        top, bottom = max(area.top, 0), min(area.bottom, len(self.words))
        if top >= bottom:
            return np.zeros((area.height // scale, area.width // scale), np.bool_)
        starts = np.arange(top - (top - area.top) % scale, bottom, scale).clip(top)
        merged = Rows(np.bitwise_or.reduceat(self.words[:bottom], starts), self.width).strips()
        return Strips(merged.xs, starts[merged.ys], merged.bits).raster(area, scale)

    def _last_words(self) -> Words:
        return self.words[:, -1] & np.uint32(0xFFFFFFFF >> -self.width % STRIP)
