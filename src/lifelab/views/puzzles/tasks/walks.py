"""The tasks that walk a grid."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from string import ascii_letters

import numpy as np
from numpy.typing import NDArray

from lifelab import puzzles
from lifelab.base.language import Message
from lifelab.grid import Exploration, explore, label_regions
from lifelab.grid.arguments import method_named
from lifelab.jit.structs import Indexes
from lifelab.puzzles.reading.grids import Reader
from lifelab.puzzles.tasks.colour_path import explore_colours
from lifelab.puzzles.tasks.falling_ball import explore_fall
from lifelab.puzzles.tasks.maze import explore_maze
from lifelab.puzzles.tasks.minesweeper import MINE, explore_field, numbered, view_of
from lifelab.puzzles.tasks.regions import INFECTED, WHITE
from lifelab.views.puzzles.options import Options
from lifelab.views.puzzles.pictures import TINTS, Cells, Frontier, Paint, check_drawable, lines_along, nonzero_labels
from lifelab.views.puzzles.reports import Answer, unspaced

Mask = NDArray[np.bool_]

_FRAMES = 120


def maze(text: str, options: Options) -> Answer:
    return _yes_or_no(text, options, explore_maze, lambda grid: _walls(grid == 0))


def colour_path(text: str, options: Options) -> Answer:
    return _yes_or_no(text, options, explore_colours, lambda grid: Cells(Paint.TINT + grid - 1, nonzero_labels(grid)))


def falling_ball(text: str, options: Options) -> Answer:
    return _yes_or_no(text, options, explore_fall, lambda grid: _walls(grid == 1))


def regions(text: str, options: Options) -> Answer:
    return _measured(text, options, puzzles.regions, WHITE, lambda labels: labels > 0)


def largest_region(text: str, options: Options) -> Answer:
    return _measured(text, options, puzzles.largest_region, INFECTED, _largest)


def minesweeper(text: str, options: Options) -> Answer:
    with Reader(text) as reader:
        rows, columns = _size(reader, options)
        numbers = numbered(reader.rows(rows, columns, may_omit_spaces=False))
    row, column = reader.numbers(
        {Message("the row to open"): range(rows), Message("the column to open"): range(columns)}
    )
    reader.end()
    walk = explore_field(numbers, row, column, options.method)
    view = view_of(numbers, walk)
    return Answer(
        b"boom\n" if view is None else unspaced(view, b".12345678x"),
        lambda: {"answer": view},
        lambda: _minefield(numbers, walk.reached()),
        lambda: _revealing(walk, options.method, partial(_minefield, numbers)),
    )


def _yes_or_no(
    text: str, options: Options, search: Callable[[Indexes, str], Exploration], ground: Callable[[Indexes], Cells]
) -> Answer:
    with Reader(text) as reader:
        grid = _grid(reader, options)
        walk = search(grid, options.method)
    return Answer(
        b"da\n" if walk.found else b"ne\n",
        lambda: {"answer": walk.found, "path": walk.path()},
        lambda: _walked(ground(grid), walk),
        lambda: _revealing(walk, options.method, partial(_uncovered, ground(grid))),
    )


def _measured(
    text: str, options: Options, measure: Callable[..., int], usual_value: int, shown: Callable[[Indexes], Mask]
) -> Answer:
    value = usual_value if options.value is None else options.value
    with Reader(text) as reader:
        grid = _grid(reader, options)
        number = measure(grid, value=value)

    def picture() -> Cells:
        labels = label_regions(grid == value)
        return _tinted(labels, shown(labels))

    return Answer(
        b"%d\n" % number, lambda: {"answer": number}, picture, lambda: _filling(grid == value, options.method)
    )


def _grid(reader: Reader, options: Options) -> Indexes:
    grid = reader.rows(*_size(reader, options), may_omit_spaces=True)
    reader.end()
    return grid


def _size(reader: Reader, options: Options) -> tuple[int, int]:
    size = reader.size()
    if options.is_drawn:
        check_drawable(size)
    return size


def _walls(is_wall: Mask) -> Cells:
    return Cells(np.where(is_wall, Paint.WALL, Paint.LIGHT))


def _walked(ground: Cells, walk: Exploration) -> Cells:
    """The path that was found, or else all that could be reached."""
    path = walk.path()
    if path is None:
        return _uncovered(ground, walk.reached())
    if ground.labels is None:
        ground.paints[tuple(path.T)] = Paint.PATH
    return replace(ground, lines=lines_along(path))


def _uncovered(ground: Cells, seen: Mask) -> Cells:
    """Where the ground has colours, they fade as cells are seen."""
    return replace(ground, paints=np.where(seen, Paint.SEEN if ground.labels is None else Paint.LIGHT, ground.paints))


def _revealing(
    walk: Exploration, method: str, picture: Callable[[Mask], Cells], labels: Indexes | None = None
) -> Iterator[Cells]:
    """The picture of more and more cells, with the newest marked. With `labels`, it takes one region at a time."""
    order = walk.order()
    parents = walk.parents()
    if labels is not None:
        by_region = np.argsort(labels[tuple(order.T)], kind="stable")
        order = order[by_region]
        parents = parents[by_region]
    depths = walk.depths()
    is_queue = method_named(method) == "bfs"
    seen = np.zeros(depths.shape, np.bool_)
    yield replace(picture(seen), frontier=Frontier(order[:0], is_queue))
    count = 0
    for newest in np.array_split(order, min(len(order), _FRAMES)) if len(order) else ():
        count += len(newest)
        seen[tuple(newest.T)] = True
        frame = picture(seen)
        frame.paints[tuple(newest.T)] = Paint.NEWEST
        waiting = _queue(order[:count], parents[count - 1]) if is_queue else _stack(order[:count], depths)
        yield replace(frame, frontier=Frontier(waiting, is_queue))


def _queue(order: Indexes, expanding: Indexes) -> Indexes:
    """The cell whose neighbours are being entered, and all that were seen after it."""
    return order[(order == expanding).all(axis=1).argmax() :]


def _stack(order: Indexes, depths: Indexes) -> Indexes:
    """The way back from the newest cell. It holds each cell that is less deep than all those seen after it."""
    backwards = order[::-1]
    least = np.minimum.accumulate(depths[tuple(backwards.T)])
    return backwards[np.diff(least, prepend=least[0] + 1) < 0]


def _largest(labels: Indexes) -> Mask:
    return labels == 1 + np.bincount(labels.ravel(), minlength=2)[1:].argmax()


def _tinted(labels: Indexes, shown: Mask) -> Cells:
    """A colour and a letter for each region that is shown."""
    letters = np.array(list(ascii_letters.swapcase()))[(labels - 1) % len(ascii_letters)]
    paints = np.select([labels == 0, shown], [Paint.WALL, Paint.TINT + (labels - 1) % len(TINTS)], Paint.LIGHT)
    return Cells(paints, np.where(shown, letters, ""))


def _filling(cells: Mask, method: str) -> Iterator[Cells]:
    """Region after region, each from its first cell."""
    labels = label_regions(cells)
    starts = np.zeros_like(cells)
    starts.flat[np.unique(labels, return_index=True)[1]] = True
    return _revealing(explore(cells, starts, method=method), method, partial(_tinted, labels), labels)


def _minefield(numbers: NDArray[np.int8], opened: Mask) -> Cells:
    is_boom = opened & (numbers == MINE)
    labels = np.where(is_boom, "*", nonzero_labels(np.where(opened, numbers, 0)))
    return Cells(np.select([is_boom, opened], [Paint.DANGER, Paint.LIGHT], Paint.SHADED), labels)
