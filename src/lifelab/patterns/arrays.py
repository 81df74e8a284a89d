"""Users' arrays of cells."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lifelab.base import limits
from lifelab.base.errors import InputError
from lifelab.base.language import Message
from lifelab.cells.configuration import no_such_state
from lifelab.cells.packed import pack
from lifelab.cells.rows import Rows
from lifelab.jit.structs import Integers
from lifelab.rules.rule import Rule


def as_grid(cells: ArrayLike) -> NDArray[np.bool_]:
    array = _as_array(cells, Message("rows of equal length"))
    if array.ndim != 2 or array.dtype.kind not in "biuf":
        raise InputError(
            "expected rows and columns of numbers, not {dtype} in the shape {shape}",
            dtype=array.dtype,
            shape=array.shape,
        )
    return array != 0


def as_rows(cells: ArrayLike, rule: Rule) -> Rows:
    """With more than two states the numbers are states. Under any other, all but 0 are alive."""
    grid = as_grid(cells)
    if rule.is_multistate:
        states = np.asarray(cells)
        if (strange := states[~np.isin(states, range(rule.states))]).size:
            raise no_such_state(strange[0], rule)
        return Rows.from_states(states.astype(np.uint8))
    return Rows(pack(grid), grid.shape[1])


def as_coordinates(cells: ArrayLike) -> Integers:
    array = _as_array(cells, "pairs (x, y)")
    if array.size == 0:
        return np.zeros((0, 2), np.int64)
    if (
        array.shape[1:] != (2,)
        or array.dtype.kind not in "iu"
        or max(-int(array.min()), array.max()) > limits.COORDINATE
    ):
        raise InputError("expected pairs (x, y) of whole numbers within ±{coordinate:,}", coordinate=limits.COORDINATE)
    return array.astype(np.int64)


def live_coordinates(grid: NDArray[np.bool_]) -> Integers:
    """Rows (x, y), in reading order."""
    return np.argwhere(grid)[:, ::-1].astype(np.int64)


def check_array_size(width: int, height: int) -> None:
    if width * height > limits.ARRAY_CELLS:
        raise InputError(
            "an array of {width}x{height} is over the limit of {array_cells:,} cells",
            width=width,
            height=height,
            array_cells=limits.ARRAY_CELLS,
        )


def _as_array(cells: ArrayLike, expected: str) -> NDArray[np.generic]:
    try:
        return np.asarray(cells)
    except ValueError:
        raise InputError("expected {expected}", expected=expected) from None
