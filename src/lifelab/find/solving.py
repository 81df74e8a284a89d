"""Deciding a search that comes in several cases, such as the directions of a ship."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from math import inf
from time import monotonic
from typing import Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from lifelab.base.errors import InputError
from lifelab.base.language import Message
from lifelab.base.sat import OutOfTimeError
from lifelab.find import limits
from lifelab.find.formula import Formula, Literals
from lifelab.grid.arguments import seconds
from lifelab.rules.rule import Rule

Cells = NDArray[np.bool_]
# An attempt at a case gives a solution, or None, after each turn of work. It ends when there is no more to find.
Turns = Iterator[Cells | None]

_OPEN_CASES = 8
_CONFLICTS_A_TURN = 20_000
_MINIMISING_ROUNDS = 100
_CONFLICTS_A_ROUND = 1000


class Case(Protocol):
    @property
    def size(self) -> int:
        """The number of cells times the number of generations."""

    def encode(self, formula: Formula) -> Literals:
        """Add the case's clauses to the formula, and return the literals of the cells that are wanted."""


SomeCase = TypeVar("SomeCase", bound=Case)


def deadline_after(timeout: float | None) -> float:
    return inf if timeout is None else monotonic() + seconds(Message("the timeout"), timeout)


def check_size(width: int, height: int, generations: int) -> None:
    if width * height * generations > limits.CELL_GENERATIONS:
        raise InputError(
            "a search of {width:,}x{height:,} cells over {generations} is past the limit of "
            "{most:,} cells times generations",
            width=width,
            height=height,
            generations=Message("{count:,} generation", "{count:,} generations", count=generations),
            most=limits.CELL_GENERATIONS,
        )


def first_solved(cases: Iterable[SomeCase], rule: Rule, deadline: float) -> tuple[SomeCase, Cells] | None:
    """A case and its cells, or None if every case is impossible. Raises `OutOfTimeError` at the deadline."""
    turns = in_turns(cases, lambda case: first_by_sat(case, rule, deadline))
    return next(((case, cells) for case, cells in turns if cells is not None), None)


def in_turns(
    cases: Iterable[SomeCase], attempt: Callable[[SomeCase], Turns]
) -> Iterator[tuple[SomeCase, Cells | None]]:
    """The turns of all the cases.

    The cases take turns, so that one that is hard to refute does not hold up one that is easy to solve. Turns
    are counted in steps of work, so the answer does not depend on the speed of the machine.
    """
    waiting = iter(cases)
    following = next(waiting, None)
    opened: dict[SomeCase, Turns] = {}
    while following or opened:
        if following and (not opened or _is_room_for([*opened, following])):
            opened[following] = attempt(following)
            due = [following]
            following = next(waiting, None)
        else:
            due = list(opened)
        for case in due:
            try:
                yield case, next(opened[case])
            except StopIteration:
                del opened[case]


def first_by_sat(case: Case, rule: Rule, deadline: float, within: Cells | None = None) -> Turns:
    """One solution. If `within` is given, only those cells may be alive."""
    formula = Formula(rule, deadline)
    literals = case.encode(formula)
    if within is not None:
        formula.require_all(-literals[~within])
    while (is_possible := formula.solve(_CONFLICTS_A_TURN)) is None:
        yield None
    if is_possible:
        yield _minimised(formula, literals)


def all_by_sat(case: Case, rule: Rule, deadline: float) -> Turns:
    formula = Formula(rule, deadline)
    literals = case.encode(formula)
    while (is_possible := formula.solve(_CONFLICTS_A_TURN)) is not False:
        cells = formula.values(literals) if is_possible else None
        yield cells
        if cells is not None:
            formula.require_any(np.where(cells, -literals, literals))


def _is_room_for(cases: list[SomeCase]) -> bool:
    return len(cases) <= _OPEN_CASES and sum(case.size for case in cases) <= limits.CELL_GENERATIONS


def _minimised(formula: Formula, literals: Literals) -> Cells:
    """The solution without needless cells, such as a block beside a blinker, as far as they are easy to remove."""
    cells = formula.values(literals)
    with suppress(OutOfTimeError):
        for _ in range(_MINIMISING_ROUNDS if cells.any() else 0):
            formula.require_all(-literals[~cells])
            formula.require_any(-literals[cells])
            if not formula.solve(_CONFLICTS_A_ROUND):
                break
            cells = formula.values(literals)
    return cells
