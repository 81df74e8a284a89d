"""One generation of a cellular automaton: all that is needed to work out the next."""

from dataclasses import dataclass, replace

from lifelab.base.errors import InputError
from lifelab.base.language import Message
from lifelab.cells.by_state import populations, restated
from lifelab.cells.interface import Cells
from lifelab.cells.quadtree.tree import Tree
from lifelab.cells.rows import Rows
from lifelab.cells.states import highest_state
from lifelab.geometry.rectangles import Rectangle
from lifelab.geometry.surfaces import Bounds
from lifelab.rules.rule import Rule

_FEW_CELLS = 1 << 16


@dataclass(frozen=True, slots=True, eq=False)
class Configuration:
    """The value inside a `Pattern` or a `Board`.

    A board's cells are always `Rows`, with (0, 0) at the top left. Any others are `Strips` or a `Tree`, and
    a tube or a strip lies about the origin. Cells that are given in another form are converted.
    """

    cells: Cells
    rule: Rule
    bounds: Bounds | None = None  # None on the plane
    odd: bool = False  # whether a background that strobes is alive

    def __post_init__(self) -> None:
        if (state := highest_state(self.cells.state_planes)) >= self.rule.states:
            raise no_such_state(state, self.rule)
        if self.bounds and self.is_board:
            if not (isinstance(self.cells, Rows) and self.cells.size == self.bounds.size):
                self._check_fit(self.bounds)
                object.__setattr__(self, "cells", Rows.from_strips(self.cells.strips(), *self.bounds.size))
            return
        if self.bounds:
            self._check_fit(self.bounds)
        if isinstance(self.cells, Rows):
            object.__setattr__(self, "cells", self.cells.strips())

    @classmethod
    def at_generation(cls, generation: int, cells: Cells, rule: Rule, bounds: Bounds | None = None) -> "Configuration":
        """A configuration with the background that the rule has in that generation."""
        return cls(cells, rule, bounds, rule.strobes and generation % 2 == 1)

    @property
    def is_board(self) -> bool:
        return self.bounds is not None and not self.bounds.is_endless

    @property
    def area(self) -> Rectangle | None:
        """Where cells may lie, or None on the plane."""
        if self.bounds is None:
            return None
        return Rectangle(0, 0, *self.bounds.size) if self.is_board else self.bounds.area

    def with_cells(self, cells: Cells) -> "Configuration":
        return replace(self, cells=cells if self.is_board else compact(cells))

    def after(self, generations: int, cells: Cells) -> "Configuration":
        """The configuration so many generations later, from an engine's cells. It shares no memory with the engine."""
        own = cells.copy() if isinstance(cells, Rows) else compact(cells)
        return self.at_generation(self.odd + generations, own, self.rule, self.bounds)

    @property
    def counted_cells(self) -> Cells:
        return counted(self.cells, self.rule)

    def without_marks(self) -> "Configuration":
        """Cells that go on as the live cells of a History, Super or Investigator rule do, in the plainest rule."""
        if not self.rule.family.has_marks:
            return self
        family, new_states = self.rule.family.without_marks(populations(self.cells))
        cells = restated(self.cells, new_states)
        return replace(self, cells=cells if self.is_board else compact(cells), rule=Rule.of(family))

    def on_plane(self) -> "Configuration":
        return replace(self, bounds=None)

    def require_plain(self, job: str) -> None:
        if self.bounds:
            self.bounds.require_plain(job)

    def _check_fit(self, bounds: Bounds) -> None:
        box = self.cells.box
        area = self.area
        if area is None or area.holds(box):
            return
        pattern = Message("the pattern of {width}x{height}", width=box.width, height=box.height)
        corner = Message(", with its corner at {left},{top},", left=box.left, top=box.top)
        if bounds.is_endless:
            raise InputError(
                "{pattern}{corner} does not fit on a {bounds}, whose middle is at 0",
                pattern=pattern,
                corner=corner,
                bounds=bounds,
            )
        is_too_large = box.width > area.width or box.height > area.height
        raise InputError(
            "{pattern}{value} does not fit on a board of {size}",
            pattern=pattern,
            value="" if is_too_large else corner,
            size=bounds.size,
        )

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Configuration) or _setting(self) != _setting(other):
            return False
        mine = self.cells
        theirs = other.cells
        if type(mine) is type(theirs):
            return mine == theirs
        return mine.box == theirs.box and mine.population == theirs.population and Tree.of(mine) == Tree.of(theirs)

    def __hash__(self) -> int:
        """Strips and a tree of the same cells must have the same hash."""
        cells = self.cells
        if self.is_board:
            return hash((_setting(self), cells))
        return hash((_setting(self), cells.strips() if _are_few(cells) else (cells.population, cells.box)))


def _setting(configuration: Configuration) -> tuple[object, ...]:
    return configuration.rule, configuration.bounds, configuration.odd


def counted(cells: Cells, rule: Rule) -> Cells:
    """The cells that a population and a box are of: all that are not empty or, in a rule with marks, the live ones."""
    family = rule.family
    return restated(cells, dict.fromkeys(family.live_states, 1)) if family.has_marks else cells


def compact(cells: Cells) -> Cells:
    """The cells in the form that is best to keep. A few cells within the limit on coordinates are always strips."""
    if isinstance(cells, Tree):
        return cells.strips() if _are_few(cells) else cells.pruned
    return cells if cells.is_within_reach else Tree.of(cells)


def _are_few(cells: Cells) -> bool:
    return cells.population <= _FEW_CELLS and cells.is_within_reach


def no_such_state(state: object, rule: Rule) -> InputError:
    return InputError(
        "a cell is in state {state}, and the rule {rule} has only the states 0 to {states}",
        state=state,
        rule=rule,
        states=rule.states - 1,
    )
