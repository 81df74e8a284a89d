"""A picture of an oscillator's rotor and stator, with each cell coloured by its period."""

from collections import defaultdict
from collections.abc import Mapping
from colorsys import hls_to_rgb
from typing import NamedTuple

from lifelab.analysis.field import Place
from lifelab.views import look
from lifelab.views.shades import css

_LARGEST_SQUARE = 14
_MOST_CELLS = 100_000
_MOST_SIDE = 4096
_FIRST_HUE = 0.04  # orange, for the full period
_HUE_STEP = 0.382  # the golden angle, so that no two hues fall close together


class Swatch(NamedTuple):
    colour: str
    period: int
    cells: int


class RotorPicture(NamedTuple):
    svg: str
    legend: list[Swatch]


def rotor_picture(periods: Mapping[Place, int], pixels: int) -> RotorPicture | None:
    """None if it is too large to make out. It is at most so many pixels along a side."""
    xs, ys = zip(*periods, strict=True)
    left = min(xs) - 1
    top = min(ys) - 1
    across = max(xs) - left + 2
    down = max(ys) - top + 2
    if len(periods) > _MOST_CELLS or max(across, down) > _MOST_SIDE:
        return None
    squares = defaultdict(list)
    for (x, y), period in periods.items():
        squares[period].append(f"M{x - left} {y - top}h1v1h-1z")
    ranked = enumerate(sorted(squares, reverse=True))
    legend = [
        Swatch(_colour(rank) if period > 1 else look.TEXT, period, len(squares[period])) for rank, period in ranked
    ]
    side = min(_LARGEST_SQUARE, pixels / max(across, down))
    outline = f' stroke="{look.WASH}" stroke-width="{1 / side:.3f}"' if side >= 5 else ""
    svg = "".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{across * side:g}" height="{down * side:g}" ',
            f'viewBox="0 0 {across} {down}" role="img"><rect width="{across}" height="{down}" fill="{look.WASH}"/>',
            *(f'<path fill="{own.colour}"{outline} d="{"".join(squares[own.period])}"/>' for own in legend),
            "</svg>",
        ]
    )
    return RotorPicture(svg, legend)


def _colour(rank: int) -> str:
    red, green, blue = (round(255 * share) for share in hls_to_rgb((_FIRST_HUE + rank * _HUE_STEP) % 1, 0.52, 0.7))
    return css((red, green, blue))
