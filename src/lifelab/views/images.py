"""Patterns and boards as PNG, SVG and animated GIF."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from html import escape
from typing import TYPE_CHECKING, BinaryIO, NamedTuple

import numpy as np

from lifelab.base import defaults, limits
from lifelab.base.colours import Rgb
from lifelab.base.errors import InputError, notify, printable, whole_number
from lifelab.base.files import STANDARD_STREAM, Content, FilePath, atomic_writer, check_writable
from lifelab.base.language import Message
from lifelab.cells.states import States
from lifelab.engines.choice import Method, check_generations
from lifelab.formats.writing import PICTURES, format_for
from lifelab.geometry.rectangles import Rectangle
from lifelab.patterns.board import Board
from lifelab.patterns.pattern import Pattern
from lifelab.patterns.simulation import Simulation
from lifelab.rules.colours import blend
from lifelab.rules.family import Lattice
from lifelab.rules.rule import LIFE
from lifelab.settle.recurrence import period_of
from lifelab.views.shades import css, palette_of, shades_in
from lifelab.views.tilings import Squares, tiling_of

if TYPE_CHECKING:
    from PIL.Image import Image

_USUAL_SIDE, _LARGEST_SIDE = 800, 2048  # pixels, if no cell size is chosen
_LARGEST_CELL = 24
_LEAST_RULED_CELL = 6
_USUAL_GENERATIONS = 100
_RULING = 0.12  # the share of the live colour in the lines between cells
_MOST_COLOURS = 256
_LEAST_DELAY = 20  # browsers play anything quicker at a tenth of a second


class _Layout(NamedTuple):
    """An area, shown as squares of `pixels` a side, each of which stands for `scale` cells a side."""

    area: Rectangle
    scale: int
    pixels: int
    lattice: Lattice

    @property
    def squares(self) -> tuple[int, int]:
        return -(-self.area.width // self.scale), -(-self.area.height // self.scale)

    @property
    def is_ruled(self) -> bool:
        return self.pixels >= _LEAST_RULED_CELL

    @property
    def tiling(self) -> Squares:
        """Cells that are too small to show their shape are drawn as they are stored."""
        tiling = tiling_of(self.lattice, *self.squares, (self.area.left + self.area.top) % 2)
        return tiling if self.pixels >= tiling.least_pixels else Squares(*self.squares)

    @property
    def size(self) -> tuple[int, int]:
        return self.tiling.size(self.pixels, self.is_ruled)

    def grid(self, simulation: Simulation) -> States:
        return shades_in(simulation, self.area.left, self.area.top, *self.squares, self.scale)


def draw(
    subject: Pattern | Board | Simulation,
    path: FilePath,
    *,
    format: str | None = None,
    cell_size: int | None = None,
    colours: str | tuple[str, str] | None = None,
    generations: int | None = None,
    delay: int = defaults.DELAY,
) -> None:
    """Write a PNG, an SVG or a GIF, by the extension. `colours` are live, then dead, in place of the rule's own.

    A GIF shows so many `generations` to come, `delay` milliseconds apart. If none are given, it shows
    one period of an oscillator, or else 100 generations. The subject is not changed.
    """
    if (kind := format_for(path, format)) not in PICTURES:
        raise InputError("cannot draw {path}: a picture's name must end in .png, .svg or .gif", path=path)
    if path != STANDARD_STREAM:
        check_writable(path, Content.PICTURE)
    palette = palette_of(subject.rule, colours)
    start, title = (subject.snapshot(), subject.name) if isinstance(subject, Simulation) else (subject, None)
    times = _frame_times(start, generations) if kind == "gif" else [0]
    layout = _layout(_area_over(start, times), start.rule.family.lattice, cell_size, len(times))
    grids = [*map(layout.grid, _at_times(start, times))]
    tiling = layout.tiling if start.configuration.bounds else layout.tiling.fitted(grids)
    with _output(path) as stream:
        if kind == "svg":
            stream.write(_svg(grids[0], layout, tiling, palette, title).encode())
        elif kind == "png":
            _image(grids[0], layout, tiling, palette).save(stream, "PNG")
        else:
            duration = max(_LEAST_DELAY, whole_number(Message("delay"), delay, 0, limits.DELAY))
            first, *others = (_image(grid, layout, tiling, palette) for grid in grids)
            first.save(stream, "GIF", save_all=True, append_images=others, duration=duration, loop=0, optimize=False)
    if layout.scale > 1:
        side = f"{layout.scale:,}" if layout.scale < 10**12 else f"2^{layout.scale.bit_length() - 1}"
        notify("Each pixel stands for {side}x{side} cells, and is lit if any of them is alive.", side=side)


def check_picture_options(cell_size: int | None, colours: str | tuple[str, str] | None) -> None:
    """Refuse bad options now, so that a long run is not wasted."""
    palette_of(LIFE, colours)
    if cell_size is not None:
        whole_number(Message("the cell size"), cell_size, 1, limits.PICTURE_SIDE)


def _frame_times(start: Pattern | Board, generations: int | None) -> list[int]:
    if generations is None:
        period = period_of(start.configuration, _USUAL_GENERATIONS) if isinstance(start, Pattern) else None
        generations = period - 1 if period and start.advance(period) == start else _USUAL_GENERATIONS
    generations = check_generations(generations, Method.AUTO, start.configuration.bounds)
    # The step is odd, or else blinkers would seem to stand still.
    step = -(-generations // (limits.GIF_FRAMES - 1)) | 1
    if step > 1:
        notify(
            "The GIF has one frame for every {step:,} generations, to keep within {gif_frames} frames.",
            step=step,
            gif_frames=limits.GIF_FRAMES,
        )
    return [*range(0, generations, step), generations]


def _at_times(start: Pattern | Board, times: list[int]) -> Iterator[Simulation]:
    simulation = Simulation(start)
    for time in times:
        if time:
            simulation.advance(time - simulation.generation)
        yield simulation


def _area_over(start: Pattern | Board, times: list[int]) -> Rectangle:
    """The whole board, or all that the pattern covers in any frame, with a margin, and right across a tube."""
    if isinstance(start, Board):
        return Rectangle(0, 0, start.width, start.height)
    area = Rectangle(0, 0, 0, 0)
    for simulation in _at_times(start, times):
        area = area.union(simulation.drawn_box)
    bounds = start.configuration.bounds
    return bounds.spanned(area.grown(1)) if bounds else area.grown(1)


def _layout(area: Rectangle, lattice: Lattice, cell_size: int | None, frames: int) -> _Layout:
    most_pixels = limits.GIF_PIXELS // frames
    if cell_size is not None:
        layout = _Layout(area, 1, whole_number(Message("the cell size"), cell_size, 1, limits.PICTURE_SIDE), lattice)
        width, height = layout.size
        if max(width, height) > limits.PICTURE_SIDE + 1 or width * height > most_pixels:
            raise InputError(
                "a picture of {width:,}x{height:,} is over the limit of {picture_side:,} pixels a side, or "
                "{gif_pixels:,} in all frames. Leave the cell size out, and it is scaled to fit",
                width=width,
                height=height,
                picture_side=limits.PICTURE_SIDE,
                gif_pixels=limits.GIF_PIXELS,
            )
        return layout
    # The sides may be too long for a float, and then a cell is a pixel in any case.
    usual = tiling_of(lattice, min(area.width, _LARGEST_SIDE), min(area.height, _LARGEST_SIDE), 0)
    pixels = min(_LARGEST_CELL, int(_USUAL_SIDE / max(usual.extent)))
    layout = _Layout(area, 1, max(pixels, usual.least_pixels), lattice)
    if max(area.width, area.height) > _LARGEST_SIDE:
        layout = layout._replace(pixels=1)
    while max(layout.size) > _LARGEST_SIDE or layout.size[0] * layout.size[1] > most_pixels:
        is_least = layout.pixels == 1
        layout = layout._replace(scale=2 * layout.scale) if is_least else layout._replace(pixels=layout.pixels - 1)
    return layout


def _ruling_colour(palette: list[Rgb]) -> Rgb:
    return blend(palette[1], palette[0], _RULING)


def _image(grid: States, layout: _Layout, tiling: Squares, palette: list[Rgb]) -> "Image":
    """The lines get a colour after the last shade's or, in a rule that takes all 256, that of empty cells."""
    from PIL import Image

    ruling = len(palette) % _MOST_COLOURS if layout.is_ruled else None
    image = Image.fromarray(tiling.painted(grid, layout.pixels, ruling))
    image.putpalette([part for colour in [*palette, _ruling_colour(palette)][:_MOST_COLOURS] for part in colour])
    return image


def _svg(grid: States, layout: _Layout, tiling: Squares, palette: list[Rgb], title: str | None) -> str:
    """The text of an SVG file, whose unit of length is one square."""
    across, down = (round(side, 3) for side in tiling.extent)
    width, height = tiling.size(layout.pixels, is_ruled=False)
    shades = np.flatnonzero(np.bincount(grid.ravel())[1:]) + 1
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {across} {down}" {tiling.svg_attributes}>',
        f"<title>{escape(printable(title))}</title>" if title else "",
        f'<rect width="{across}" height="{down}" fill="{css(palette[0])}"/>',
        *(f'<path fill="{css(palette[shade])}" d="{tiling.path(grid == shade)}"/>' for shade in shades),
    ]
    if layout.is_ruled:
        pen = f'stroke="{css(_ruling_colour(palette))}" stroke-width="{1 / layout.pixels:.4f}"'
        parts.append(f'<path fill="none" {pen} shape-rendering="geometricPrecision" d="{tiling.lines()}"/>')
    return "\n".join([*filter(None, parts), "</svg>", ""])


@contextmanager
def _output(path: FilePath) -> Iterator[BinaryIO]:
    if path == STANDARD_STREAM:
        yield sys.stdout.buffer
    else:
        with atomic_writer(path, Content.PICTURE) as stream:
            yield stream.buffer
