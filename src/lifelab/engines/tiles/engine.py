"""One pattern on the plane, kept in tiles between calls."""

from lifelab.base import limits
from lifelab.cells.strips import Strips
from lifelab.engines.tiles.plane import Plane, drop_tiles_if_many, has_room_to_step, take_step
from lifelab.engines.tiles.table import wake_all
from lifelab.engines.tiles.transfer import check_tile_count, fill_tiles, population_of_tiles, strips_of_tiles
from lifelab.engines.window.step import STEP
from lifelab.geometry.rectangles import Rectangle
from lifelab.jit.cache import compiled
from lifelab.jit.decorators import kernel
from lifelab.jit.structs import Struct
from lifelab.rules.rule import Rule

_WORK_PER_CALL = 1 << 19  # tile steps


class _Request(Struct):
    plane: Plane
    generations: int


@kernel
def advance_tiles(request: _Request) -> int:
    """Go as far as the room and the work allow, and return how many generations that was."""
    plane = request.plane
    tiles = request.plane.tiles
    plane.generation = plane.work = 0
    while request.generations - plane.generation >= STEP:
        if tiles.awake_count == 0:
            plane.generation += (request.generations - plane.generation) // STEP * STEP
        elif plane.work < _WORK_PER_CALL and has_room_to_step(plane):
            take_step(plane, False, False)
            drop_tiles_if_many(plane)
        else:
            return plane.generation
    if plane.generation < request.generations:
        _take_short_step(plane, request.generations - plane.generation)
    return plane.generation


@kernel
def _take_short_step(plane: Plane, generations: int) -> None:
    """Sleep is sound only from one whole step to the next, so every tile is woken before and after."""
    wake_all(plane.tiles)
    if has_room_to_step(plane):
        plane.step.generations = generations
        take_step(plane, False, False)
        plane.step.generations = STEP
        drop_tiles_if_many(plane)
        wake_all(plane.tiles)


class PlaneEngine:
    def __init__(self, cells: Strips, rule: Rule, *, odd: bool = False) -> None:
        self._advance_tiles = compiled(advance_tiles)
        self._request = _Request()
        self._request.plane = Plane(rule)
        self._request.plane.step.stepper.odd = odd
        self._tiles = self._request.plane.tiles
        fill_tiles(self._tiles, cells, limits.PLANE_TILES)

    def advance(self, most: int) -> int:
        check_tile_count(self._tiles.count, limits.PLANE_TILES)
        self._tiles.make_room()
        self._request.generations = most
        return self._advance_tiles(self._request)

    @property
    def population(self) -> int:
        return population_of_tiles(self._tiles)

    def cells(self, area: Rectangle | None = None) -> Strips:
        return strips_of_tiles(self._tiles, area)
