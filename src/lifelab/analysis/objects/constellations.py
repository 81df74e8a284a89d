"""Splitting, in a kernel, the clusters whose islands can all live alone.

Nearly every shape that a census has not seen before is a few common objects side by side. Split here,
it costs about a tenth of what `separation` would spend, and comes to the same objects.
"""

import numpy as np

from lifelab.analysis.objects.islands import CONTACT, NO_ISLAND, IslandSearch, find_islands
from lifelab.cells.shapes import (
    HEADER,
    Shapes,
    copy_cells,
    has_room_for_shapes,
    intern_pending,
    move_pending,
    pending_start,
)
from lifelab.engines.sparse import Trace, find_period
from lifelab.jit.cache import compiled
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.status import Status
from lifelab.jit.structs import Indexes, Integers, Struct
from lifelab.rules.rule import Rule

# A cluster beyond one of these is left whole.
_POPULATION = 256
_PERIOD = 30
_CYCLE = 4096
_CONTACTS = 512


class Constellations(Struct):
    shapes: Shapes
    search: IslandSearch
    studied: int  # set it to 0 when the shapes are emptied
    starts: Integers  # of each shape's parts
    parts: Indexes
    capacity: int

    def __init__(self, rule: Rule, shapes: Shapes) -> None:
        super().__init__()
        self.shapes = shapes
        self.search = IslandSearch(rule, Trace(rule))
        self._kernel = compiled(split_new_shapes)
        self.search.trace.prepare(_CYCLE, _PERIOD)
        self.search.islands.hold(_CYCLE)
        self.search.hold_contacts(_CONTACTS)
        self.reserve(starts=1)

    def study(self) -> Integers:
        """Split the shapes that are new, and return the numbers of those that stay whole."""
        first = self.studied
        while self._kernel(self) == Status.NO_ROOM:
            self.shapes.make_room()
            self.capacity = max(self.capacity, 2 * (int(self.starts[self.studied]) + _POPULATION))
            self.reserve(starts=self.capacity + 1, parts=self.capacity)
        new = np.arange(first, self.studied)
        return new[self.parts[self.starts[new]] == new]

    def parted(self, numbers: Indexes) -> tuple[Indexes, Integers]:
        """The numbers of these shapes' parts, in order, and how many parts each shape has."""
        starts = self.starts[numbers]
        sizes = self.starts[numbers + 1] - starts
        return self.parts[np.repeat(starts + sizes - np.cumsum(sizes), sizes) + np.arange(sizes.sum())], sizes


@kernel
def split_new_shapes(table: Constellations) -> Status:
    while table.studied < table.shapes.count:
        shape = table.studied
        at = table.starts[table.studied]
        if at + _POPULATION > table.capacity or not has_room_for_shapes(table.shapes, _POPULATION, _POPULATION + 1):
            return Status.NO_ROOM
        table.parts[at] = shape
        table.starts[shape + 1] = _add_islands(table, at) if _falls_apart(table, shape) else at + 1
        table.studied += 1
    return Status.DONE


@kernel
def _falls_apart(table: Constellations, shape: int) -> bool:
    shapes = table.shapes
    search = table.search
    trace = table.search.trace
    is_on_board = shapes.values[shapes.starts[shape]] != 0
    if is_on_board or shapes.starts[shape + 1] - shapes.starts[shape] - HEADER > _POPULATION:
        return False
    trace.starts[1] = copy_cells(shapes, shape, trace.cells, 0)
    search.period = find_period(trace)
    search.phases = search.period
    contacts = find_islands(search) if search.period > 0 else _CONTACTS + 1
    if contacts > _CONTACTS:
        return False
    needs_help = False
    for at in range(0, contacts * CONTACT, CONTACT):
        needs_help |= _one_gives_birth(search.contacts, at, trace.table)
    return not needs_help


@inline
def _one_gives_birth(contacts: Indexes, at: int, rule_table: Indexes) -> bool:
    gives_birth = False
    for position in range(9):
        island = contacts[at + position]
        share = 0
        for other in range(9):
            share |= (contacts[at + other] == island) << other
        gives_birth |= island != NO_ISLAND and rule_table[contacts[at + 9] + share] != 0
    return gives_birth


@kernel
def _add_islands(table: Constellations, at: int) -> int:
    """Add the islands of the shape that was just traced. Each is known by its first cell, in phase 0."""
    shapes = table.shapes
    trace = table.search.trace
    island_of = table.search.islands.parent
    for first in range(trace.starts[1]):
        if island_of[first] == first:
            stop = pending_start(shapes)
            for cell in range(first, trace.starts[1]):
                shapes.values[stop] = trace.cells[cell]
                stop += island_of[cell] == first
            table.parts[at] = intern_pending(shapes, stop, move_pending(shapes, stop, trace.cells[first]), 0, 0)
            at += 1
    return at
