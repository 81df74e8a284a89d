"""Is there a way through a maze?"""

from numpy.typing import ArrayLike

from lifelab.grid import Exploration, explore
from lifelab.puzzles.checks import checked_grid


def maze(grid: ArrayLike, *, method: str = "bfs") -> bool:
    """Whether open cells (1) lead from the top left to the bottom right. 0 is a wall."""
    return explore_maze(grid, method).found


def explore_maze(grid: ArrayLike, method: str) -> Exploration:
    cells = checked_grid(grid, 0, 1)
    rows, columns = cells.shape
    return explore(cells, start=(0, 0), goal=(rows - 1, columns - 1), method=method)
