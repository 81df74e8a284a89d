"""The latest changes to the arena, a window to an entry. Flipping an entry's cells makes the change, or undoes it."""

from lifelab.censuses.arena.cells import flip_window
from lifelab.censuses.arena.windows import RECORD_FIELDS, Record, read_record, write_record
from lifelab.engines.window.cells import WINDOW, Window, load_window, store_window
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.structs import Indexes, Struct, Words

ENTRIES = 1 << 10  # A step and the ships removed after it take at most half of these.
STEPS = 1 << 12


class Journal(Struct):
    """Entries are numbered for ever, and the oldest are overwritten."""

    count: int
    placements: Indexes
    flips: Words
    is_kept: int  # If it is not, only the removal of a ship makes an entry.
    # These say where each step's entries start and stop. Any between two steps are of ships that were removed.
    starts: Indexes
    stops: Indexes
    earliest_step: int  # No step before this one can be undone.

    def __init__(self) -> None:
        super().__init__()
        self.reserve(placements=RECORD_FIELDS * ENTRIES, flips=ENTRIES * WINDOW, starts=STEPS, stops=STEPS)


@inline
def write_entry(journal: Journal, entry: int, placement: Record, flips: Window) -> None:
    write_record(journal.placements, entry & (ENTRIES - 1), placement)
    write_flips(journal, entry, flips)


@inline
def placement_of(journal: Journal, entry: int) -> Record:
    return read_record(journal.placements, entry & (ENTRIES - 1))


@inline
def write_flips(journal: Journal, entry: int, flips: Window) -> None:
    store_window(journal.flips, (entry & (ENTRIES - 1)) * WINDOW, flips)


@kernel
def apply_entries(journal: Journal, start: int, stop: int, cells: Words) -> None:
    for entry in range(start, stop):
        column, row, _, _ = placement_of(journal, entry)
        flip_window(cells, column, row, load_window(journal.flips, (entry & (ENTRIES - 1)) * WINDOW))
