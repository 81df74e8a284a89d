"""Running soups, each in its arena, until one settles or shows that it needs the whole plane."""

from lifelab.censuses.arena.cells import BLOCK, BLOCKS, erase, flip_cells
from lifelab.censuses.arena.dirty import clear_dirty, is_near_margin, mark_dirty, needs_review, recentre, watch_outside
from lifelab.censuses.arena.journal import STEPS
from lifelab.censuses.arena.ships import detect_ships, free_blocks, has_room_for_ships, review_ships
from lifelab.censuses.arena.state import Arena, dirty_cells, widen_to_dirty
from lifelab.censuses.arena.step import Step, take_step
from lifelab.censuses.arena.windows import placement
from lifelab.engines.window.cells import digest_of, population_of
from lifelab.engines.window.step import STEP
from lifelab.geometry.points import point
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.scalars import GOLDEN, mix, multiply_add
from lifelab.jit.status import Status
from lifelab.jit.structs import Struct, Words
from lifelab.settle.escaping_ships import EscapingShips

SOUP_SIDE = 32
_REVIEW_EVERY = 12  # steps
_SHORTEST_MEMORY = 60  # This is long enough for a pentadecathlon.
_SMALL_SHIP = 12  # cells
_FIRST_BLOCK = (BLOCKS - SOUP_SIDE // BLOCK) // 2


class SoupRun(Struct):
    arena: Arena
    escaping: EscapingShips
    soup: int  # its index in the batch
    until: int
    status: int  # PAUSED while the soup is running
    next_review: int
    # These tell how an earlier step looked, so that a longer period is noticed.
    remembered_at: int
    outline: int  # a hash of its dirty rows and columns
    digest: int  # a hash of its dirty blocks

    def __init__(self, arena: Arena, escaping: EscapingShips) -> None:
        super().__init__()
        self.arena = arena
        self.escaping = escaping


@kernel
def begin(run: SoupRun, rows: Words, at: int) -> None:
    """Empty the arena, and put in it the 32 rows from `rows[at]`."""
    arena = run.arena
    widen_to_dirty(arena)
    erase(arena.cells, arena.left, arena.top, arena.right, arena.bottom)
    clear_dirty(arena.dirty)
    arena.steps = arena.journal.count = arena.journal.earliest_step = 0
    run.escaping.count = run.escaping.removed = run.remembered_at = run.outline = 0
    run.status = Status.PAUSED
    run.next_review = _REVIEW_EVERY
    for y in range(SOUP_SIDE):
        flip_cells(arena.cells, BLOCK * _FIRST_BLOCK, BLOCK * _FIRST_BLOCK + y, rows[at + y])
    arena.left = arena.top = _FIRST_BLOCK
    arena.right = arena.bottom = _FIRST_BLOCK + SOUP_SIDE // BLOCK - 1
    mark_dirty(arena.dirty, arena.left, arena.top, arena.right, arena.bottom)


@kernel
def run_until_one_ends(runs: list[SoupRun], step: Step) -> None:
    """The first runs are those of the step's arenas. A soup is DONE once a step leaves its arena as it was."""
    has_ended = False
    while not has_ended:
        take_step(step)
        for index in range(step.count):
            run = runs[index]
            arena = run.arena
            if (arena.steps == run.next_review) | (arena.dirty.columns == 0) | needs_review(arena.dirty):
                run.status = _review(run)
                has_ended |= run.status != Status.PAUSED


@kernel
def _review(run: SoupRun) -> Status:
    arena = run.arena
    escaping = run.escaping
    widen_to_dirty(arena)
    if arena.dirty.columns == 0:
        return Status.DONE
    is_due = arena.steps == run.next_review
    if is_due:
        run.next_review += _REVIEW_EVERY
        if _seems_to_repeat(run):
            return Status.REPEATS
        if not has_room_for_ships(escaping):
            return Status.NO_ROOM
        detect_ships(arena, escaping)
    if escaping.count > escaping.removed or needs_review(arena.dirty):
        if not review_ships(arena, escaping):
            return Status.TOO_LARGE
        if is_near_margin(arena.dirty):
            if _seems_to_be_only_ships(arena):
                return Status.REPEATS
            if not recentre(arena.dirty):
                return Status.TOO_LARGE
        watch_outside(arena.dirty, free_blocks(escaping, arena))
    is_late = STEP * arena.steps >= run.until or run.next_review > STEPS
    return Status.TIME_UP if is_due and is_late else Status.PAUSED


@kernel
def _seems_to_be_only_ships(arena: Arena) -> bool:
    """Ships whose period does not divide four cannot be removed here, and would be followed to the arena's edge."""
    is_sparse = True
    has_other_period = False
    for index in range(arena.first_window, arena.stop_window):
        _, _, lane, dirty_lanes = placement(arena.windows, index, arena.dirty)
        population = population_of(dirty_cells(arena, lane, dirty_lanes, STEP))
        is_sparse &= population <= _SMALL_SHIP
        has_other_period |= population != population_of(dirty_cells(arena, lane, dirty_lanes, 0))
    return is_sparse and has_other_period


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
    total = 0
    for index in range(arena.first_window, arena.stop_window):
        column, row, lane, dirty_lanes = placement(arena.windows, index, arena.dirty)
        digest = digest_of(dirty_cells(arena, lane, dirty_lanes, STEP))
        total = multiply_add(total ^ point(column, row), GOLDEN, digest)
    return mix(total)
