"""Latin squares and Sudokus as exact covers: each cell gets one number, and each unit gets each number once."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from time import monotonic

import numpy as np

from lifelab.bits.structs import Bytes, Indexes
from lifelab.grid.dancing_links import NO_OPTION, CoverProblem, covers
from lifelab.grid.learning import some_covers

_PATIENCE = 0.2  # seconds


@dataclass(frozen=True, slots=True, eq=False)
class Square:
    """An option is a number for an empty cell. Options are in ascending order, and the first items are the cells."""

    givens: Bytes
    box: int
    problem: CoverProblem
    cells: Indexes  # by option
    numbers: Indexes

    @classmethod
    def of(cls, givens: Bytes, box: int = 0) -> "Square":
        """The units are the rows, the columns and any boxes of this side."""
        side = len(givens)
        row, column, number = np.indices((side, side, side), np.int32).reshape(3, -1)
        units = [row, column, row // box * box + column // box] if box else [row, column]
        kinds = [row * side + column, *(unit * side + number for unit in units)]
        items = np.stack(kinds, axis=1) + np.arange(len(kinds)) * side * side
        covered = np.bincount(items[givens[row, column] == number + 1].ravel(), minlength=len(kinds) * side * side)
        is_option = ~covered[items].any(axis=1)
        # Where givens clash, the item stays. No option has it, so there is no cover.
        stays = covered != 1
        members, count = (np.cumsum(stays) - 1)[items[is_option]], int(stays.sum())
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
        """In no order. The first few come quickly, even where plain backtracking is lost."""
        return (self.filled(cover[np.newaxis])[0] for cover in some_covers(self.problem))

    def ascending(self) -> Iterator[Bytes]:
        """Every solution, in batches.

        In this order an early choice can doom the last rows, and backtracking would take years to get back
        to it. So when nothing has come for a while, the learning search finds the first choice that is hopeless.
        """
        enumeration, next_check = covers(self.problem, in_order=True), monotonic() + _PATIENCE
        for batch in enumeration.rounds():
            if len(batch):
                yield self.filled(batch)
                next_check = monotonic() + _PATIENCE
            elif (start := monotonic()) > next_check and not (links := enumeration.search).hopeless:
                links.hopeless = max(links.depth - self._first_hopeless(links.chosen[: links.depth]), 0)
                next_check = monotonic() + max(_PATIENCE, monotonic() - start)

    def _first_hopeless(self, chosen: Indexes) -> int:
        """The fewest of these choices that leave no solution, or more than there are."""

        def is_hopeless(count: int) -> bool:
            (grid,) = self.filled(chosen[np.newaxis, :count])
            return next(Square.of(grid, self.box).some_solutions(), None) is None

        return bisect_left(range(len(chosen) + 1), True, key=is_hopeless)
