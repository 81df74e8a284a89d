"""The latest changes to the arena, a window to an entry. Flipping an entry's cells makes the change, or undoes it."""

from lifelab.censuses.arena.cells import flip_window
from lifelab.engines.window.cells import WINDOW, Window, load_window, store_window
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.structs import Indexes, Struct, Words

ENTRIES = 1 << 10  # A step and the ships removed after it take at most half of these.
STEPS = 1 << 12


class Journal(Struct):
    """Entries are numbered for ever, and the oldest are overwritten."""

    count: int
    windows: Indexes  # four numbers for each entry: its column, its row, its first lane and its dirty lanes
    flips: Words
    is_kept: int  # If it is not, each step starts at entry 0 and writes no flips.
    # These say where each step's entries start and stop. Any between two steps are of ships that were removed.
    starts: Indexes
    stops: Indexes
    earliest_step: int  # No step before this one can be undone.

    def __init__(self) -> None:
        super().__init__()
        self.reserve(windows=4 * ENTRIES, flips=ENTRIES * WINDOW, starts=STEPS, stops=STEPS)


@inline
def write_window(windows: Indexes, entry: int, column: int, row: int, first_lane: int, dirty_lanes: int) -> None:
    """`first_lane` is its place in the step's ribbon, and `dirty_lanes` has a bit for each of its own eight."""
    at = 4 * (entry & (ENTRIES - 1))
    windows[at] = column
    windows[at + 1] = row
    windows[at + 2] = first_lane
    windows[at + 3] = dirty_lanes


@inline
def window_of(windows: Indexes, entry: int) -> tuple[int, int, int, int]:
    at = 4 * (entry & (ENTRIES - 1))
    return windows[at], windows[at + 1], windows[at + 2], windows[at + 3]


@inline
def write_flips(journal: Journal, entry: int, flips: Window) -> None:
    store_window(journal.flips, (entry & (ENTRIES - 1)) * WINDOW, flips)


@inline
def flips_of(journal: Journal, entry: int) -> Window:
    return load_window(journal.flips, (entry & (ENTRIES - 1)) * WINDOW)


@kernel
def apply_entries(journal: Journal, start: int, stop: int, cells: Words) -> None:
    for entry in range(start, stop):
        column, row, _, _ = window_of(journal.windows, entry)
        flip_window(cells, column, row, flips_of(journal, entry))
