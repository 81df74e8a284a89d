"""The lifespan of a soup that has settled, found by undoing its last steps.

A step's windows hold all that differs from four generations before. So the populations of two successive
steps can be compared within those windows alone, and nothing need be counted while the soup runs.
"""

from lifelab.censuses.arena.cells import window_at
from lifelab.censuses.arena.journal import ENTRIES, apply_entries, place_of
from lifelab.censuses.arena.step import Arena
from lifelab.engines.window.cells import store_window
from lifelab.engines.window.step import STEP, advance, place_in_bank, population_in_bank
from lifelab.jit.decorators import kernel

UNKNOWN = -1
_Populations = tuple[int, int, int, int]


@kernel
def lifespan_by_rewinding(arena: Arena) -> int:
    """Returns UNKNOWN if the journal ends too soon. Escaping ships do not matter, as their periods divide four."""
    journal = arena.journal
    cells = arena.cells
    starts = arena.journal.starts
    stops = arena.journal.stops
    step = arena.steps - 1
    lifespan = 0
    apply_entries(journal, starts[step], stops[step], cells)
    while step and not lifespan:
        if step <= journal.earliest_step or journal.count - starts[step - 1] > ENTRIES:
            lifespan = UNKNOWN
            break
        apply_entries(journal, stops[step - 1], starts[step], cells)
        later = _populations_in_windows(arena, step)
        apply_entries(journal, starts[step - 1], stops[step - 1], cells)
        earlier = _populations_in_windows(arena, step)
        step -= 1
        for generation in range(STEP):
            if later[generation] != earlier[generation]:
                lifespan = STEP * step + generation + 1
    # The steps are done again, because the next soup erases only the arena's present box.
    apply_entries(journal, starts[step], journal.count, cells)
    return lifespan


@kernel
def _populations_in_windows(arena: Arena, step: int) -> _Populations:
    stepper = arena.stepper
    start = arena.journal.starts[step]
    count = arena.journal.stops[step] - start
    for index in range(count):
        column, row = place_of(arena.journal, start + index)
        store_window(stepper.banks, place_in_bank(0, index), window_at(arena.cells, column, row))
    advance(stepper, count, STEP - 1)
    return (
        population_in_bank(stepper, 0, count),
        population_in_bank(stepper, 1, count),
        population_in_bank(stepper, 2, count),
        population_in_bank(stepper, 3, count),
    )
