"""What the pointer does to the field: the tool, the selection, and the figure that waits to be stamped."""

from collections.abc import Callable
from enum import Enum, auto
from functools import partial

from lifelab.app.model.editing import (
    Pasted,
    PasteMode,
    PatternOrBoard,
    Place,
    Stroke,
    Transform,
    advanced_inside,
    as_rle,
    box_of,
    cleared,
    cleared_outside,
    line_between,
    painted,
    part_of,
    pasted,
    randomised,
    read_clipboard,
    rectangle_between,
    shifted,
    turned,
    with_rule,
    within_reach,
)
from lifelab.app.model.events import Event
from lifelab.app.model.game import Game, live_box
from lifelab.base.errors import InputError
from lifelab.cells.configuration import Configuration
from lifelab.geometry.rectangles import Rectangle
from lifelab.patterns.pattern import Pattern
from lifelab.rules.rule import Rule


class Tool(Enum):
    DRAW = auto()
    ERASE = auto()
    LINE = auto()
    RECTANGLE = auto()
    SELECT = auto()
    PAN = auto()


class Editor:
    def __init__(self, game: Game) -> None:
        self.changed: Event[[]] = Event()
        self.rule_conflict: Event[[Pattern]] = Event()  # the user must choose between its rule and the field's
        self.rule_adopted: Event[[Rule]] = Event()  # the field will take it when the figure is stamped
        self.rule_ignored: Event[[str]] = Event()  # the figure is for that rule, but will run under the field's
        self.tool = Tool.DRAW
        self.paste_mode = PasteMode.OR
        self._state = 1
        self._shape: tuple[Pattern, Place] | None = None  # a line or a rectangle that is being drawn
        self._game = game
        self._sets_rule = False  # whether stamping the figure gives the field its rule
        self.pointer: Place | None = None
        self.selection: Rectangle | None = None
        self.figure: Pattern | None = None  # to be stamped, with its corner at (0, 0)
        self._dragged: tuple[Pattern, Rectangle] | None = None  # what is being moved, and from where
        self._on_drag: Callable[[Place], object] | None = None
        self._on_release: Callable[[], object] | None = None
        game.began.connect(self.cancel)
        game.universe_changed.connect(self.cancel)

    @property
    def state(self) -> int:
        """The state in which the pencil draws."""
        return self._state if self._state < self._game.rule.states else 1

    @property
    def preview(self) -> tuple[Pattern, Place] | None:
        """Cells that are not on the field yet, and how far from their own place to show them."""
        if self.figure and self.pointer:
            return self.figure, _corner_under(self.pointer, self.figure)
        if self._dragged and self.selection and self._on_release:
            part, source = self._dragged
            return part, (self.selection.left - source.left, self.selection.top - source.top)
        return self._shape

    @property
    def is_dragging(self) -> bool:
        return self._on_drag is not None

    @property
    def is_over_selection(self) -> bool:
        """Whether a drag from here would move it."""
        is_selecting = self.tool is Tool.SELECT and not self.figure
        return bool(is_selecting and self.selection and self.pointer and self.selection.holds(_cell(self.pointer)))

    def choose(self, tool: Tool) -> None:
        self.tool = tool
        self.figure = None
        self.changed.emit()

    def choose_state(self, state: int) -> None:
        self._state = state
        self.changed.emit()

    def pick_state(self, place: Place) -> None:
        """Draw in the state of this cell from now on, unless it is empty."""
        self._game.read(
            lambda world: world.simulation.state_window(*place, 1, 1).item(),
            lambda state: self.choose_state(state or self.state),
        )

    def choose_paste_mode(self, mode: PasteMode) -> None:
        self.paste_mode = mode
        self.changed.emit()

    def cycle_paste_mode(self) -> None:
        modes = list(PasteMode)
        self.choose_paste_mode(modes[(modes.index(self.paste_mode) + 1) % len(modes)])

    def hold(self, figure: Pattern, *, sets_rule: bool = False) -> None:
        """Pick a figure up. With `sets_rule`, the field takes the figure's rule when it is stamped."""
        self._sets_rule = sets_rule
        if not (sets_rule or self._game.rule.family.has_marks):
            figure = figure.without_marks()
        self.figure = (
            Pattern(Configuration(figure.configuration.cells.at_origin(), figure.rule)) if figure.population else None
        )
        self.changed.emit()

    def hold_from_library(self, figure: Pattern) -> None:
        """The field keeps its rule, since the library is also a box of shapes to try under other rules."""
        self.hold(figure)
        if figure.rule != self._game.rule:
            self.rule_ignored.emit(str(figure.rule))

    def cancel(self) -> None:
        self.figure = None
        self.selection = None
        self._shape = None
        self._on_drag = None
        self._on_release = None
        self.changed.emit()

    def press(self, place: Place, *, erases: bool = False, keeps_figure: bool = False) -> None:
        self.pointer = place
        if self.figure:
            if not erases:
                self._stamp(self.figure, place)
            self.figure = self.figure if keeps_figure and not erases else None
        elif erases or self.tool in (Tool.DRAW, Tool.ERASE):
            self._begin_stroke(place, erases or self.tool is Tool.ERASE)
        elif self.tool in (Tool.LINE, Tool.RECTANGLE):
            self._begin_shape(place, line_between if self.tool is Tool.LINE else rectangle_between)
        elif self.selection and self.is_over_selection:
            self._begin_move(place, self.selection)
        else:
            self.selection = None
            self._on_drag = partial(self._stretch_selection, place)
        self.changed.emit()

    def move(self, place: Place | None) -> None:
        """The place is None when the pointer has left the canvas."""
        if place != self.pointer:
            if place and self._on_drag:
                self._on_drag(place)
            self.pointer = place
            self.changed.emit()

    def release(self) -> None:
        if self._on_release:
            self._on_release()
        self._on_drag = None
        self._on_release = None
        self._dragged = None
        self._shape = None
        self.changed.emit()

    def select_all(self) -> None:
        self.choose(Tool.SELECT)
        self._with_whole(self._select)

    def delete(self) -> None:
        if self.selection:
            self._game.edit(partial(cleared, area=self.selection))

    def clear_outside(self) -> None:
        if self.selection:
            self._game.edit(partial(cleared_outside, area=self.selection))

    def advance_selection(self) -> None:
        if self.selection:
            self._game.edit(partial(advanced_inside, area=self.selection))

    def shrink_selection(self) -> None:
        """To the box of its cells. An empty one stays as it is."""
        if area := self.selection:
            self._game.read(
                lambda world: box_of(part_of(world.now().field, area)),
                lambda box: self._select(box if box.width else area),
            )

    def fit_selection(self) -> None:
        if self.selection:
            self._game.follow(False)
            self._game.camera.fit(self.selection)

    def fill(self, density: float) -> None:
        if self.selection:
            self._game.edit(partial(randomised, area=self.selection, density=density))

    def copy(self, then: Callable[[str], object]) -> None:
        if area := self.selection:
            self._game.read(lambda world: as_rle(part_of(world.now().field, area)), then)

    def cut(self, then: Callable[[str], object]) -> None:
        self.copy(then)
        self.delete()

    def paste(self, text: str) -> None:
        def hold(reading: tuple[Pasted, int]) -> None:
            self._hold_pasted(*reading)

        self._game.read(lambda world: (read_clipboard(text), world.simulation.population), hold)

    def turn(self, turn: Transform) -> None:
        """Flip or rotate the figure in hand, or else the selection, or else everything."""
        if self.figure:
            self.hold(turn.of_figure(self.figure), sets_rule=self._sets_rule)
        elif self.selection:
            self._select(self._turn_area(turn, self.selection))
        else:
            self._with_whole(partial(self._turn_area, turn))

    def _hold_pasted(self, given: Pasted, field_population: int) -> None:
        if given.rule is None or self._game.rule in (given.rule, given.figure.without_marks().rule):
            self.hold(given.figure)
            if given.unknown_rule:
                self.rule_ignored.emit(given.unknown_rule)
        elif field_population:
            self.rule_conflict.emit(given.figure)
        else:
            self.hold(given.figure, sets_rule=True)
            self.rule_adopted.emit(given.rule)

    def _stamp(self, figure: Pattern, place: Place) -> None:
        corner = _corner_under(place, figure)
        sets_rule = self._sets_rule
        mode = self.paste_mode

        def stamp(field: PatternOrBoard) -> PatternOrBoard:
            return pasted(with_rule(field, figure.rule) if sets_rule else field, figure, corner, mode)

        self._game.edit(stamp)

    def _turn_area(self, turn: Transform, area: Rectangle) -> Rectangle:
        destination = self._pushed_on_board(turn.of_area(area))
        if (board := self._board) and not board.holds(destination):
            size = f"{destination.width}x{destination.height}"
            self._game.failed.emit(InputError("turned, it is {size}, and does not fit on the board", size=size))
            return area
        self._game.edit(partial(turned, area=area, turn=turn, destination=destination))
        return destination

    def _with_whole(self, action: Callable[[Rectangle], object]) -> None:
        if board := self._board:
            action(board)
        else:
            self._game.read(live_box, lambda box: box.width and action(box))

    def _select(self, area: Rectangle) -> None:
        self.selection = area
        self.changed.emit()

    def _begin_stroke(self, place: Place, erases: bool) -> None:
        if (board := self._board) and not board.holds(_cell(place)):
            return
        stroke = Stroke(0 if erases else self.state)

        def extend(end: Place) -> None:
            self._game.edit(partial(stroke.paint, places=line_between(self.pointer or end, end)), stroke)

        self._on_drag = extend
        extend(place)

    def _begin_shape(self, anchor: Place, shape: Callable[[Place, Place], list[Place]]) -> None:
        places: list[Place] = []

        def stretch(end: Place) -> None:
            places[:] = shape(anchor, within_reach(anchor, end))
            self._shape = Pattern.from_cells([(x - anchor[0], y - anchor[1]) for x, y in places]), anchor

        self._on_drag = stretch
        self._on_release = lambda: self._game.edit(partial(painted, places=places, state=self.state))
        stretch(anchor)

    def _begin_move(self, anchor: Place, source: Rectangle) -> None:
        def drag(place: Place) -> None:
            self.selection = self._pushed_on_board(source.moved(place[0] - anchor[0], place[1] - anchor[1]))

        def drop() -> None:
            if (area := self.selection) and area != source:
                self._game.edit(partial(shifted, area=source, dx=area.left - source.left, dy=area.top - source.top))

        def show_dragged(part: Pattern) -> None:
            self._dragged = (part, source) if self._on_release is drop else None

        self._on_drag = drag
        self._on_release = drop
        self._game.pause()
        self._game.read(lambda world: part_of(world.now().field, source), show_dragged)

    def _stretch_selection(self, anchor: Place, place: Place) -> None:
        first, second = (self._pushed_on_board(_cell(corner)) for corner in (anchor, place))
        self.selection = first.union(second)

    @property
    def _board(self) -> Rectangle | None:
        return Rectangle(0, 0, *self._game.bounds.size) if self._game.bounds else None

    def _pushed_on_board(self, area: Rectangle) -> Rectangle:
        if not (board := self._board):
            return area
        left, top = min(area.left, board.width - area.width), min(area.top, board.height - area.height)
        return area._replace(left=max(0, left), top=max(0, top))


def _cell(place: Place) -> Rectangle:
    return Rectangle(*place, 1, 1)


def _corner_under(pointer: Place, figure: Pattern) -> Place:
    box = box_of(figure)
    return pointer[0] - box.width // 2, pointer[1] - box.height // 2
