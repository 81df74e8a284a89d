"""What there is to draw, apart from how it is drawn."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lifelab.base.errors import InputError

LONGEST_SIDE = 1000


class Paint(IntEnum):
    LIGHT = 0
    SHADED = 1
    WALL = 2
    SEEN = 3
    NEWEST = 4
    PATH = 5
    DANGER = 6
    TINT = 7  # and those after it


# By paint. Black text can be read on all but the wall. The first four tints are red, blue, yellow and green.
COLOURS = ["#fafafa", "#d4d7dc", "#30343c", "#bcdcf5", "#ffa94d", "#ffe066", "#ff8787"]
TINTS = ["#f4a3a3", "#94bff2", "#f5e08a", "#9fdba4", "#cdb0ee", "#f7c089", "#8fdcd9", "#f0b3d8", "#cfe089", "#c9b79c"]
COLOURS += TINTS


@dataclass(frozen=True, slots=True)
class Frontier:
    """A search's stack or queue. The cell that will leave it first comes first."""

    cells: NDArray[Any]  # [entry, row or column]
    is_queue: bool = False


@dataclass(frozen=True, slots=True)
class Cells:
    """A grid of paints, perhaps with a label in each cell, lines between cells, and a Sudoku's boxes."""

    paints: NDArray[Any]
    labels: NDArray[np.str_] | None = None
    lines: NDArray[Any] = field(default_factory=lambda: np.zeros((0, 2, 2), np.intp))  # [line, end, row or column]
    box: int = 0
    frontier: Frontier | None = None  # in a frame of a search


@dataclass(frozen=True, slots=True)
class Map:
    points: NDArray[np.float64]  # (x, y) from 0 to 1, with y downwards
    tour: NDArray[Any]


Picture = Cells | Map


def check_drawable(shape: tuple[int, ...]) -> None:
    if max(shape) > LONGEST_SIDE:
        raise InputError(
            "a grid of {rows:,} by {columns:,} is too large to draw: the limit is {most:,}",
            rows=shape[0],
            columns=shape[1],
            most=LONGEST_SIDE,
        )


def lines_along(path: Any) -> NDArray[Any]:
    """A path of one cell is a line of no length."""
    cells = np.reshape(path, (-1, 2)).astype(np.intp)
    return np.stack([cells[:-1], cells[1:]] if len(cells) != 1 else [cells, cells], axis=1)


def nonzero_labels(numbers: NDArray[Any]) -> NDArray[np.str_]:
    return np.where(numbers > 0, numbers.astype(f"U{len(str(numbers.max()))}"), "")
