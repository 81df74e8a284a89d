"""Sudokus from 4x4 to 25x25.

9x9 puzzles go to a solver that is made for them. The rest, and the rare one that it gives up on, are exact covers.
"""

from enum import StrEnum
from itertools import islice
from math import isqrt
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lifelab.base.errors import InputError
from lifelab.grid.arguments import as_array
from lifelab.jit.structs import Bytes
from lifelab.puzzles import limits
from lifelab.puzzles.checks import checked_grid
from lifelab.puzzles.kernels.sudoku_guesses import GAVE_UP, solve_nines
from lifelab.puzzles.reading.sudokus import read_sudokus
from lifelab.puzzles.squares import Square


class Uniqueness(StrEnum):
    NONE = "none"
    UNIQUE = "unique"
    MULTIPLE = "multiple"


BY_COUNT = list(Uniqueness)


def sudoku(grid: ArrayLike | str, *, smallest: bool = True) -> Bytes | None:
    """A grid or its text with the 0s filled, or None. Up to 9x9 it is the smallest solution, if `smallest`."""
    (solution,) = sudokus(_stack_of_one(grid), smallest=smallest)
    return solution if solution.any() else None


def sudokus(grids: ArrayLike, *, smallest: bool = True) -> Bytes:
    """`sudoku` for a stack of grids, which is faster than one by one. A grid with no solution comes back as 0s."""
    givens = _checked(grids)
    side = givens.shape[1]
    solutions, counts = solve_and_count(givens, wanted=2 if smallest and side <= 9 else 1)
    unsettled = np.flatnonzero(counts > 1)
    if side == 9 and len(unsettled):
        ordered, found = solve_nines(givens[unsettled], wanted=1, in_order=True)
        solutions[unsettled[found == 1]] = ordered[found == 1]
        unsettled = unsettled[found == GAVE_UP]
    for index in unsettled:
        solutions[index] = next(Square.of(givens[index], isqrt(side)).ascending())[0]
    return solutions


def sudoku_uniqueness(grid: ArrayLike | str) -> Uniqueness:
    """Whether the puzzle has no solution, one, or more."""
    _, (count,) = solve_and_count(_checked(_stack_of_one(grid)), wanted=2)
    return BY_COUNT[count]


def solve_and_count(givens: Bytes, wanted: int) -> tuple[Bytes, Bytes]:
    """A solution of each puzzle, and how many it has, up to `wanted`."""
    if givens.shape[1] == 9:
        solutions, counts = solve_nines(givens, wanted=wanted)
    else:
        solutions, counts = np.zeros_like(givens), np.full(len(givens), GAVE_UP, np.uint8)
    for index in np.flatnonzero(counts == GAVE_UP):
        found = list(islice(Square.of(givens[index], isqrt(givens.shape[1])).some_solutions(), wanted))
        solutions[index], counts[index] = found[0] if found else 0, len(found)
    return solutions, counts


def _stack_of_one(grid: ArrayLike | str) -> NDArray[Any]:
    stack = read_sudokus(grid) if isinstance(grid, str) else as_array(grid)[np.newaxis]
    if len(stack) > 1:
        raise InputError("expected one Sudoku, not {stack:,}", stack=len(stack))
    return stack


def _checked(grids: ArrayLike) -> Bytes:
    wrong = InputError("a Sudoku is a square grid of numbers whose side is 4, 9, 16 or 25")
    try:
        stack = np.asarray(grids)
    except ValueError:
        raise wrong from None
    if stack.ndim != 3 or stack.shape[1] != stack.shape[2] or stack.shape[1] not in limits.SUDOKU_SIDES:
        raise wrong
    side = stack.shape[1]
    if stack.dtype.kind not in "iu" or (stack.size and not 0 <= stack.min() <= stack.max() <= side):
        for grid in stack:
            checked_grid(grid, 0, side)
    return stack.astype(np.uint8, copy=False)
