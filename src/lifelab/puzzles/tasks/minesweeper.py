"""What does one click open?"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lifelab.base.errors import whole_number
from lifelab.base.language import Message
from lifelab.grid import Exploration, explore
from lifelab.puzzles.checks import CellError, checked_grid, first_cell

MINE = CLOSED = -1


def minesweeper(grid: ArrayLike, row: int, column: int, *, method: str = "bfs") -> NDArray[np.int8] | None:
    """What the player sees after opening a cell, with -1 for closed cells. None if the cell is a mine (-1)."""
    numbers = numbered(grid)
    return view_of(numbers, explore_field(numbers, row, column, method))


def view_of(numbers: NDArray[np.int8], walk: Exploration) -> NDArray[np.int8] | None:
    opened = walk.reached()
    return None if (opened & (numbers == MINE)).any() else np.where(opened, numbers, CLOSED)


def explore_field(numbers: NDArray[np.int8], row: int, column: int, method: str) -> Exploration:
    """A cell with no mine around it opens its eight neighbours."""
    rows, columns = numbers.shape
    row = whole_number(Message("the row to open"), row, 0, rows - 1)
    column = whole_number(Message("the column to open"), column, 0, columns - 1)
    return explore(numbers, (row, column), method=method, connectivity=8, step=lambda here, there, move: here == 0)


def numbered(grid: ArrayLike) -> NDArray[np.int8]:
    """The mines, and in each other cell the mines around it. A grid that has numbers must have these."""
    cells = checked_grid(grid, MINE, 8)
    mines = np.pad(cells == MINE, 1).view(np.int8)
    in_three_rows = mines[:-2] + mines[1:-1] + mines[2:]
    around = in_three_rows[:, :-2] + in_three_rows[:, 1:-1] + in_three_rows[:, 2:]
    numbers = np.where(cells == MINE, cells, around)
    if cells.max() > 0 and (cells != numbers).any():
        cell = first_cell(cells != numbers)
        raise CellError(
            *cell, Message("{numbers}, the number of mines around the cell", numbers=numbers[cell]), cells[cell]
        )
    return numbers
