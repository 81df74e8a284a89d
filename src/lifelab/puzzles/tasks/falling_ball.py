"""Can a ball fall and roll to the bottom?"""

import numpy as np
from numpy.typing import ArrayLike

from lifelab.grid import Exploration, explore
from lifelab.puzzles.checks import checked_grid

FREE, OBSTACLE, LEDGE = range(3)
_DOWN, _UP = (1, 0), (-1, 0)


def falling_ball(grid: ArrayLike, *, method: str = "bfs") -> bool:
    """Whether a ball gets from a free cell (0) of the top row to the bottom row. It rolls only on obstacles (1)."""
    return explore_fall(grid, method).found


def explore_fall(grid: ArrayLike, method: str) -> Exploration:
    cells = checked_grid(grid, FREE, OBSTACLE)
    starts, goals = np.zeros((2, *cells.shape), np.bool_)
    starts[0], goals[-1] = cells[0] == FREE, True
    cells[:-1] += np.int8(LEDGE) * ((cells[:-1] == FREE) & (cells[1:] == OBSTACLE))
    return explore(cells, starts, goals, method=method, step=_may_move)


def _may_move(here: int, there: int, move: tuple[int, int]) -> bool:
    """A ledge is a free cell with an obstacle below it."""
    return (move != _UP) & (here == (FREE if move == _DOWN else LEDGE)) & (there != OBSTACLE)
