"""Generations of unknown cells, as a SAT solver holds them."""

from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from lifelab.base.sat import SatSolver
from lifelab.find.encoding import SUCCESSOR, clauses_of
from lifelab.rules.rule import Rule

# An array of the solver's literals, one for each cell.
Literals = NDArray[np.int64]
DEAD = 1
ALIVE = -1

# Of python-sat's solvers this is the steadiest on Life, and it can be interrupted.
_SOLVER = "glucose42"
_PLACES = SUCCESSOR + 1


class Formula:
    def __init__(self, rule: Rule, deadline: float) -> None:
        self._solver = SatSolver(_SOLVER, deadline)
        self._clauses = _clause_table(rule)
        self._variables = 1
        self._solver.add_clauses([[ALIVE]])

    def unknown(self, shape: tuple[int, ...]) -> Literals:
        first = self._variables + 1
        self._variables += int(np.prod(shape))
        return np.arange(first, self._variables + 1).reshape(shape)

    def require_any(self, literals: Literals) -> None:
        self._solver.add_clauses([literals.ravel().tolist()])

    def require_all(self, literals: Literals) -> None:
        self._solver.add_clauses(literals.reshape(-1, 1).tolist())

    def require_difference(self, one: Literals, other: Literals) -> None:
        pairs = np.unique(np.stack([one[one != other], other[one != other]], axis=1), axis=0)
        differs = self.unknown((len(pairs),))
        for sign in 1, -1:
            self._solver.add_clauses(np.column_stack([-differs, sign * pairs]).tolist())
        self.require_any(np.append(differs, DEAD))

    def require_step(self, before: Literals, after: Literals, *, wrap: bool = False) -> None:
        """Beyond the edges all is dead, unless they wrap."""
        padded = np.pad(before, 1, "wrap") if wrap else np.pad(before, 1, constant_values=DEAD)
        cells = np.unique(np.column_stack([sliding_window_view(padded, (3, 3)).reshape(-1, 9), after.ravel()]), axis=0)
        for literals in np.column_stack([cells, -cells, np.full(len(cells), DEAD)]):
            self._solver.check_deadline()
            clauses = literals[self._clauses]
            self._solver.add_clauses(clauses[(clauses != ALIVE).all(axis=1)].tolist())

    def solve(self, conflicts: int) -> bool | None:
        """Whether there is a solution, or None if that many conflicts did not decide it."""
        return self._solver.solve(conflicts=conflicts)

    def values(self, literals: Literals) -> NDArray[np.bool_]:
        """Which of the literals hold in the solution that was just found."""
        return np.isin(literals, self._solver.model())


@cache
def _clause_table(rule: Rule) -> NDArray[np.intp]:
    """Each clause as indexes into a cell's ten literals, their opposites, and DEAD, which pads the short clauses."""
    table = np.full((len(clauses_of(rule)), _PLACES), 2 * _PLACES)
    for row, clause in zip(table, clauses_of(rule), strict=True):
        row[: len(clause)] = [place if value else _PLACES + place for place, value in clause]
    return table
