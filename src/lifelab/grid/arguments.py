"""Checks on the arrays, cells and options that users pass in."""

from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lifelab.base import limits
from lifelab.base.errors import InputError, quoted, whole_number
from lifelab.base.language import Message

Move = tuple[int, int]

# The moves are (rows, columns), and go clockwise from the right.
_MOVES = {
    4: ((0, 1), (1, 0), (0, -1), (-1, 0)),
    8: ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)),
}
_MOST_SOLUTIONS = 2**63 - 1


def as_array(cells: ArrayLike) -> NDArray[Any]:
    try:
        array = np.asarray(cells)
    except ValueError:
        raise InputError("a grid needs rows of equal length") from None
    if array.ndim != 2:
        raise InputError("a grid is an array of rows and columns, not one of shape {shape}", shape=array.shape)
    if array.size >= limits.ARRAY_CELLS:
        raise InputError(
            "a grid must have under {array_cells:,} cells, not {size:,}",
            array_cells=limits.ARRAY_CELLS,
            size=array.size,
        )
    return array


def moves_of(connectivity: int) -> tuple[Move, ...]:
    if connectivity not in _MOVES:
        raise InputError("connectivity must be 4 or 8, not {connectivity}", connectivity=repr(connectivity))
    return _MOVES[connectivity]


def method_named(method: str) -> str:
    if str(method).lower() not in ("dfs", "bfs"):
        raise InputError("the method must be dfs or bfs, not {method}", method=quoted(method))
    return method.lower()


def cell_numbers(name: str, cells: ArrayLike, shape: tuple[int, ...]) -> NDArray[np.intp]:
    """The flat indexes of one cell, of several, or of those that are true in a mask."""
    wrong = InputError(
        "{name} must be (row, column), a list of such cells, or a Boolean array of shape {shape}",
        name=name,
        shape=shape,
    )
    try:
        array = np.asarray(sorted(cells) if isinstance(cells, set | frozenset) else cells)
    except ValueError:
        raise wrong from None
    if array.dtype == np.bool_ and array.shape == shape:
        return np.flatnonzero(array)
    if array.size and (array.dtype.kind not in "iu" or array.ndim > 2 or array.shape[-1:] != (2,)):
        raise wrong
    pairs = array.reshape(-1, 2)
    for row, column in pairs[((pairs < 0) | (pairs >= shape)).any(axis=1)][:1]:
        raise InputError(
            "{name} ({row}, {column}) is not on a grid of {shape} rows and {other_shape} columns",
            name=name,
            row=row,
            column=column,
            shape=shape[0],
            other_shape=shape[1],
        )
    rows, columns = pairs.astype(np.intp).T
    return rows * shape[1] + columns


def most_solutions(limit: int | None) -> int:
    return _MOST_SOLUTIONS if limit is None else whole_number(Message("the limit"), limit, 0, _MOST_SOLUTIONS)


def seconds(name: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not float(value) >= 0:
        raise InputError("{name} must be a number of seconds, 0 or more, not {value}", name=name, value=repr(value))
    return float(value)
