"""Generations of unknown cells as a SAT formula, whose clauses tie each cell to its neighbourhood a generation before.

A variable for each gate of the rule's circuit would give fewer clauses, but a solver propagates far less through
them. So the rule's truth table is covered with short cubes, and each cube gives one clause. Life takes 221.
"""

from functools import cache
from typing import cast

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from lifelab.base.language import Message
from lifelab.base.sat import SatSolver
from lifelab.jit.circuits import evaluate
from lifelab.rules.circuit import circuit_of
from lifelab.rules.rule import Rule
from lifelab.rules.signals import INPUT_TABLES, NINE_CELLS
from lifelab.rules.tables import ALWAYS

# An array of the solver's literals, one for each cell.
Literals = NDArray[np.int64]
DEAD = 1
ALIVE = -1

# Of python-sat's solvers this is the steadiest on Life, and it can be interrupted.
_SOLVER = "glucose42"

# A clause is a list of (place, value), one of which must hold. Places 0 to 8 are the neighbourhood, row by row.
Clause = tuple[tuple[int, bool], ...]
SUCCESSOR = 9
_PLACES = SUCCESSOR + 1

# A truth table is an integer with a bit for each neighbourhood.
_TABLES_OF_CELLS = [INPUT_TABLES[number] & ALWAYS for number in NINE_CELLS]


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
        can_differ = one != other
        pairs = np.unique(np.stack([one[can_differ], other[can_differ]], axis=1), axis=0)
        differs = self.unknown((len(pairs),))
        for sign in 1, -1:
            self._solver.add_clauses(np.column_stack([-differs, sign * pairs]).tolist())
        self.require_any(np.append(differs, DEAD))

    def require_step(self, before: Literals, after: Literals, *, wrap: bool = False) -> None:
        """Require that `before` evolves into `after`. The cells beyond the edges are dead, unless the edges wrap."""
        padded = np.pad(before, 1, "wrap") if wrap else np.pad(before, 1, constant_values=DEAD)
        neighbourhoods = sliding_window_view(padded, (3, 3)).reshape(-1, 9)
        cells = np.unique(np.column_stack([neighbourhoods, after.ravel()]), axis=0)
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
def clauses_of(rule: Rule) -> tuple[Clause, ...]:
    rule.require_steady_binary(Message("a search"))
    lives = cast(int, evaluate(circuit_of(rule), *INPUT_TABLES)) & ALWAYS
    return tuple(
        (*((place, not value) for place, value in cube), (SUCCESSOR, outcome))
        for outcome, table in ((True, lives), (False, ALWAYS ^ lives))
        for cube in _cover(table)
    )


def _cover(table: int) -> list[Clause]:
    """Cubes that together hold exactly where the table is true. A cube gives values to some of the nine cells."""
    cubes: list[tuple[Clause, int]] = [((), ALWAYS)]
    for place, alive in enumerate(_TABLES_OF_CELLS):
        cubes += [
            ((*cube, (place, value)), cases & (alive if value else ~alive))
            for cube, cases in cubes
            if cases & table and cases & ~table
            for value in (True, False)
        ]
    chosen = []
    left = table
    for cube, cases in sorted(cubes, key=lambda entry: len(entry[0])):
        if cases & left and not cases & ~table:
            chosen.append(cube)
            left &= ~cases
    return chosen


@cache
def _clause_table(rule: Rule) -> NDArray[np.intp]:
    """Each clause as indexes into a cell's ten literals, their opposites, and DEAD, which pads the short clauses."""
    table = np.full((len(clauses_of(rule)), _PLACES), 2 * _PLACES)
    for row, clause in zip(table, clauses_of(rule), strict=True):
        row[: len(clause)] = [place if value else _PLACES + place for place, value in clause]
    return table
