"""Knight's tours from the top left corner."""

from collections.abc import Iterator
from itertools import count

import numpy as np

from lifelab.base.errors import whole_number
from lifelab.base.language import Message
from lifelab.grid.enumeration import Enumeration
from lifelab.jit.structs import Indexes
from lifelab.puzzles import limits
from lifelab.puzzles.kernels.knight_paths import NO_CELL, paths
from lifelab.puzzles.solutions import Solutions

MOVES = np.array([(-1, -2), (-1, 2), (1, -2), (1, 2), (-2, -1), (-2, 1), (2, -1), (2, 1)])
_CELLS_IN_MOVE_ORDER = 36


def knight(rows: int, columns: int) -> Solutions:
    """Every tour, open or closed, as a grid of each cell's place in it, from 1."""
    rows = whole_number(Message("the number of rows"), rows, 1, limits.KNIGHT_SIDE)
    columns = whole_number(Message("the number of columns"), columns, 1, limits.KNIGHT_SIDE)
    return Solutions(
        lambda: (batch.reshape(-1, rows, columns) for batch in tours(rows, columns).batches()),
        lambda limit: tours(rows, columns).count(limit),
    )


def tours(rows: int, columns: int) -> Enumeration:
    """The search for every tour. On a large board it tries a known tour's moves first, or it would never find one."""
    row, column = np.indices((rows, columns), np.int32).reshape(2, -1)
    to_row, to_column = row[:, np.newaxis] + MOVES[:, 0], column[:, np.newaxis] + MOVES[:, 1]
    on_board = (to_row >= 0) & (to_row < rows) & (to_column >= 0) & (to_column < columns)
    neighbours = np.where(on_board, to_row * columns + to_column, NO_CELL)
    if rows * columns > _CELLS_IN_MOVE_ORDER and min(rows, columns) > 2:  # Every such board has a tour.
        across, along = (row, column) if rows <= columns else (column, row)
        guide = next(attempt.search.place for attempt in _attempts(neighbours, across, along) if attempt.count(1))
        neighbours = _sorted_by(guide, neighbours)
    return paths(neighbours, row + column)


def _attempts(neighbours: Indexes, across: Indexes, along: Indexes) -> Iterator[Enumeration]:
    """Short searches with different heuristics. Each fails on some boards, and a restart beats searching longer."""
    width, length = across.max() + 1, along.max() + 1
    if width == 4:
        neighbours = _turning_at_the_far_end(neighbours, (across == 1) | (across == 2), along >= length - 3)
    off_centre = (2 * across - width + 1) ** 2 + (2 * along - length + 1) ** 2
    end_to_end = 2 * width * along - abs(2 * across - width + 1)

    def attempt(rank: Indexes, warnsdorff: bool) -> Enumeration:
        return paths(_sorted_by(rank, neighbours), across + along, warnsdorff=warnsdorff, steps=2 * len(rank) + 2000)

    if width > 3:
        yield attempt(-off_centre, warnsdorff=True)
    yield attempt(end_to_end, warnsdorff=False)
    for jitter in count():
        yield attempt(end_to_end + np.arange(len(along)) ** 2 * jitter % 101 * width // 25, warnsdorff=True)


def _turning_at_the_far_end(neighbours: Indexes, is_inner: Indexes, is_far: Indexes) -> Indexes:
    """On a board four wide, a tour moves between the two inner lines just once: half way, as it turns back."""
    is_early_turn = is_inner[:, np.newaxis] & is_inner[neighbours] & ~(is_far[:, np.newaxis] & is_far[neighbours])
    return np.where(is_early_turn, NO_CELL, neighbours)


def _sorted_by(rank: Indexes, neighbours: Indexes) -> Indexes:
    return np.take_along_axis(neighbours, np.argsort(rank[neighbours], kind="stable"), axis=1)
