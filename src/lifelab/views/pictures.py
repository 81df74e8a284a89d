"""Cells drawn with characters."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifelab.patterns.apgcode import Cells

_COLUMNS = 16


class Glyphs(NamedTuple):
    """The place in a character of each bit of a number, and the character for each number."""

    places: Sequence[tuple[int, int]]
    characters: Sequence[str]

    @classmethod
    def of_symbols(cls, symbols: Sequence[str]) -> "Glyphs":
        """One cell to a symbol: live, then dead."""
        return cls([(0, 0)], symbols[::-1])

    @property
    def across(self) -> int:
        return self.places[-1][0] + 1

    @property
    def down(self) -> int:
        return self.places[-1][1] + 1

    def lines(self, grid: NDArray[np.bool_]) -> list[str]:
        height, width = grid.shape
        padded = np.pad(grid, [(0, -height % self.down), (0, -width % self.across)]).astype(np.intp)
        numbers = sum(padded[dy :: self.down, dx :: self.across] << bit for bit, (dx, dy) in enumerate(self.places))
        return ["".join(row) for row in np.array([*self.characters], object)[numbers]]


LETTERS = Glyphs.of_symbols("O.")
SQUARES = Glyphs.of_symbols(["██", "  "])
HALF_BLOCKS = Glyphs([(0, 0), (0, 1)], " ▀▄█")
BRAILLE = Glyphs([*product(range(2), range(3)), (0, 3), (1, 3)], "".join(map(chr, range(0x2800, 0x2900))))


def glyphs_that_fit(width: int, height: int, columns: int, rows: int, *, ascii_only: bool) -> Glyphs | None:
    choices = [LETTERS] if ascii_only else [HALF_BLOCKS, BRAILLE]
    return next((g for g in choices if width <= columns * g.across and height <= rows * g.down), None)


def small_picture(cells: Cells, *, ascii_only: bool = False) -> list[str]:
    """Lines of at most 16 characters, for cells whose least x and least y are 0. No lines if they do not fit."""
    width, height = (max((cell[axis] + 1 for cell in cells), default=0) for axis in range(2))
    glyphs = glyphs_that_fit(max(width, height), 0, _COLUMNS, 0, ascii_only=ascii_only)
    if not (glyphs and cells):
        return []
    grid = np.zeros((height, width), np.bool_)
    grid[tuple(np.transpose(cells))[::-1]] = True
    return glyphs.lines(grid)
