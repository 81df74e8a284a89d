"""Cells drawn with characters."""

from lifelab.patterns.apgcode import Cells

_HALF_BLOCKS = " ▀▄█"


def text_picture(cells: Cells, *, ascii_only: bool = False) -> list[str]:
    """For cells whose least x and least y are 0. Two rows share a line, which makes the cells square."""
    live = set(cells)
    width, height = (max(values) + 1 for values in zip(*cells, strict=True))
    if ascii_only:
        return ["".join(".O"[(x, y) in live] for x in range(width)) for y in range(height)]
    return [
        "".join(_HALF_BLOCKS[((x, y) in live) + 2 * ((x, y + 1) in live)] for x in range(width))
        for y in range(0, height, 2)
    ]
