"""Searches that go one step at a time, to be watched. They are slow on purpose: `lifelab.grid` has the quick ones."""

import random
from collections import deque
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from lifelab.app.model.editing import Place, bounds_of
from lifelab.app.model.world import World
from lifelab.geometry.rectangles import Rectangle
from lifelab.geometry.surfaces import Edges
from lifelab.grid.arguments import moves_of

Grid = NDArray[np.bool_]  # indexed [y, x], and true where a search may go

LONGEST_SIDE = 128  # cells
_EXTRA_GAPS = 0.06  # the share of a random maze's walls that are taken out, so that it has several ways through


class Search:
    """The frontier is the stack or the queue. A mark is 0 on a cell not yet seen, and else the number of its walk."""

    def __init__(self, grid: Grid, *, is_depth_first: bool) -> None:
        self.grid = grid
        self.is_depth_first = is_depth_first
        self.marks = np.zeros(grid.shape, np.int32)
        self.frontier: deque[Place] = deque()
        self.answer: list[Place] = []
        self.steps = 0
        self.is_done = False
        self._came_from: dict[Place, Place] = {}
        self._steps = self._run()

    @property
    def current(self) -> Place | None:
        """This is the only difference between the two searches: the newest cell of the frontier, or the oldest."""
        return self.frontier[-1 if self.is_depth_first else 0] if self.frontier else None

    def step(self) -> None:
        try:
            next(self._steps)
            self.steps += 1
        except StopIteration:
            self.is_done = True

    def _run(self) -> Iterator[None]:
        raise NotImplementedError

    def _walk(self, start: Place, mark: int, connectivity: int, *, wraps: bool = False) -> Iterator[None]:
        """Each step adds an unseen neighbour of the current cell to the frontier, or else takes that cell off it."""
        self._enter(start, mark)
        yield
        while here := self.current:
            if onward := next(self._unseen_neighbours(here, connectivity, wraps), None):
                self._came_from[onward] = here
                self._enter(onward, mark)
            elif self.is_depth_first:
                self.frontier.pop()
            else:
                self.frontier.popleft()
            yield

    def _enter(self, place: Place, mark: int) -> None:
        self.marks[place[::-1]] = mark
        self.frontier.append(place)

    def _unseen_neighbours(self, place: Place, connectivity: int, wraps: bool) -> Iterator[Place]:
        height, width = self.grid.shape
        for dy, dx in moves_of(connectivity):
            x, y = place[0] + dx, place[1] + dy
            if wraps:
                x, y = x % width, y % height
            if 0 <= x < width and 0 <= y < height and self.grid[y, x] and not self.marks[y, x]:
                yield x, y


class MazeSearch(Search):
    """The answer is a way from the top left to the bottom right."""

    def _run(self) -> Iterator[None]:
        height, width = self.grid.shape
        for _ in self._walk((0, 0), 1, 4) if self.grid[0, 0] else ():
            yield
            if self.marks[-1, -1]:
                self.answer = [(width - 1, height - 1)]
                while self.answer[0] in self._came_from:
                    self.answer.insert(0, self._came_from[self.answer[0]])
                return


class ClusterSearch(Search):
    """The same walk, begun again at each live cell that no earlier one has reached."""

    def __init__(self, grid: Grid, *, is_depth_first: bool, wraps: bool) -> None:
        super().__init__(grid, is_depth_first=is_depth_first)
        self.clusters = 0
        self._wraps = wraps

    def _run(self) -> Iterator[None]:
        for y, x in np.argwhere(self.grid).tolist():
            if not self.marks[y, x]:
                self.clusters += 1
                yield from self._walk((x, y), self.clusters, 8, wraps=self._wraps)


class QueensSearch(Search):
    """Backtracking. The stack holds a queen for each row so far, and the marks are the squares that they attack."""

    def __init__(self, side: int) -> None:
        super().__init__(np.ones((side, side), np.bool_), is_depth_first=True)

    def _run(self) -> Iterator[None]:
        side = len(self.grid)
        first = 0  # the first column to try in the next row
        while (row := len(self.frontier)) < side:
            column = next((x for x in range(first, side) if not self.marks[row, x]), None)
            if column is not None:
                self.frontier.append((column, row))
                first = 0
            elif self.frontier:
                first = self.frontier.pop()[0] + 1
            else:
                return
            self._mark_attacks()
            yield
        self.answer = list(self.frontier)

    def _mark_attacks(self) -> None:
        ys, xs = np.indices(self.grid.shape)
        self.marks[:] = 0
        for x, y in self.frontier:
            self.marks[(xs == x) | (ys == y) | (abs(xs - x) == abs(ys - y))] = 1


def random_maze(width: int, height: int) -> Grid:
    """Both sides are odd. Passages are dug between the cells at even places, by a depth-first walk."""
    grid = np.random.default_rng().random((height, width)) < _EXTRA_GAPS
    grid[::2, ::2] = grid[1::2, 1::2] = False
    grid[0, 0] = True
    stack = [(0, 0)]
    while stack:
        x, y = stack[-1]
        beyond = ((x + 2 * dx, y + 2 * dy) for dy, dx in moves_of(4))
        if fresh := [(u, v) for u, v in beyond if 0 <= u < width and 0 <= v < height and not grid[v, u]]:
            u, v = random.choice(fresh)
            grid[v, u] = grid[(y + v) // 2, (x + u) // 2] = True
            stack.append((u, v))
        else:
            stack.pop()
    return grid


def cells_to_search(world: World, selection: Rectangle | None) -> tuple[Grid, bool] | None:
    """The selected cells or else all, and whether their edges are joined. None if there are too many to watch."""
    bounds = bounds_of(world.work.last_edit.field)
    area = selection or (Rectangle(0, 0, *bounds.size) if bounds else Rectangle(*world.simulation.box).grown(1))
    if max(area.width, area.height) > LONGEST_SIDE:
        return None
    return world.simulation.window(*area), bool(not selection and bounds and bounds.edges is Edges.TORUS)
