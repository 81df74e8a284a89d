"""What every way of keeping cells offers: its bounds, its states, and an algebra.

`Strips` suit any pattern whose cells can be listed, `Rows` a board, and a `Tree` a pattern of any size.
An operation may answer in another form than it was asked in. "A cell" here is one whose state is not 0.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifelab.base import limits
from lifelab.cells.states import StatePlanes, States
from lifelab.geometry.rectangles import Rectangle
from lifelab.geometry.symmetry import Transform

if TYPE_CHECKING:
    from lifelab.cells.strips import Strips

Plane = NDArray[np.unsignedinteger[Any]]

_REACH = Rectangle(0, 0, 1, 1).grown(limits.COORDINATE)


class Operation(NamedTuple):
    """Which cells of two sets are kept. A cell that is in both keeps the state that it has in one of them."""

    first_only: bool = False
    second_only: bool = False
    shared_from_first: bool = False
    shared_from_second: bool = False

    @property
    def swapped(self) -> "Operation":
        """The same operation, for operands that are given in the other order."""
        return Operation(self.second_only, self.first_only, self.shared_from_second, self.shared_from_first)

    def of_planes(self, first: Sequence[Plane], second: Sequence[Plane]) -> list[Any]:
        """Each operand is its plane of cells and then its state planes, all laid out alike."""
        from_first = _kept(first[0], second[0], self.first_only, self.shared_from_first)
        from_second = _kept(second[0], first[0], self.second_only, self.shared_from_second)
        states = zip_longest(first[1:], second[1:], fillvalue=first[0].dtype.type(0))
        return [from_first | from_second, *((one & from_first) | (other & from_second) for one, other in states)]


def _kept(own: Plane, other: Plane, keeps_own: bool, keeps_shared: bool) -> Any:
    if keeps_own:
        return own if keeps_shared else own & ~other
    return own & other if keeps_shared else own.dtype.type(0)


UNION = Operation(first_only=True, second_only=True, shared_from_second=True)
INTERSECTION = Operation(shared_from_first=True)
DIFFERENCE = Operation(first_only=True)
SYMMETRIC_DIFFERENCE = Operation(first_only=True, second_only=True)


class Cells(ABC):
    """An immutable set of cells, each with a state."""

    __slots__ = ()

    if TYPE_CHECKING:  # Each form has these as a field or as a property.

        @property
        def population(self) -> int: ...

        @property
        def box(self) -> Rectangle:
            """The least rectangle round the cells."""

        @property
        def state_planes(self) -> StatePlanes:
            """The bits of the states, in the form's own layout. There are none if every state is 1."""

    @property
    @abstractmethod
    def nbytes(self) -> int:
        """The bytes of memory that the cells take."""

    @abstractmethod
    def strips(self) -> "Strips":
        """The same cells, listed. A tree that is too large for that is refused at once."""

    @abstractmethod
    def raster(self, area: Rectangle, scale: int = 1) -> NDArray[np.bool_]:
        """For each square of `scale` cells a side, whether it holds a cell. The scale is a power of 2."""

    @abstractmethod
    def state_raster(self, area: Rectangle, scale: int = 1) -> States:
        """The state of each square. A square of several cells is 1 if any has state 1, or else 2 if it has any."""

    @abstractmethod
    def cropped(self, area: Rectangle) -> "Cells":
        """The cells in an area, where they are."""

    @abstractmethod
    def moved(self, dx: int, dy: int) -> "Cells": ...

    @abstractmethod
    def transformed(self, transform: Transform) -> "Cells":
        """The cells turned or mirrored. The top left of their box stays where it is."""

    @abstractmethod
    def combined(self, other: "Cells", operation: Operation) -> "Cells":
        """The result of a set operation with other cells, which may be in any form."""

    @property
    def is_within_reach(self) -> bool:
        """Whether its coordinates are within the limit that only a tree may pass."""
        return _REACH.holds(self.box)

    def state_at(self, x: int, y: int) -> int:
        return int(self.state_raster(Rectangle(x, y, 1, 1))[0, 0])

    def at_origin(self) -> "Cells":
        box = self.box
        return self.moved(-box.left, -box.top)

    def __or__(self, other: "Cells") -> "Cells":
        """The union. A cell that is in both takes its state from `other`."""
        return self.combined(other, UNION)

    def __and__(self, other: "Cells") -> "Cells":
        return self.combined(other, INTERSECTION)

    def __sub__(self, other: "Cells") -> "Cells":
        return self.combined(other, DIFFERENCE)

    def __xor__(self, other: "Cells") -> "Cells":
        return self.combined(other, SYMMETRIC_DIFFERENCE)
