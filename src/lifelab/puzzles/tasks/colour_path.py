"""Does a path through the colours in turn climb to the top?"""

import numpy as np
from numpy.typing import ArrayLike

from lifelab.grid import Exploration, explore
from lifelab.puzzles.checks import checked_grid

COLOURS = 4


def colour_path(grid: ArrayLike, *, method: str = "bfs") -> bool:
    """Whether steps through the colours 1, 2, 3, 4, 1, ... lead from a 1 in the bottom row to the top row."""
    return explore_colours(grid, method).found


def explore_colours(grid: ArrayLike, method: str) -> Exploration:
    colours = checked_grid(grid, 1, COLOURS)
    starts, goals = np.zeros((2, *colours.shape), np.bool_)
    starts[-1] = colours[-1] == 1
    goals[0] = True
    return explore(colours, starts, goals, method=method, step=_is_next_colour)


def _is_next_colour(here: int, there: int, move: tuple[int, int]) -> bool:
    return (there == here + 1) | ((there == 1) & (here == COLOURS))
