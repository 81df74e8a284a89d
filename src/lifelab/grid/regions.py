"""Connected regions of an array."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lifelab.base.errors import InputError
from lifelab.grid.arguments import as_array, cell_numbers, moves_of
from lifelab.grid.runs import label_runs


def label_regions(cells: ArrayLike, *, connectivity: int = 4, wrap: bool = False) -> NDArray[np.int32]:
    """Number the regions of nonzero cells from 1, in reading order. Other cells get 0.

    Cells are joined through their 4 or 8 neighbours, and with `wrap` across opposite edges too.
    """
    array, corners = as_array(cells), (1, 1) in moves_of(connectivity)
    if array.size == 0:
        return np.zeros(array.shape, np.int32)
    return label_runs(array.astype(np.bool_, copy=False), corners=corners, wrap=wrap)


def region_sizes(cells: ArrayLike, *, connectivity: int = 4, wrap: bool = False) -> NDArray[np.intp]:
    """The number of cells in each region, in the order of their labels."""
    return np.bincount(label_regions(cells, connectivity=connectivity, wrap=wrap).ravel())[1:]


def flood_fill(
    cells: ArrayLike, start: tuple[int, int], value: object, *, connectivity: int = 4, wrap: bool = False
) -> NDArray[Any]:
    """A copy in which `value` replaces the cell at `start`, and all the equal cells that are joined to it."""
    array = as_array(cells)
    places = cell_numbers("the start", start, array.shape)
    if len(places) != 1:
        raise InputError(f"a flood fill starts from one cell, not {len(places):,}")
    alike = array == array.flat[places[0]]
    alike.flat[places[0]] = True  # even if it is NaN
    labels = label_regions(alike, connectivity=connectivity, wrap=wrap)
    filled = array.copy()
    try:
        filled[labels == labels.flat[places[0]]] = value
    except (OverflowError, TypeError, ValueError):
        raise InputError(f"an array of {array.dtype} cannot hold {value!r}") from None
    return filled
