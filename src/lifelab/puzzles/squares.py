"""Latin squares and Sudokus as exact covers: each cell gets one number, and each unit gets each number once."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from time import monotonic

import numpy as np
from numpy.typing import NDArray

from lifelab.base.sat import SatSolver
from lifelab.grid.dancing_links import NO_OPTION, CoverProblem, covers
from lifelab.jit.structs import Bytes, Indexes

# This solver takes "at most one" as a single constraint. As clauses, an empty 25x25 grid would need 750,000.
# On hard 25x25 grids it takes half the time of `gluecard4`, which also has such constraints.
_SOLVER = "minicard"
# Dancing links finish any grid up to this side in less time than the SAT solver takes to import.
_LARGEST_SIDE_WITHOUT_SAT = 4
_SECONDS_BEFORE_BACKJUMP = 0.2


@dataclass(frozen=True, slots=True, eq=False)
class Square:
    """An option is a number for an empty cell. Options are in ascending order, and the first items are the cells."""

    givens: Bytes
    box: int
    problem: CoverProblem
    cells: Indexes  # `cells` and `numbers` say what each option puts where.
    numbers: Indexes

    @classmethod
    def of(cls, givens: Bytes, box: int = 0) -> "Square":
        """The problem of filling the 0s. The units are the rows, the columns and, unless `box` is 0, the boxes."""
        side = len(givens)
        row, column, number = np.indices((side, side, side), np.int32).reshape(3, -1)
        units = [row, column, row // box * box + column // box] if box else [row, column]
        kinds = [row * side + column, *(unit * side + number for unit in units)]
        items = np.stack(kinds, axis=1) + np.arange(len(kinds)) * side * side
        covered = np.bincount(items[givens[row, column] == number + 1].ravel(), minlength=len(kinds) * side * side)
        is_option = ~covered[items].any(axis=1)
        # An item that two givens cover stays in the problem. No option has it, so there is no solution.
        stays = covered != 1
        members = (np.cumsum(stays) - 1)[items[is_option]]
        count = int(stays.sum())
        problem = CoverProblem(members.ravel(), np.full(len(members), len(kinds)), count, count)
        return cls(givens, box, problem, kinds[0][is_option], number[is_option] + 1)

    def filled(self, choices: Indexes) -> Bytes:
        """A grid for each row of options."""
        grids = np.tile(self.givens.ravel(), (len(choices), 1))
        grid, place = np.nonzero(choices != NO_OPTION)
        options = choices[grid, place]
        grids[grid, self.cells[options]] = self.numbers[options]
        return grids.reshape(-1, *self.givens.shape)

    def some_solutions(self) -> Iterator[Bytes]:
        """Every solution, in no order. The first few come quickly, even where backtracking would take hours."""
        if len(self.givens) <= _LARGEST_SIDE_WITHOUT_SAT:
            for batch in filter(len, covers(self.problem).rounds(most=1)):
                yield self.filled(batch)[0]
            return
        solver = sat_solver_of(self.problem)
        while solver.solve():
            chosen = np.flatnonzero(np.array(solver.model()) > 0).astype(np.int32)
            yield self.filled(chosen[np.newaxis])[0]
            solver.add_clauses([(-_variables(chosen)).tolist()])  # The next solution must differ from this one.

    def ascending(self) -> Iterator[Bytes]:
        """Every solution in ascending order, in batches.

        In this order an early choice can make the last rows impossible, and backtracking would take years to get
        back to it. So when no solution has come for a while, the SAT solver finds that choice, and it is undone.
        """
        enumeration = covers(self.problem, in_order=True)
        links = enumeration.search
        next_check = monotonic() + _SECONDS_BEFORE_BACKJUMP
        for batch in enumeration.rounds():
            if len(batch):
                yield self.filled(batch)
                next_check = monotonic() + _SECONDS_BEFORE_BACKJUMP
            elif (start := monotonic()) > next_check and not links.backjump:
                prefix = self.shortest_unsolvable_prefix(links.chosen[: links.depth])
                links.backjump = max(links.depth - prefix, 0)
                # The SAT solver gets at most half of the time.
                next_check = monotonic() + max(_SECONDS_BEFORE_BACKJUMP, monotonic() - start)

    def shortest_unsolvable_prefix(self, chosen: Indexes) -> int:
        """How many of these options, from the first, leave no solution. It is one more than all if they leave one."""
        solver = sat_solver_of(self.problem)
        variables = _variables(chosen).tolist()

        def is_unsolvable(count: int) -> bool:
            return not solver.solve(assuming=variables[:count])

        return bisect_left(range(len(chosen) + 1), True, key=is_unsolvable)


def sat_solver_of(problem: CoverProblem) -> SatSolver:
    """A solver whose solutions are the exact covers, with a variable for each option. Every item is required."""
    solver = SatSolver(_SOLVER)
    by_item = _variables(problem.owners()[np.argsort(problem.members, kind="stable")]).tolist()
    ends = np.bincount(problem.members, minlength=problem.items).cumsum().tolist()
    for start, end in pairwise([0, *ends]):
        variables = by_item[start:end]
        solver.add_clauses([variables])
        if len(variables) > 1:
            solver.add_at_most_one(variables)
    # Choosing an option rules out dozens of others, whereas rejecting one decides almost nothing.
    solver.prefer(list(range(1, len(problem.lengths) + 1)))
    return solver


def _variables(options: NDArray[np.integer]) -> NDArray[np.integer]:
    return options + 1
