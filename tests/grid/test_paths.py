from itertools import pairwise, product

import numpy as np
import pytest
from modes import both_modes  # noqa: F401
from puzzle_answers import AROUND, SIDES, cells_where, random_grids

from lifelab import InputError
from lifelab.grid import breadth_first, depth_first, distances, explore, reachable, shortest_path


def uphill(here, there, move):
    return (there >= here) | (move == (1, 0))


def onward(grid, cell, connectivity, wrap, step):
    for move in SIDES if connectivity == 4 else AROUND:
        other = tuple(np.add(cell, move) % grid.shape if wrap else np.add(cell, move))
        is_on_grid = 0 <= other[0] < len(grid) and 0 <= other[1] < len(grid[0])
        if is_on_grid and (step(grid[cell], grid[other], move) if step else grid[other]):
            yield other


def queued(grid, starts, **movement):
    depths, queue = dict.fromkeys(starts, 0), list(starts)
    for cell in queue:
        for other in onward(grid, cell, **movement):
            if other not in depths:
                depths[other] = depths[cell] + 1
                queue.append(other)
    return depths


def recursed(grid, cells, seen, **movement):
    for cell in cells:
        if cell not in seen:
            seen.append(cell)
            recursed(grid, onward(grid, cell, **movement), seen, **movement)
    return seen


@pytest.mark.usefixtures("both_modes")
@pytest.mark.parametrize(("connectivity", "wrap", "step"), list(product([4, 8], [False, True], [None, uphill])))
def test_walks_are_those_of_the_textbook(connectivity, wrap, step):
    movement = {"connectivity": connectivity, "wrap": wrap, "step": step}
    for grid in random_grids([0, 0, 1, 2, 3], 8):
        mask, goal = np.indices(grid.shape).sum(axis=0) < 2, (len(grid) - 1, len(grid[0]) // 2)
        starts = [cell for cell in cells_where(mask) if step or grid[cell]]
        depths = queued(grid, starts, **movement)
        assert list(map(tuple, breadth_first(grid, mask, **movement))) == list(depths)
        assert list(map(tuple, depth_first(grid, starts, **movement))) == recursed(grid, starts, [], **movement)
        assert cells_where(reachable(grid, mask, **movement)) == sorted(depths)
        assert distances(grid, mask, **movement).ravel().tolist() == [depths.get(c, -1) for c in np.ndindex(grid.shape)]
        shortest = shortest_path(grid, mask, goal, **movement)
        for path in shortest, explore(grid, mask, goal, method="dfs", **movement).path():
            assert (path is None) == (goal not in depths)
            if path is not None:
                cells = list(map(tuple, path))
                assert cells[0] in starts and cells[-1] == goal and len(shortest) == depths[goal] + 1
                assert all(after in onward(grid, before, **movement) for before, after in pairwise(cells))


@pytest.mark.parametrize("method", ["dfs", "bfs"])
def test_a_path_may_be_far_longer_than_any_stack(method):
    serpent = np.ones((1001, 1000), bool)
    serpent[1::4, :-1] = serpent[3::4, 1:] = False
    assert len(explore(serpent, (0, 0), (1000, 999), method=method).path()) == serpent.sum()


@pytest.mark.parametrize(
    "rule",
    [
        lambda here, there, move: here != "#" and there != "#",
        lambda here, there, move: there in {".", "S"},
        lambda here, there, move: str(there) != "#",
        lambda here, there, move: there.startswith("."),
    ],
)
def test_a_rule_may_be_written_for_single_values(rule):
    assert distances([list("S#."), list("...")], (0, 0), step=rule).tolist() == [[0, -1, 4], [1, 2, 3]]


@pytest.mark.parametrize("start", [(2, 0), (0, -1), (0.0, 1.0), (0, 0, 0), 3, "ab", [[True]], [(0, 0), (1,)]])
def test_a_start_must_be_on_the_grid(start):
    with pytest.raises(InputError, match="the start"):
        reachable([[1, 1], [1, 1]], start)
