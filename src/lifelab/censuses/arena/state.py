"""All that is known of one soup while it is in its arena."""

from lifelab.censuses.arena.dirty import DirtyMap
from lifelab.censuses.arena.journal import Journal
from lifelab.censuses.arena.windows import Windows
from lifelab.engines.window.cells import WINDOW, Window, masked
from lifelab.engines.window.step import Stepper, ribbon_window
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.scalars import highest_one, lowest_one
from lifelab.jit.structs import Integers, Struct, Words
from lifelab.jit.vectors import LANES, load


class Arena(Struct):
    """After a step, the ribbon still has that step's windows, as they were before it and after it."""

    number: int
    cells: Words
    dirty: DirtyMap
    journal: Journal
    steps: int
    # The arenas share the ribbon and the list of its windows, of which this arena has a range.
    stepper: Stepper
    windows: Windows
    first_window: int
    stop_window: int
    spare_window: Words
    # A box of blocks that holds every live cell:
    left: int
    top: int
    right: int
    bottom: int

    def __init__(self, number: int, cells: Words, changes: Integers, stepper: Stepper, windows: Windows) -> None:
        super().__init__()
        self.number = number
        self.cells = cells
        self.dirty = DirtyMap(changes)
        self.journal = Journal()
        self.stepper = stepper
        self.windows = windows
        self.reserve(spare_window=WINDOW)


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
def dirty_cells(arena: Arena, lane: int, dirty_lanes: int, generation: int) -> Window:
    """The dirty blocks of one of the ribbon's windows, which are exact in every generation."""
    window = ribbon_window(arena.stepper.cells, generation * arena.stepper.length + lane)
    return masked(window, load(arena.windows.insides, LANES * dirty_lanes))
