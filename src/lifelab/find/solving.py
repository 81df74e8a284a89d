"""Deciding a search that comes in several cases, such as the directions of a ship."""

from collections.abc import Iterable
from contextlib import suppress
from math import inf
from time import monotonic
from typing import Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from lifelab.base.errors import InputError
from lifelab.base.sat import OutOfTimeError
from lifelab.find import limits
from lifelab.find.formula import Formula, Literals
from lifelab.grid.arguments import seconds
from lifelab.rules.rule import Rule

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
    return inf if timeout is None else monotonic() + seconds("the timeout", timeout)


def check_size(width: int, height: int, generations: int) -> None:
    if width * height * generations > limits.CELL_GENERATIONS:
        raise InputError(
            f"a search of {width:,}x{height:,} cells over {generations:,} generation{'s' * (generations > 1)} "
            f"is past the limit of {limits.CELL_GENERATIONS:,} cells times generations"
        )


def first_solved(cases: Iterable[SomeCase], rule: Rule, deadline: float) -> tuple[SomeCase, NDArray[np.bool_]] | None:
    """A case and its cells, or None if every case is impossible. Raises `OutOfTimeError` at the deadline.

    The cases take turns, so that one that is hard to refute does not hold up one that is easy to solve. Turns
    are counted in conflicts, so the answer does not depend on the speed of the machine.
    """
    waiting = iter(cases)
    following = next(waiting, None)
    opened: dict[SomeCase, tuple[Formula, Literals]] = {}
    while following or opened:
        if following and (not opened or _is_room_for([*opened, following])):
            formula = Formula(rule, deadline)
            opened[following] = formula, following.encode(formula)
            turns = [following]
            following = next(waiting, None)
        else:
            turns = list(opened)
        for case in turns:
            is_possible = opened[case][0].solve(_CONFLICTS_A_TURN)
            if is_possible:
                return case, _minimised(*opened[case])
            if is_possible is not None:
                del opened[case]
    return None


def _is_room_for(cases: list[SomeCase]) -> bool:
    return len(cases) <= _OPEN_CASES and sum(case.size for case in cases) <= limits.CELL_GENERATIONS


def _minimised(formula: Formula, literals: Literals) -> NDArray[np.bool_]:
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
