"""Edits, as functions from one frozen field to another."""

from collections.abc import Callable
from enum import Enum, auto

import numpy as np

from lifelab.base import limits
from lifelab.base.errors import InputError
from lifelab.bits.structs import Words
from lifelab.cells.ages import trimmed
from lifelab.cells.geometry import Rectangle, Size
from lifelab.cells.rows import Rows
from lifelab.cells.strips import STRIP, Strips
from lifelab.cells.surfaces import Bounds
from lifelab.patterns.board import Board, empty_board, random_board
from lifelab.patterns.pattern import Pattern
from lifelab.rules.rule import Rule

Cells = Pattern | Board
Edit = Callable[[Cells], Cells]
Place = tuple[int, int]


class Turn(Enum):
    LEFT_RIGHT = auto()
    TOP_BOTTOM = auto()
    CLOCKWISE = auto()
    ANTICLOCKWISE = auto()

    def of_figure(self, figure: Pattern) -> Pattern:
        """Its corner stays where it is."""
        quarters = {Turn.LEFT_RIGHT: 0, Turn.CLOCKWISE: 1, Turn.TOP_BOTTOM: 2, Turn.ANTICLOCKWISE: 3}[self]
        return (figure if quarters % 2 else figure.flipped()).rotated(quarters)

    def of_area(self, area: Rectangle) -> Rectangle:
        """About its middle, rounded so that a turn there and back moves nothing."""
        if self in (Turn.LEFT_RIGHT, Turn.TOP_BOTTOM):
            return area
        shift = area.width // 2 - area.height // 2
        return Rectangle(area.left + shift, area.top - shift, area.height, area.width)

    def offset_of(self, box: Rectangle, area: Rectangle) -> Place:
        """How far a box within an area is from the area's corner, once both are turned."""
        west, north = box.left - area.left, box.top - area.top
        east, south = area.right - box.right, area.bottom - box.bottom
        return {
            Turn.LEFT_RIGHT: (east, north),
            Turn.TOP_BOTTOM: (west, south),
            Turn.CLOCKWISE: (south, west),
            Turn.ANTICLOCKWISE: (north, east),
        }[self]


def new_field(rule: Rule, bounds: Bounds | None, soup: Size, density: float) -> Cells:
    """A board is random all over, and the plane in a patch the size of `soup`."""
    if bounds:
        return random_board(bounds, rule, density) if density else empty_board(bounds, rule)
    empty = Pattern.from_cells([], rule=rule)
    return randomised(empty, Rectangle.about_origin(*soup), density) if density else empty


def bounds_of(field: Cells) -> Bounds | None:
    """Of a board. A tube or a strip is shown as the plane is."""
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
    rows, words = field._store.copy(), (marks.ys, marks.xs // STRIP)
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


def turned(field: Cells, area: Rectangle, turn: Turn, destination: Rectangle) -> Cells:
    part = part_of(field, area)
    dx, dy = turn.offset_of(box_of(part), area)
    return stamped(cleared(field, area), turn.of_figure(part), (destination.left + dx, destination.top + dy))


def randomised(field: Cells, area: Rectangle, density: float) -> Cells:
    if area.width * area.height > limits.LIVE_CELLS:
        raise InputError(
            f"a random patch of {area.width}x{area.height} is over the limit of {limits.LIVE_CELLS:,} cells"
        )
    soup = Board.random(area.width, area.height, density=density).to_pattern()
    return stamped(cleared(field, area), soup, (area.left + soup.corner[0], area.top + soup.corner[1]))


def _columns_mask(cells: Strips, area: Rectangle) -> Words:
    """For each strip, its bits between the area's left and right."""
    first, stop = ((x - cells.xs).clip(0, STRIP) for x in (area.left, area.right))
    return ((1 << stop) - (1 << first)).astype(np.uint32)
