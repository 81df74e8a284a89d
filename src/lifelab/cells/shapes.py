"""A table that gives each distinct shape a number, so that it is studied only once."""

from array import array
from typing import NamedTuple

import numpy as np

from lifelab.geometry.points import x_of, y_of
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.scalars import GOLDEN, mix, multiply_add
from lifelab.jit.structs import Indexes, Integers, Struct

# An entry is a header (the size of its space as a point, and whether it wraps), then its sorted cells.
HEADER = 2
# Rare shapes hardly ever recur, so a larger table would save little.
_BUCKETS = _CROWDED_ENTRIES = 1 << 13
_CROWDED_VALUES = 1 << 18


class Space(NamedTuple):
    """Where a shape lives: a board with its corner at (0, 0), or the plane if its width is 0."""

    width: int = 0
    height: int = 0
    wraps: bool = False


PLANE = Space()


class Shape(NamedTuple):
    space: Space
    points: bytes

    @property
    def cells(self) -> Integers:
        return np.frombuffer(self.points, np.int64)

    @classmethod
    def of(cls, cells: list[int], space: Space) -> "Shape":
        """The cells must be sorted. On the plane they are moved so that the first is at (0, 0)."""
        origin = 0 if space.width else cells[0]
        return cls(space, array("q", [cell - origin for cell in cells]).tobytes())


class Shapes(Struct):
    count: int
    forgotten: int  # the entries that it had before it was last emptied, in all
    values: Integers
    starts: Integers
    buckets: Indexes  # the last entry with each hash, plus 1
    earlier: Indexes  # for each entry, the one before it with the same hash, plus 1
    entry_capacity: int
    value_capacity: int
    entries_wanted: int
    values_wanted: int

    def __init__(self) -> None:
        super().__init__()
        self.reserve(buckets=_BUCKETS, starts=1)

    def make_room(self) -> None:
        if self.entries_wanted > self.entry_capacity:
            self.entry_capacity = 2 * self.entries_wanted
        if self.values_wanted > self.value_capacity:
            self.value_capacity = 2 * self.values_wanted
        self.reserve(values=self.value_capacity, starts=self.entry_capacity + 1, earlier=self.entry_capacity)

    def empty_if_crowded(self) -> bool:
        """Empty a large table, since new shapes keep coming. The numbers that it gave out are then invalid."""
        crowded = self.count > _CROWDED_ENTRIES or self.starts[self.count] > _CROWDED_VALUES
        if crowded:
            self.forgotten += self.count
            self.count = 0
            self.buckets[:] = 0
        return crowded

    def __getitem__(self, number: int) -> Shape:
        entry = self.values[self.starts[number] : self.starts[number + 1]]
        size, wraps = entry[:HEADER].tolist()
        return Shape(Space(x_of(size), y_of(size), bool(wraps)) if size else PLANE, entry[HEADER:].tobytes())


@kernel
def has_room_for_shapes(shapes: Shapes, entries: int, cells: int) -> bool:
    shapes.entries_wanted = shapes.count + entries
    shapes.values_wanted = shapes.starts[shapes.count] + HEADER * entries + cells
    return shapes.entries_wanted <= shapes.entry_capacity and shapes.values_wanted <= shapes.value_capacity


@kernel
def copy_cells(shapes: Shapes, number: int, target: Integers, at: int) -> int:
    """Copy a shape's cells into `target`, and return where the copy ends."""
    for index in range(shapes.starts[number] + HEADER, shapes.starts[number + 1]):
        target[at] = shapes.values[index]
        at += 1
    return at


@inline
def pending_start(shapes: Shapes) -> int:
    """Where in `values` to write the cells of a shape that is to be looked up."""
    return shapes.starts[shapes.count] + HEADER


@kernel
def move_pending(shapes: Shapes, stop: int, origin: int) -> int:
    """Move the pending shape so that `origin` becomes (0, 0), and return a hash of its cells."""
    values = shapes.values
    digest = 0
    for index in range(pending_start(shapes), stop):
        values[index] -= origin
        digest = multiply_add(digest ^ (digest >> 29), GOLDEN, values[index] + 1)
    return mix(digest)


@kernel
def intern_pending(shapes: Shapes, stop: int, digest: int, size: int, wraps: int) -> int:
    """The number of the pending shape that ends at `stop`. It is added if it is new."""
    values = shapes.values
    start = shapes.starts[shapes.count]
    values[start] = size
    values[start + 1] = wraps
    bucket = digest & (_BUCKETS - 1)
    number = shapes.buckets[bucket] - 1
    while number >= 0:
        other = shapes.starts[number]
        different = 0
        if shapes.starts[number + 1] - other == stop - start:
            for index in range(stop - start):
                different |= values[start + index] ^ values[other + index]
            if not different:
                return number
        number = shapes.earlier[number] - 1
    shapes.earlier[shapes.count] = shapes.buckets[bucket]
    shapes.count += 1
    shapes.buckets[bucket] = shapes.count
    shapes.starts[shapes.count] = stop
    return shapes.count - 1
