"""A step of the awake tiles: each is gathered into a window, advanced, and put in its back copy."""

from lifelab.engines.tiles.table import DIRECTIONS, EAST_EDGE, TILE, WEST_EDGE, Tiles, directions_that_see
from lifelab.engines.window.cells import (
    SIDE,
    WINDOW,
    Window,
    differences,
    load_window,
    merged,
    overlaid,
    store_window,
)
from lifelab.engines.window.step import STEP, Stepper, advance, inside_at, put_in_ribbon
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.structs import Indexes, Integers, Struct, Words
from lifelab.jit.vectors import LANES, Vector, broadcast, count_ones_in_fours, load, nonzero_lanes, with_end_lanes

_AT_ONCE = 32  # tiles, so that the ribbon stays in the nearest cache, and their cells can be counted in 16 bits


class TileStep(Struct):
    """A step fills the back copies, and leaves `tile << DIRECTIONS | directions to wake` in `tiles.scratch`."""

    tiles: Tiles
    stepper: Stepper
    generations: int  # a step that neither counts nor marks may be cut short
    populations: Integers  # of the whole plane at each generation of the last step, if every step counted


@kernel
def step_tiles(step: TileStep, counts: bool, marks: bool) -> None:
    """It may also count the cells of each generation, and mark each cell that is alive at some time."""
    tiles = step.tiles
    stepper = step.stepper
    generations = step.generations
    cells = tiles.cells
    front = tiles.front
    links = tiles.links
    awake = tiles.awake
    changes = tiles.scratch
    ribbon = stepper.cells
    for first in range(0, tiles.awake_count, _AT_ONCE):
        count = min(_AT_ONCE, tiles.awake_count - first)
        for index in range(count):
            put_in_ribbon(ribbon, LANES * index, _gather(cells, front, links, awake[first + index]))
        advance(stepper, LANES * count, generations)
        if counts:
            _count(step, first, count)
        for index in range(count if marks else 0):
            _mark(step, awake[first + index], index)
        for index in range(count):
            window = inside_at(stepper, generations, index)
            changes[first + index] = _put_back(cells, front, awake[first + index], window)
    stepper.odd ^= generations & 1


@inline
def _count(step: TileStep, first: int, count: int) -> None:
    stepper = step.stepper
    awake = step.tiles.awake
    populations = step.tiles.populations
    old_total = new_total = 0
    for index in range(count):
        tile = awake[first + index]
        early = inside_at(stepper, 0, index) + inside_at(stepper, 1, index)
        late = inside_at(stepper, 2, index) + inside_at(stepper, 3, index)
        new = count_ones_in_fours(*(early + late))
        old_total += populations[tile]
        new_total += new
        populations[tile] = new
    for generation in range(STEP):
        field = 16 * generation
        step.populations[generation] += ((new_total >> field) & 0xFFFF) - ((old_total >> field) & 0xFFFF)


@inline
def _mark(step: TileStep, tile: int, index: int) -> None:
    marks = load_window(step.tiles.marks, tile * WINDOW)
    for generation in range(STEP):
        marks = merged(marks, inside_at(step.stepper, generation + 1, index))
    store_window(step.tiles.marks, tile * WINDOW, marks)


@inline
def _with_rim_rows(cells: Words, at: int, links: Indexes, link: int) -> Vector:
    """One vector of a tile, with the nearest rows of the tiles above and below in its end lanes."""
    above = broadcast(cells[links[link - 3] * TILE + at + LANES - 2])
    below = broadcast(cells[links[link + 3] * TILE + at + 1])
    return with_end_lanes(above, load(cells, links[link] * TILE + at), below)


@inline
def _gather_vector(cells: Words, at: int, links: Indexes, tile: int) -> Vector:
    west = _with_rim_rows(cells, at, links, tile * DIRECTIONS + 3)
    middle = _with_rim_rows(cells, at, links, tile * DIRECTIONS + 4)
    east = _with_rim_rows(cells, at, links, tile * DIRECTIONS + 5)
    return (west >> SIDE) | middle | (east << SIDE)


@inline
def _gather(cells: Words, front: int, links: Indexes, tile: int) -> Window:
    return (
        _gather_vector(cells, front, links, tile),
        _gather_vector(cells, front + LANES, links, tile),
        _gather_vector(cells, front + 2 * LANES, links, tile),
        _gather_vector(cells, front + 3 * LANES, links, tile),
    )


@inline
def _put_back(cells: Words, front: int, tile: int, window: Window) -> int:
    store_window(cells, tile * TILE + (front ^ WINDOW), window)
    change = overlaid(differences(window, load_window(cells, tile * TILE + front)))
    west, east = nonzero_lanes(change & WEST_EDGE), nonzero_lanes(change & EAST_EDGE)
    return (tile << DIRECTIONS) | directions_that_see(west, nonzero_lanes(change), east)
