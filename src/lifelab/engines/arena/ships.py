"""Lifting ships out of the arena and putting them back, under the rules of `fleet`.

Any window with few cells may be a ship. It need not be known to stand alone: it is lifted only if it
is well outside the box round everything else.
"""

from lifelab.bits.jit import inline, kernel
from lifelab.cells.arena import BLOCK, flip_cells, tightened, window_at
from lifelab.cells.shapes import draft_start, has_room_for_shapes, move_draft
from lifelab.cells.tile_points import list_window, population_of
from lifelab.cells.tiles import empty_window
from lifelab.engines.arena.journal import place_of, play, write
from lifelab.engines.arena.step import Arena
from lifelab.engines.arena.unrest import BAND, SPAN, stir
from lifelab.engines.boxes import NOWHERE, Box
from lifelab.engines.fleet import Fleet, box_of, enlist, ground_the_unsafe, keep_the_lifted, trace_ship
from lifelab.engines.sightings import Sightings, time_since_first_seen
from lifelab.engines.window_step import STEP
from lifelab.grid.points import point, x_of, y_of

_MOST_CELLS = 20
_MOST_WINDOWS = (SPAN // BAND + 1) ** 2


@inline
def has_room_for_ships(fleet: Fleet) -> bool:
    return has_room_for_shapes(fleet.shapes, _MOST_WINDOWS, _MOST_WINDOWS * _MOST_CELLS)


@kernel
def review_ships(arena: Arena, fleet: Fleet, sightings: Sightings, gap: int) -> bool:
    """After a step, lift what is safe and land what is not. False if a ship would have to land off the map."""
    journal, generation = arena.journal, STEP * arena.steps
    first_entry = journal.count - fleet.lifted  # so that a spotted ship's entry is this plus its number
    for entry in range(journal.starts[arena.steps - 1], journal.stops[arena.steps - 1]):
        column, row = place_of(journal, entry)
        _take_out_if_ship(arena, fleet, sightings, column, row)
    if fleet.count == 0:
        return True
    box = tightened(arena.cells, arena.left, arena.top, arena.right, arena.bottom)
    arena.left, arena.top, arena.right, arena.bottom = box
    ground_the_unsafe(fleet, _field(arena), gap, generation)
    for ship in range(fleet.lifted, fleet.count):
        if fleet.grounded[ship]:
            _put_back(arena, fleet, ship, first_entry + ship)
    all_landed = True
    for ship in range(fleet.lifted):
        if fleet.grounded[ship] and not _land(arena, fleet, ship):
            fleet.grounded[ship] = all_landed = False
    keep_the_lifted(fleet)
    return all_landed


@inline
def _field(arena: Arena) -> Box:
    box = Box(BLOCK * arena.left, BLOCK * arena.top, BLOCK * arena.right + BLOCK - 1, BLOCK * arena.bottom + BLOCK - 1)
    return box if arena.left <= arena.right else NOWHERE


@kernel
def _take_out_if_ship(arena: Arena, fleet: Fleet, sightings: Sightings, column: int, row: int) -> None:
    window, shapes, journal, generation = window_at(arena.cells, column, row), fleet.shapes, arena.journal, STEP * arena.steps
    if not 0 < population_of(window) <= _MOST_CELLS:
        return
    stop = list_window(window, point(BLOCK * column, BLOCK * row), arena.phases, shapes.values, draft_start(shapes))
    origin = shapes.values[draft_start(shapes)]
    digest = move_draft(shapes, stop, origin)
    if time_since_first_seen(sightings, digest, generation) and enlist(fleet, stop, digest, origin, generation):
        write(journal, journal.count, column, row, window)
        play(journal, journal.count, journal.count + 1, arena.cells)
        journal.count += 1


@kernel
def _put_back(arena: Arena, fleet: Fleet, ship: int, entry: int) -> None:
    play(arena.journal, entry, entry + 1, arena.cells)
    column, row = place_of(arena.journal, entry)
    write(arena.journal, entry, column, row, empty_window())
    _widen_field(arena, _blocks_round(arena, fleet, ship))


@kernel
def _land(arena: Arena, fleet: Fleet, ship: int) -> bool:
    box = _blocks_round(arena, fleet, ship)
    if not stir(arena.unrest, box.left, box.top, box.right, box.bottom):
        return False
    start, stop, origin = trace_ship(fleet, ship, STEP * arena.steps)
    for index in range(start, stop):
        flip_cells(arena.cells, x_of(origin + fleet.trace.cells[index]), y_of(origin + fleet.trace.cells[index]), 1)
    _widen_field(arena, box)
    arena.journal.earliest_step = arena.steps
    return True


@inline
def _blocks_round(arena: Arena, fleet: Fleet, ship: int) -> Box:
    left, top, right, bottom = box_of(fleet, ship, STEP * arena.steps)
    return Box(left // BLOCK, top // BLOCK, right // BLOCK, bottom // BLOCK)


@inline
def _widen_field(arena: Arena, box: Box) -> None:
    arena.left, arena.top = min(arena.left, box.left), min(arena.top, box.top)
    arena.right, arena.bottom = max(arena.right, box.right), max(arena.bottom, box.bottom)
