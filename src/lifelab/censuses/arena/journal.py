"""The latest changes to the arena, a window to an entry. Flipping an entry's cells makes the change, or undoes it."""

from lifelab.censuses.arena.cells import flip_window
from lifelab.engines.window.cells import WINDOW, Window, load_window, store_window
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.structs import Indexes, Struct, Words

ENTRIES = 1 << 10  # A step and the ships removed after it take at most a quarter of these.
STEPS = 1 << 12


class Journal(Struct):
    """Entries are numbered for ever, and the oldest are overwritten."""

    count: int
    places: Indexes
    flips: Words
    is_kept: int  # If it is not, each step starts at entry 0, which spares the processor's cache.
    # These say where each step's entries start and stop. Any between two steps are of ships that were removed.
    starts: Indexes
    stops: Indexes
    earliest_step: int  # No step before this one can be undone.

    def __init__(self) -> None:
        super().__init__()
        self.reserve(places=ENTRIES, flips=ENTRIES * WINDOW, starts=STEPS, stops=STEPS)


@inline
def write_place(journal: Journal, entry: int, column: int, row: int) -> None:
    journal.places[entry & (ENTRIES - 1)] = (row << 16) | column


@inline
def write_flips(journal: Journal, entry: int, flips: Window) -> None:
    store_window(journal.flips, (entry & (ENTRIES - 1)) * WINDOW, flips)


@inline
def place_of(journal: Journal, entry: int) -> tuple[int, int]:
    place = journal.places[entry & (ENTRIES - 1)]
    return place & 0xFFFF, place >> 16


@inline
def flips_of(journal: Journal, entry: int) -> Window:
    return load_window(journal.flips, (entry & (ENTRIES - 1)) * WINDOW)


@kernel
def apply_entries(journal: Journal, start: int, stop: int, cells: Words) -> None:
    for entry in range(start, stop):
        column, row = place_of(journal, entry)
        flip_window(cells, column, row, flips_of(journal, entry))
