"""The search for a predecessor: a pattern that evolves into a given one."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from lifelab.base.errors import InputError, whole_number
from lifelab.base.language import Message
from lifelab.base.sat import OutOfTimeError
from lifelab.find import limits
from lifelab.find.formula import ALIVE, DEAD, Formula, Literals
from lifelab.find.results import Finding, Outcome, confirm
from lifelab.find.solving import check_size, deadline_after, first_solved
from lifelab.geometry.rectangles import Size
from lifelab.geometry.surfaces import Edges
from lifelab.patterns.board import Board
from lifelab.patterns.pattern import Pattern
from lifelab.rules.rule import Rule

_MARGIN = 3


@dataclass(frozen=True, slots=True, eq=False)
class _Ancestry:
    """The generations before a known one. On the plane the box lies in the middle, with room to grow."""

    last: Literals
    is_free: NDArray[np.bool_]  # These cells of the last generation may have either state.
    generations: int
    edges: Edges | None

    @property
    def size(self) -> int:
        return self.last.size * self.generations

    def encode(self, formula: Formula) -> Literals:
        height, width = self.last.shape
        margins = [0 if self.edges else self.generations - generation for generation in range(self.generations)]
        grids = [np.pad(formula.unknown((height - 2 * m, width - 2 * m)), m, constant_values=DEAD) for m in margins]
        last = np.where(self.is_free, formula.unknown(self.last.shape), self.last) if self.is_free.any() else self.last
        for before, after in pairwise([*grids, last]):
            formula.require_step(before, after, wrap=self.edges is Edges.TORUS)
        return grids[0]


def predecessor(
    target: Pattern | Board,
    *,
    box: str | tuple[int, int] | None = None,
    margin: int | None = None,
    generations: int = 1,
    loose: bool = False,
    rule: Rule | str | None = None,
    timeout: float | None = None,
) -> Finding:
    """A pattern that becomes the target after `generations`, or a proof that the box holds none.

    The box is centred on the target: its size is `box`, or the target's own with `margin` more cells on each side.
    With `loose`, anything may come to lie outside the target's bounding box. A board's box is the board.
    """
    if not isinstance(target, Pattern | Board):
        raise InputError("a predecessor is found for a Pattern or a Board, not for {type}", type=type(target).__name__)
    target.configuration.require_plain(Message("the search for a predecessor"))
    generations = whole_number(Message("generations"), generations, 1, limits.PERIOD)
    rule = Rule.parse(rule or target.rule)
    deadline = deadline_after(timeout)
    if isinstance(target, Board):
        if box is not None or margin is not None or loose:
            raise InputError("a board's predecessor is the whole board, so it has no box or margin, and is not loose")
        size = Size(target.width, target.height)
    else:
        size = _box_around(target, box, margin)
    try:
        if isinstance(target, Board):
            found: Pattern | Board | None = _on_a_board(target, generations, rule, deadline)
        else:
            found = _on_the_plane(target, size, generations, loose, rule, deadline)
    except OutOfTimeError:
        return Finding(Outcome.NOT_DECIDED, rule, (size.width, size.height))
    return Finding(Outcome.NONE if found is None else Outcome.FOUND, rule, (size.width, size.height), found)


def _box_around(target: Pattern, box: str | tuple[int, int] | None, margin: int | None) -> Size:
    if box is not None and margin is not None:
        raise InputError("give a box or a margin, not both")
    if box is not None:
        return Size.parse(box)
    margin = whole_number(Message("the margin"), _MARGIN if margin is None else margin, 0, limits.CELL_GENERATIONS)
    return Size(max(target.width + 2 * margin, 1), max(target.height + 2 * margin, 1))


def _on_a_board(target: Board, generations: int, rule: Rule, deadline: float) -> Board | None:
    check_size(target.width, target.height, generations)
    cells = target.to_array()
    ancestry = _Ancestry(np.where(cells, ALIVE, DEAD), np.zeros_like(cells), generations, target.edges)
    if not (solved := first_solved([ancestry], rule, deadline)):
        return None
    found = Board.from_array(solved[1], edges=target.edges, rule=rule)
    confirm(np.array_equal(found.advance(generations).to_array(), cells), found)
    return found


def _on_the_plane(
    target: Pattern, box: Size, generations: int, loose: bool, rule: Rule, deadline: float
) -> Pattern | None:
    width = box.width + 2 * generations
    height = box.height + 2 * generations
    check_size(width, height, generations)
    if target.width > width or target.height > height:
        return None  # Nothing travels faster than a cell a generation.
    left = (width - target.width) // 2
    top = (height - target.height) // 2
    last = np.full((height, width), DEAD)
    is_free = np.full((height, width), loose)
    inside = np.s_[top : top + target.height, left : left + target.width]
    last[inside] = np.where(target.to_array(), ALIVE, DEAD)
    is_free[inside] = False
    if not (solved := first_solved([_Ancestry(last, is_free, generations, None)], rule, deadline)):
        return None
    x, y = target.corner
    found = Pattern.from_cells(np.argwhere(solved[1].T) + np.array([x - left, y - top]), rule=rule)
    columns = range(x, x + target.width)
    rows = range(y, y + target.height)
    reached = {(x, y) for x, y in found.advance(generations).cells() if not loose or (x in columns and y in rows)}
    confirm(reached == set(target.cells()), found)
    return found
