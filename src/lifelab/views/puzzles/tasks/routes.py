"""The safe-path task."""

from collections.abc import Iterator

import numpy as np

from lifelab import puzzles
from lifelab.jit.structs import Indexes
from lifelab.puzzles import limits
from lifelab.puzzles.reading.grids import Reader
from lifelab.puzzles.tasks.safe_path import Stage, safe_values, steps_to, sweep
from lifelab.views.puzzles.options import Options
from lifelab.views.puzzles.pictures import Cells, Paint, lines_along, nonzero_labels
from lifelab.views.puzzles.reports import Answer


def safe_path(text: str, options: Options) -> Answer:
    with Reader(text) as reader:
        grid = reader.rows(*reader.size(limits.SAFE_PATH_SIDE), may_omit_spaces=False)
        reader.end()
        route = puzzles.safe_path(grid)
    return Answer(
        b"%d\n" % (route.total if route else -1),
        lambda: {"answer": route and route.total, "path": route and route.cells},
        lambda: _picture(grid, lines_along(route.cells if route else [])),
        lambda: _sweeping(grid),
    )


def _picture(grid: Indexes, lines: Indexes) -> Cells:
    """Mines are stars, and the cells beside them are blank."""
    safe = safe_values(grid)
    paints = np.select([grid == 0, safe == 0], [Paint.DANGER, Paint.SHADED], Paint.LIGHT)
    paints[tuple(lines.reshape(-1, 2).T)] = Paint.PATH
    return Cells(paints, np.where(grid == 0, "*", nonzero_labels(safe)), lines)


def _sweeping(grid: Indexes) -> Iterator[Cells]:
    """After each cell, the heaviest of the unfinished paths."""
    stages: list[Stage] = []
    for stage in sweep(safe_values(grid)):
        if not len(stage.totals):
            return
        stages.append(stage)
        steps = np.array(steps_to(stages, int(stage.totals.argmax())))
        frame = _picture(grid, steps[((steps >= 0) & (steps < grid.shape)).all(axis=(1, 2))])
        frame.paints[stage.cell] = Paint.NEWEST
        yield frame
