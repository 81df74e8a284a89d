"""Pictures as the frames of an animated GIF."""

from collections.abc import Iterable
from functools import cache
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor, ImageDraw, ImageFont

from lifelab.base.language import ENGLISH, current_language, number, say
from lifelab.views.puzzles.pictures import COLOURS, Cells, Frontier, Map, Paint, Picture

_SIDE = 600
_MARGIN = 24
_LARGEST_CELL = 60
_SMALLEST_RULED_CELL = 8
_SMALLEST_TYPE = 9
_NUMBERED_CITIES = 100
_MILLISECONDS = 8000
_SLOWEST_FRAME = 400
_FASTEST_FRAME = 50
_LAST_FRAME = 3000
_PANEL = 170, 300  # the width and the least height of the list beside a search
_PANEL_TYPE = 16
_PANEL_LINE = 24

_PALETTE = [ImageColor.getrgb(colour) for colour in [*COLOURS, "#9aa0a8", "#d6336c", "#1c64d9"]]
_RULING = len(COLOURS)
_LINE = len(COLOURS) + 1
_WAITING = len(COLOURS) + 2
_INK = int(Paint.WALL)


def write_gif(pictures: Iterable[Picture], stream: BinaryIO) -> None:
    """It takes about eight seconds, rests on the last picture, and starts again."""
    frames: list[Image.Image] = []
    has_panel = False  # The last picture has no frontier, but must be as wide as the others.
    for picture in pictures:
        if isinstance(picture, Map):
            frame = _map_frame(picture)
        else:
            has_panel |= picture.frontier is not None
            frame = _with_panel(_cells_frame(picture), picture.frontier) if has_panel else _cells_frame(picture)
        frame.putpalette([level for colour in _PALETTE for level in colour])
        if not frames or frame != frames[-1]:
            frames.append(frame)
    pace = min(max(_MILLISECONDS // len(frames), _FASTEST_FRAME), _SLOWEST_FRAME)
    durations = [pace] * (len(frames) - 1) + [_LAST_FRAME]
    frames[0].save(stream, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0, optimize=False)


def _cells_frame(cells: Cells) -> Image.Image:
    size = min(-(-_SIDE // max(cells.paints.shape)), _LARGEST_CELL)
    pixels = cells.paints.astype(np.uint8).repeat(size, axis=0).repeat(size, axis=1)
    if cells.frontier:
        _mark(pixels, cells.frontier, size)
    if size >= _SMALLEST_RULED_CELL:
        pixels = np.pad(pixels, (0, 1))
        pixels[::size] = pixels[:, ::size] = _RULING
    for offset in (-1, 0, 1) if cells.box else ():
        borders = np.arange(1, cells.box) * cells.box * size + offset
        pixels[borders] = pixels[:, borders] = _INK
    frame = Image.fromarray(pixels)
    draw = ImageDraw.Draw(frame)
    for line in (cells.lines[:, :, ::-1] * size + size // 2).reshape(-1, 4).tolist():
        draw.line(line, _LINE, width=1 + size // 20)
    if cells.labels is not None:
        type_size = int(size * min(0.5, 1.4 / max(np.strings.str_len(cells.labels).max(), 1)))
        for row, column in np.argwhere(cells.labels != "").tolist() if type_size >= _SMALLEST_TYPE else ():
            centre = column * size + size // 2, row * size + size // 2
            _write(frame, centre, cells.labels[row, column], type_size, int(cells.paints[row, column]))
    return frame


def _mark(pixels: NDArray[np.uint8], frontier: Frontier, size: int) -> None:
    """A cell on the stack or in the queue gets a blue corner, or is all blue if it is too small for one."""
    ys, xs = np.indices((size, size))
    corner = xs + ys <= max(size // 3, 5) if size >= _SMALLEST_RULED_CELL else np.ones((size, size), np.bool_)
    is_waiting = np.zeros((pixels.shape[0] // size, pixels.shape[1] // size), np.bool_)
    is_waiting[tuple(frontier.cells.T)] = True
    pixels[np.kron(is_waiting, corner)] = _WAITING


def _with_panel(grid: Image.Image, frontier: Frontier | None) -> Image.Image:
    """The grid, and at its right as much of the stack or the queue as fits."""
    width, least_height = _PANEL
    frame = Image.new("L", (grid.width + width, max(grid.height, least_height)), Paint.LIGHT)
    frame.paste(grid)
    for place, line in enumerate(_lines_of(frontier, frame.height // _PANEL_LINE - 1) if frontier else (), start=1):
        _write(frame, (grid.width + width // 2, place * _PANEL_LINE), line, _PANEL_TYPE, None)
    return frame


def _lines_of(frontier: Frontier, room: int) -> list[str]:
    count = len(frontier.cells)
    name, end = (say("Queue"), say("front")) if frontier.is_queue else (say("Stack"), say("top"))
    lines = [f"{name}: {number(count)}", say("row, column")]
    room -= len(lines)
    listed = frontier.cells[: room if count <= room else room - 1].tolist()
    lines += [f"{row}, {column}" + f"  ({end})" * (not place) for place, (row, column) in enumerate(listed)]
    return lines + [say("and {others} more", others=number(count - len(listed)))] * (count > room)


def _map_frame(trip: Map) -> Image.Image:
    places = np.rint(trip.points * (_SIDE - 2 * _MARGIN)).astype(np.intp) + _MARGIN
    frame = Image.new("L", tuple((places.max(axis=0) + _MARGIN).tolist()), Paint.LIGHT)
    draw = ImageDraw.Draw(frame)
    draw.line(places[[*trip.tour, trip.tour[0]]].ravel().tolist(), _LINE, width=2)
    for city, (x, y) in enumerate(places.tolist(), start=1):
        draw.ellipse((x - 2, y - 2, x + 2, y + 2), _INK)
        if len(places) <= _NUMBERED_CITIES:
            _write(frame, (x + 8, y - 9), str(city), 12, None)
    return frame


def _write(frame: Image.Image, centre: tuple[int, int], text: str, size: int, background: int | None) -> None:
    stamp = _stamp(text, size, current_language())
    left, top = centre[0] - stamp.width // 2, centre[1] - stamp.height // 2
    if background is not None:
        frame.paste(background, (left - 2, top - 2, left + stamp.width + 2, top + stamp.height + 2))
    frame.paste(_INK, (left, top), stamp)


@cache
def _stamp(text: str, size: int, language: str) -> Image.Image:
    """Pillow takes far longer to set type than to paste it."""
    stamp = Image.new("1", (size * (len(text) + 1), 2 * size))
    ImageDraw.Draw(stamp).text((size // 2, 0), text, 1, _font_for(language, size))
    return stamp.crop(stamp.getbbox())


def _font_for(language: str, size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """Pillow's own font has only Latin letters. Matplotlib's has more, but is slow to import."""
    if language == ENGLISH:
        return ImageFont.load_default(size)
    from matplotlib import get_data_path

    return ImageFont.truetype(f"{get_data_path()}/fonts/ttf/DejaVuSans.ttf", size - 2)
