"""Stepping the arena: the only part of it that knows the rule.

The restless blocks are covered by bands six blocks high, each starting at the first row that needs it,
and each band by windows in the same way. So the windows' insides never overlap.
"""

from lifelab.bits.cache import compiled
from lifelab.bits.circuits import Circuit
from lifelab.bits.jit import inline, kernel
from lifelab.bits.scalars import call, highest_one, lowest_one
from lifelab.bits.structs import Struct, Words
from lifelab.bits.vectors import align_stack
from lifelab.cells.arena import WORDS, window_at
from lifelab.cells.tiles import WINDOW, Window, load_window, overlaid, store_window
from lifelab.engines.arena.journal import Journal, play, write
from lifelab.engines.arena.unrest import BAND, SPAN, Unrest, is_cramped, note_changes, spread, take_band
from lifelab.engines.window_step import STEP, next_window, without_rim
from lifelab.rules.circuit import circuit_of
from lifelab.rules.rule import Rule

_BAND_BITS = (1 << BAND) - 1


class Arena(Struct):
    cells: Words
    unrest: Unrest
    journal: Journal
    steps: int
    last_step: int
    # A box of blocks that holds every live cell:
    left: int
    top: int
    right: int
    bottom: int
    stepper: int
    watcher: int
    phases: Words  # of one window, through a step

    def __init__(self, rule: Rule) -> None:
        super().__init__()
        self.unrest, self.journal = Unrest(), Journal()
        self.reserve(cells=WORDS, phases=STEP * WINDOW)
        self.stepper = compiled(step_arena, circuit_of(rule)).address
        self.watcher = compiled(watch_window, circuit_of(rule)).address


@kernel
def step_arena(circuit: Circuit, arena: Arena) -> int:
    """Until `last_step`, or until nothing is restless, or the map must be moved."""
    align_stack()
    unrest, journal, rows, columns = arena.unrest, arena.journal, 0, 0
    while arena.steps < arena.last_step and unrest.rows and not is_cramped(unrest.rows, unrest.columns):
        rows |= unrest.rows
        start = journal.count if journal.is_kept else 0
        stop = _work_out_changes(circuit, arena, start)
        play(journal, start, stop, arena.cells)
        journal.starts[arena.steps], journal.stops[arena.steps], journal.count = start, stop, stop
        arena.steps += 1
        columns |= unrest.columns
    if rows:
        arena.left = min(arena.left, unrest.left + lowest_one(columns))
        arena.top = min(arena.top, unrest.top + lowest_one(rows))
        arena.right = max(arena.right, unrest.left + highest_one(columns))
        arena.bottom = max(arena.bottom, unrest.top + highest_one(rows))
    return 0


@inline
def _work_out_changes(circuit: Circuit, arena: Arena, entry: int) -> int:
    """Write one step's entries from this one on, and return where they end."""
    cells, unrest, journal = arena.cells, arena.unrest, arena.journal
    words, front, back, left, top = unrest.words, unrest.front, unrest.front ^ SPAN, unrest.left, unrest.top
    rows, next_rows, all_columns = unrest.rows, 0, 0
    while rows:
        y = lowest_one(rows) - 1
        rows &= ~(_BAND_BITS << y + 1)
        columns = take_band(words, front + y + 1)
        all_columns |= columns
        while columns:
            x = lowest_one(columns) - 1
            columns &= ~(_BAND_BITS << x + 1)
            flips = _flips_in_a_step(circuit, window_at(cells, left + x, top + y))
            write(journal, entry, left + x, top + y, flips)
            next_rows |= note_changes(words, back + y, x, overlaid(flips)) << y
            entry += 1
    unrest.front, unrest.rows, unrest.columns = back, next_rows, spread(all_columns)
    return entry


@inline
def _flips_in_a_step(circuit: Circuit, old: Window) -> Window:
    new = old
    for _ in range(STEP):
        new = next_window(circuit, new, 0)
    return without_rim((old[0] ^ new[0], old[1] ^ new[1], old[2] ^ new[2], old[3] ^ new[3]))


@kernel
def watch_window(circuit: Circuit, arena: Arena) -> int:
    align_stack()
    window = load_window(arena.phases, 0)
    for generation in range(1, STEP):
        window = next_window(circuit, window, 0)
        store_window(arena.phases, generation * WINDOW, window)
    return 0


@inline
def watch(arena: Arena, window: Window) -> None:
    """Afterwards, `phase` gives the window's inside at each generation of the next step."""
    store_window(arena.phases, 0, window)
    call(arena.watcher, arena)


@inline
def phase(arena: Arena, generation: int) -> Window:
    return without_rim(load_window(arena.phases, generation * WINDOW))
