"""N queens, none attacking another.

The queens are placed row by row. Three masks say which columns of the next row are attacked: from straight
above, and along each diagonal. Going down a row moves the diagonals one column outwards.
"""

import numpy as np

from lifelab.base.errors import whole_number
from lifelab.base.language import Message
from lifelab.grid.enumeration import Enumeration, SolutionBuffer, record_solution
from lifelab.jit.decorators import kernel
from lifelab.jit.scalars import lowest_one
from lifelab.jit.status import Status
from lifelab.jit.structs import Indexes, Integers, Struct
from lifelab.puzzles import limits
from lifelab.puzzles.solutions import Solutions


class _Board(Struct):
    budget: int
    found: SolutionBuffer
    size: int
    row: int
    columns: Indexes  # This array and those below it are indexed by row.
    untried: Integers
    straight: Integers
    rightwards: Integers
    leftwards: Integers


def queens(size: int) -> Solutions:
    """Every placement on a board of this size, ascending: the column of the queen in each row."""
    size = whole_number(Message("the number of queens"), size, 1, limits.QUEENS)
    return Solutions(lambda: placements(size).batches(), lambda limit: _count(size, limit))


def placements(size: int, first_columns: range | None = None) -> Enumeration:
    board = _Board()
    board.size = size
    board.columns = np.zeros(size, np.int32)
    board.untried, board.straight, board.rightwards, board.leftwards = np.zeros((4, size + 1), np.int64)
    board.untried[0] = sum(1 << column for column in (range(size) if first_columns is None else first_columns))
    return Enumeration(_place_queens, board, size)


def _count(size: int, limit: int | None) -> int:
    if limit is not None:
        return placements(size).count(limit)
    # Each placement that starts in the left half has a mirror image in the right.
    left_half, middle = range(size // 2), range(size // 2, (size + 1) // 2)
    return 2 * placements(size, left_half).count() + placements(size, middle).count()


@kernel
def _place_queens(board: _Board) -> int:
    untried, straight, rightwards, leftwards = board.untried, board.straight, board.rightwards, board.leftwards
    row = board.row
    all_columns = (1 << board.size) - 1
    status: int = Status.PAUSED
    for _ in range(board.budget):
        if untried[row]:
            queen = untried[row] & -untried[row]
            untried[row] ^= queen
            board.columns[row] = lowest_one(queen)
            below = straight[row] | queen
            right = (rightwards[row] | queen) << 1
            left = (leftwards[row] | queen) >> 1
            row += 1
            straight[row] = below
            rightwards[row] = right & all_columns
            leftwards[row] = left
            untried[row] = all_columns & ~(below | right | left)
            if row == board.size and record_solution(board.found, board.columns):
                status = board.found.status_when_full
                break
        elif row:
            row -= 1
        else:
            return Status.DONE
    board.row = row
    return status
