"""The bands and windows of the last step, of all the arenas that took it."""

import numpy as np

from lifelab.censuses.arena.dirty import DirtyMap
from lifelab.engines.window.cells import INSIDE
from lifelab.jit.decorators import inline
from lifelab.jit.structs import Indexes, Integers, Struct, Words
from lifelab.jit.vectors import LANES

# The fields of a band. They lie together in one array, as the loops that read them are short of registers.
BAND_FIELDS = 8
MAP = 0  # where the step keeps the figures of its arena
X = 1  # the column of its rim in the dirty map
CHANGES = 2  # where that column is in the maps of all the arenas
CELLS, SHIFT = 3, 4  # where the top of that column is in the cells of all the arenas
ROWS = 5  # a bit for each row that went into the ribbon
DIRTY_ROWS = 6  # a bit for each row that is above a dirty one

RECORD_FIELDS = 4
Record = tuple[int, int, int, int]


class Windows(Struct):
    bands: Integers
    # For each window: where its band's fields start, its row in the dirty map, its first lane in the ribbon,
    # and a bit for each of its eight lanes that is dirty.
    records: Indexes
    insides: Words  # For each set of lanes, a vector that has the inside columns in just those.

    def __init__(self, most: int) -> None:
        super().__init__()
        self.reserve(bands=BAND_FIELDS * most, records=RECORD_FIELDS * most, insides=LANES << LANES)
        self.insides[:] = INSIDE * ((np.arange(1 << LANES)[:, None] >> np.arange(LANES)) & 1).ravel()


@inline
def write_record(records: Indexes, index: int, record: Record) -> None:
    at = RECORD_FIELDS * index
    records[at], records[at + 1], records[at + 2], records[at + 3] = record


@inline
def read_record(records: Indexes, index: int) -> Record:
    at = RECORD_FIELDS * index
    return records[at], records[at + 1], records[at + 2], records[at + 3]


@inline
def placement(windows: Windows, index: int, dirty: DirtyMap) -> Record:
    """A window's column and row in its arena, its first lane and its dirty lanes. The map must not have moved."""
    band, y, lane, dirty_lanes = read_record(windows.records, index)
    return dirty.left + windows.bands[band + X], dirty.top + y, lane, dirty_lanes
