"""The unbounded plane, four generations a step.

A tile whose window did not change in the last step will not change in the next, and sleeps. So
still lifes and oscillators of period 2 and 4 cost nothing.
"""

from lifelab.engines.tiles.step import TileStep, step_tiles
from lifelab.engines.tiles.table import DIRECTIONS, Tiles, clear, drop_unused, has_room, put_all_to_sleep, wake_around
from lifelab.engines.window.cells import WINDOW
from lifelab.engines.window.step import STEP, Stepper
from lifelab.jit.decorators import kernel
from lifelab.jit.structs import Struct
from lifelab.rules.rule import Rule

_FEW_TILES = 512


class Plane(Struct):
    tiles: Tiles
    step: TileStep
    generation: int
    work: int  # tile steps so far
    next_drop_count: int

    def __init__(self, rule: Rule) -> None:
        super().__init__()
        self.tiles = Tiles()
        self.step = TileStep()
        self.step.tiles = self.tiles
        self.step.stepper = Stepper(rule)
        self.step.generations = STEP
        self.step.reserve(populations=STEP)
        self.next_drop_count = _FEW_TILES


@kernel
def restart(plane: Plane) -> None:
    clear(plane.tiles)
    plane.generation = 0
    plane.work = 0
    plane.next_drop_count = _FEW_TILES
    for generation in range(STEP):
        plane.step.populations[generation] = 0


@kernel
def has_room_to_step(plane: Plane) -> bool:
    return has_room(plane.tiles, 8 * plane.tiles.awake_count + 1)


@kernel
def take_step(plane: Plane, counts: bool, marks: bool) -> None:
    tiles = plane.tiles
    stepped = plane.tiles.awake_count
    step_tiles(plane.step, counts, marks)
    tiles.front ^= WINDOW
    put_all_to_sleep(tiles)
    for index in range(stepped):
        change = tiles.scratch[index]
        wake_around(tiles, change >> DIRECTIONS, change & ((1 << DIRECTIONS) - 1))
    plane.generation += plane.step.generations
    plane.work += stepped


@kernel
def drop_tiles_if_many(plane: Plane) -> None:
    """Keep the number of tiles in proportion to the live cells. Marks are lost."""
    if plane.tiles.count > plane.next_drop_count:
        drop_unused(plane.tiles)
        plane.next_drop_count = 2 * plane.tiles.count + _FEW_TILES
