"""Running one soup in the arena until it settles, or shows that it needs the whole plane."""

from lifelab.censuses.arena.cells import BLOCK, BLOCKS, erase, flip_cells
from lifelab.censuses.arena.dirty import clear_dirty, is_near_margin, mark_dirty, recentre
from lifelab.censuses.arena.journal import STEPS, flips_of, place_of
from lifelab.censuses.arena.ships import detect_ships, has_room_for_ships, review_ships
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
from lifelab.settle.escaping_ships import EscapingShips

SOUP_SIDE = 32
# These three are in steps. The sooner the next review of the ships, the nearer to the field one can be removed.
_REVIEW_EVERY = 3
_DETECT_EVERY = 6
_SHORTEST_MEMORY = 60  # This is long enough for a pentadecathlon.
_FIRST_BLOCK = (BLOCKS - SOUP_SIDE // BLOCK) // 2


class SoupRun(Struct):
    arena: Arena
    escaping: EscapingShips
    until: int
    # These tell how an earlier step looked, so that a longer period is noticed.
    remembered_at: int
    outline: int  # a hash of its dirty rows and columns
    digest: int  # a hash of its changes

    def __init__(self, rule: Rule) -> None:
        super().__init__()
        self.arena = Arena(rule)
        self.escaping = EscapingShips(rule)


@kernel
def begin(run: SoupRun, rows: Words, at: int) -> None:
    """Empty the arena, and put in it the 32 rows from `rows[at]`."""
    arena = run.arena
    erase(arena.cells, arena.left, arena.top, arena.right, arena.bottom)
    clear_dirty(arena.dirty)
    arena.steps = arena.journal.count = arena.journal.earliest_step = 0
    run.escaping.count = run.escaping.removed = run.remembered_at = run.outline = 0
    for y in range(SOUP_SIDE):
        flip_cells(arena.cells, BLOCK * _FIRST_BLOCK, BLOCK * _FIRST_BLOCK + y, rows[at + y])
    arena.left = arena.top = _FIRST_BLOCK
    arena.right = arena.bottom = _FIRST_BLOCK + SOUP_SIDE // BLOCK - 1
    mark_dirty(arena.dirty, arena.left, arena.top, arena.right, arena.bottom)


@kernel
def run_soup(run: SoupRun) -> Status:
    """The soup is DONE once the arena comes back every four generations, and cannot reach an escaping ship."""
    arena = run.arena
    dirty = run.arena.dirty
    escaping = run.escaping
    while True:
        next_review = arena.steps + _REVIEW_EVERY
        if STEP * arena.steps >= run.until or next_review > STEPS:
            return Status.TIME_UP
        while arena.steps < next_review:
            if is_near_margin(dirty.rows, dirty.columns) and not recentre(dirty):
                return Status.TOO_LARGE
            take_steps(arena, next_review)
            if dirty.rows == 0:
                return Status.DONE
        if _seems_to_repeat(run):
            return Status.REPEATS
        if arena.steps % _DETECT_EVERY == 0:
            if not has_room_for_ships(escaping):
                return Status.NO_ROOM
            detect_ships(arena, escaping)
        # Nothing spreads faster than one cell a generation.
        if not review_ships(arena, escaping, STEP * _REVIEW_EVERY + TOUCHING):
            return Status.TOO_LARGE


@inline
def _seems_to_repeat(run: SoupRun) -> bool:
    steps = run.arena.steps
    dirty = run.arena.dirty
    outline = multiply_add(dirty.rows, GOLDEN, dirty.columns)
    if outline == run.outline and _digest_of_last_step(run.arena) == run.digest:
        return True
    if steps - run.remembered_at >= max(_SHORTEST_MEMORY, steps // 4):
        run.remembered_at = steps
        run.outline = outline
        run.digest = _digest_of_last_step(run.arena)
    return False


@kernel
def _digest_of_last_step(arena: Arena) -> int:
    journal = arena.journal
    total = 0
    for entry in range(journal.starts[arena.steps - 1], journal.stops[arena.steps - 1]):
        column, row = place_of(journal, entry)
        total = multiply_add(total ^ point(column, row), GOLDEN, digest_of(flips_of(journal, entry)))
    return mix(total)
