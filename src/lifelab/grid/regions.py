"""Connected regions of an array."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lifelab.base import limits
from lifelab.base.errors import InputError
from lifelab.bits.cache import compiled
from lifelab.grid.labelling import Labelling, label
from lifelab.grid.points import point

_SQUARED_REACH = {4: 1, 8: 2}


def label_regions(cells: ArrayLike, *, connectivity: int = 4, wrap: bool = False) -> NDArray[np.int32]:
    """Number the regions of nonzero cells from 1, in reading order. Other cells get 0.

    Cells are joined through their 4 or 8 neighbours, and with `wrap` across opposite edges too.
    """
    array = np.asarray(cells)
    if array.ndim != 2:
        raise InputError(f"regions need an array of rows and columns, not one of shape {array.shape}")
    if array.size >= limits.ARRAY_CELLS:
        raise InputError(f"regions need an array of under {limits.ARRAY_CELLS:,} cells, not {array.size:,}")
    if connectivity not in _SQUARED_REACH:
        raise InputError(f"connectivity must be 4 or 8, not {connectivity!r}")
    height, width = array.shape
    ys, xs = np.nonzero(array)
    labelling = Labelling(_SQUARED_REACH[connectivity], (width, height) if wrap else (0, 0))
    labelling.points, labelling.count = point(xs, ys), len(xs)
    labelling.hold(len(xs))
    compiled(label)(labelling)
    roots = labelling.regions.parent
    labels = np.zeros(array.shape, np.int32)
    labels[ys, xs] = np.cumsum(roots == np.arange(len(roots)))[roots]
    return labels
