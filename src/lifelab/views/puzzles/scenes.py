"""Each puzzle's solution as a picture, and its search as a series of them."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from string import ascii_letters
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lifelab.bits.structs import Bytes, Indexes
from lifelab.grid import Exploration, explore, label_regions
from lifelab.grid.dancing_links import covers
from lifelab.puzzles.squares import Square
from lifelab.puzzles.tasks import knight, queens, safe_path
from lifelab.puzzles.tasks.minesweeper import MINE
from lifelab.views.puzzles.pictures import TINTS, Cells, Map, Paint, lines_along, nonzero_labels

Mask = NDArray[np.bool_]

_FRAMES_OF_A_WALK = 120


def walls(is_wall: Mask) -> Cells:
    return Cells(np.where(is_wall, Paint.WALL, Paint.LIGHT))


def colours(grid: Indexes) -> Cells:
    return Cells(Paint.TINT + grid - 1, nonzero_labels(grid))


def walked(ground: Cells, walk: Exploration) -> Cells:
    """The path that was found, or else all that could be reached."""
    path = walk.path()
    if path is None:
        return _uncovered(ground, walk.reached())
    paints = ground.paints.copy()
    if ground.labels is None:
        paints[tuple(path.T)] = Paint.PATH
    return replace(ground, paints=paints, lines=lines_along(path))


def walking(ground: Cells, walk: Exploration) -> Iterator[Cells]:
    return revealing(walk.order(), ground.paints.shape, lambda seen: _uncovered(ground, seen))


def _uncovered(ground: Cells, seen: Mask) -> Cells:
    if ground.labels is None:
        return replace(ground, paints=np.where(seen, Paint.SEEN, ground.paints))
    return replace(ground, paints=np.where(seen, Paint.LIGHT, ground.paints))


def revealing(order: Indexes, shape: tuple[int, ...], picture: Callable[[Mask], Cells]) -> Iterator[Cells]:
    """The picture of more and more cells, with the newest marked."""
    seen = np.zeros(shape, np.bool_)
    yield picture(seen)
    for newest in np.array_split(order, min(len(order), _FRAMES_OF_A_WALK)) if len(order) else ():
        seen[tuple(newest.T)] = True
        frame = picture(seen)
        frame.paints[tuple(newest.T)] = Paint.NEWEST
        yield frame


def regions(labels: Indexes, shown: Mask) -> Cells:
    """A colour and a letter for each region that is shown."""
    letters = np.array(list(ascii_letters.swapcase()))[(labels - 1) % len(ascii_letters)]
    paints = np.select([labels == 0, shown], [Paint.WALL, Paint.TINT + (labels - 1) % len(TINTS)], Paint.LIGHT)
    return Cells(paints, np.where(shown & (labels > 0), letters, ""))


def all_regions(cells: Mask) -> Cells:
    return regions(label_regions(cells), cells)


def largest_region(cells: Mask) -> Cells:
    labels = label_regions(cells)
    return regions(labels, labels == 1 + np.bincount(labels.ravel(), minlength=2)[1:].argmax())


def filling_regions(cells: Mask, method: str) -> Iterator[Cells]:
    """Region after region, each from its first cell."""
    labels, starts = label_regions(cells), np.zeros_like(cells)
    starts.flat[np.unique(labels, return_index=True)[1]] = True
    order = explore(cells, starts, method=method).order()
    order = order[np.argsort(labels[tuple(order.T)], kind="stable")]
    return revealing(order, cells.shape, lambda seen: regions(labels, seen))


def minefield(numbers: NDArray[np.int8], opened: Mask) -> Cells:
    is_boom = opened & (numbers == MINE)
    labels = np.where(is_boom, "*", nonzero_labels(np.where(opened, numbers, 0)))
    return Cells(np.select([is_boom, opened], [Paint.DANGER, Paint.LIGHT], Paint.SHADED), labels)


def route(grid: Indexes, lines: NDArray[Any]) -> Cells:
    """Mines are stars, and the cells beside them are blank."""
    safe = safe_path.safe_values(grid)
    paints = np.select([grid == 0, safe == 0], [Paint.DANGER, Paint.SHADED], Paint.LIGHT)
    paints[tuple(lines.reshape(-1, 2).T)] = Paint.PATH
    return Cells(paints, np.where(grid == 0, "*", nonzero_labels(safe)), lines)


def sweeping(grid: Indexes) -> Iterator[Cells]:
    """After each cell, the heaviest of the unfinished paths."""
    stages: list[safe_path.Stage] = []
    for stage in safe_path.sweep(safe_path.safe_values(grid)):
        if not len(stage.totals):
            return
        stages.append(stage)
        steps = np.array(safe_path.steps_to(stages, int(stage.totals.argmax())))
        frame = route(grid, steps[((steps >= 0) & (steps < grid.shape)).all(axis=(1, 2))])
        frame.paints[stage.cell] = Paint.NEWEST
        yield frame


def square(givens: Bytes, numbers: Bytes, box: int = 0) -> Cells:
    paints = np.select([givens > 0, numbers > 0], [Paint.SHADED, Paint.SEEN], Paint.LIGHT)
    return Cells(paints, nonzero_labels(np.maximum(givens, numbers)), box=box)


def filling_square(givens: Bytes, box: int = 0) -> Iterator[Cells]:
    """Plain backtracking. In order, it comes first to the smallest solution."""
    puzzle = Square.of(givens, box)
    history = covers(puzzle.problem, in_order=box <= 3).history(lambda links: links.chosen)
    return (square(givens, numbers, box) for numbers in puzzle.filled(np.array(history)))


def tour(places: Indexes) -> Cells:
    """A knight's, as far as it has come."""
    cells = np.argwhere(places)[np.argsort(places[places > 0])]
    paints = _chequered(places.shape)
    paints[tuple(cells[-1:].T)] = Paint.NEWEST
    return Cells(paints, nonzero_labels(places), lines_along(cells))


def touring(rows: int, columns: int) -> Iterator[Cells]:
    history = knight.tours(rows, columns).history(lambda search: search.place)
    return (tour(places.reshape(rows, columns)) for places in history)


def placement(size: int, columns: Indexes) -> Cells:
    has_queen = np.zeros((size, size), np.bool_)
    has_queen[np.arange(len(columns)), columns] = True
    return Cells(np.where(has_queen, Paint.NEWEST, _chequered(has_queen.shape)), np.where(has_queen, "Q", ""))


def placing(size: int) -> Iterator[Cells]:
    history = queens.placements(size).history(lambda board: board.columns[: board.row])
    return (placement(size, columns) for columns in history)


def _chequered(shape: tuple[int, ...]) -> NDArray[Any]:
    return np.where(np.indices(shape).sum(axis=0) % 2, Paint.SHADED, Paint.LIGHT)


def round_trip(positions: NDArray[np.float64] | None, cities: Indexes) -> Map:
    """Cities with no positions stand in a circle."""
    if positions is None:
        angles = np.linspace(0, 2 * np.pi, len(cities), endpoint=False)
        positions = np.stack([np.sin(angles), np.cos(angles)], axis=1)
    points = positions * (1, -1)
    points -= points.min(axis=0)
    return Map(points / (points.max() or 1), cities)
