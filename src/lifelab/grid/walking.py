"""The kernels that walk a grid. A cell is its place in reading order, and has a bit for each move that may leave it."""

import numpy as np

from lifelab.bits.jit import inline, kernel
from lifelab.bits.scalars import lowest_one
from lifelab.bits.status import Status
from lifelab.bits.structs import Bytes, Indexes, Integers, Struct
from lifelab.grid.arguments import Move

NOWHERE = -1


class Walk(Struct):
    budget: int
    height: int
    width: int
    wrap: int
    down: Integers  # for each move
    right: Integers
    exits: Bytes
    is_goal: Bytes
    starts: Indexes
    start_count: int
    started: int
    level: Indexes  # 0 where not seen, 1 at a start, and one more for each move
    came_by: Bytes
    order: Indexes  # the cells seen, which is also the queue of a breadth-first walk
    seen: int
    expanded: int
    cell: int  # where a depth-first walk, or the tracing of a path, stands
    goal: int
    path: Indexes

    def __init__(self, exits: Bytes, moves: tuple[Move, ...], wrap: bool) -> None:
        super().__init__()
        self.height, self.width = exits.shape
        self.exits, self.wrap = exits, int(wrap)
        self.down, self.right = np.array(moves).T
        self.level, self.order = np.zeros((2, exits.size), np.int32)
        self.is_goal, self.came_by = np.zeros((2, exits.size), np.uint8)
        self.cell = self.goal = NOWHERE


@kernel
def walk_breadth_first(walk: Walk) -> Status:
    """See the starts, then all their neighbours, then all of theirs."""
    for _ in range(walk.budget):
        if walk.goal != NOWHERE:
            return Status.DONE
        if walk.started < walk.start_count:
            _take_start(walk)
        elif walk.expanded < walk.seen:
            cell = walk.order[walk.expanded]
            walk.expanded += 1
            exits = walk.exits[cell]
            while exits and walk.goal == NOWHERE:
                _enter(walk, cell, lowest_one(exits))
                exits &= exits - 1
        else:
            return Status.DONE
    return Status.PAUSED


@kernel
def walk_depth_first(walk: Walk) -> Status:
    """Go on to the first neighbour not yet seen, or else go back. The way back is the stack."""
    for _ in range(walk.budget):
        if walk.goal != NOWHERE:
            return Status.DONE
        if walk.cell != NOWHERE:
            onward, exits = NOWHERE, walk.exits[walk.cell]
            while exits and onward == NOWHERE:
                onward = _enter(walk, walk.cell, lowest_one(exits))
                exits &= exits - 1
            walk.cell = _previous(walk, walk.cell) if onward == NOWHERE else onward
        elif walk.started < walk.start_count:
            walk.cell = _take_start(walk)
        else:
            return Status.DONE
    return Status.PAUSED


@kernel
def trace_path(walk: Walk) -> Status:
    """Fill `path` from its end, by going back from `cell` to a start."""
    for _ in range(walk.budget):
        if walk.cell == NOWHERE:
            return Status.DONE
        walk.path[walk.level[walk.cell] - 1] = walk.cell
        walk.cell = _previous(walk, walk.cell)
    return Status.PAUSED


@inline
def _take_start(walk: Walk) -> int:
    walk.started += 1
    return _see(walk, walk.starts[walk.started - 1], 1, 0)


@inline
def _enter(walk: Walk, cell: int, move: int) -> int:
    return _see(walk, _moved(walk, cell, walk.down[move], walk.right[move]), walk.level[cell] + 1, move)


@inline
def _see(walk: Walk, cell: int, level: int, move: int) -> int:
    """The cell, or NOWHERE if it was seen before."""
    if walk.level[cell]:
        return NOWHERE
    walk.level[cell], walk.came_by[cell], walk.order[walk.seen] = level, move, cell
    walk.seen += 1
    if walk.is_goal[cell]:
        walk.goal = cell
    return cell


@inline
def _previous(walk: Walk, cell: int) -> int:
    move = walk.came_by[cell]
    return _moved(walk, cell, -walk.down[move], -walk.right[move]) if walk.level[cell] > 1 else NOWHERE


@inline
def _moved(walk: Walk, cell: int, down: int, right: int) -> int:
    if walk.wrap:
        row, column = divmod(cell, walk.width)
        return (row + down) % walk.height * walk.width + (column + right) % walk.width
    return cell + down * walk.width + right
