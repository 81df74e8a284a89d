"""Every completion of a Latin square."""

from math import factorial

import numpy as np
from numpy.typing import ArrayLike

from lifelab.grid.dancing_links import covers
from lifelab.jit.structs import Bytes
from lifelab.puzzles import limits
from lifelab.puzzles.checks import checked_grid, square_grid
from lifelab.puzzles.solutions import Solutions
from lifelab.puzzles.squares import Square


def latin(grid: ArrayLike) -> Solutions:
    """The ways to fill the 0s so that each row and column holds 1 to N once, ascending."""
    array = square_grid(grid, limits.LATIN_SIDE)
    givens = checked_grid(array, 0, len(array)).view(np.uint8)
    return Solutions(Square.of(givens).ascending, lambda limit: _count(givens, limit))


def _count(givens: Bytes, limit: int | None) -> int:
    if limit is not None or givens.any():
        return covers(Square.of(givens).problem).count(limit)
    # Any square comes from one whose first row and column are in order, by permuting the columns and the other rows.
    side = len(givens)
    reduced = givens.copy()
    reduced[0] = reduced[:, 0] = np.arange(1, side + 1)
    return factorial(side) * factorial(side - 1) * _count(reduced, None)
