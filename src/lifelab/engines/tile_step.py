"""Four generations of each awake tile, in registers: the only part of the plane engine that knows the rule."""

from lifelab.bits.circuits import Circuit
from lifelab.bits.jit import inline, kernel
from lifelab.bits.structs import Indexes, Integers, Struct, Words
from lifelab.bits.vectors import (
    LANES,
    Vector,
    align_stack,
    broadcast,
    load,
    nonzero_lanes,
    with_end_lanes,
)
from lifelab.cells.tile_points import population_of
from lifelab.cells.tiles import (
    DIRECTIONS,
    EAST_EDGE,
    SIDE,
    TILE,
    WEST_EDGE,
    WINDOW,
    Tiles,
    Window,
    differences,
    directions_that_see,
    load_window,
    merged,
    store_window,
)
from lifelab.engines.window_step import STEP, next_window, without_rim


class TileStep(Struct):
    """A step fills the back copies, and leaves `tile << DIRECTIONS | directions to wake` in `tiles.scratch`."""

    tiles: Tiles
    generations: int  # a watched step may be cut short
    odd: int  # 1 if the step starts from an odd generation
    populations: Integers  # of the whole plane at each generation of the last step, if every step was watched


@kernel
def step_tiles(circuit: Circuit, step: TileStep) -> int:
    align_stack()
    tiles = step.tiles
    cells, front, links, awake, changes = tiles.cells, tiles.front, tiles.links, tiles.awake, tiles.scratch
    for index in range(tiles.awake_count):
        tile = awake[index]
        window = _gather(cells, front, links, tile)
        for generation in range(STEP):
            window = next_window(circuit, window, step.odd + generation)
        changes[index] = _put_back(cells, front, tile, window)
    return 0


@kernel
def watch_tiles(circuit: Circuit, step: TileStep) -> int:
    """A step that also counts the cells of each generation, and marks each that is alive at some time."""
    align_stack()
    tiles, totals, generations = step.tiles, step.populations, step.generations
    cells, front, links, populations = tiles.cells, tiles.front, tiles.links, tiles.populations
    for index in range(tiles.awake_count):
        tile = tiles.awake[index]
        window, marks = _gather(cells, front, links, tile), load_window(tiles.marks, tile * WINDOW)
        for generation in range(generations):
            population = population_of(without_rim(window))
            totals[generation] += population - populations[STEP * tile + generation]
            populations[STEP * tile + generation] = population
            window = next_window(circuit, window, step.odd + generation)
            marks = merged(marks, window)
        store_window(tiles.marks, tile * WINDOW, without_rim(marks))
        tiles.scratch[index] = _put_back(cells, front, tile, window)
    return 0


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
    return west >> SIDE | middle | east << SIDE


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
    window = without_rim(window)
    store_window(cells, tile * TILE + (front ^ WINDOW), window)
    change = differences(window, load_window(cells, tile * TILE + front))
    west, east = nonzero_lanes(change & WEST_EDGE), nonzero_lanes(change & EAST_EDGE)
    return tile << DIRECTIONS | directions_that_see(west, nonzero_lanes(change), east)
