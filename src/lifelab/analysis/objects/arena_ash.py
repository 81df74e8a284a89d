"""Cutting an arena that is at rest into clusters, a window at a time.

Envelope cells that are within two rows and two columns of each other belong together, as no others can
share a neighbour.
"""

from lifelab.analysis.objects.ash import Ash, add_draft, has_room_for_cells
from lifelab.bits.jit import inline, kernel
from lifelab.bits.scalars import lowest_one
from lifelab.bits.status import Status
from lifelab.bits.structs import Integers, Struct, Words
from lifelab.bits.vectors import (
    LANES,
    Vector,
    broadcast,
    from_next_lane,
    from_previous_lane,
    nonzero_lanes,
    with_end_lanes,
)
from lifelab.cells.arena import BLOCK, WORDS, erase, flip_window, four_rows, strip_of, west_of, window_at
from lifelab.cells.shapes import draft_start
from lifelab.cells.windows import (
    WINDOW,
    Window,
    common,
    differences,
    empty_window,
    is_empty,
    list_window,
    merged,
    overlaid,
    store_window,
)
from lifelab.engines.arena.step import Arena
from lifelab.engines.arena.unrest import BAND
from lifelab.engines.plane.window_step import (
    MOST_WINDOWS,
    STEP,
    advance,
    inside_at,
    place_in_bank,
    population_in_bank,
)
from lifelab.grid.points import point

_SIDES = 0xC0000003  # a cluster that comes this near the side of a window may go on beyond it


class Sieve(Struct):
    arena: Arena
    ash: Ash
    envelope: Words  # laid out as the arena is, and empty between soups
    columns: Integers  # of the windows of one band
    populations: Integers  # at each generation of a step, if the journal is kept

    def __init__(self, arena: Arena, ash: Ash) -> None:
        super().__init__()
        self.arena, self.ash = arena, ash
        self.reserve(envelope=WORDS, columns=MOST_WINDOWS, populations=STEP)


@kernel
def sift_arena(sieve: Sieve) -> Status:
    """Add the clusters to `ash.found`. TOO_LARGE if one is too large for a window."""
    arena = sieve.arena
    # The cells of the other phases lie within a block of these.
    left, top, right, bottom = arena.left - 1, arena.top - 1, arena.right + 1, arena.bottom + 1
    _mark_envelope(sieve, left, top, right, bottom)
    for row in range(top, bottom + 1):
        for strip in range(strip_of(left), strip_of(right + 1) + 1):
            while four_rows(sieve.envelope, strip, row):
                outcome = _take_cluster(sieve, west_of(strip) + lowest_one(four_rows(sieve.envelope, strip, row)), row)
                if outcome != Status.DONE:
                    erase(sieve.envelope, left, top, right, bottom)
                    return outcome
    return Status.DONE


@kernel
def _mark_envelope(sieve: Sieve, left: int, top: int, right: int, bottom: int) -> None:
    arena, stepper, banks = sieve.arena, sieve.arena.stepper, sieve.arena.stepper.banks
    for generation in range(STEP):
        sieve.populations[generation] = 0
    for row in range(top - 1, bottom, BAND):
        count = 0
        for column in range(left - 1, right, BAND):
            window = window_at(arena.cells, column, row)
            store_window(banks, place_in_bank(0, count), window)
            sieve.columns[count] = column
            count += not is_empty(window)
        advance(stepper, count, STEP - 1)
        for index in range(count):
            envelope = empty_window()
            for generation in range(STEP):
                envelope = merged(envelope, inside_at(banks, generation, index))
            flip_window(sieve.envelope, sieve.columns[index], row, envelope)
        for generation in range(STEP if arena.journal.is_kept else 0):
            sieve.populations[generation] += population_in_bank(stepper, generation, count)


@kernel
def _take_cluster(sieve: Sieve, x: int, row: int) -> Status:
    """The one at `x` in a row of blocks, above which the envelope is empty. Two there are taken as one."""
    ash, arena, column, row = sieve.ash, sieve.arena, (x + 2) // BLOCK - LANES // 2, row - 1
    seed = from_previous_lane(with_end_lanes(broadcast(1 << x - BLOCK * column), broadcast(0), broadcast(0)))
    cluster = _flooded((seed, seed, seed, seed), window_at(sieve.envelope, column, row))
    rows = overlaid(cluster)
    if nonzero_lanes(rows & _SIDES) or nonzero_lanes(rows) >> LANES - 1:
        return Status.TOO_LARGE
    if not has_room_for_cells(ash, 32 * WINDOW):
        return Status.NO_ROOM
    flip_window(sieve.envelope, column, row, cluster)
    store_window(arena.stepper.banks, 0, common(cluster, window_at(arena.cells, column, row)))
    start = draft_start(ash.shapes)
    stop = list_window(arena.stepper.banks, 0, point(BLOCK * column, BLOCK * row), ash.shapes.values, start)
    add_draft(ash, stop, ash.shapes.values[start], 0, 0)
    return Status.DONE


@inline
def _flooded(seed: Window, envelope: Window) -> Window:
    cluster = common(seed, envelope)
    while True:
        grown = common(envelope, _within_two(cluster))
        if is_empty(differences(grown, cluster)):
            return cluster
        cluster = grown


@inline
def _two_sideways(rows: Vector) -> Vector:
    rows |= rows << 1 | rows >> 1
    return rows | rows << 1 | rows >> 1


@inline
def _within_two(cells: Window) -> Window:
    upper, lower = cells[0] | cells[1], cells[2] | cells[3]
    return (
        _two_sideways(from_previous_lane(lower) | upper | cells[2]),
        _two_sideways(from_previous_lane(cells[3]) | upper | lower),
        _two_sideways(upper | lower | from_next_lane(cells[0])),
        _two_sideways(cells[1] | lower | from_next_lane(upper)),
    )
