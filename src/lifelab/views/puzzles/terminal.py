"""Pictures in characters. They can be read without colour, and in ASCII where the terminal has no more."""

from collections.abc import Iterator
from itertools import groupby

import numpy as np
from rich.console import Console
from rich.segment import Segment, Segments
from rich.style import Style

from lifelab.views.puzzles.pictures import COLOURS, Cells, Map, Paint, Picture

Row = list[tuple[str, int | None]]  # pieces of text, each with its paint

_RIGHT, _DOWN, _LEFT, _UP = 1, 2, 4, 8
_JOINTS = dict(zip([3, 5, 6, 9, 10, 12], "┌─┐└│┘", strict=True))
_ASCII = str.maketrans("┌┐└┘┼─│█░·●", "+++++-|#:.o")
_UNLABELLED = {Paint.WALL: "██", Paint.SHADED: "░░", Paint.SEEN: "· "}
_MAP_COLUMNS, _MAP_ROWS, _NUMBERED_CITIES = 72, 32, 60


def drawn(picture: Picture, console: Console) -> str:
    rows = _map_rows(picture) if isinstance(picture, Map) else _cell_rows(picture)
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


def _links(cells: Cells) -> np.typing.NDArray[np.uint8]:
    """For each cell, the sides through which a line leaves it. A knight's moves are left to the labels."""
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


def _map_rows(trip: Map) -> Iterator[Row]:
    """A character is about twice as tall as it is wide."""
    scale = min(_MAP_COLUMNS / 2 / max(trip.points[:, 0].max(), 1e-9), _MAP_ROWS / max(trip.points[:, 1].max(), 1e-9))
    places = np.rint(trip.points[:, ::-1] * (scale, 2 * scale)).astype(np.intp)
    canvas = np.full(places.max(axis=0) + np.array([1, 2]), " ")
    for start, end in zip(places[trip.tour], places[np.roll(trip.tour, -1)], strict=True):
        canvas[tuple(np.rint(np.linspace(start, end, abs(end - start).max() + 1)).astype(np.intp).T)] = "·"
    canvas[tuple(places.T)] = "●"
    for city, (row, column) in enumerate(places.tolist() if len(places) <= _NUMBERED_CITIES else (), start=1):
        number, around = str(city), "".join(canvas[row, max(column - 1, 0) : column + len(str(city)) + 1])
        if around.strip(" ·") == "●":  # or else it would run into another city
            canvas[row, column : column + len(number)] = list(number)
    return ([("".join(line).rstrip(), None)] for line in canvas)
