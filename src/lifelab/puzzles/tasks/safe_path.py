"""The heaviest path across a minefield.

An open 10x10 grid has far too many paths to try. So the cells are taken one at a time, column by column.
Of the pieces of path laid so far, all that matters for the rest is where they cross the frontier, and which
crossings belong together. Pieces do not cross, so those pair up like brackets:

    start ────────── )     The piece that comes from the first column has only a closing bracket.
            ┌─────── (     For each such frontier, only the heaviest way to reach it is kept.
            └─────── )
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lifelab.puzzles import limits
from lifelab.puzzles.checks import checked_grid

Cell = tuple[int, int]
OPENS, CLOSES = 1, -1


@dataclass(frozen=True, slots=True)
class Route:
    total: int
    cells: tuple[Cell, ...]


class Stage(NamedTuple):
    """The frontiers just after one cell. Place `row` leaves that cell to the right, and `row + 1` downwards."""

    cell: Cell
    frontiers: NDArray[np.int8]
    totals: NDArray[np.int64]
    origins: NDArray[np.intp]  # Each frontier follows the one with this index in the stage before.


def safe_path(grid: ArrayLike) -> Route | None:
    """The path from the first column to the last with the largest sum, keeping off mines (0) and their neighbours."""
    stages = list(sweep(safe_values(grid)))
    crossings = np.count_nonzero(stages[-1].frontiers, axis=1)
    totals = np.where(crossings == 1, stages[-1].totals, 0)
    if not totals.any():
        return None
    return Route(int(totals.max()), _in_order(steps_to(stages, int(totals.argmax()))))


def safe_values(grid: ArrayLike) -> NDArray[np.int32]:
    """The grid with 0 in every unsafe cell."""
    values = checked_grid(grid, 0, limits.SAFE_PATH_VALUE, limits.SAFE_PATH_SIDE)
    mines = np.pad(values == 0, 1)
    return np.where(mines[:-2, 1:-1] | mines[2:, 1:-1] | mines[1:-1, :-2] | mines[1:-1, 2:], 0, values)


def sweep(values: NDArray[np.int32]) -> Iterator[Stage]:
    rows, columns = values.shape
    # The path comes in from the left of the first column, in any row.
    frontiers = CLOSES * np.eye(rows, rows + 1, dtype=np.int8)
    totals = np.zeros(rows, np.int64)
    for column in range(columns):
        frontiers = np.roll(frontiers, 1, axis=1)
        for row in range(rows):
            grown, origins, uses_cell = _ways_through(frontiers, row, is_safe=values[row, column] > 0)
            sums = totals[origins] + uses_cell * values[row, column]
            kept = _heaviest_of_each(grown, sums)
            if row == rows - 1:
                kept = kept[grown[kept, rows] == 0]
            frontiers = grown[kept]
            totals = sums[kept]
            yield Stage((row, column), frontiers, totals, origins[kept])


def _ways_through(
    frontiers: NDArray[np.int8], row: int, is_safe: bool
) -> tuple[NDArray[np.int8], NDArray[np.intp], NDArray[np.bool_]]:
    """Each frontier that can follow, the one that it follows, and whether the path uses the cell."""
    above, left = frontiers[:, row], frontiers[:, row + 1]
    untouched = (above == 0) & (left == 0)
    entered = (above == 0) != (left == 0)
    met = (above * left != 0) & (above <= left)  # Joining the two ends of one piece would make a loop.
    # The frontiers that each case applies to, and what leaves the cell rightwards and downwards.
    cases: list[tuple[NDArray[np.bool_], ArrayLike, ArrayLike]] = [(untouched, 0, 0)]
    if is_safe:
        cases += [(untouched, OPENS, CLOSES), (entered, above + left, 0), (entered, 0, above + left), (met, 0, 0)]
        frontiers = _with_pieces_joined(frontiers, row)
    origins = [np.flatnonzero(applies) for applies, _, _ in cases]
    grown = frontiers[np.concatenate(origins)]
    grown[:, row] = np.concatenate([np.broadcast_to(right, len(above))[applies] for applies, right, _ in cases])
    grown[:, row + 1] = np.concatenate([np.broadcast_to(down, len(above))[applies] for applies, _, down in cases])
    return grown, np.concatenate(origins), np.arange(len(grown)) >= len(origins[0])


def _with_pieces_joined(frontiers: NDArray[np.int8], row: int) -> NDArray[np.int8]:
    """Where two like brackets meet in the cell, their pieces join, and the nearer of the far ends turns round."""
    frontiers = frontiers.copy()
    for bracket, outwards in (OPENS, frontiers[:, row + 1 :]), (CLOSES, frontiers[:, row::-1]):
        alike = np.flatnonzero((frontiers[:, row] == bracket) & (frontiers[:, row + 1] == bracket))
        outwards[alike, (outwards[alike].cumsum(axis=1) == 0).argmax(axis=1)] = bracket
    return frontiers


def _heaviest_of_each(frontiers: NDArray[np.int8], totals: NDArray[np.int64]) -> NDArray[np.intp]:
    """The index of the largest total for each distinct frontier. A frontier is coded as a number in base 3."""
    places = frontiers.shape[1]
    codes = (frontiers + 1) @ 3 ** np.arange(places, dtype=np.int32)
    best = np.full(3**places, -1)
    np.maximum.at(best, codes, totals * len(codes) + np.arange(len(codes)))
    return best[best >= 0] % max(len(codes), 1)


def steps_to(stages: list[Stage], index: int) -> list[tuple[Cell, Cell]]:
    """The pairs of cells that are joined on the way to this frontier of the last stage."""
    steps = []
    for (row, column), frontiers, _, origins in reversed(stages):
        if frontiers[index, row]:
            steps.append(((row, column), (row, column + 1)))
        if frontiers[index, row + 1]:
            steps.append(((row, column), (row + 1, column)))
        index = origins[index]
    return [*steps, ((int(index), -1), (int(index), 0))]


def _in_order(steps: list[tuple[Cell, Cell]]) -> tuple[Cell, ...]:
    """The cells of the path in order. The last of `steps` enters the grid, and one of the others leaves it."""
    path = list(steps.pop())
    while steps:
        step = next(step for step in steps if path[-1] in step)
        steps.remove(step)
        one, other = step
        path.append(other if one == path[-1] else one)
    return tuple(path[1:-1])
