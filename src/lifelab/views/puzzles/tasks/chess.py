"""The knight and queens tasks."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from lifelab import puzzles
from lifelab.base.language import Message
from lifelab.jit.structs import Indexes, Integers
from lifelab.puzzles import limits
from lifelab.puzzles.reading.grids import Reader
from lifelab.puzzles.tasks.knight import tours
from lifelab.puzzles.tasks.queens import placements
from lifelab.views.puzzles.options import Options
from lifelab.views.puzzles.pictures import Cells, Frontier, Paint, lines_along, nonzero_labels
from lifelab.views.puzzles.reports import Report, aligned, enumerated, spaced


def knight(text: str, options: Options) -> Report:
    reader = Reader(text)
    size = reader.size(limits.KNIGHT_SIDE)
    reader.end()
    return enumerated(puzzles.knight(*size), options, aligned, _tour, partial(_touring, *size))


def queens(text: str, options: Options) -> Report:
    reader = Reader(text)
    size = reader.number(Message("the number of queens"), limits.QUEENS)
    reader.end()
    return enumerated(puzzles.queens(size), options, spaced, partial(_placement, size), partial(_placing, size))


def _tour(places: Indexes) -> Cells:
    """As far as it has come."""
    cells = _visited(places)
    paints = _chequered(places.shape)
    paints[tuple(cells[-1:].T)] = Paint.NEWEST
    return Cells(paints, nonzero_labels(places), lines_along(cells))


def _visited(places: Indexes) -> Integers:
    return np.argwhere(places)[np.argsort(places[places > 0])]


def _touring(rows: int, columns: int) -> Iterator[Cells]:
    for places in tours(rows, columns).history(lambda search: search.place.reshape(rows, columns)):
        yield replace(_tour(places), frontier=Frontier(_visited(places)[::-1]))


def _placement(size: int, columns: Indexes) -> Cells:
    has_queen = np.zeros((size, size), np.bool_)
    has_queen[np.arange(len(columns)), columns] = True
    return Cells(np.where(has_queen, Paint.NEWEST, _chequered(has_queen.shape)), np.where(has_queen, "Q", ""))


def _placing(size: int) -> Iterator[Cells]:
    for columns in placements(size).history(lambda board: board.columns[: board.row]):
        queens = np.column_stack([np.arange(len(columns)), columns])
        yield replace(_placement(size, columns), frontier=Frontier(queens[::-1]))


def _chequered(shape: tuple[int, ...]) -> Indexes:
    return np.where(np.indices(shape).sum(axis=0) % 2, Paint.SHADED, Paint.LIGHT)
