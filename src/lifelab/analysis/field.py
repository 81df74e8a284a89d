"""A pattern or a board in the form that the analysis works on: sorted points in a space."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifelab.base import limits
from lifelab.base.errors import InputError
from lifelab.cells.shapes import PLANE, Space
from lifelab.geometry.labelling import Labelling, label
from lifelab.geometry.points import point, x_of, y_of
from lifelab.geometry.surfaces import Edges
from lifelab.jit.cache import compiled
from lifelab.jit.structs import Integers
from lifelab.patterns.board import Board
from lifelab.patterns.pattern import Pattern

Place = tuple[int, int]

_PAIRS_AT_ONCE = 1 << 16


class Field(NamedTuple):
    space: Space
    cells: Integers
    origin: Place  # where point 0 is, since a point has only 32 bits for each coordinate

    @classmethod
    def of(cls, subject: Pattern | Board, origin: Place | None = None) -> "Field":
        subject.configuration.require_plain("finding objects")
        if subject.population > limits.ANALYSED_CELLS:
            raise InputError(f"it has more live cells than the analysis's limit of {limits.ANALYSED_CELLS:,}")
        if isinstance(subject, Board):
            space = Space(subject.width, subject.height, subject.edges is Edges.TORUS)
            return cls(space, point(*subject.configuration.cells.strips().points().T), (0, 0))
        if max(subject.width, subject.height) > limits.ANALYSED_SPAN:
            raise InputError(f"it is wider or taller than the analysis's limit of {limits.ANALYSED_SPAN:,} cells")
        left, top = origin or subject.corner
        return cls(PLANE, point(*subject.configuration.cells.moved(-left, -top).strips().points().T), (left, top))

    def places(self, points: Integers) -> tuple[Place, ...]:
        """The points as (x, y), in reading order."""
        left, top = self.origin
        points = np.sort(points)
        return tuple((left + x, top + y) for x, y in zip(x_of(points).tolist(), y_of(points).tolist(), strict=True))

    def is_alive(self, points: Integers) -> NDArray[np.bool_]:
        points = wrapped(points, self.space)
        return self.cells[np.searchsorted(self.cells, points).clip(max=len(self.cells) - 1)] == points

    def shifts_of(self, live: Integers, dead: Integers | None = None) -> Integers:
        """Each move that puts all of `live` on live cells, and all of `dead` on dead ones."""
        shifts = self.cells - live[0]
        for rest, wanted in (live[1:], True), (live[:0] if dead is None else dead, False):
            while len(rest) and len(shifts):
                some, rest = np.split(rest, [max(1, _PAIRS_AT_ONCE // len(shifts))])
                shifts = shifts[np.all(self.is_alive(shifts[:, None] + some) == wanted, axis=1)]
        return shifts

    def count_clusters(self) -> int:
        """The number of groups of cells that are joined through their eight neighbours."""
        labelling = Labelling(2, self.space[:2] if self.space.wraps else (0, 0))
        labelling.hold(len(self.cells))
        labelling.points = self.cells
        labelling.count = len(self.cells)
        compiled(label)(labelling)
        return int(np.sum(labelling.regions.parent == np.arange(len(self.cells))))


def wrapped(points: Integers, space: Space) -> Integers:
    return point(x_of(points) % space.width, y_of(points) % space.height) if space.wraps else points


def corner_of(points: Integers) -> int:
    """The top left of their bounding box."""
    return point(int(x_of(points).min()), int(y_of(points).min()))
