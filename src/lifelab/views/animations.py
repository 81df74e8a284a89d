"""Small SVG pictures for pages and notebooks. They move with no script."""

from collections.abc import Sequence
from itertools import islice

import numpy as np

from lifelab.analysis.general.cells import cells_of_strips, strips_of_cells
from lifelab.analysis.general.run import Run
from lifelab.analysis.general.separation import phases_in
from lifelab.base.colours import parse_colour
from lifelab.cells.configuration import Configuration
from lifelab.formats.layered_codes import strips_of_code
from lifelab.geometry.rectangles import Rectangle
from lifelab.jit.scalars import Flag
from lifelab.patterns.board import Board
from lifelab.patterns.pattern import Pattern
from lifelab.patterns.simulation import Simulation, phases_of
from lifelab.rules.colours import blend
from lifelab.rules.family import Lattice
from lifelab.rules.rule import Rule
from lifelab.views import look
from lifelab.views.shades import css, shades_in, themed_palette
from lifelab.views.tilings import tiling_of

_MOST_SQUARES = 400  # along a side. Beyond it, a square stands for several cells
_MOST_FRAMES = 150
_MOST_MOVING_CELLS = 30_000
_SECONDS_A_FRAME = 0.3
_MOST_SECONDS = 6
_LARGEST_SQUARE = 14
_RULING = 0.11  # the share of the live colour in the lines between cells
_LIVE, _DEAD = parse_colour(look.ACCENT), parse_colour(look.WASH)


def picture_of_code(code: str, period: int | None, rule: Rule, pixels: int) -> str:
    """An SVG, or "" if the code has no cells. An object that needs a wall or a torus is drawn but not run."""
    if not (cells := strips_of_code(code, rule)):
        return ""
    frames = _frames_in(period if code[0] == "x" else None, cells.population)
    # These are stepped by the general path, since a page may show many rules and must not compile for each.
    phases = phases_in(Run(rule, Flag()), cells_of_strips(cells), frames - 1, odd=False)
    values = (Configuration.at_generation(age, strips_of_cells(phase), rule) for age, phase in enumerate(phases))
    return _svg_of_phases(list(map(Pattern, values)), pixels)


def svg_of(subject: Pattern | Board, period: int | None, pixels: int) -> str:
    """An SVG of at most so many pixels a side. It is animated through one period, if that is short enough."""
    return _svg_of_phases(list(islice(phases_of(subject), _frames_in(period, subject.population))), pixels)


def _frames_in(period: int | None, population: int) -> int:
    return period if period and period <= _MOST_FRAMES and period * population <= _MOST_MOVING_CELLS else 1


def _svg_of_phases(phases: Sequence[Pattern | Board], pixels: int) -> str:
    subject = phases[0]
    frames = list(map(Simulation, phases))
    area = _area(frames)
    scale = 1 << ((max(area.width, area.height) - 1) // _MOST_SQUARES).bit_length()
    across = -(-area.width // scale)
    down = -(-area.height // scale)
    grids = [shades_in(frame, area.left, area.top, across, down, scale) for frame in frames]
    palette = themed_palette(subject.rule, _LIVE, _DEAD)
    lattice = subject.rule.family.lattice if scale == 1 else Lattice.SQUARE
    tiling = tiling_of(lattice, across, down, (area.left + area.top) % 2)
    tiling = tiling if isinstance(subject, Board) else tiling.fitted(grids)
    width, height = tiling.extent
    square = min(_LARGEST_SQUARE, pixels / max(width, height))
    square = int(square) or square
    shades = [shade for shade in np.unique(grids) if shade]
    pen = f'stroke="{css(blend(palette[1], palette[0], _RULING))}" stroke-width="{1 / square:.3f}"'
    return "".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width * square:g}" height="{height * square:g}" ',
            f'viewBox="0 0 {width:g} {height:g}" {tiling.svg_attributes} role="img">',
            f'<rect width="{width:g}" height="{height:g}" fill="{css(palette[0])}"/>',
            *(_moving_path([tiling.path(grid == shade) for grid in grids], css(palette[shade])) for shade in shades),
            f'<path fill="none" {pen} d="{tiling.lines()}"/>' if square >= 5 else "",
            "</svg>",
        ]
    )


def _moving_path(frames: list[str], fill: str) -> str:
    seconds = min(_MOST_SECONDS, _SECONDS_A_FRAME * len(frames))
    timing = f'calcMode="discrete" dur="{seconds:g}s" repeatCount="indefinite"'
    values = ";".join(frame or "M0 0" for frame in frames)  # an empty value would stop the animation
    motion = f'<animate attributeName="d" {timing} values="{values}"/>'
    return f'<path fill="{fill}" d="{frames[0]}">{motion if len(frames) > 1 else ""}</path>'


def _area(frames: list[Simulation]) -> Rectangle:
    """The board, or all that the frames cover and a margin."""
    if frames[0].board:
        return Rectangle(0, 0, *frames[0].board)
    boxes = [frame.drawn_box for frame in frames]
    left = min(box.left for box in boxes) - 1
    top = min(box.top for box in boxes) - 1
    right = max(box.left + box.width for box in boxes)
    bottom = max(box.top + box.height for box in boxes)
    return Rectangle(left, top, right + 1 - left, bottom + 1 - top)
