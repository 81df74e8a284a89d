"""Checks on the grids that users pass in."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lifelab.base.errors import InputError
from lifelab.base.language import Message
from lifelab.grid.arguments import as_array
from lifelab.puzzles import limits


class CellError(InputError):
    """A wrong value in a grid. It keeps the row, so that a file reader can name the line."""

    def __init__(self, row: int, column: int, expected: str, found: object) -> None:
        ValueError.__init__(self, row, column, expected, found)  # A copy is made from these arguments.
        self.row = row
        self.column = column
        self.expected = expected
        self.found = found

    def __str__(self) -> str:
        return Message(
            "row {row}, column {column}: expected {expected}, found {found}",
            row=self.row,
            column=self.column,
            expected=self.expected,
            found=self.found,
        )


def check_size(rows: int, columns: int, longest_side: int = limits.GRID_CELLS) -> None:
    if min(rows, columns) < 1:
        raise InputError(
            "a grid needs at least one row and one column, not {rows} by {columns}", rows=rows, columns=columns
        )
    if rows * columns > limits.GRID_CELLS:
        raise InputError(
            "a grid of {rows:,} by {columns:,} is over the limit of {grid_cells:,} cells",
            rows=rows,
            columns=columns,
            grid_cells=limits.GRID_CELLS,
        )
    if max(rows, columns) > longest_side:
        raise InputError(
            "a grid of {rows:,} by {columns:,} is over the limit of {longest_side:,} rows and columns",
            rows=rows,
            columns=columns,
            longest_side=longest_side,
        )


def number_grid(grid: ArrayLike, longest_side: int = limits.GRID_CELLS) -> NDArray[Any]:
    array = as_array(grid)
    check_size(len(array), array.shape[1], longest_side)
    if array.dtype.kind not in "biuf":
        raise InputError("expected a grid of whole numbers, not of {dtype}", dtype=array.dtype)
    return array


def checked_grid(grid: ArrayLike, least: int, most: int, longest_side: int = limits.GRID_CELLS) -> NDArray[Any]:
    """The grid as signed integers, if its values are whole and in the range."""
    array = number_grid(grid, longest_side)
    is_wrong = (array < least) | (array > most)
    if array.dtype.kind == "f":
        is_wrong |= array != np.floor(array)
    if is_wrong.any():
        row, column = first_cell(is_wrong)
        expected = (
            Message("{least} or {most}", least=least, most=most)
            if most == least + 1
            else Message("a whole number from {least} to {most:,}", least=least, most=most)
        )
        raise CellError(row, column, expected, array[row, column])
    return array.astype(np.int8 if most < 128 else np.int32)


def square_grid(grid: ArrayLike, longest_side: int) -> NDArray[Any]:
    array = number_grid(grid, longest_side)
    if len(array) != array.shape[1]:
        raise InputError(
            "expected as many rows as columns, not {array} by {shape}", array=len(array), shape=array.shape[1]
        )
    return array


def first_cell(mask: NDArray[np.bool_]) -> tuple[int, int]:
    return divmod(int(mask.argmax()), mask.shape[1])
