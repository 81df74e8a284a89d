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
    untidy_count: int

    def __init__(self, rule: Rule) -> None:
        super().__init__()
        self.tiles, self.step = Tiles(), TileStep()
        self.step.tiles, self.step.stepper, self.step.generations = self.tiles, Stepper(rule), STEP
        self.step.reserve(populations=STEP)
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
    step_tiles(plane.step, watched)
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
