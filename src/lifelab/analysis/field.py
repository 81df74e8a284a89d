"""A pattern or a board in the form that the analysis works on: sorted points in a space."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifelab.base import limits
from lifelab.base.errors import InputError
from lifelab.base.language import Message
from lifelab.cells.shapes import PLANE, Space
from lifelab.geometry.point_sets import among, regions_of
from lifelab.geometry.points import point, x_of, y_of
from lifelab.geometry.surfaces import Edges
from lifelab.jit.structs import Integers
from lifelab.patterns.board import Board
from lifelab.patterns.pattern import Pattern
from lifelab.settle.frames import Frame, framed

Place = tuple[int, int]

_PAIRS_AT_ONCE = 1 << 16
_AT_ORIGIN = Frame.at(0, 0)


class Field(NamedTuple):
    space: Space
    cells: Integers
    frame: Frame = _AT_ORIGIN  # where the points truly are

    @classmethod
    def of(cls, subject: Pattern | Board, *, narrows: bool = False) -> "Field":
        """If it `narrows` vast empty bands, it can hold cells at any distance, but only `places` says where."""
        subject.configuration.require_plain(Message("finding objects"))
        if subject.population > limits.ANALYSED_CELLS:
            raise InputError(
                "it has more live cells than the analysis's limit of {analysed_cells:,}",
                analysed_cells=limits.ANALYSED_CELLS,
            )
        if isinstance(subject, Board):
            space = Space(subject.width, subject.height, subject.edges is Edges.TORUS)
            return cls(space, point(*subject.configuration.cells.strips().points().T))
        if not narrows and max(subject.width, subject.height) > limits.ANALYSED_SPAN:
            raise InputError(
                "it is wider or taller than the analysis's limit of {analysed_span:,} cells",
                analysed_span=limits.ANALYSED_SPAN,
            )
        return cls(PLANE, *framed(subject.configuration.cells))

    @property
    def origin(self) -> Place:
        """Where point 0 is."""
        return self.frame.across.offsets[0], self.frame.down.offsets[0]

    def places(self, points: Integers) -> tuple[Place, ...]:
        """The points as (x, y), in reading order."""
        return tuple(self.frame.places(np.sort(points)))

    def is_alive(self, points: Integers) -> NDArray[np.bool_]:
        return among(wrapped(points, self.space), self.cells)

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
        regions = regions_of(self.cells, 2, self.space[:2] if self.space.wraps else (0, 0))
        return int(np.sum(regions == np.arange(len(self.cells))))


def wrapped(points: Integers, space: Space) -> Integers:
    return point(x_of(points) % space.width, y_of(points) % space.height) if space.wraps else points


def corner_of(points: Integers) -> int:
    """The top left of their bounding box."""
    return point(int(x_of(points).min()), int(y_of(points).min()))
