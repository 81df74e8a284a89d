"""Running one soup in the arena until it comes to rest, or shows that it needs the whole plane."""

from lifelab.bits.jit import kernel
from lifelab.bits.scalars import GOLDEN, call, mix, multiply_add
from lifelab.bits.structs import Struct, Words
from lifelab.cells.arena import BLOCK, BLOCKS, erase, flip_cells
from lifelab.cells.tiles import digest_of
from lifelab.engines.arena.journal import STEPS, flips_of, place_of
from lifelab.engines.arena.ships import has_room_for_ships, review_ships
from lifelab.engines.arena.step import Arena
from lifelab.engines.arena.unrest import calm, follow, is_cramped, stir
from lifelab.engines.boxes import TOUCHING
from lifelab.engines.fleet import Fleet
from lifelab.engines.outcome import DONE, NO_ROOM, OUTGREW, TIME_UP
from lifelab.engines.sightings import Sightings, forget, time_since_first_seen
from lifelab.engines.window_step import STEP
from lifelab.grid.points import point
from lifelab.rules.rule import Rule

SOUP_SIDE = 32
REPEATS = 16  # an outcome: it seems to have a period that does not divide four
_STEPS_BETWEEN_INSPECTIONS = 4
_FIRST_BLOCK = (BLOCKS - SOUP_SIDE // BLOCK) // 2


class Bout(Struct):
    arena: Arena
    fleet: Fleet
    sightings: Sightings
    until: int
    had_odd_ship: int  # one whose period does not divide four

    def __init__(self, rule: Rule) -> None:
        super().__init__()
        self.arena, self.fleet, self.sightings = Arena(rule), Fleet(rule), Sightings()


@kernel
def begin(bout: Bout, rows: Words, at: int) -> None:
    """Empty the arena, and put in it the 32 rows from `rows[at]`."""
    arena = bout.arena
    forget(bout.sightings, STEP * arena.steps)
    erase(arena.cells, arena.left, arena.top, arena.right, arena.bottom)
    calm(arena.unrest)
    arena.steps = arena.journal.count = arena.journal.earliest_step = 0
    bout.fleet.count = bout.fleet.lifted = bout.had_odd_ship = 0
    for y in range(SOUP_SIDE):
        flip_cells(arena.cells, BLOCK * _FIRST_BLOCK, BLOCK * _FIRST_BLOCK + y, rows[at + y])
    arena.left = arena.top = _FIRST_BLOCK
    arena.right = arena.bottom = _FIRST_BLOCK + SOUP_SIDE // BLOCK - 1
    stir(arena.unrest, arena.left, arena.top, arena.right, arena.bottom)


@kernel
def fight(bout: Bout) -> int:
    """DONE once all that is left in the arena comes back every four generations, and cannot reach a lifted ship."""
    arena, unrest, fleet = bout.arena, bout.arena.unrest, bout.fleet
    while True:
        arena.last_step = arena.steps + _STEPS_BETWEEN_INSPECTIONS
        if STEP * arena.steps >= bout.until or arena.last_step > STEPS:
            return TIME_UP
        while unrest.rows and arena.steps < arena.last_step:
            if is_cramped(unrest.rows, unrest.columns) and not follow(unrest):
                return OUTGREW
            call(arena.stepper, arena)
        if unrest.rows == 0:
            return DONE
        if not has_room_for_ships(fleet):
            return NO_ROOM
        if time_since_first_seen(bout.sightings, _digest_of_last_step(arena), STEP * arena.steps):
            return REPEATS
        # Nothing spreads faster than one cell a generation.
        if not review_ships(arena, fleet, bout.sightings, STEP * _STEPS_BETWEEN_INSPECTIONS + TOUCHING):
            return OUTGREW
        for ship in range(fleet.count):
            bout.had_odd_ship |= STEP % fleet.motions.period[fleet.shape[ship]]


@kernel
def _digest_of_last_step(arena: Arena) -> int:
    journal, total = arena.journal, 0
    for entry in range(journal.starts[arena.steps - 1], journal.stops[arena.steps - 1]):
        column, row = place_of(journal, entry)
        total = multiply_add(total ^ point(column, row), GOLDEN, digest_of(flips_of(journal, entry)))
    return mix(total)
