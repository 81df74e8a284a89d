"""A grid of shades as squares, hexagons or triangles, in pixels or in SVG. Lengths are in widths of one cell.

A hexagonal pattern is stored sheared. Each row is drawn half a cell to the left of the row above it, which brings the
six neighbours round the cell:

    NW  N  .          NW  N
    W   c  E        W   c   E
    .   S  SE         S   SE
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import ceil, sqrt
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from lifelab.cells.states import States
from lifelab.rules.family import Lattice

Places = NDArray[np.intp]

_PITCH = sqrt(3) / 2  # from one row of hexagons or triangles to the next
_MOST_OUTLINED = 50_000  # cells that an SVG draws one by one, only to rule them
_PIXELS_AT_ONCE = 1 << 18


@dataclass(frozen=True)
class Squares:
    across: int
    down: int

    least_pixels: ClassVar[int] = 1  # along a cell, for its shape to show
    svg_attributes: ClassVar[str] = 'shape-rendering="crispEdges"'

    @property
    def extent(self) -> tuple[float, float]:
        return self.across, self.down

    def size(self, pixels: int, is_ruled: bool) -> tuple[int, int]:
        width, height = self.extent
        return ceil(width * pixels) + is_ruled, ceil(height * pixels) + is_ruled

    def fitted(self, grids: Sequence[States]) -> "Squares":
        """The tiling for the plane, without the room that none of these grids needs."""
        return self

    def painted(self, grid: States, pixels: int, ruling: int | None) -> States:
        """The shade of each pixel. `ruling` is that of the lines between the cells, if there are any."""
        shades = grid.repeat(pixels, axis=0).repeat(pixels, axis=1)
        if ruling is not None:
            shades = np.pad(shades, (0, 1))
            shades[::pixels] = shades[:, ::pixels] = ruling
        return shades

    def path(self, grid: NDArray[np.bool_]) -> str:
        """A rectangle for each run of cells."""
        ys, xs = np.nonzero(np.diff(grid, axis=1, prepend=False, append=False))
        runs = zip(xs[::2].tolist(), ys[::2].tolist(), (xs[1::2] - xs[::2]).tolist(), strict=True)
        return "".join(f"M{x} {y}h{length}v1h-{length}z" for x, y, length in runs)

    def lines(self) -> str:
        upright = (f"M{x} 0v{self.down}" for x in range(self.across + 1))
        return "".join([*upright, *(f"M0 {y}h{self.across}" for y in range(self.down + 1))])


@dataclass(frozen=True)
class _Polygons(Squares, ABC):
    """Each pixel shows the cell that its middle is in."""

    svg_attributes = 'shape-rendering="geometricPrecision"'

    @abstractmethod
    def cells_at(self, xs: NDArray[np.float64], ys: NDArray[np.float64]) -> tuple[Places, Places]:
        """The x and the y of the cell at each point."""

    def is_ruled(self, xs: Places, ys: Places) -> NDArray[np.bool_]:
        """Whether cells have lines round them. Those of the grid do."""
        return self.holds(xs, ys)

    def holds(self, xs: Places, ys: Places) -> NDArray[np.bool_]:
        return (xs >= 0) & (xs < self.across) & (ys >= 0) & (ys < self.down)

    @abstractmethod
    def outline(self, x: int, y: int) -> str: ...

    def painted(self, grid: States, pixels: int, ruling: int | None) -> States:
        numbers, is_edge = _numbered_pixels(self, pixels, ruling is not None)
        shades = np.append(grid, np.uint8(0))[numbers]
        if ruling is not None:
            shades[is_edge] = ruling
        return shades

    def path(self, grid: NDArray[np.bool_]) -> str:
        return "".join(self.outline(x, y) for y, x in np.argwhere(grid).tolist())

    def lines(self) -> str:
        if (self.across + self.down) * self.down > _MOST_OUTLINED:
            return ""
        ys, xs = np.mgrid[-1 : self.down + 1, -1 - self.down // 2 : self.across + self.down // 2 + 1]
        is_ruled = self.is_ruled(xs, ys)
        return "".join(map(self.outline, xs[is_ruled].tolist(), ys[is_ruled].tolist()))


@lru_cache(1)  # for the frames of a GIF
def _numbered_pixels(tiling: _Polygons, pixels: int, is_ruled: bool) -> tuple[NDArray[np.int32], NDArray[np.bool_]]:
    """The number of each pixel's cell, or -1, and whether the pixel is on a cell's edge."""
    width, height = tiling.size(pixels, is_ruled)
    numbers = np.empty((height, width), np.int32)
    is_edge = np.empty((height, width), np.bool_)
    band = max(1, _PIXELS_AT_ONCE // width)
    for top in range(0, height, band):
        # A row and a column more are taken, to compare the first pixels with.
        rows = np.arange(top - 1, min(top + band, height))[:, None]
        xs, ys = np.broadcast_arrays(*tiling.cells_at((np.arange(-1, width) + 0.5) / pixels, (rows + 0.5) / pixels))
        numbers[top : top + band] = np.where(tiling.holds(xs, ys), ys * tiling.across + xs, -1)[1:, 1:]
        ruled = np.where(tiling.is_ruled(xs, ys), (xs & 3) + 4 * (ys & 3), -1)  # which differs between neighbours
        is_edge[top : top + band] = (ruled[1:, 1:] != ruled[:-1, 1:]) | (ruled[1:, 1:] != ruled[1:, :-1])
    return numbers, is_edge


@dataclass(frozen=True)
class Hexagons(_Polygons):
    """They stand on a corner. The picture shows the cells whose 2x - y is from `first` to `last`."""

    first: int
    last: int
    is_endless: bool = False  # whether the lines go on beyond the grid, to fill the picture

    least_pixels = 2

    @property
    def extent(self) -> tuple[float, float]:
        return (self.last - self.first) / 2 + 1, (self.down + 1 / 3) * _PITCH

    def fitted(self, grids: Sequence[States]) -> "Hexagons":
        ys, xs = np.nonzero(np.bitwise_or.reduce(grids))
        if not len(xs):
            return self
        halves = 2 * xs - ys
        return Hexagons(self.across, self.down, int(halves.min()) - 2, int(halves.max()) + 2, is_endless=True)

    def is_ruled(self, xs: Places, ys: Places) -> NDArray[np.bool_]:
        halves = 2 * xs - ys
        return (halves >= self.first - 1) & (halves <= self.last + 1) if self.is_endless else self.holds(xs, ys)

    def cells_at(self, xs: NDArray[np.float64], ys: NDArray[np.float64]) -> tuple[Places, Places]:
        """A point is in the hexagon with the nearest middle, which is in the row above it or the row below."""
        rows = ys / _PITCH - 2 / 3
        places = xs + (self.first - 1) / 2
        above = np.floor(rows)
        nearest = [np.round(places + row / 2) for row in (above, above + 1)]
        upper, lower = (
            (places + row / 2 - column) ** 2 + ((rows - row) * _PITCH) ** 2
            for row, column in zip((above, above + 1), nearest, strict=True)
        )
        is_lower = lower < upper
        return np.where(is_lower, nearest[1], nearest[0]).astype(np.intp), (above + is_lower).astype(np.intp)

    def outline(self, x: int, y: int) -> str:
        return f"M{x + (1 - y - self.first) / 2} {y * _PITCH:.3f}l.5 .289v.577l-.5 .289-.5-.289v-.577z"


@dataclass(frozen=True)
class Triangles(_Polygons):
    parity: int  # of x + y at the top left. A cell points down where that is even

    least_pixels = 6

    @property
    def extent(self) -> tuple[float, float]:
        return (self.across + 1) / 2, self.down * _PITCH

    def cells_at(self, xs: NDArray[np.float64], ys: NDArray[np.float64]) -> tuple[Places, Places]:
        """Two triangles share each half of a cell's width, and the slanting side between them tells which it is."""
        columns, along = np.divmod(2 * xs, 1)
        rows, depth = np.divmod(ys / _PITCH, 1)
        points_down = (columns + rows + self.parity) % 2 == 0
        is_before = along < np.where(points_down, depth, 1 - depth)
        return (columns - is_before).astype(np.intp), rows.astype(np.intp)

    def outline(self, x: int, y: int) -> str:
        points_up = (x + y + self.parity) % 2
        return f"M{x / 2} {(y + points_up) * _PITCH:.3f}h1l-.5{'-' if points_up else ' '}.866z"


def tiling_of(lattice: Lattice, across: int, down: int, parity: int) -> Squares:
    if lattice is Lattice.HEXAGONAL:
        return Hexagons(across, down, 1 - down, 2 * across - 2)
    return Triangles(across, down, parity) if lattice is Lattice.TRIANGULAR else Squares(across, down)
