"""The unbounded plane, four generations a step.

A tile whose window did not change in the last step will not change in the next, and sleeps. So
still lifes and oscillators of period 2 and 4 cost nothing.
"""

from lifelab.bits.cache import compiled
from lifelab.bits.jit import kernel
from lifelab.bits.scalars import call
from lifelab.bits.structs import Struct
from lifelab.cells.tiles import (
    DIRECTIONS,
    WINDOW,
    Tiles,
    clear,
    drop_unused,
    has_room,
    put_all_to_sleep,
    wake_around,
)
from lifelab.engines.tile_step import TileStep, step_tiles, watch_tiles
from lifelab.engines.window_step import STEP
from lifelab.rules.circuit import circuit_of
from lifelab.rules.rule import Rule

_FEW_TILES = 512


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
        rule.require_two_states("the plane")
        rule.require_steady("the plane")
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
