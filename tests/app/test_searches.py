from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis.strategies import booleans, integers

import lifelab
from lifelab.app.model.searches import ClusterSearch, MazeSearch, QueensSearch, random_maze
from lifelab.grid import label_regions
from lifelab.puzzles import maze


def finished(search):
    while not search.is_done:
        search.step()
    return search


@settings(derandomize=True, deadline=None)
@given(integers(0, 10**6), booleans(), booleans())
def test_the_watched_searches_agree_with_the_quick_ones(seed, is_depth_first, wraps):
    chances = np.random.default_rng(seed).random((7, 9))
    clusters = finished(ClusterSearch(chances < 0.3, is_depth_first=is_depth_first, wraps=wraps))
    assert (clusters.marks == label_regions(chances < 0.3, connectivity=8, wrap=wraps)).all()
    grid = chances < 0.75
    deep, broad = (finished(MazeSearch(grid, is_depth_first=each)).answer for each in (True, False))
    assert bool(deep) == bool(broad) == maze(grid.astype(int))
    assert len(broad) <= len(deep)
    for way in deep, broad:
        assert all(grid[y, x] and abs(x - u) + abs(y - v) == 1 for (x, y), (u, v) in pairwise(way))


def test_a_random_maze_has_a_way_through():
    assert maze(random_maze(25, 19).astype(int))


def test_backtracking_places_eight_queens_and_gives_up_on_three():
    queens = finished(QueensSearch(8)).answer
    assert len(queens) == 8
    assert all(x != u and abs(x - u) != abs(y - v) for (x, y), (u, v) in combinations(queens, 2))
    assert not finished(QueensSearch(3)).answer


@pytest.fixture
def window(start_app):
    user = start_app("soup:a", board="20x12", density=0.2)
    user.window.commands["searches"].trigger()
    return user, next(child for child in user.window.children() if hasattr(child, "frontier"))


def test_a_drawn_wall_turns_the_search_and_the_queue_is_shown(window):
    user, window = window
    window.method.setCurrentIndex(1)
    window.search.grid[:] = True
    user.click(window.grid, window.grid.square_of((1, 0)).center().toPoint())
    user.click(window.step_button)
    user.click(window.step_button)
    assert [window.frontier.item(row).text().split()[1::2] for row in range(2)] == [["0", "0"], ["0", "1"]]
    window.pace.setValue(window.pace.maximum())
    user.click(window.run_button)
    user.wait(lambda: window.outcome.text().endswith("Moves in the way: 42"))


def test_the_same_search_counts_the_clusters_of_the_field(window):
    user, window = window
    window.task.setCurrentIndex(1)
    user.settle()
    window.pace.setValue(window.pace.maximum())
    user.click(window.run_button)
    user.wait(lambda: window.search.is_done)
    expected = lifelab.analyze(lifelab.load("soup:a", board="20x12", density=0.2)).clusters
    assert window.outcome.text().endswith(f"Clusters: {expected}")
