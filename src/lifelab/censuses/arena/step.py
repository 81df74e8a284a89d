"""A step of several arenas, which share one ribbon.

The dirty blocks are covered by bands six blocks wide, each starting at the first column that needs it. In a band,
each run of dirty rows goes into the ribbon with one more row at each end. It is copied a window at a time, and the
lanes of a window that reach past the run are overwritten by the next.

    . # # . . . . .          r      # is dirty, and r is a row of the rim
    . # # # . . . .    ->    # #
    . . . . . . . .          r      This band gives the ribbon four lanes, where a whole window would take eight.

A soup has only a few bands, and a band only a few windows. The processor could not predict the ends of such short
loops, so each stage is one loop over all the arenas, which moves on to the next without a branch.
"""

from lifelab.censuses.arena.cells import WORDS, flip_from, place_of, window_from
from lifelab.censuses.arena.dirty import BAND, MAP_WORDS, MOST_WINDOWS, note_changes, spread, take_band
from lifelab.censuses.arena.journal import write_entry
from lifelab.censuses.arena.state import Arena
from lifelab.censuses.arena.windows import (
    BAND_FIELDS,
    CELLS,
    CHANGES,
    DIRTY_ROWS,
    MAP,
    ROWS,
    SHIFT,
    Windows,
    X,
    placement,
    read_record,
    write_record,
)
from lifelab.engines.window.cells import differences, masked, overlaid
from lifelab.engines.window.step import STEP, Stepper, advance, put_in_ribbon, ribbon_window
from lifelab.jit.decorators import inline
from lifelab.jit.scalars import count_ones, either, lowest_one
from lifelab.jit.structs import Integers, Struct, Words
from lifelab.jit.vectors import LANES, load

_BAND_BITS = ((1 << BAND) - 1) << 1
# The fields of an arena's map, as a step reads and writes them.
_MAP_FIELDS = 8
_COLUMNS, _LEFT, _TOP, _FIRST_CELLS, _FIRST_CHANGES, _ROWS, _CHANGED_COLUMNS, _STOP = range(_MAP_FIELDS)


class Step(Struct):
    stepper: Stepper
    windows: Windows
    # Those of all the arenas, end to end:
    cells: Words
    changes: Integers
    arenas: list[Arena]
    count: int  # of the arenas that take part
    maps: Integers  # A loop that followed the pointers from each arena to these would take a tenth longer.

    def __init__(self, stepper: Stepper, count: int) -> None:
        super().__init__()
        self.stepper = stepper
        self.windows = Windows(count * MOST_WINDOWS)
        self.reserve(cells=count * WORDS, changes=count * MAP_WORDS, maps=(count + 1) * _MAP_FIELDS)
        shares = zip(self.cells.reshape(count, -1), self.changes.reshape(count, -1), strict=True)
        self.arenas = [Arena(number, *share, stepper, self.windows) for number, share in enumerate(shares)]


@inline
def take_step(step: Step) -> None:
    """Each of the arenas must have a dirty block."""
    for index in range(step.count):
        _begin_step(step.arenas[index], step.maps, index * _MAP_FIELDS)
    lanes, windows = _gather_windows(step, _choose_bands(step))
    advance(step.stepper, lanes, STEP)
    if step.arenas[0].journal.is_kept:
        _make_changes(step, windows, True)
    else:  # This copy of the loop has registers to spare.
        _make_changes(step, windows, False)
    first_window = 0
    for index in range(step.count):
        first_window = _end_step(step.arenas[index], step.maps, index * _MAP_FIELDS, first_window)


@inline
def _begin_step(arena: Arena, maps: Integers, at: int) -> None:
    dirty = arena.dirty
    dirty.past_columns |= dirty.columns
    maps[at + _COLUMNS] = dirty.columns
    maps[at + _LEFT] = dirty.left
    maps[at + _TOP] = dirty.top
    maps[at + _FIRST_CELLS] = arena.number * WORDS
    maps[at + _FIRST_CHANGES] = arena.number * MAP_WORDS
    maps[at + _ROWS] = maps[at + _CHANGED_COLUMNS] = 0


@inline
def _choose_bands(step: Step) -> int:
    """Returns where their fields end."""
    maps = step.maps
    changes = step.changes
    bands = step.windows.bands
    stop = step.count * _MAP_FIELDS
    at = band = 0
    columns = maps[_COLUMNS]
    while at < stop:
        x = lowest_one(columns) - 1
        first_cells, shift = place_of(maps[at + _LEFT] + x, maps[at + _TOP])
        first_changes = maps[at + _FIRST_CHANGES] + x
        dirty_rows = take_band(changes, first_changes + 1)
        bands[band + CELLS] = maps[at + _FIRST_CELLS] + first_cells
        bands[band + SHIFT] = shift
        bands[band + CHANGES] = first_changes
        bands[band + MAP] = at
        bands[band + X] = x
        bands[band + DIRTY_ROWS] = dirty_rows >> 1
        bands[band + ROWS] = spread(dirty_rows)
        maps[at + _ROWS] |= spread(dirty_rows)
        band += BAND_FIELDS
        later_columns = columns & ~(_BAND_BITS << x)
        columns = either(later_columns, later_columns, maps[at + _MAP_FIELDS + _COLUMNS])
        at += _MAP_FIELDS * (later_columns == 0)
    return band


@inline
def _gather_windows(step: Step, stop: int) -> tuple[int, int]:
    """Copy the bands into the ribbon, and list the windows. Returns the numbers of lanes and of windows."""
    ribbon = step.stepper.cells
    cells = step.cells
    maps = step.maps
    bands = step.windows.bands
    records = step.windows.records
    band = lane = count = 0
    rows = bands[ROWS]
    while band < stop:
        y = lowest_one(rows)
        # Adding the lowest bit clears its run, of which a window takes at most eight rows.
        first = rows & -rows
        later_rows = rows & ((rows + first) | (-first << LANES))
        taken = rows ^ later_rows
        put_in_ribbon(ribbon, lane, window_from(cells, bands[band + CELLS] + y, bands[band + SHIFT]))
        # A run begins with its rim, so the windows that are written back lie one lane lower, and may be fewer.
        dirty_lanes = (bands[band + DIRTY_ROWS] & taken) >> y
        write_record(records, count, (band, y + 1, lane + 1, dirty_lanes))
        count += dirty_lanes != 0
        maps[bands[band + MAP] + _STOP] = count
        lane += count_ones(taken)
        rows = either(later_rows, later_rows, bands[band + BAND_FIELDS + ROWS])
        band += BAND_FIELDS * (later_rows == 0)
    return lane, count


@inline
def _make_changes(step: Step, count: int, is_kept: bool) -> None:
    """Write the windows back, and mark the blocks that changed."""
    ribbon = step.stepper.cells
    after = STEP * step.stepper.length
    cells = step.cells
    changes = step.changes
    maps = step.maps
    bands = step.windows.bands
    records = step.windows.records
    insides = step.windows.insides
    for index in range(count):
        band, y, lane, dirty_lanes = read_record(records, index)
        flips = differences(ribbon_window(ribbon, lane), ribbon_window(ribbon, after + lane))
        flips = masked(flips, load(insides, LANES * dirty_lanes))
        if is_kept:
            arena = step.arenas[bands[band + MAP] // _MAP_FIELDS]
            write_entry(arena.journal, arena.journal.count, placement(step.windows, index, arena.dirty), flips)
            arena.journal.count += 1
        flip_from(cells, bands[band + CELLS] + y, bands[band + SHIFT], flips)
        columns = note_changes(changes, bands[band + CHANGES], y, overlaid(flips))
        maps[bands[band + MAP] + _CHANGED_COLUMNS] |= columns << bands[band + X]


@inline
def _end_step(arena: Arena, maps: Integers, at: int, first_window: int) -> int:
    """Returns where its windows end."""
    dirty = arena.dirty
    journal = arena.journal
    arena.first_window = first_window
    arena.stop_window = maps[at + _STOP]
    dirty.columns = spread(maps[at + _CHANGED_COLUMNS])
    dirty.rows = maps[at + _ROWS]
    dirty.past_rows |= dirty.rows
    if journal.is_kept:
        journal.starts[arena.steps] = journal.count - (arena.stop_window - first_window)
        journal.stops[arena.steps] = journal.count
    arena.steps += 1
    return arena.stop_window
