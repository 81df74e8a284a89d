"""A board in any rule, stepped by its family's own `step`.

It is slow, but needs nothing else of a family. Tests hold the bit-sliced engines equal to it.
"""

import numpy as np

from lifelab.base.errors import InputError
from lifelab.cells.configuration import Configuration
from lifelab.cells.rows import Rows
from lifelab.geometry.rectangles import Rectangle
from lifelab.geometry.surfaces import Bounds, Edges
from lifelab.rules.family import Family, States


def check_edges(family: Family, bounds: Bounds) -> None:
    """What lies beyond a twisted or a shifted edge is defined for one cell only."""
    if family.reach > 1 and not (bounds.edges.is_plain or bounds.is_endless):
        raise InputError(
            "{spelling} sees more than one cell away, so it cannot run on a {bounds}",
            spelling=family.spelling,
            bounds=bounds,
        )


class GeneralEngine:
    def __init__(self, start: Configuration, bounds: Bounds) -> None:
        self._family = start.rule.family
        check_edges(self._family, bounds)
        self._bounds = bounds
        self._odd = start.odd
        self._states = start.cells.state_raster(Rectangle(0, 0, *bounds.size))
        self._earlier: list[States] = []  # the two generations before

    @property
    def is_at_rest(self) -> bool:
        """Whether it is what it was two generations ago."""
        return len(self._earlier) == 2 and np.array_equal(self._earlier[0], self._states)

    def advance(self, most: int) -> int:
        if most >= 2 and self.is_at_rest:
            return most - most % 2
        self._earlier = [*self._earlier[-1:], self._states]
        self._states = self._family.step(self._with_border(), self._odd)
        self._odd = not self._odd
        return 1

    @property
    def population(self) -> int:
        return int(np.count_nonzero(self._states))

    def cells(self, area: Rectangle | None = None) -> Rows:
        return Rows.from_states(self._states)

    def _with_border(self) -> States:
        """The board, and round it what its edges are joined to."""
        edges = self._bounds.edges
        bordered = np.pad(self._states, self._family.reach, "wrap" if edges is Edges.TORUS else "constant")
        if not edges.is_plain:
            xs, ys = self._bounds.rim()
            seen_xs, seen_ys = self._bounds.seen_at(xs, ys)
            bordered[ys + 1, xs + 1] = self._states[seen_ys, seen_xs]
        return bordered
