"""The sudoku and latin tasks."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from math import isqrt
from typing import Any

import numpy as np

from lifelab import puzzles
from lifelab.base.language import Message
from lifelab.grid.dancing_links import NO_OPTION, covers
from lifelab.jit.structs import Bytes
from lifelab.puzzles import limits
from lifelab.puzzles.reading.grids import Reader
from lifelab.puzzles.reading.sudokus import read_with_layout
from lifelab.puzzles.squares import Square
from lifelab.puzzles.tasks.sudoku import BY_COUNT, solve_and_count
from lifelab.views.puzzles.options import Options
from lifelab.views.puzzles.pictures import Cells, Frontier, Paint, nonzero_labels
from lifelab.views.puzzles.reports import Answer, Batch, Listing, Report, enumerated, spaced, unspaced

_SUDOKUS_A_BATCH = 2048


def latin(text: str, options: Options) -> Report:
    with Reader(text) as reader:
        side = reader.number(Message("the order of the square"), limits.LATIN_SIDE)
        grid = reader.rows(side, side, may_omit_spaces=side <= 9)
        reader.end()
        squares = puzzles.latin(grid)
        givens = grid.astype(np.uint8)
    written = partial(spaced, after_grid=b"\n")
    return enumerated(squares, options, written, partial(_picture, givens), partial(_filling, givens))


def sudoku(text: str, options: Options) -> Report:
    grids, is_list = read_with_layout(text)
    box = isqrt(grids.shape[1])
    values = _verdicts if options.unique else _solutions
    written = _verdict_lines if options.unique else _solution_lines if is_list else _solution_grid

    def picture(puzzle: Any) -> Cells:
        return _picture(puzzle["givens"], puzzle["solution"], box)

    search = partial(_filling, grids[0], box)
    if is_list:
        return Listing(partial(_solved, grids, options), written, picture, search, values)
    (batch,) = _solved(grids, options)
    return Answer(written(batch), lambda: {"answer": values(batch)[0]}, lambda: picture(batch[0]), search)


def _solved(grids: Bytes, options: Options) -> Iterator[Batch]:
    """A record for each puzzle."""
    grid = np.uint8, grids.shape[1:]
    for givens in np.split(grids, range(_SUDOKUS_A_BATCH, len(grids), _SUDOKUS_A_BATCH)):
        batch = np.zeros(len(givens), [("givens", grid), ("solution", grid), ("count", np.uint8)])
        batch["givens"] = givens
        if options.unique:
            batch["solution"], batch["count"] = solve_and_count(givens, wanted=2)
        else:
            batch["solution"] = puzzles.sudokus(givens, smallest=not options.any)
        yield batch


def _verdicts(batch: Batch) -> list[Any]:
    return [BY_COUNT[count] for count in batch["count"].tolist()]


def _solutions(batch: Batch) -> list[Any]:
    return [solution if solution[0][0] else None for solution in batch["solution"].tolist()]


def _verdict_lines(batch: Batch) -> bytes:
    return "\n".join([*_verdicts(batch), ""]).encode()


def _solution_lines(batch: Batch) -> bytes:
    """A line for each puzzle. Numbers that may have two digits need spaces between them."""
    cells = batch["solution"].reshape(len(batch), -1)
    write = spaced if cells.shape[1] > 81 else partial(unspaced, characters=b"0123456789")
    unsolved = write(np.zeros_like(cells[:1]))
    return write(cells).replace(unsolved, b"-\n")


def _solution_grid(batch: Batch) -> bytes:
    return spaced(batch["solution"]) if batch["solution"].any() else b"-\n"


def _picture(givens: Bytes, numbers: Bytes, box: int = 0) -> Cells:
    paints = np.select([givens > 0, numbers > 0], [Paint.SHADED, Paint.SEEN], Paint.LIGHT)
    return Cells(paints, nonzero_labels(np.maximum(givens, numbers)), box=box)


def _filling(givens: Bytes, box: int = 0) -> Iterator[Cells]:
    """Plain backtracking. Where the smallest solution is wanted it goes in order, and so comes to that one first."""
    square = Square.of(givens, box)
    history = covers(square.problem, in_order=box <= 3).history(lambda links: links.chosen)
    for chosen, numbers in zip(history, square.filled(np.array(history)), strict=True):
        cells = np.column_stack(np.divmod(square.cells[chosen[chosen != NO_OPTION]], len(givens)))
        yield replace(_picture(givens, numbers, box), frontier=Frontier(cells[::-1]))
