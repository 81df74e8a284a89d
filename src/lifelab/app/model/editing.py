"""Edits, as functions from one frozen field to another, and the clipboard's text."""

from collections.abc import Callable
from dataclasses import replace
from enum import Enum, auto
from itertools import pairwise, product
from typing import NamedTuple

from lifelab.base import limits
from lifelab.base.errors import InputError, blaming, notify
from lifelab.base.files import with_plain_line_ends
from lifelab.base.language import Message
from lifelab.base.numerals import brief
from lifelab.cells.algebra import in_state
from lifelab.cells.by_state import populations, restated
from lifelab.cells.configuration import Configuration, compact
from lifelab.cells.quadtree.tree import Tree
from lifelab.cells.strips import EMPTY
from lifelab.engines.general import check_edges
from lifelab.formats.reading import read_documents
from lifelab.geometry import symmetry
from lifelab.geometry.rectangles import Rectangle, Size
from lifelab.geometry.surfaces import Bounds, Edges
from lifelab.patterns.board import Board, empty_board, value_of
from lifelab.patterns.pattern import Pattern
from lifelab.rules.rule import LIFE, Rule

PatternOrBoard = Pattern | Board
Edit = Callable[[PatternOrBoard], PatternOrBoard]
Place = tuple[int, int]


class Transform(Enum):
    LEFT_RIGHT = symmetry.MIRROR_LEFT_RIGHT
    TOP_BOTTOM = symmetry.MIRROR_TOP_BOTTOM
    CLOCKWISE = symmetry.QUARTER_TURN
    ANTICLOCKWISE = symmetry.THREE_QUARTER_TURN

    def of_figure(self, figure: Pattern) -> Pattern:
        """The figure, transformed. Its corner stays where it is."""
        return Pattern(figure.configuration.with_cells(figure.configuration.cells.transformed(self.value)))

    def of_area(self, area: Rectangle) -> Rectangle:
        """The area, turned about its middle. It is rounded so that a turn there and back moves nothing."""
        if not self.value.swaps_axes:
            return area
        shift = area.width // 2 - area.height // 2
        return Rectangle(area.left + shift, area.top - shift, area.height, area.width)

    def offset_of(self, box: Rectangle, area: Rectangle) -> Place:
        """How far a box within an area is from the area's corner, once both are turned."""
        across = box.left - area.left, area.right - box.right
        down = box.top - area.top, area.bottom - box.bottom
        return symmetry.oriented(across, down)[symmetry.SQUARE.index(self.value)]


class PasteMode(Enum):
    OR = auto()  # adds the figure's cells
    COPY = auto()  # replaces all that is in the figure's box
    XOR = auto()  # flips the cells under the figure's
    AND = auto()  # keeps, within the box, only the cells under the figure's


def empty_field(rule: Rule, bounds: Bounds | None) -> PatternOrBoard:
    return empty_board(bounds, rule) if bounds else Pattern.from_cells([], rule=rule)


def with_rule(field: PatternOrBoard, rule: Rule) -> PatternOrBoard:
    """The same cells under another rule, on a dead background.

    Marks go unless the rule has marks too. Of the other states that it lacks, dying ones die, and the rest become
    its highest, as in Golly.
    """
    if rule == field.rule:
        return field
    before = field.configuration if rule.family.has_marks else field.configuration.without_marks()
    cells = before.cells
    states = populations(cells)
    if max(states, default=0) >= rule.states:
        lacking = 0 if before.rule.family.colours is None else rule.states - 1
        cells = restated(cells, {state: state if state < rule.states else lacking for state in states})
    return value_of(replace(before, cells=cells, rule=rule, odd=False))


def with_setting(field: PatternOrBoard, rule: Rule, bounds: Bounds | None) -> PatternOrBoard:
    """The cells under another rule and in another universe. They stay about its middle, and what sticks out is cut."""
    if bounds:
        check_edges(rule.family, bounds)
    before = with_rule(field, rule).configuration
    if bounds == before.bounds:
        return value_of(before)
    after = Configuration(EMPTY, rule, bounds, before.odd)
    cells = before.cells
    if room := after.area:
        old = before.area if before.area and before.is_board else cells.box
        dx = room.left + room.width // 2 - old.left - old.width // 2
        dy = room.top + room.height // 2 - old.top - old.height // 2
        if not rule.family.is_kept_by_move(dx, dy):
            dx += 1
        cells = cells.cropped(room.moved(-dx, -dy)).moved(dx, dy)
        if lost := before.cells.population - cells.population:
            notify("Cells beyond the new edges were dropped: {lost}. Undo brings them back.", lost=brief(lost))
    return value_of(after.with_cells(cells))


def bounds_of(field: PatternOrBoard) -> Bounds | None:
    """The bounds of a board. A tube or a strip is shown as the plane is."""
    return field.configuration.bounds if isinstance(field, Board) else None


def box_of(figure: Pattern) -> Rectangle:
    return figure.configuration.cells.box


def painted(field: PatternOrBoard, places: list[Place], state: int) -> PatternOrBoard:
    """State 0 erases. Places beyond a board, a tube or a strip are passed over."""
    before = field.configuration
    if room := before.area:
        places = [(x, y) for x, y in places if room.holds(Rectangle(x, y, 1, 1))]
    if not places:
        return field
    # A place in a tree may be too far out for strips, so the marks are moved there from the origin.
    left, top = places[0]
    marks = Pattern.from_cells([(x - left, y - top) for x, y in places]).configuration.cells
    marks = in_state(marks, max(1, state))
    marks = (Tree.of(marks) if isinstance(before.cells, Tree) else marks).moved(left, top)
    return value_of(before.with_cells(before.cells | marks if state else before.cells - marks))


def part_of(field: PatternOrBoard, area: Rectangle) -> Pattern:
    """The live cells in an area, where they are."""
    whole = field.configuration
    return Pattern(Configuration(compact(whole.cells.cropped(area)), whole.rule, odd=whole.odd))


def cleared(field: PatternOrBoard, area: Rectangle) -> PatternOrBoard:
    before = field.configuration
    return value_of(before.with_cells(before.cells - before.cells.cropped(area)))


def cleared_outside(field: PatternOrBoard, area: Rectangle) -> PatternOrBoard:
    return value_of(field.configuration.with_cells(field.configuration.cells.cropped(area)))


def advanced_inside(field: PatternOrBoard, area: Rectangle) -> PatternOrBoard:
    """The area goes on by a generation as if nothing lay round it. Nothing is born beyond it."""
    if field.rule.has_b0:
        raise InputError("under {rule} empty space comes alive, so a selection cannot go on alone", rule=field.rule)
    rest = cleared(field, area).configuration
    area = area.intersection(rest.area or area)
    return value_of(rest.with_cells(rest.cells | part_of(field, area).advance(1).configuration.cells.cropped(area)))


def at_origin(figure: Pattern) -> Pattern:
    return figure.moved(-figure.corner[0], -figure.corner[1])


def stamped(field: PatternOrBoard, figure: Pattern, corner: Place) -> PatternOrBoard:
    if not figure.population:
        return field
    if isinstance(field, Board):
        return field.place(figure, corner)
    return field | figure.moved(corner[0] - figure.corner[0], corner[1] - figure.corner[1])


def pasted(field: PatternOrBoard, figure: Pattern, corner: Place, mode: PasteMode) -> PatternOrBoard:
    if mode is PasteMode.OR:
        return stamped(field, figure, corner)
    before = field.configuration
    new = stamped(value_of(before.with_cells(EMPTY)), figure, corner).configuration.cells
    if mode is PasteMode.XOR:
        return value_of(before.with_cells(before.cells ^ new))
    outside = field
    for area in _pieces(Rectangle(*corner, *box_of(figure)[2:]), before.bounds):
        outside = cleared(outside, area)
    inside = new if mode is PasteMode.COPY else before.cells & new
    return value_of(before.with_cells(outside.configuration.cells | inside))


def _pieces(area: Rectangle, bounds: Bounds | None) -> list[Rectangle]:
    """On a torus, an area may cross the seams."""
    if not bounds or bounds.edges is not Edges.TORUS:
        return [area]
    width, height = bounds.size
    area = area._replace(left=area.left % width, top=area.top % height)
    return [area.moved(dx, dy) for dx, dy in product((0, -width), (0, -height))]


def shifted(field: PatternOrBoard, area: Rectangle, dx: int, dy: int) -> PatternOrBoard:
    part = part_of(field, area)
    return stamped(cleared(field, area), part, (part.corner[0] + dx, part.corner[1] + dy))


def turned(field: PatternOrBoard, area: Rectangle, turn: Transform, destination: Rectangle) -> PatternOrBoard:
    part = part_of(field, area)
    dx, dy = turn.offset_of(box_of(part), area)
    return stamped(cleared(field, area), turn.of_figure(part), (destination.left + dx, destination.top + dy))


def check_patch_size(size: Size) -> None:
    if size.area > limits.LIVE_CELLS:
        raise InputError(
            "a random patch of {size} is over the limit of {live_cells:,} cells",
            size=size,
            live_cells=limits.LIVE_CELLS,
        )


def randomised(field: PatternOrBoard, area: Rectangle, density: float) -> PatternOrBoard:
    check_patch_size(Size(area.width, area.height))
    soup = Board.random(area.width, area.height, density=density).to_pattern()
    return stamped(cleared(field, area), soup, (area.left + soup.corner[0], area.top + soup.corner[1]))


_LONGEST_LINE = 1 << 14  # cells between two places of the pointer, which may be far more when zoomed out


class Stroke:
    """A freehand line in a state. It erases if it begins on a cell that has that state already."""

    def __init__(self, state: int) -> None:
        self._state = state
        self._has_begun = False

    def paint(self, field: PatternOrBoard, places: list[Place]) -> PatternOrBoard:
        if not self._has_begun and field[places[0]].state == self._state:
            self._state = 0
        self._has_begun = True
        return painted(field, places, self._state)


def line_between(start: Place, end: Place) -> list[Place]:
    (x, y) = start
    dx = end[0] - start[0]
    dy = end[1] - start[1]
    steps = min(max(abs(dx), abs(dy), 1), _LONGEST_LINE)
    return [(x + round(dx * step / steps), y + round(dy * step / steps)) for step in range(steps + 1)]


def within_reach(start: Place, end: Place) -> Place:
    """The place nearest to `end` to which a line from `start` has no gaps."""
    x, y = (max(near - _LONGEST_LINE, min(near + _LONGEST_LINE, far)) for near, far in zip(start, end, strict=True))
    return x, y


def rectangle_between(start: Place, end: Place) -> list[Place]:
    corners = start, (end[0], start[1]), end, (start[0], end[1]), start
    return [place for side in pairwise(corners) for place in line_between(*side)]


def as_rle(part: Pattern) -> str:
    return at_origin(part).to_rle()


class Pasted(NamedTuple):
    figure: Pattern
    rule: Rule | None  # None if the text names no rule that lifelab runs
    unknown_rule: str | None = None


def read_clipboard(text: str) -> Pasted:
    """The first pattern of a text in any format."""
    with blaming(Message("the clipboard")):
        documents = read_documents(with_plain_line_ends(text))
        first = documents[0]
        if len(documents) > 1:
            notify("The clipboard holds {documents:,} patterns, and the first is taken.", documents=len(documents))
        try:
            rule = Rule.parse(first.rule) if first.rule else None
        except InputError:
            return Pasted(Pattern(Configuration(first.cells, LIFE)), None, str(first.rule))
        return Pasted(Pattern(Configuration(first.cells, rule or LIFE)), rule)
