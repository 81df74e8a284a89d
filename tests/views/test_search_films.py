"""A film of a search shows the stack or the queue that a plain search would hold."""

from collections import deque

import numpy as np
import pytest
from PIL import Image

from lifelab.views.puzzles.options import Options
from lifelab.views.puzzles.output import save_film
from lifelab.views.puzzles.tasks import report

ROWS = "0001000", "0100010", "0001101", "1000100", "0010100"


def frontiers(task, text, **options):
    frames = report(task, text, Options(is_drawn=True, **options)).search()
    return [list(map(tuple, frame.frontier.cells.tolist())) for frame in frames]


def plain_frontiers(is_depth_first):
    """After each cell is entered, with the cell that leaves first at the head."""
    unseen = {(y, x) for y, row in enumerate(ROWS) for x, cell in enumerate(row) if cell == "0"}
    waiting = deque()
    yield []
    while unseen:
        y, x = waiting[0] if waiting else min(unseen)
        near = [(y, x + 1), (y + 1, x), (y, x - 1), (y - 1, x)] if waiting else [(y, x)]
        if onward := next((cell for cell in near if cell in unseen), None):
            unseen.remove(onward)
            (waiting.appendleft if is_depth_first else waiting.append)(onward)
            yield list(waiting)
        else:
            waiting.popleft()


@pytest.mark.parametrize("method", ["dfs", "bfs"])
def test_a_walk_shows_its_stack_or_queue(method):
    text = "5 7\n" + "\n".join(ROWS)
    assert frontiers("regions", text, method=method, value=0) == list(plain_frontiers(method == "dfs"))


def test_backtracking_shows_its_choices_with_the_last_on_top():
    stacks = frontiers("queens", "4")
    assert [(1, 2), (0, 0)] in stacks
    assert [(2, 0), (1, 3), (0, 1)] in stacks


def test_the_list_stands_beside_the_grid_and_changes(tmp_path):
    save_film(report("maze", "2 2\n11\n11", Options(is_drawn=True)), tmp_path / "film.gif")
    panels = set()
    with Image.open(tmp_path / "film.gif") as film:
        for frame in range(film.n_frames):
            film.seek(frame)
            panels.add(np.array(film.convert("L"))[:, 125:].tobytes())
        assert len(panels) == film.n_frames > 4
