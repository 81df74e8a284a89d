"""The kernels that walk a grid. A cell is its place in reading order, and has a bit for each move that may leave it."""

import numpy as np

from lifelab.grid.arguments import Move
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.scalars import lowest_one
from lifelab.jit.status import Status
from lifelab.jit.structs import Bytes, Indexes, Integers, Struct

NO_CELL = -1


class Walk(Struct):
    """The state of a walk. A cell is its flat index, which counts in reading order."""

    budget: int
    height: int
    width: int
    wrap: int
    down: Integers  # `down` and `right` give the offset of each move.
    right: Integers
    exits: Bytes  # Each cell has a bit for each move that may leave it.
    is_goal: Bytes
    starts: Indexes
    start_count: int
    started: int
    level: Indexes  # It is 0 for a cell not yet seen, 1 at a start, and one more for each move.
    last_move: Bytes
    order: Indexes  # These are the cells seen so far. A breadth-first walk uses them as its queue.
    seen: int
    expanded: int
    cell: int  # A depth-first walk, or the tracing of a path, has come to this cell.
    goal: int
    path: Indexes

    def __init__(self, exits: Bytes, moves: tuple[Move, ...], wrap: bool) -> None:
        super().__init__()
        self.height, self.width = exits.shape
        self.exits = exits
        self.wrap = int(wrap)
        self.down, self.right = np.array(moves).T
        self.level, self.order = np.zeros((2, exits.size), np.int32)
        self.is_goal, self.last_move = np.zeros((2, exits.size), np.uint8)
        self.cell = self.goal = NO_CELL


@kernel
def walk_breadth_first(walk: Walk) -> Status:
    """Visit the starts, then all their neighbours, then all of theirs."""
    for _ in range(walk.budget):
        if walk.goal != NO_CELL:
            return Status.DONE
        if walk.started < walk.start_count:
            _take_start(walk)
        elif walk.expanded < walk.seen:
            cell = walk.order[walk.expanded]
            walk.expanded += 1
            exits = walk.exits[cell]
            while exits and walk.goal == NO_CELL:
                _enter(walk, cell, lowest_one(exits))
                exits &= exits - 1
        else:
            return Status.DONE
    return Status.PAUSED


@kernel
def walk_depth_first(walk: Walk) -> Status:
    """Go to the first unseen neighbour, or else back. `last_move` gives the way back, so no stack is needed."""
    for _ in range(walk.budget):
        if walk.goal != NO_CELL:
            return Status.DONE
        if walk.cell != NO_CELL:
            onward = NO_CELL
            exits = walk.exits[walk.cell]
            while exits and onward == NO_CELL:
                onward = _enter(walk, walk.cell, lowest_one(exits))
                exits &= exits - 1
            walk.cell = _previous(walk, walk.cell) if onward == NO_CELL else onward
        elif walk.started < walk.start_count:
            walk.cell = _take_start(walk)
        else:
            return Status.DONE
    return Status.PAUSED


@kernel
def trace_path(walk: Walk) -> Status:
    """Fill `path` from its end, by going back from `cell` to a start."""
    for _ in range(walk.budget):
        if walk.cell == NO_CELL:
            return Status.DONE
        walk.path[walk.level[walk.cell] - 1] = walk.cell
        walk.cell = _previous(walk, walk.cell)
    return Status.PAUSED


@inline
def _take_start(walk: Walk) -> int:
    walk.started += 1
    return _visit(walk, walk.starts[walk.started - 1], 1, 0)


@inline
def _enter(walk: Walk, cell: int, move: int) -> int:
    return _visit(walk, _moved(walk, cell, walk.down[move], walk.right[move]), walk.level[cell] + 1, move)


@inline
def _visit(walk: Walk, cell: int, level: int, move: int) -> int:
    """Mark the cell as seen and return it. Return NO_CELL if it was seen before."""
    if walk.level[cell]:
        return NO_CELL
    walk.level[cell] = level
    walk.last_move[cell] = move
    walk.order[walk.seen] = cell
    walk.seen += 1
    if walk.is_goal[cell]:
        walk.goal = cell
    return cell


@inline
def _previous(walk: Walk, cell: int) -> int:
    move = walk.last_move[cell]
    return _moved(walk, cell, -walk.down[move], -walk.right[move]) if walk.level[cell] > 1 else NO_CELL


@inline
def _moved(walk: Walk, cell: int, down: int, right: int) -> int:
    if walk.wrap:
        row, column = divmod(cell, walk.width)
        return (row + down) % walk.height * walk.width + (column + right) % walk.width
    return cell + down * walk.width + right
