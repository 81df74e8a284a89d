"""Patterns and boards as PNG, SVG and animated GIF."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from html import escape
from typing import TYPE_CHECKING, BinaryIO, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifelab.base import defaults, limits
from lifelab.base.colours import DEFAULT_COLOURS, Rgb, check_colours, parse_colour
from lifelab.base.errors import InputError, notify, printable, whole_number
from lifelab.base.files import STANDARD_STREAM, Content, FilePath, atomic_writer, check_writable
from lifelab.cells.states import States
from lifelab.engines.choice import Method, check_generations
from lifelab.formats.writing import PICTURES, format_for
from lifelab.geometry.rectangles import Rectangle
from lifelab.patterns.board import Board
from lifelab.patterns.pattern import Pattern
from lifelab.patterns.simulation import Simulation
from lifelab.settle.recurrence import period_of
from lifelab.views.shades import blend, css, shade_colours, shades_in

if TYPE_CHECKING:
    from PIL.Image import Image

_USUAL_SIDE, _LARGEST_SIDE = 800, 2048  # pixels, if no cell size is chosen
_LARGEST_CELL = 24
_LEAST_RULED_CELL = 6
_USUAL_GENERATIONS = 100
_RULING = 0.12  # the share of the live colour in the lines between cells
_LEAST_DELAY = 20  # browsers play anything quicker at a tenth of a second


class _Layout(NamedTuple):
    """An area, shown as squares of `pixels` a side, each of which stands for `scale` cells a side."""

    area: Rectangle
    scale: int
    pixels: int

    @property
    def squares(self) -> tuple[int, int]:
        return -(-self.area.width // self.scale), -(-self.area.height // self.scale)

    @property
    def is_ruled(self) -> bool:
        return self.pixels >= _LEAST_RULED_CELL

    @property
    def size(self) -> tuple[int, int]:
        across, down = self.squares
        return across * self.pixels + self.is_ruled, down * self.pixels + self.is_ruled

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
    """Write a PNG, an SVG or a GIF, by the extension. `colours` are live, then dead. Dying cells lie between.

    A GIF shows so many `generations` to come, `delay` milliseconds apart. If none are given, it shows
    one period of an oscillator, or else 100 generations. The subject is not changed.
    """
    if (kind := format_for(path, format)) not in PICTURES:
        raise InputError(f"cannot draw {path}: a picture's name must end in .png, .svg or .gif")
    if path != STANDARD_STREAM:
        check_writable(path, Content.PICTURE)
    live, dead = _live_and_dead(colours)
    palette = [*shade_colours(subject.rule, live, dead), blend(live, dead, _RULING)]
    start, title = (subject.snapshot(), subject.name) if isinstance(subject, Simulation) else (subject, None)
    times = _frame_times(start, generations) if kind == "gif" else [0]
    layout = _layout(_area_over(start, times), cell_size, len(times))
    grids = map(layout.grid, _at_times(start, times))
    with _output(path) as stream:
        if kind == "svg":
            stream.write(_svg(next(grids), layout, palette, title).encode())
        elif kind == "png":
            _image(next(grids), layout, palette).save(stream, "PNG")
        else:
            duration = max(_LEAST_DELAY, whole_number("delay", delay, 0, limits.DELAY))
            first, *others = (_image(grid, layout, palette) for grid in grids)
            first.save(stream, "GIF", save_all=True, append_images=others, duration=duration, loop=0, optimize=False)
    if layout.scale > 1:
        side = f"{layout.scale:,}" if layout.scale < 10**12 else f"2^{layout.scale.bit_length() - 1}"
        notify(f"Each pixel stands for {side}x{side} cells, and is lit if any of them is alive.")


def check_picture_options(cell_size: int | None, colours: str | tuple[str, str] | None) -> None:
    """Refuse bad options now, so that a long run is not wasted."""
    _live_and_dead(colours)
    if cell_size is not None:
        whole_number("the cell size", cell_size, 1, limits.PICTURE_SIDE)


def _live_and_dead(colours: str | tuple[str, str] | None) -> list[Rgb]:
    return [*map(parse_colour, DEFAULT_COLOURS if colours is None else check_colours(colours))]


def _frame_times(start: Pattern | Board, generations: int | None) -> list[int]:
    if generations is None:
        period = period_of(start.configuration, _USUAL_GENERATIONS) if isinstance(start, Pattern) else None
        generations = period - 1 if period and start.advance(period) == start else _USUAL_GENERATIONS
    generations = check_generations(generations, Method.AUTO, start.configuration.bounds)
    # The step is odd, or else blinkers would seem to stand still.
    step = -(-generations // (limits.GIF_FRAMES - 1)) | 1
    if step > 1:
        notify(f"The GIF has one frame for every {step:,} generations, to keep within {limits.GIF_FRAMES} frames.")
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
        area = area.union(Rectangle(*simulation.box))
    bounds = start.configuration.bounds
    return bounds.spanned(area.grown(1)) if bounds else area.grown(1)


def _layout(area: Rectangle, cell_size: int | None, frames: int) -> _Layout:
    side = max(area.width, area.height)
    most_pixels = limits.GIF_PIXELS // frames
    if cell_size is not None:
        layout = _Layout(area, 1, whole_number("the cell size", cell_size, 1, limits.PICTURE_SIDE))
        width, height = layout.size
        if max(width, height) > limits.PICTURE_SIDE + 1 or width * height > most_pixels:
            raise InputError(
                f"a picture of {width:,}x{height:,} is over the limit of {limits.PICTURE_SIDE:,} pixels a side, or "
                f"{limits.GIF_PIXELS:,} in all frames. Leave the cell size out, and it is scaled to fit"
            )
        return layout
    layout = _Layout(area, 1, max(1, min(_LARGEST_CELL, _USUAL_SIDE // side)))
    while max(layout.size) > _LARGEST_SIDE or layout.size[0] * layout.size[1] > most_pixels:
        layout = _Layout(area, 1, layout.pixels - 1) if layout.pixels > 1 else _Layout(area, 2 * layout.scale, 1)
    return layout


def _image(grid: States, layout: _Layout, palette: list[Rgb]) -> "Image":
    """The palette has each shade's colour, and then that of the lines."""
    from PIL import Image

    shades = grid.repeat(layout.pixels, axis=0).repeat(layout.pixels, axis=1)
    if layout.is_ruled:
        shades = np.pad(shades, (0, 1))
        shades[:: layout.pixels] = shades[:, :: layout.pixels] = len(palette) - 1
    image = Image.fromarray(shades)
    image.putpalette([part for colour in palette for part in colour])
    return image


def svg_path(grid: NDArray[np.bool_]) -> str:
    """A rectangle for each run of live cells."""
    ys, xs = np.nonzero(np.diff(grid, axis=1, prepend=False, append=False))
    runs = zip(xs[::2].tolist(), ys[::2].tolist(), (xs[1::2] - xs[::2]).tolist(), strict=True)
    return "".join(f"M{x} {y}h{length}v1h-{length}z" for x, y, length in runs)


def _svg(grid: States, layout: _Layout, palette: list[Rgb], title: str | None) -> str:
    """The text of an SVG file, whose unit of length is one square."""
    across, down = layout.squares
    dead, *fills, rule = map(css, palette)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{across * layout.pixels}" height="{down * layout.pixels}" '
        f'viewBox="0 0 {across} {down}" shape-rendering="crispEdges">',
        f"<title>{escape(printable(title))}</title>" if title else "",
        f'<rect width="{across}" height="{down}" fill="{dead}"/>',
        *(f'<path fill="{fill}" d="{svg_path(grid == shade)}"/>' for shade, fill in enumerate(fills, start=1)),
    ]
    if layout.is_ruled:
        lines = [f"M{x} 0v{down}" for x in range(across + 1)] + [f"M0 {y}h{across}" for y in range(down + 1)]
        pen = f'stroke="{rule}" stroke-width="{1 / layout.pixels:.4f}" shape-rendering="geometricPrecision"'
        parts.append(f'<path {pen} d="{"".join(lines)}"/>')
    return "\n".join([*filter(None, parts), "</svg>", ""])


@contextmanager
def _output(path: FilePath) -> Iterator[BinaryIO]:
    if path == STANDARD_STREAM:
        yield sys.stdout.buffer
    else:
        with atomic_writer(path, Content.PICTURE) as stream:
            yield stream.buffer
