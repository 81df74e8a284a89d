"""The lifespan of a soup that has come to rest, found by undoing its last steps.

A step's windows hold all that differs from four generations before. So the populations of two successive
steps can be compared within those windows alone, and nothing need be counted while the soup runs.
"""

from lifelab.bits.jit import kernel
from lifelab.cells.arena import window_at
from lifelab.cells.tile_points import population_of
from lifelab.engines.arena.journal import ENTRIES, place_of, play
from lifelab.engines.arena.step import Arena, phase, watch
from lifelab.engines.window_step import STEP

UNKNOWN = -1
_Populations = tuple[int, int, int, int]


@kernel
def lifespan_by_rewinding(arena: Arena) -> int:
    """UNKNOWN if the journal ends too soon. Every ship that was ever lifted must have a period of 1, 2 or 4."""
    journal, cells, starts, stops = arena.journal, arena.cells, arena.journal.starts, arena.journal.stops
    step, lifespan = arena.steps - 1, 0
    play(journal, starts[step], stops[step], cells)
    while step and not lifespan:
        if step <= journal.earliest_step or journal.count - starts[step - 1] > ENTRIES:
            lifespan = UNKNOWN
            break
        play(journal, stops[step - 1], starts[step], cells)
        later = _populations_in_windows(arena, step)
        play(journal, starts[step - 1], stops[step - 1], cells)
        earlier = _populations_in_windows(arena, step)
        step -= 1
        for generation in range(STEP):
            if later[generation] != earlier[generation]:
                lifespan = STEP * step + generation + 1
    play(journal, starts[step], journal.count, cells)  # the arena's box does not hold the past
    return lifespan


@kernel
def _populations_in_windows(arena: Arena, step: int) -> _Populations:
    first = second = third = fourth = 0
    for entry in range(arena.journal.starts[step], arena.journal.stops[step]):
        column, row = place_of(arena.journal, entry)
        watch(arena, window_at(arena.cells, column, row))
        first, second = first + population_of(phase(arena, 0)), second + population_of(phase(arena, 1))
        third, fourth = third + population_of(phase(arena, 2)), fourth + population_of(phase(arena, 3))
    return first, second, third, fourth
