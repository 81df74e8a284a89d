"""Running soups, each in its arena, until one settles or shows that it needs the whole plane.

Two soups take their steps together, in one ribbon. Less of its last vector is then empty, and the processor works
on one soup while it waits for the results of the other.
"""

from lifelab.censuses.arena.cells import BLOCK, BLOCKS, erase, flip_cells
from lifelab.censuses.arena.dirty import clear_dirty, is_near_margin, mark_dirty, needs_review, recentre, watch_outside
from lifelab.censuses.arena.journal import STEPS, window_of
from lifelab.censuses.arena.ships import detect_ships, free_blocks, has_room_for_ships, review_ships
from lifelab.censuses.arena.step import Arena, dirty_cells, gather_windows, make_changes, widen_to_dirty
from lifelab.engines.window.cells import digest_of, population_of
from lifelab.engines.window.step import STEP, Stepper, advance
from lifelab.geometry.points import point
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.scalars import GOLDEN, mix, multiply_add
from lifelab.jit.status import Status
from lifelab.jit.structs import Struct, Words
from lifelab.rules.rule import Rule
from lifelab.settle.escaping_ships import EscapingShips

SOUP_SIDE = 32
_REVIEW_EVERY = 12  # steps
_SHORTEST_MEMORY = 60  # This is long enough for a pentadecathlon.
_SMALL_SHIP = 12  # cells
_FIRST_BLOCK = (BLOCKS - SOUP_SIDE // BLOCK) // 2


class SoupRun(Struct):
    arena: Arena
    escaping: EscapingShips
    until: int
    status: int  # PAUSED while the soup is running
    next_review: int
    # These tell how an earlier step looked, so that a longer period is noticed.
    remembered_at: int
    outline: int  # a hash of its dirty rows and columns
    digest: int  # a hash of its dirty blocks

    def __init__(self, rule: Rule, stepper: Stepper) -> None:
        super().__init__()
        self.arena = Arena(stepper)
        self.escaping = EscapingShips(rule)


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
def run_until_one_ends(runs: tuple[SoupRun, ...], stepper: Stepper) -> None:
    """Some of the runs must be PAUSED. A soup is DONE once its arena comes back every four generations."""
    has_ended = False
    while not has_ended:
        lanes = 0
        for run in runs:
            if run.status == Status.PAUSED:
                lanes = gather_windows(run.arena, lanes)
        advance(stepper, lanes, STEP)
        for run in runs:
            if run.status == Status.PAUSED:
                arena = run.arena
                make_changes(arena)
                if arena.steps == run.next_review or arena.dirty.columns == 0 or needs_review(arena.dirty):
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
    journal = arena.journal
    is_sparse = True
    has_other_period = False
    for entry in range(journal.starts[arena.steps - 1], journal.stops[arena.steps - 1]):
        population = population_of(dirty_cells(arena, entry, STEP))
        is_sparse &= population <= _SMALL_SHIP
        has_other_period |= population != population_of(dirty_cells(arena, entry, 0))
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
    journal = arena.journal
    total = 0
    for entry in range(journal.starts[arena.steps - 1], journal.stops[arena.steps - 1]):
        column, row, _, _ = window_of(journal.windows, entry)
        total = multiply_add(total ^ point(column, row), GOLDEN, digest_of(dirty_cells(arena, entry, STEP)))
    return mix(total)
