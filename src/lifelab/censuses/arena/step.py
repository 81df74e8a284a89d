"""A step of the arena.

The dirty blocks are covered by bands six blocks wide, each starting at the first column that needs it. In a band,
each run of dirty rows goes into the ribbon with one more row at each end. It is copied a window at a time, and the
lanes of a window that reach past the run are overwritten by the next.

    . # # . . . . .          r      # is dirty, and r is a row of the rim
    . # # # . . . .    ->    # #
    . . . . . . . .          r      This band gives the ribbon four lanes, where a whole window would take eight.
"""

import numpy as np

from lifelab.censuses.arena.cells import WORDS, flip_window, window_at
from lifelab.censuses.arena.dirty import BAND, DirtyMap, note_changes, spread, take_band
from lifelab.censuses.arena.journal import Journal, window_of, write_flips, write_window
from lifelab.engines.window.cells import INSIDE, WINDOW, Window, differences, masked, overlaid
from lifelab.engines.window.step import STEP, Stepper, put_in_ribbon, ribbon_window
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.scalars import count_ones, highest_one, lowest_one
from lifelab.jit.structs import Struct, Words
from lifelab.jit.vectors import LANES, load

_BAND_BITS = (1 << BAND) - 1


class Arena(Struct):
    """After a step, the ribbon still has that step's windows, as they were before it and after it."""

    cells: Words
    dirty: DirtyMap
    journal: Journal
    stepper: Stepper  # Two arenas share its ribbon.
    first_lane: int  # of this arena's share
    insides: Words  # For each set of lanes, a vector that has the inside columns in just those.
    spare_window: Words
    steps: int
    # A box of blocks that holds every live cell:
    left: int
    top: int
    right: int
    bottom: int

    def __init__(self, stepper: Stepper) -> None:
        super().__init__()
        self.dirty = DirtyMap()
        self.journal = Journal()
        self.stepper = stepper
        self.reserve(cells=WORDS, insides=LANES << LANES, spare_window=WINDOW)
        self.insides[:] = INSIDE * ((np.arange(1 << LANES)[:, None] >> np.arange(LANES)) & 1).ravel()


@inline
def widen(arena: Arena, left: int, top: int, right: int, bottom: int) -> None:
    arena.left, arena.top = min(arena.left, left), min(arena.top, top)
    arena.right, arena.bottom = max(arena.right, right), max(arena.bottom, bottom)


@kernel
def widen_to_dirty(arena: Arena) -> None:
    """Take the latest steps into the box. This must come before the box is used, or the dirty map is moved."""
    dirty = arena.dirty
    if dirty.past_columns:
        left = dirty.left + lowest_one(dirty.past_columns)
        right = dirty.left + highest_one(dirty.past_columns)
        widen(arena, left, dirty.top + lowest_one(dirty.past_rows), right, dirty.top + highest_one(dirty.past_rows))
    dirty.past_columns = dirty.past_rows = 0


@inline
def gather_windows(arena: Arena, first_lane: int) -> int:
    """Begin a step: copy the dirty blocks into the ribbon, with an entry for each window. Returns where they end."""
    cells = arena.cells
    dirty = arena.dirty
    journal = arena.journal
    windows = journal.windows
    ribbon = arena.stepper.cells
    words = dirty.words
    left = dirty.left - 1
    top = dirty.top
    columns = dirty.columns
    dirty.past_columns |= columns
    arena.first_lane = lane = first_lane
    journal.starts[arena.steps] = entry = journal.count if journal.is_kept else 0
    all_rows = 0
    while columns:
        x = lowest_one(columns)
        columns &= ~(_BAND_BITS << x)
        dirty_rows = take_band(words, x)
        rows = spread(dirty_rows)
        all_rows |= rows
        while rows:
            y = lowest_one(rows)
            # Adding the lowest bit clears its run, of which a window takes at most eight rows.
            first = rows & -rows
            later_rows = rows & ((rows + first) | (-first << LANES))
            taken = rows ^ later_rows
            rows = later_rows
            put_in_ribbon(ribbon, lane, window_at(cells, left + x, top + y))
            # A run begins with its rim, so the windows that are written back lie one lane lower, and may be fewer.
            dirty_lanes = ((dirty_rows >> 1) & taken) >> y
            write_window(windows, entry, left + x, top + y + 1, lane + 1 - first_lane, dirty_lanes)
            entry += dirty_lanes != 0
            lane += count_ones(taken)
    journal.stops[arena.steps] = journal.count = entry
    dirty.rows = all_rows
    dirty.past_rows |= all_rows
    return lane


@inline
def dirty_cells(arena: Arena, entry: int, generation: int) -> Window:
    """The dirty blocks of one of the ribbon's windows, which are exact in every generation."""
    _, _, lane, dirty_lanes = window_of(arena.journal.windows, entry)
    window = ribbon_window(arena.stepper.cells, generation * arena.stepper.length + arena.first_lane + lane)
    return masked(window, load(arena.insides, LANES * dirty_lanes))


@inline
def make_changes(arena: Arena) -> None:
    """End a step, once the ribbon has advanced: write its windows back, and mark the blocks that changed."""
    cells = arena.cells
    dirty = arena.dirty
    journal = arena.journal
    windows = journal.windows
    is_kept = journal.is_kept
    insides = arena.insides
    ribbon = arena.stepper.cells
    before = arena.first_lane
    after = before + STEP * arena.stepper.length
    words = dirty.words
    left = dirty.left
    top = dirty.top
    columns = 0
    for entry in range(journal.starts[arena.steps], journal.count):
        column, row, lane, dirty_lanes = window_of(windows, entry)
        flips = differences(ribbon_window(ribbon, before + lane), ribbon_window(ribbon, after + lane))
        flips = masked(flips, load(insides, LANES * dirty_lanes))
        if is_kept:
            write_flips(journal, entry, flips)
        columns |= note_changes(words, column - left, row - top, overlaid(flips)) << (column - left)
        flip_window(cells, column, row, flips)
    dirty.columns = spread(columns)
    arena.steps += 1
