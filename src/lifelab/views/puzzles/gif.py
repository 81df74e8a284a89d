"""Pictures as the frames of an animated GIF."""

from collections.abc import Iterable
from functools import cache
from typing import BinaryIO

import numpy as np
from PIL import Image, ImageColor, ImageDraw, ImageFont

from lifelab.views.puzzles.pictures import COLOURS, Cells, Map, Paint, Picture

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

_PALETTE = [ImageColor.getrgb(colour) for colour in [*COLOURS, "#9aa0a8", "#d6336c"]]
_RULING = len(COLOURS)
_LINE = len(COLOURS) + 1
_INK = int(Paint.WALL)


def write_gif(pictures: Iterable[Picture], stream: BinaryIO) -> None:
    """It takes about eight seconds, rests on the last picture, and starts again."""
    frames: list[Image.Image] = []
    for picture in pictures:
        frame = _map_frame(picture) if isinstance(picture, Map) else _cells_frame(picture)
        frame.putpalette([level for colour in _PALETTE for level in colour])
        if not frames or frame != frames[-1]:
            frames.append(frame)
    pace = min(max(_MILLISECONDS // len(frames), _FASTEST_FRAME), _SLOWEST_FRAME)
    durations = [pace] * (len(frames) - 1) + [_LAST_FRAME]
    frames[0].save(stream, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0, optimize=False)


def _cells_frame(cells: Cells) -> Image.Image:
    size = min(-(-_SIDE // max(cells.paints.shape)), _LARGEST_CELL)
    pixels = cells.paints.astype(np.uint8).repeat(size, axis=0).repeat(size, axis=1)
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
    stamp = _stamp(text, size)
    left, top = centre[0] - stamp.width // 2, centre[1] - stamp.height // 2
    if background is not None:
        frame.paste(background, (left - 2, top - 2, left + stamp.width + 2, top + stamp.height + 2))
    frame.paste(_INK, (left, top), stamp)


@cache
def _stamp(text: str, size: int) -> Image.Image:
    """Pillow takes far longer to set type than to paste it."""
    stamp = Image.new("1", (size * (len(text) + 1), 2 * size))
    ImageDraw.Draw(stamp).text((size // 2, 0), text, 1, ImageFont.load_default(size))
    return stamp.crop(stamp.getbbox())
