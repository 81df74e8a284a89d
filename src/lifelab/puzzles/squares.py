"""Latin squares and Sudokus as exact covers: each cell gets one number, and each unit gets each number once."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from lifelab.bits.structs import Bytes, Indexes
from lifelab.grid.dancing_links import NO_OPTION, CoverProblem
from lifelab.grid.learning import some_covers


@dataclass(frozen=True, slots=True, eq=False)
class Square:
    """An option is a number for an empty cell. The options are in ascending order, and the cells are the first items."""

    givens: Bytes
    problem: CoverProblem
    cells: Indexes  # by option
    numbers: Indexes

    @classmethod
    def of(cls, givens: Bytes, box: int | None = None) -> "Square":
        """The units are the rows, the columns and any boxes of this side."""
        side = len(givens)
        row, column, number = np.indices((side, side, side)).reshape(3, -1)
        units = [row, column, row // box * box + column // box] if box else [row, column]
        kinds = [row * side + column, *(unit * side + number for unit in units)]
        items = np.stack(kinds, axis=1) + np.arange(len(kinds)) * side * side
        covered = np.bincount(items[givens[row, column] == number + 1].ravel(), minlength=len(kinds) * side * side)
        is_option = ~covered[items].any(axis=1)
        # Where givens clash, the item stays. No option has it, so there is no cover.
        stays = covered != 1
        members, count = (np.cumsum(stays) - 1)[items[is_option]], int(stays.sum())
        problem = CoverProblem(members.ravel(), np.full(len(members), len(kinds)), count, count)
        return cls(givens, problem, kinds[0][is_option], number[is_option] + 1)

    def filled(self, covers: Indexes) -> Bytes:
        """A grid for each row of options."""
        grids = np.tile(self.givens.ravel(), (len(covers), 1))
        grid, place = np.nonzero(covers != NO_OPTION)
        options = covers[grid, place]
        grids[grid, self.cells[options]] = self.numbers[options]
        return grids.reshape(-1, *self.givens.shape)

    def some_solutions(self) -> Iterator[Bytes]:
        """In no order. The first few come quickly, even where plain backtracking is lost."""
        return (self.filled(cover[np.newaxis])[0] for cover in some_covers(self.problem))


def smallest_solution(givens: Bytes, solution: Bytes, box: int | None = None) -> Bytes:
    """From any one solution: give each cell in turn the least number that leaves the square solvable."""
    fixed = givens.copy()
    for cell in np.flatnonzero(givens == 0):
        square = Square.of(fixed, box)
        for number in square.numbers[(square.cells == cell) & (square.numbers < solution.flat[cell])]:
            fixed.flat[cell] = number
            if (smaller := next(Square.of(fixed, box).some_solutions(), None)) is not None:
                solution = smaller
                break
        fixed.flat[cell] = solution.flat[cell]
    return solution
