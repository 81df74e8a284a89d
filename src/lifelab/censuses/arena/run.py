"""Running one soup in the arena until it comes to rest, or shows that it needs the whole plane."""

from lifelab.censuses.arena.cells import BLOCK, BLOCKS, erase, flip_cells
from lifelab.censuses.arena.dirty import calm, follow, is_cramped, stir
from lifelab.censuses.arena.journal import STEPS, flips_of, place_of
from lifelab.censuses.arena.ships import has_room_for_ships, review_ships, spot_ships
from lifelab.censuses.arena.step import Arena, take_steps
from lifelab.engines.window.cells import digest_of
from lifelab.engines.window.step import STEP
from lifelab.geometry.boxes import TOUCHING
from lifelab.geometry.points import point
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.scalars import GOLDEN, mix, multiply_add
from lifelab.jit.status import Status
from lifelab.jit.structs import Struct, Words
from lifelab.rules.rule import Rule
from lifelab.settle.escaping_ships import Fleet

SOUP_SIDE = 32
# In steps. The shorter the time between reviews, the nearer to the field a ship can be lifted.
_REVIEW_EVERY, _SPOT_EVERY = 3, 6
_SHORTEST_MEMORY = 60  # steps, which is long enough for a pentadecathlon
_FIRST_BLOCK = (BLOCKS - SOUP_SIDE // BLOCK) // 2


class Trial(Struct):
    arena: Arena
    fleet: Fleet
    until: int
    # How an earlier step looked, to notice a longer period:
    remembered_at: int
    outline: int
    digest: int

    def __init__(self, rule: Rule) -> None:
        super().__init__()
        self.arena, self.fleet = Arena(rule), Fleet(rule)


@kernel
def begin(trial: Trial, rows: Words, at: int) -> None:
    """Empty the arena, and put in it the 32 rows from `rows[at]`."""
    arena = trial.arena
    erase(arena.cells, arena.left, arena.top, arena.right, arena.bottom)
    calm(arena.unrest)
    arena.steps = arena.journal.count = arena.journal.earliest_step = 0
    trial.fleet.count = trial.fleet.lifted = trial.remembered_at = trial.outline = 0
    for y in range(SOUP_SIDE):
        flip_cells(arena.cells, BLOCK * _FIRST_BLOCK, BLOCK * _FIRST_BLOCK + y, rows[at + y])
    arena.left = arena.top = _FIRST_BLOCK
    arena.right = arena.bottom = _FIRST_BLOCK + SOUP_SIDE // BLOCK - 1
    stir(arena.unrest, arena.left, arena.top, arena.right, arena.bottom)


@kernel
def run_trial(trial: Trial) -> Status:
    """DONE once all that is left in the arena comes back every four generations, and cannot reach a lifted ship."""
    arena, unrest, fleet = trial.arena, trial.arena.unrest, trial.fleet
    while True:
        next_review = arena.steps + _REVIEW_EVERY
        if STEP * arena.steps >= trial.until or next_review > STEPS:
            return Status.TIME_UP
        while arena.steps < next_review:
            if is_cramped(unrest.rows, unrest.columns) and not follow(unrest):
                return Status.TOO_LARGE
            take_steps(arena, next_review)
            if unrest.rows == 0:
                return Status.DONE
        if _seems_to_repeat(trial):
            return Status.REPEATS
        if arena.steps % _SPOT_EVERY == 0:
            if not has_room_for_ships(fleet):
                return Status.NO_ROOM
            spot_ships(arena, fleet)
        # Nothing spreads faster than one cell a generation.
        if not review_ships(arena, fleet, STEP * _REVIEW_EVERY + TOUCHING):
            return Status.TOO_LARGE


@inline
def _seems_to_repeat(trial: Trial) -> bool:
    steps, unrest = trial.arena.steps, trial.arena.unrest
    outline = multiply_add(unrest.rows, GOLDEN, unrest.columns)
    if outline == trial.outline and _digest_of_last_step(trial.arena) == trial.digest:
        return True
    if steps - trial.remembered_at >= max(_SHORTEST_MEMORY, steps // 4):
        trial.remembered_at, trial.outline, trial.digest = steps, outline, _digest_of_last_step(trial.arena)
    return False


@kernel
def _digest_of_last_step(arena: Arena) -> int:
    journal, total = arena.journal, 0
    for entry in range(journal.starts[arena.steps - 1], journal.stops[arena.steps - 1]):
        column, row = place_of(journal, entry)
        total = multiply_add(total ^ point(column, row), GOLDEN, digest_of(flips_of(journal, entry)))
    return mix(total)
