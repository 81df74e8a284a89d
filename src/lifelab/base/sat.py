"""A SAT solver from python-sat that stops at Ctrl-C and at a deadline.

A variable is a number from 1. A literal is a variable, or its negative to say that it is false.
"""

from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from math import inf
from time import monotonic

from lifelab.base.interrupts import is_done_soon

_NO_LIMIT = -1


class OutOfTimeError(Exception):
    """The deadline passed before the solver had an answer."""


class SatSolver:
    """Clauses can be added between calls of `solve`, and the solver keeps what it has learnt."""

    def __init__(self, name: str, deadline: float = inf) -> None:
        """`name` is python-sat's name for a solver that can be interrupted. `deadline` is a time of `monotonic`."""
        from pysat.solvers import Solver  # Programs that solve nothing do not wait for this import.

        self._solver = Solver(name=name)
        self._deadline = deadline

    def add_clauses(self, clauses: Iterable[list[int]]) -> None:
        """Require at least one literal of each clause to hold."""
        self._solver.append_formula(clauses)

    def add_at_most_one(self, literals: list[int]) -> None:
        """Only the solvers with cardinality constraints, such as `minicard`, can do this."""
        self._solver.add_atmost(literals, 1)

    def prefer(self, literals: list[int]) -> None:
        """When the solver first guesses the variable of one of these literals, it makes the literal hold."""
        self._solver.set_phases(literals)

    def solve(self, *, assuming: Sequence[int] = (), conflicts: int = _NO_LIMIT) -> bool | None:
        """Whether the clauses and the assumed literals can all hold, or None if so many conflicts did not decide it."""
        self.check_deadline()
        self._solver.conf_budget(conflicts)
        # The solver does not see Ctrl-C, so it runs on another thread while this one waits.
        with ThreadPoolExecutor(1) as thread:
            answer = None
            try:
                answer = thread.submit(self._solver.solve_limited, assuming, expect_interrupt=True)
                while not is_done_soon(answer):
                    self.check_deadline()
            finally:
                if answer is None or not answer.done():
                    self._solver.interrupt()
        return answer.result()

    def model(self) -> list[int]:
        """The literals that hold in the solution that was just found."""
        return self._solver.get_model()

    def check_deadline(self) -> None:
        if monotonic() >= self._deadline:
            raise OutOfTimeError
