"""How many regions are there, and how large is the largest?"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lifelab.base.errors import whole_number
from lifelab.base.language import Message
from lifelab.grid import label_regions, region_sizes
from lifelab.puzzles.checks import checked_grid

WHITE, INFECTED = 0, 1


def regions(grid: ArrayLike, *, value: int = WHITE) -> int:
    """The number of regions of 0s, or of this value, in a grid of 0 and 1."""
    return int(label_regions(cells_with(grid, value)).max())


def largest_region(grid: ArrayLike, *, value: int = INFECTED) -> int:
    """The number of cells in the largest region of 1s, or of this value, in a grid of 0 and 1."""
    return int(region_sizes(cells_with(grid, value)).max(initial=0))


def cells_with(grid: ArrayLike, value: int) -> NDArray[np.bool_]:
    return checked_grid(grid, 0, 1) == whole_number(Message("the value"), value, 0, 1)
