from itertools import pairwise

import numpy as np
import puzzle_answers as slow
import pytest
from puzzle_answers import random_grids

from lifelab import InputError, puzzles


@pytest.mark.parametrize("method", ["dfs", "bfs"])
@pytest.mark.parametrize(
    ("task", "values"), [("maze", [0, 1, 1]), ("colour_path", [1, 2, 3, 4]), ("falling_ball", [0, 0, 1])]
)
def test_yes_or_no_is_that_of_brute_force(task, values, method):
    grids = random_grids(values, 150)
    answers = [getattr(puzzles, task)(grid, method=method) for grid in grids]
    assert answers == [getattr(slow, task)(grid) for grid in grids]
    assert 15 < sum(answers) < 135


def test_regions_are_those_of_brute_force():
    for grid in random_grids([0, 1], 60):
        white, black = slow.regions(grid, 0), slow.regions(grid, 1)
        assert (puzzles.regions(grid), puzzles.regions(grid, value=1)) == (len(white), len(black))
        assert puzzles.largest_region(grid) == max(map(len, black), default=0)
        assert puzzles.largest_region(grid, value=0) == max(map(len, white), default=0)


def test_minesweeper_opens_what_brute_force_does():
    for grid in random_grids([0] * 7 + [-1], 100):
        start = len(grid) // 2, len(grid[0]) - 1
        view = puzzles.minesweeper(grid, *start)
        assert (view if view is None else view.tolist()) == slow.minesweeper(grid == -1, start)


def test_a_safe_path_is_as_heavy_as_any():
    for grid in random_grids([0, *range(1, 20)], 120, longest_side=4):
        route = puzzles.safe_path(grid)
        assert (route.total if route else -1) == slow.safe_path(grid)
        if route:
            assert sum(grid[cell] for cell in set(route.cells) & slow.safe_cells(grid)) == route.total
            assert (route.cells[0][1], route.cells[-1][1]) == (0, len(grid[0]) - 1)
            assert all(after in slow.near(grid, before) for before, after in pairwise(route.cells))


def test_a_safe_path_covers_an_open_field_of_the_largest_size():
    route = puzzles.safe_path(np.full((10, 10), 10**6))
    assert (route.total, len(set(route.cells))) == (10**8, 100)


def test_a_users_grid_is_left_as_it_was():
    grid = np.array([[0, 0], [1, 0]], np.int8)
    assert puzzles.falling_ball(grid)
    assert grid.tolist() == [[0, 0], [1, 0]]


@pytest.mark.parametrize(
    ("grid", "cause"),
    [
        ([[1, 0], [1]], "equal length"),
        ([[1, 2]], "row 0, column 1: expected 0 or 1, found 2"),
        ([[0.5]], "found 0.5"),
        ([[float("nan")]], "found nan"),
        ([["1"]], "whole numbers"),
        ([[]], "at least one"),
    ],
)
def test_a_wrong_grid_is_refused(grid, cause):
    with pytest.raises(InputError, match=cause):
        puzzles.maze(grid)
