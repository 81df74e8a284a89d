"""Edits, as functions from one frozen field to another, and the clipboard's text."""

from collections.abc import Callable
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from lifelab.base import limits
from lifelab.base.errors import InputError, blaming, notify
from lifelab.base.files import with_plain_line_ends
from lifelab.cells.rows import Rows
from lifelab.cells.states import trimmed
from lifelab.cells.strips import STRIP, Strips
from lifelab.formats.reading import read_documents
from lifelab.geometry.rectangles import Rectangle, Size
from lifelab.geometry.surfaces import Bounds
from lifelab.jit.structs import Words
from lifelab.patterns.board import Board, empty_board
from lifelab.patterns.pattern import Pattern
from lifelab.rules.rule import LIFE, Rule

Cells = Pattern | Board
Edit = Callable[[Cells], Cells]
Place = tuple[int, int]


class Transform(Enum):
    LEFT_RIGHT = auto()
    TOP_BOTTOM = auto()
    CLOCKWISE = auto()
    ANTICLOCKWISE = auto()

    def of_figure(self, figure: Pattern) -> Pattern:
        """The figure, transformed. Its corner stays where it is."""
        quarters = {
            Transform.LEFT_RIGHT: 0,
            Transform.CLOCKWISE: 1,
            Transform.TOP_BOTTOM: 2,
            Transform.ANTICLOCKWISE: 3,
        }[self]
        return (figure if quarters % 2 else figure.flipped()).rotated(quarters)

    def of_area(self, area: Rectangle) -> Rectangle:
        """The area, turned about its middle. It is rounded so that a turn there and back moves nothing."""
        if self in (Transform.LEFT_RIGHT, Transform.TOP_BOTTOM):
            return area
        shift = area.width // 2 - area.height // 2
        return Rectangle(area.left + shift, area.top - shift, area.height, area.width)

    def offset_of(self, box: Rectangle, area: Rectangle) -> Place:
        """How far a box within an area is from the area's corner, once both are turned."""
        west, north = box.left - area.left, box.top - area.top
        east, south = area.right - box.right, area.bottom - box.bottom
        return {
            Transform.LEFT_RIGHT: (east, north),
            Transform.TOP_BOTTOM: (west, south),
            Transform.CLOCKWISE: (south, west),
            Transform.ANTICLOCKWISE: (north, east),
        }[self]


def empty_field(rule: Rule, bounds: Bounds | None) -> Cells:
    return empty_board(bounds, rule) if bounds else Pattern.from_cells([], rule=rule)


def with_rule(field: Cells, rule: Rule) -> Cells:
    """The same cells under another rule, on a dead background."""
    return field if rule == field.rule else replace(field, rule=rule, _odd=False)


def bounds_of(field: Cells) -> Bounds | None:
    """The bounds of a board. A tube or a strip is shown as the plane is."""
    return field._bounds if isinstance(field, Board) else None


def box_of(figure: Pattern) -> Rectangle:
    return figure._store.box


def painted(field: Cells, places: list[Place], alive: bool) -> Cells:
    """Places beyond a board, a tube or a strip are passed over."""
    if field._bounds:
        room = Rectangle(0, 0, *field._size) if isinstance(field, Board) else field._bounds.area
        places = [(x, y) for x, y in places if room.left <= x < room.right and room.top <= y < room.bottom]
    if not places:
        return field
    marks = Pattern.from_cells(places)._cells
    if isinstance(field, Pattern):
        return field._with(Strips.union([field._cells, marks]) if alive else field._cells.without(marks))
    rows = field._store.copy()
    words = (marks.ys, marks.xs // STRIP)
    for plane in rows.words, *rows.ages:
        plane[words] &= ~marks.bits
    if alive:
        rows.words[words] |= marks.bits
    return field._holding(Rows(rows.words, rows.width, trimmed(rows.ages)))


def part_of(field: Cells, area: Rectangle) -> Pattern:
    """The live cells in an area, where they are."""
    if isinstance(field, Board):
        band = slice(max(0, area.top), max(0, area.bottom))
        cells = Strips.from_rows(field._rows[band], tuple(plane[band] for plane in field._ages)).moved(0, band.start)
    else:
        cells = field._cells[(field._cells.ys >= area.top) & (field._cells.ys < area.bottom)]
    return Pattern(cells.masked(_columns_mask(cells, area)), field.rule, field._odd)


def cleared(field: Cells, area: Rectangle) -> Cells:
    cells = field._cells
    return field._with(
        cells.masked(~(_columns_mask(cells, area) * ((cells.ys >= area.top) & (cells.ys < area.bottom))))
    )


def stamped(field: Cells, figure: Pattern, corner: Place) -> Cells:
    if not figure.population:
        return field
    if isinstance(field, Board):
        return field.place(figure, corner)
    return field | figure.moved(corner[0] - figure.corner[0], corner[1] - figure.corner[1])


def shifted(field: Cells, area: Rectangle, dx: int, dy: int) -> Cells:
    part = part_of(field, area)
    return stamped(cleared(field, area), part, (part.corner[0] + dx, part.corner[1] + dy))


def turned(field: Cells, area: Rectangle, turn: Transform, destination: Rectangle) -> Cells:
    part = part_of(field, area)
    dx, dy = turn.offset_of(box_of(part), area)
    return stamped(cleared(field, area), turn.of_figure(part), (destination.left + dx, destination.top + dy))


def check_patch_size(size: Size) -> None:
    if size.area > limits.LIVE_CELLS:
        raise InputError(f"a random patch of {size} is over the limit of {limits.LIVE_CELLS:,} cells")


def randomised(field: Cells, area: Rectangle, density: float) -> Cells:
    check_patch_size(Size(area.width, area.height))
    soup = Board.random(area.width, area.height, density=density).to_pattern()
    return stamped(cleared(field, area), soup, (area.left + soup.corner[0], area.top + soup.corner[1]))


def _columns_mask(cells: Strips, area: Rectangle) -> Words:
    """For each strip, its bits between the area's left and right."""
    first, stop = ((x - cells.xs).clip(0, STRIP) for x in (area.left, area.right))
    return ((1 << stop) - (1 << first)).astype(np.uint32)


_LONGEST_LINE = 1 << 14  # cells between two places of the pointer, which may be far more when zoomed out


class Stroke:
    """A freehand line. If `alive` is None, it draws when it begins on a dead cell, and otherwise erases."""

    def __init__(self, alive: bool | None) -> None:
        self._alive = alive

    def paint(self, field: Cells, places: list[Place]) -> Cells:
        if self._alive is None:
            self._alive = not field[places[0]].alive
        return painted(field, places, self._alive)


def line_between(start: Place, end: Place) -> list[Place]:
    (x, y) = start
    dx = end[0] - start[0]
    dy = end[1] - start[1]
    steps = min(max(abs(dx), abs(dy), 1), _LONGEST_LINE)
    return [(x + round(dx * step / steps), y + round(dy * step / steps)) for step in range(steps + 1)]


def as_rle(part: Pattern) -> str:
    return part._with(part._cells.at_origin()).to_rle()


class Pasted(NamedTuple):
    figure: Pattern
    rule: Rule | None  # None if the text names no rule that lifelab runs
    unknown_rule: str | None = None


def read_clipboard(text: str) -> Pasted:
    """The first pattern of a text in any format."""
    with blaming("the clipboard"):
        documents = read_documents(with_plain_line_ends(text))
        first = documents[0]
        if len(documents) > 1:
            notify(f"The clipboard holds {len(documents):,} patterns, and the first is taken.")
        try:
            rule = Rule.parse(first.rule) if first.rule else None
        except InputError:
            return Pasted(Pattern(first.cells, LIFE), None, first.rule)
        return Pasted(Pattern(first.cells, rule or LIFE), rule)
