"""The lifespan of a soup that has settled, found by undoing its last steps.

A step's windows hold all that differs from four generations before. So the populations of two successive
steps can be compared within those windows alone, and nothing need be counted while the soup runs.
"""

from lifelab.censuses.arena.cells import window_at
from lifelab.censuses.arena.journal import ENTRIES, apply_entries, placement_of
from lifelab.censuses.arena.state import Arena, dirty_cells
from lifelab.engines.window.cells import population_of
from lifelab.engines.window.step import STEP, advance, put_in_ribbon
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.vectors import LANES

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
    journal = arena.journal
    entries = range(journal.starts[step], journal.stops[step])
    lane = 0
    for entry in entries:
        column, row, lane, _ = placement_of(journal, entry)
        lane -= _first_lane(arena, step)
        for offset in -1, 1:
            put_in_ribbon(arena.stepper.cells, lane + offset, window_at(arena.cells, column, row + offset))
    advance(arena.stepper, lane + 1 + LANES, STEP - 1)
    return (
        _population(arena, step, 0),
        _population(arena, step, 1),
        _population(arena, step, 2),
        _population(arena, step, 3),
    )


@kernel
def _population(arena: Arena, step: int, generation: int) -> int:
    population = 0
    for entry in range(arena.journal.starts[step], arena.journal.stops[step]):
        _, _, lane, dirty_lanes = placement_of(arena.journal, entry)
        population += population_of(dirty_cells(arena, lane - _first_lane(arena, step), dirty_lanes, generation))
    return population


@inline
def _first_lane(arena: Arena, step: int) -> int:
    """The lanes before it were those of other arenas. The step's first window has a lane of rim above it."""
    return placement_of(arena.journal, arena.journal.starts[step])[2] - 1
