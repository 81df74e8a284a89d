"""The unbounded plane, four generations a step.

A tile whose window did not change in the last step will not change in the next, and sleeps. So
still lifes and oscillators of period 2 and 4 cost nothing.
"""

from lifelab.base import limits
from lifelab.base.errors import InputError
from lifelab.bits.cache import compiled
from lifelab.bits.jit import kernel
from lifelab.bits.scalars import call
from lifelab.bits.structs import Integers, Struct
from lifelab.cells.tile_points import live_cells
from lifelab.cells.tiles import (
    DIRECTIONS,
    FLIP_ROOM,
    WINDOW,
    Tiles,
    clear,
    drop_unused,
    flip,
    has_room,
    put_all_to_sleep,
    wake_all,
    wake_around,
)
from lifelab.engines.outcome import DONE, NO_ROOM, TIME_UP
from lifelab.engines.tile_step import STEP, TileStep, step_tiles, watch_tiles
from lifelab.rules.circuit import circuit_of
from lifelab.rules.rule import Rule

_FEW_TILES = 512
_WORK_PER_CALL = 1 << 20  # tile steps or cells: a twentieth of a second, after which Ctrl-C is seen


class Plane(Struct):
    tiles: Tiles
    step: TileStep
    plain_step: int
    watched_step: int
    generation: int
    work: int  # tile steps so far
    untidy_count: int

    def __init__(self, rule: Rule) -> None:
        super().__init__()
        self.tiles, self.step = Tiles(), TileStep()
        self.step.tiles, self.step.generations = self.tiles, STEP
        self.step.reserve(populations=STEP)
        self.plain_step = compiled(step_tiles, circuit_of(rule)).address
        self.watched_step = compiled(watch_tiles, circuit_of(rule)).address
        self.untidy_count = _FEW_TILES


@kernel
def restart(plane: Plane) -> None:
    clear(plane.tiles)
    plane.generation, plane.work, plane.untidy_count = 0, 0, _FEW_TILES
    for generation in range(STEP):
        plane.step.populations[generation] = 0


@kernel
def has_room_to_step(plane: Plane) -> bool:
    return has_room(plane.tiles, 8 * plane.tiles.awake_count + 1)


@kernel
def take_step(plane: Plane, watched: bool) -> None:
    tiles, stepped = plane.tiles, plane.tiles.awake_count
    call(plane.watched_step if watched else plane.plain_step, plane.step)
    tiles.front ^= WINDOW
    put_all_to_sleep(tiles)
    for index in range(stepped):
        change = tiles.scratch[index]
        wake_around(tiles, change >> DIRECTIONS, change & (1 << DIRECTIONS) - 1)
    plane.generation += plane.step.generations
    plane.work += stepped


@kernel
def tidy(plane: Plane) -> None:
    """Keep the number of tiles in proportion to the live cells. Marks are lost."""
    if plane.tiles.count > plane.untidy_count:
        drop_unused(plane.tiles)
        plane.untidy_count = 2 * plane.tiles.count + _FEW_TILES


class _Journey(Struct):
    plane: Plane
    cells: Integers  # x, y, x, y, ...
    count: int
    placed: int
    generations: int


@kernel
def _travel(journey: _Journey) -> int:
    plane, tiles = journey.plane, journey.plane.tiles
    plane.work = 0
    while journey.placed < journey.count:
        if plane.work > _WORK_PER_CALL or not has_room(tiles, FLIP_ROOM):
            return NO_ROOM
        flip(tiles, journey.cells[2 * journey.placed], journey.cells[2 * journey.placed + 1], 1)
        journey.placed += 1
        plane.work += 1
    while plane.generation < journey.generations:
        left = journey.generations - plane.generation
        if plane.work > _WORK_PER_CALL:
            return TIME_UP
        if left < STEP:
            wake_all(tiles)  # a sleeping tile repeats only over a whole step
            plane.step.generations = left
        elif tiles.awake_count == 0:
            plane.generation += left - left % STEP
            continue
        if not has_room_to_step(plane):
            return NO_ROOM
        take_step(plane, left < STEP)
        tidy(plane)
    return DONE


def advance_cells(cells: Integers, rule: Rule, generations: int) -> Integers:
    """Distinct cells, as rows (x, y), some generations on."""
    journey = _Journey()
    journey.plane, journey.cells, journey.count, journey.generations = Plane(rule), cells, len(cells), generations
    tiles = journey.plane.tiles
    while compiled(_travel)(journey) != DONE:
        if tiles.count > limits.PLANE_TILES:
            raise InputError(f"the pattern outgrew the limit of {limits.PLANE_TILES:,} tiles of 24x24 cells")
        tiles.make_room()
    return live_cells(tiles)
