"""Pictures in characters. They can be read without colour, and in ASCII where the terminal has no more."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import NDArray
from rich.console import Console
from rich.segment import Segment, Segments
from rich.style import Style

from lifelab.views.puzzles.pictures import COLOURS, Cells, Map, Paint, Picture

Row = list[tuple[str, int | None]]  # pieces of text, each with its paint

_RIGHT = 1
_DOWN = 2
_LEFT = 4
_UP = 8
_JOINTS = dict(zip([3, 5, 6, 9, 10, 12], "┌─┐└│┘", strict=True))
_BRAILLE = "".join(map(chr, range(0x2801, 0x2900)))
_BRAILLE_BITS = np.array([[1, 8], [2, 16], [4, 32], [64, 128]])
_ASCII = str.maketrans("┌┐└┘┼─│█░·●" + _BRAILLE, "+++++-|#:.o" + "." * len(_BRAILLE))
_UNLABELLED = {Paint.WALL: "██", Paint.SHADED: "░░", Paint.SEEN: "· "}
_COLUMNS = 76
_MAP_ROWS = 24
_NUMBERED_CITIES = 99
_LEAST_LEAP_PITCH = 4


def drawn(picture: Picture, console: Console) -> str:
    if isinstance(picture, Map):
        rows = _map_rows(picture)
    else:
        rows = _leap_rows(picture) if _has_room_for_leaps(picture) else _cell_rows(picture)
    styles = {paint: Style(color="#000000", bgcolor=colour) for paint, colour in enumerate(COLOURS)}
    styles[Paint.WALL] = Style(color=COLOURS[Paint.WALL], bgcolor=COLOURS[Paint.WALL])
    segments = []
    for row in rows:
        for paint, pieces in groupby(row, key=lambda piece: piece[1]):
            segments.append(Segment("".join(text for text, _ in pieces), None if paint is None else styles[paint]))
        segments.append(Segment.line())
    with console.capture() as capture:
        console.print(Segments(segments), crop=False)
    return capture.get().translate(_ASCII) if console.options.ascii_only else capture.get()


def _cell_rows(cells: Cells) -> Iterator[Row]:
    links = _links(cells)
    if cells.labels is None:
        for paints, row_links in zip(cells.paints.tolist(), links.tolist(), strict=True):
            yield [(_plain_cell(paint, link), paint) for paint, link in zip(paints, row_links, strict=True)]
        return
    width = max(int(np.strings.str_len(cells.labels).max()), 1)
    for index, (paints, labels) in enumerate(zip(cells.paints.tolist(), cells.labels.tolist(), strict=True)):
        if cells.box and index and index % cells.box == 0:
            yield [("┼─".join(["─" * (width + 1) * cells.box] * cells.box), None)]
        row: Row = []
        for column, (paint, label, link) in enumerate(zip(paints, labels, links[index].tolist(), strict=True)):
            if cells.box and column and column % cells.box == 0:
                row.append(("│ ", None))
            row.append((_labelled_cell(paint, label, link, width), paint))
        yield row
        if links.any() and index < len(links) - 1:
            yield [(("│ " if link & _DOWN else "").rjust(width + 1), None) for link in links[index].tolist()]


def _links(cells: Cells) -> NDArray[np.uint8]:
    """For each cell, the sides through which a line leaves it. A knight's leaps are left out."""
    links = np.zeros(cells.paints.shape, np.uint8)
    lines = np.concatenate([cells.lines, cells.lines[:, ::-1]])
    for side, move in (_RIGHT, (0, 1)), (_DOWN, (1, 0)), (_LEFT, (0, -1)), (_UP, (-1, 0)):
        links[tuple(lines[(lines[:, 1] - lines[:, 0] == move).all(axis=1), 0].T)] |= side
    return links


def _plain_cell(paint: Paint, link: int) -> str:
    if paint == Paint.PATH:
        return _JOINTS.get(link, "●") + ("─" if link & _RIGHT else " ")
    return _UNLABELLED.get(paint, "  ")


def _labelled_cell(paint: Paint, label: str, link: int, width: int) -> str:
    if not label and paint in (Paint.WALL, Paint.SHADED):
        return _UNLABELLED[paint][0] * (width + 1)
    return (label or "·").rjust(width, "─" if link & _LEFT else " ") + ("─" if link & _RIGHT else " ")


def _has_room_for_leaps(cells: Cells) -> bool:
    is_leap = abs(cells.lines[:, 1] - cells.lines[:, 0]).sum(axis=1) > 1
    return bool(is_leap.any()) and cells.paints.shape[1] * _LEAST_LEAP_PITCH <= _COLUMNS


def _leap_rows(cells: Cells) -> Iterator[Row]:
    """A knight's tour, with its cells spread out. A character is about twice as tall as it is wide."""
    pitch = np.array([1, 2]) * min(_COLUMNS // cells.paints.shape[1] // 2, _LEAST_LEAP_PITCH)
    places = np.indices(cells.paints.shape).reshape(2, -1).T * pitch
    return _plotted(cells.lines * pitch, places, [] if cells.labels is None else cells.labels.ravel().tolist())


def _map_rows(trip: Map) -> Iterator[Row]:
    width, height = np.maximum(trip.points.max(axis=0), 1e-9)
    places = trip.points[:, ::-1] * (1, 2) * min(_COLUMNS / 2 / width, _MAP_ROWS / height)
    lines = np.stack([places[trip.tour], places[np.roll(trip.tour, -1)]], axis=1)
    numbers = [str(city + 1) for city in range(len(places))] if len(places) <= _NUMBERED_CITIES else []
    return _plotted(lines, places, numbers)


def _plotted(lines: NDArray[Any], places: NDArray[Any], labels: list[str]) -> Iterator[Row]:
    """Lines in Braille, which has 4x2 dots to a character. A label that would run into another is left out."""
    rows, columns = np.rint(places.max(axis=0)).astype(int) + np.array([1, max(map(len, labels), default=1)])
    dots = np.zeros((4 * rows, 2 * columns), np.bool_)
    for start, end in (lines + 0.5) * (4, 2):
        dots[tuple(np.linspace(start, end, int(abs(end - start).max()) + 2).astype(np.intp).T)] = True
    codes = np.einsum("aybx,yx->ab", dots.reshape(rows, 4, columns, 2), _BRAILLE_BITS)
    canvas = np.array([" ", *_BRAILLE])[codes]
    is_taken = np.zeros(canvas.shape, np.bool_)
    for label, (row, column) in zip(labels, np.rint(places).astype(int).tolist(), strict=False):
        if not is_taken[row, max(column - 1, 0) : column + len(label) + 1].any():
            canvas[row, column : column + len(label)] = list(label)
            is_taken[row, column : column + len(label)] = True
    return ([("".join(line).rstrip(), None)] for line in canvas)
