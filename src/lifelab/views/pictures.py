"""Cells drawn with characters."""

from collections.abc import Sequence
from itertools import groupby, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rich.text import Text

from lifelab.cells.states import DYING, States
from lifelab.formats.apgcode import Cells

_COLUMNS = 16


class Glyphs(NamedTuple):
    """The place in a character of each bit of a number, and the character for each number."""

    places: Sequence[tuple[int, int]]
    characters: Sequence[str]
    dying: str | None = None  # where a character is one cell, that of a dying one

    @classmethod
    def of_symbols(cls, symbols: Sequence[str], dying: str | None = None) -> "Glyphs":
        """One cell to a symbol: live, then dead."""
        return cls([(0, 0)], symbols[::-1], dying)

    @property
    def across(self) -> int:
        return self.places[-1][0] + 1

    @property
    def down(self) -> int:
        return self.places[-1][1] + 1

    def lines(self, grid: NDArray[np.bool_]) -> list[str]:
        return ["".join(row) for row in self._characters(self._parts(grid))]

    def shaded_lines(self, shades: States, colours: Sequence[str], *, paints_behind: bool = False) -> list[Text]:
        """A character has the colour of its youngest cell. If it `paints_behind`, a half block can have two."""
        parts = self._parts(shades)
        styles = np.array(colours, object)
        youngest = np.min([part - np.uint8(1) for part in parts], axis=0) + np.uint8(1)  # 0 wraps round to the oldest
        characters = self._characters(parts)
        inks = styles[youngest]
        if self.dying:
            characters[youngest >= DYING] = self.dying
        if paints_behind and len(parts) == 2:
            upper, lower = parts
            is_split = (upper != lower) & (upper != 0) & (lower != 0)
            characters[is_split] = "▀"
            inks[is_split] = styles[upper[is_split]] + " on " + styles[lower[is_split]]
        return [_runs_of(*row) for row in zip(characters.tolist(), inks.tolist(), strict=True)]

    def _parts(self, grid: NDArray[np.bool_] | States) -> list[States]:
        """For each place in a character, the cell there of every character."""
        height, width = grid.shape
        padded = np.pad(grid, [(0, -height % self.down), (0, -width % self.across)]).view(np.uint8)
        return [padded[dy :: self.down, dx :: self.across] for dx, dy in self.places]

    def _characters(self, parts: list[States]) -> NDArray[np.object_]:
        return np.array([*self.characters], object)[sum((part != 0) << bit for bit, part in enumerate(parts))]


def _runs_of(characters: list[str], styles: list[str]) -> Text:
    runs = groupby(zip(styles, characters, strict=True), key=lambda pair: pair[0])
    return Text.assemble(*(("".join(character for _, character in run), style) for style, run in runs))


LETTERS = Glyphs.of_symbols("O.", dying="+")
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
