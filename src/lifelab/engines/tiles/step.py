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
    population_of,
    store_window,
)
from lifelab.engines.window.step import STEP, Stepper, advance, inside_at, put_in_ribbon
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.structs import Indexes, Integers, Struct, Words
from lifelab.jit.vectors import LANES, Vector, broadcast, load, nonzero_lanes, with_end_lanes

_AT_ONCE = 32  # tiles, so that the ribbon stays in the nearest cache


class TileStep(Struct):
    """A step fills the back copies, and leaves `tile << DIRECTIONS | directions to wake` in `tiles.scratch`."""

    tiles: Tiles
    stepper: Stepper
    generations: int  # a step that is not watched may be cut short
    populations: Integers  # of the whole plane at each generation of the last step, if every step was watched


@kernel
def step_tiles(step: TileStep, watched: bool) -> None:
    """A watched step also counts the cells of each generation, and marks each that is alive at some time."""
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
        for index in range(count if watched else 0):
            _count_and_mark(step, awake[first + index], index)
        for index in range(count):
            window = inside_at(stepper, generations, index)
            changes[first + index] = _put_back(cells, front, awake[first + index], window)
    stepper.odd ^= generations & 1


@inline
def _count_and_mark(step: TileStep, tile: int, index: int) -> None:
    tiles = step.tiles
    stepper = step.stepper
    totals = step.populations
    populations = step.tiles.populations
    marks = load_window(tiles.marks, tile * WINDOW)
    for generation in range(STEP):
        population = population_of(inside_at(stepper, generation, index))
        totals[generation] += population - populations[STEP * tile + generation]
        populations[STEP * tile + generation] = population
        marks = merged(marks, inside_at(stepper, generation + 1, index))
    store_window(tiles.marks, tile * WINDOW, marks)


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
