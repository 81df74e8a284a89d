"""Traversals, reachability, distances and paths. A cell is (row, column), as NumPy indexes it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lifelab.base.language import Message
from lifelab.grid.arguments import Move, as_array, cell_numbers, method_named, moves_of
from lifelab.grid.walking import NO_CELL, Walk, trace_path, walk_breadth_first, walk_depth_first
from lifelab.jit.slices import finish
from lifelab.jit.structs import Bytes, Indexes

StepRule = Callable[[Any, Any, Move], ArrayLike]

_WALKS = {"bfs": walk_breadth_first, "dfs": walk_depth_first}


class Movement(TypedDict, total=False):
    """The keywords that every walk takes. `explore` explains them."""

    connectivity: int
    wrap: bool
    step: StepRule | None


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Exploration:
    """What a walk saw. Each array is made when it is asked for."""

    _walk: Walk

    @property
    def found(self) -> bool:
        """Whether it came to a goal."""
        return self._walk.goal != NO_CELL

    def order(self) -> NDArray[np.int32]:
        """The cells in the order in which they were first seen, one (row, column) a line."""
        return self._pairs(self._walk.order[: self._walk.seen])

    def reached(self) -> NDArray[np.bool_]:
        return self._levels() > 0

    def depths(self) -> NDArray[np.int32]:
        """The number of moves by which the walk came to each cell, or -1 where it did not."""
        return self._levels() - 1

    def parents(self) -> NDArray[np.int32]:
        """For each cell of `order`, the cell from which the walk entered it. A start is its own parent."""
        walk = self._walk
        cells = walk.order[: walk.seen]
        moves = np.stack([walk.down, walk.right], axis=1)[walk.last_move[cells]]
        moves[walk.level[cells] == 1] = 0
        return ((self._pairs(cells) - moves) % (walk.height, walk.width)).astype(np.int32)

    def path(self) -> NDArray[np.int32] | None:
        """The cells from a start to the goal that was found, both included."""
        return self._pairs(self._walk.path) if self.found else None

    def _levels(self) -> Indexes:
        return self._walk.level.reshape(self._walk.height, self._walk.width)

    def _pairs(self, cells: Indexes) -> NDArray[np.int32]:
        return np.stack(np.divmod(cells, self._walk.width), axis=1)

    def __repr__(self) -> str:
        return f"<Exploration: {self._walk.seen:,} cells seen{', goal found' if self.found else ''}>"


def explore(
    cells: ArrayLike,
    start: ArrayLike,
    goal: ArrayLike | None = None,
    *,
    method: str = "bfs",
    connectivity: int = 4,
    wrap: bool = False,
    step: StepRule | None = None,
) -> Exploration:
    """Walk breadth first (`"bfs"`) or depth first (`"dfs"`) from `start`, and stop at the first `goal`.

    `start` and `goal` are each a cell, a list of cells or a Boolean mask. Moves go to the 4 or 8 neighbours,
    clockwise from the right, and with `wrap` across the edges. Cells that are 0 are walls, unless
    `step(here, there, move)` is given: then it alone says which moves are allowed, from the values of the
    two cells and the move as (rows, columns).
    """
    array = as_array(cells)
    moves = moves_of(connectivity)
    walk_kernel = _WALKS[method_named(method)]
    starts = cell_numbers(Message("the start"), start, array.shape)
    goals = cell_numbers(Message("the goal"), [] if goal is None else goal, array.shape)
    if step is None:
        array = array.astype(np.bool_, copy=False)
        step = _is_not_a_wall
        starts = starts[array.flat[starts]]
    walk = Walk(_exits(array, moves, wrap, step), moves, wrap)
    walk.starts = starts.astype(np.int32)
    walk.start_count = len(starts)
    walk.is_goal[goals] = 1
    finish(walk_kernel, walk, work=array.size)
    if walk.goal != NO_CELL:
        walk.cell = walk.goal
        walk.path = np.empty(walk.level[walk.goal], np.int32)
        finish(trace_path, walk, work=len(walk.path))
    return Exploration(walk)


def depth_first(cells: ArrayLike, start: ArrayLike, **movement: Unpack[Movement]) -> NDArray[np.int32]:
    """Every cell that can be reached, in the order in which a recursive search would enter them."""
    return explore(cells, start, method="dfs", **movement).order()


def breadth_first(cells: ArrayLike, start: ArrayLike, **movement: Unpack[Movement]) -> NDArray[np.int32]:
    """Every cell that can be reached, nearest first."""
    return explore(cells, start, **movement).order()


def reachable(cells: ArrayLike, start: ArrayLike, **movement: Unpack[Movement]) -> NDArray[np.bool_]:
    """A mask of the cells that can be reached."""
    return explore(cells, start, **movement).reached()


def distances(cells: ArrayLike, start: ArrayLike, **movement: Unpack[Movement]) -> NDArray[np.int32]:
    """The fewest moves from a start to each cell, or -1 where there is no way."""
    return explore(cells, start, **movement).depths()


def shortest_path(
    cells: ArrayLike, start: ArrayLike, goal: ArrayLike, **movement: Unpack[Movement]
) -> NDArray[np.int32] | None:
    """The cells of a shortest way from a start to a goal, both included, or None."""
    return explore(cells, start, goal, **movement).path()


def _is_not_a_wall(here: Any, there: Any, move: Move) -> Any:
    return there


def _exits(array: NDArray[Any], moves: tuple[Move, ...], wrap: bool, step: StepRule) -> Bytes:
    """For each cell, a bit for each move that may leave it. `step` is called once a move, with all the cells."""
    exits = np.zeros(array.shape, np.uint8)
    for bit, (down, right) in enumerate(moves):
        inside = np.s_[:, :] if wrap else (_kept_on_grid(down), _kept_on_grid(right))
        there = np.roll(array, (-down, -right), (0, 1)) if wrap else array[_kept_on_grid(-down), _kept_on_grid(-right)]
        exits[inside] |= _allowed(step, array[inside], there, (down, right)) * np.uint8(1 << bit)
    return exits


def _kept_on_grid(shift: int) -> slice:
    """The rows or columns that this shift keeps on the grid."""
    return slice(max(-shift, 0), -shift if shift > 0 else None)


def _allowed(step: StepRule, here: NDArray[Any], there: NDArray[Any], move: Move) -> NDArray[np.bool_]:
    """Where the move is allowed. A rule that only takes single values is called cell by cell."""
    with suppress(TypeError, ValueError, AttributeError):
        if (answers := np.asarray(step(here, there, move), np.bool_)).shape == here.shape:
            return answers
    return np.asarray(np.frompyfunc(lambda one, other: step(one, other, move), 2, 1)(here, there), np.bool_)
