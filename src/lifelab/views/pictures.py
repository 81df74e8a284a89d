"""Cells drawn with characters."""

from collections.abc import Sequence
from itertools import product

from lifelab.patterns.apgcode import Cells

_COLUMNS = 16
# A style is the place in a character of each bit of a number, and the character for each number.
_Style = tuple[Sequence[tuple[int, int]], str]
_LETTERS: _Style = [(0, 0)], ".O"
_HALF_BLOCKS: _Style = [(0, 0), (0, 1)], " ▀▄█"
_BRAILLE: _Style = [*product(range(2), range(3)), (0, 3), (1, 3)], "".join(map(chr, range(0x2800, 0x2900)))


def small_picture(cells: Cells, *, ascii_only: bool = False) -> list[str]:
    """Lines of at most 16 characters, for cells whose least x and least y are 0. No lines if they do not fit."""
    live = set(cells)
    width, height = (max((cell[axis] + 1 for cell in cells), default=0) for axis in range(2))
    for places, characters in [_LETTERS] if ascii_only else [_HALF_BLOCKS, _BRAILLE]:
        across, down = (last + 1 for last in places[-1])
        if max(width, height) <= _COLUMNS * across:
            return [
                "".join(
                    characters[sum(((x + dx, y + dy) in live) << bit for bit, (dx, dy) in enumerate(places))]
                    for x in range(0, width, across)
                )
                for y in range(0, height, down)
            ]
    return []
