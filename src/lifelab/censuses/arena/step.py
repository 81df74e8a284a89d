"""A step of the arena.

The dirty blocks are covered by bands six blocks high, each starting at the first row that needs it,
and each band by windows in the same way. So the windows' insides never overlap.
"""

from lifelab.censuses.arena.cells import WORDS, flip_window, window_at
from lifelab.censuses.arena.dirty import BAND, DirtyMap, is_near_margin, note_changes, spread, take_band
from lifelab.censuses.arena.journal import Journal, place_of, write_flips, write_place
from lifelab.engines.window.cells import differences, load_window, overlaid, store_window, without_rim
from lifelab.engines.window.step import STEP, Stepper, advance, place_in_bank
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.scalars import highest_one, lowest_one
from lifelab.jit.structs import Struct, Words
from lifelab.rules.rule import Rule

_BAND_BITS = (1 << BAND) - 1


class Arena(Struct):
    """After a step, the stepper's first bank still has that step's windows as they were before it."""

    cells: Words
    dirty: DirtyMap
    journal: Journal
    stepper: Stepper
    steps: int
    # A box of blocks that holds every live cell:
    left: int
    top: int
    right: int
    bottom: int
    has_widened: int

    def __init__(self, rule: Rule) -> None:
        super().__init__()
        self.dirty = DirtyMap()
        self.journal = Journal()
        self.stepper = Stepper(rule)
        self.reserve(cells=WORDS)


@kernel
def take_steps(arena: Arena, until: int) -> None:
    """Take at least one step. Stop before step `until` if nothing is dirty, or if the dirty map must be moved."""
    dirty = arena.dirty
    journal = arena.journal
    rows = 0
    columns = 0
    while True:
        rows |= dirty.rows
        start = journal.count if journal.is_kept else 0
        count = _gather_windows(arena, start)
        advance(arena.stepper, count, STEP)
        _make_changes(arena, start, count)
        journal.starts[arena.steps] = start
        journal.stops[arena.steps] = start + count
        journal.count = start + count
        arena.steps += 1
        columns |= dirty.columns
        if arena.steps == until or dirty.rows == 0 or is_near_margin(dirty.rows, dirty.columns):
            break
    left, top = dirty.left, dirty.top
    widen(
        arena, left + lowest_one(columns), top + lowest_one(rows), left + highest_one(columns), top + highest_one(rows)
    )


@inline
def widen(arena: Arena, left: int, top: int, right: int, bottom: int) -> None:
    arena.has_widened |= (left < arena.left) | (top < arena.top) | (right > arena.right) | (bottom > arena.bottom)
    arena.left, arena.top = min(arena.left, left), min(arena.top, top)
    arena.right, arena.bottom = max(arena.right, right), max(arena.bottom, bottom)


@inline
def _gather_windows(arena: Arena, start: int) -> int:
    """Copy the dirty blocks into windows, and return how many. Their places go in the journal from entry `start`."""
    cells = arena.cells
    dirty = arena.dirty
    journal = arena.journal
    banks = arena.stepper.banks
    words = dirty.words
    left = dirty.left
    top = dirty.top
    rows = dirty.rows
    count = all_columns = 0
    while rows:
        y = lowest_one(rows)
        rows &= ~(_BAND_BITS << y)
        columns = take_band(words, y)
        all_columns |= columns
        while columns:
            x = lowest_one(columns)
            columns &= ~(_BAND_BITS << x)
            write_place(journal, start + count, left + x - 1, top + y - 1)
            store_window(banks, place_in_bank(0, count), window_at(cells, left + x - 1, top + y - 1))
            count += 1
    dirty.columns = spread(all_columns)
    return count


@inline
def _make_changes(arena: Arena, start: int, count: int) -> None:
    """Write the stepped windows back, and mark the blocks that changed."""
    cells = arena.cells
    dirty = arena.dirty
    journal = arena.journal
    banks = arena.stepper.banks
    words = dirty.words
    left = dirty.left
    top = dirty.top
    rows = 0
    for index in range(count):
        old = load_window(banks, place_in_bank(0, index))
        new = load_window(banks, place_in_bank(STEP, index))
        flips = without_rim(differences(old, new))
        column, row = place_of(journal, start + index)
        write_flips(journal, start + index, flips)
        rows |= note_changes(words, row - top, column - left, overlaid(flips)) << (row - top)
        flip_window(cells, column, row, flips)
    dirty.rows = spread(rows)
