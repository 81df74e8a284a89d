"""Lifting ships out of the arena and putting them back, under the rules of `fleet`.

A ship is spotted as a window whose few cells only moved in the last step, so its period divides four. It need
not be known to stand alone: it is lifted only if it is well outside the box round everything else.
"""

from lifelab.cells.shapes import draft_start, has_room_for_shapes, move_draft
from lifelab.censuses.arena.cells import BLOCK, flip_cells, flip_window, tightened, window_at
from lifelab.censuses.arena.dirty import stir
from lifelab.censuses.arena.journal import place_of, play, write_flips, write_place
from lifelab.censuses.arena.step import Arena, widen
from lifelab.engines.window.cells import (
    differences,
    empty_window,
    is_empty,
    list_window,
    load_window,
    population_of,
    store_window,
)
from lifelab.engines.window.step import MOST_WINDOWS, STEP, place_in_bank
from lifelab.geometry.boxes import NOWHERE, Box
from lifelab.geometry.points import point, x_of, y_of
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.structs import Words
from lifelab.settle.escaping_ships import Fleet, box_of, enlist, ground_the_unsafe, keep_the_lifted, trace_ship

_MOST_CELLS = 20


@inline
def has_room_for_ships(fleet: Fleet) -> bool:
    return has_room_for_shapes(fleet.shapes, MOST_WINDOWS, MOST_WINDOWS * _MOST_CELLS)


@kernel
def spot_ships(arena: Arena, fleet: Fleet) -> None:
    """After a step, take the ships out of the arena, each with an entry in the journal. A review must follow."""
    journal, banks, start = arena.journal, arena.stepper.banks, arena.journal.starts[arena.steps - 1]
    for index in range(journal.count - start):
        before = load_window(banks, place_in_bank(0, index))
        population = population_of(before)
        if 0 < population <= _MOST_CELLS:
            column, row = place_of(journal, start + index)
            window = window_at(arena.cells, column, row)
            if population_of(window) == population and not is_empty(differences(window, before)):
                store_window(banks, place_in_bank(STEP, index), window)
                if _is_enlisted(fleet, banks, index, point(BLOCK * column, BLOCK * row), STEP * arena.steps):
                    write_place(journal, journal.count, column, row)
                    write_flips(journal, journal.count, window)
                    flip_window(arena.cells, column, row, window)
                    journal.count += 1


@kernel
def _is_enlisted(fleet: Fleet, banks: Words, index: int, corner: int, generation: int) -> bool:
    shapes, start = fleet.shapes, draft_start(fleet.shapes)
    stop = list_window(banks, place_in_bank(0, index), corner, shapes.values, start)
    digest_before = move_draft(shapes, stop, shapes.values[start])
    list_window(banks, place_in_bank(STEP, index), corner, shapes.values, start)
    origin = shapes.values[start]
    digest = move_draft(shapes, stop, origin)
    if digest != digest_before or not enlist(fleet, stop, digest, origin, generation):
        return False
    is_quick = STEP % fleet.motions.period[fleet.shape[fleet.count - 1]] == 0  # it may have had help from outside
    fleet.count -= not is_quick
    return is_quick


@kernel
def review_ships(arena: Arena, fleet: Fleet, gap: int) -> bool:
    """Lift what is safe and land what is not. False if a ship would have to land off the map."""
    if fleet.count == 0 or (fleet.count == fleet.lifted and not arena.has_widened):
        return True
    box = tightened(arena.cells, arena.left, arena.top, arena.right, arena.bottom)
    arena.left, arena.top, arena.right, arena.bottom = box
    ground_the_unsafe(fleet, _field(arena), gap, STEP * arena.steps)
    for ship in range(fleet.lifted, fleet.count):
        if fleet.grounded[ship]:
            _put_back(arena, fleet, ship, arena.journal.count - fleet.count + ship)
    all_landed = True
    for ship in range(fleet.lifted):
        if fleet.grounded[ship] and not _land(arena, fleet, ship):
            fleet.grounded[ship] = all_landed = False
    keep_the_lifted(fleet)
    arena.has_widened = False
    return all_landed


@inline
def _field(arena: Arena) -> Box:
    box = Box(BLOCK * arena.left, BLOCK * arena.top, BLOCK * arena.right + BLOCK - 1, BLOCK * arena.bottom + BLOCK - 1)
    return box if arena.left <= arena.right else NOWHERE


@kernel
def _put_back(arena: Arena, fleet: Fleet, ship: int, entry: int) -> None:
    play(arena.journal, entry, entry + 1, arena.cells)
    write_flips(arena.journal, entry, empty_window())
    box = _blocks_round(arena, fleet, ship)
    widen(arena, box.left, box.top, box.right, box.bottom)


@kernel
def _land(arena: Arena, fleet: Fleet, ship: int) -> bool:
    box = _blocks_round(arena, fleet, ship)
    if not stir(arena.unrest, box.left, box.top, box.right, box.bottom):
        return False
    start, stop, origin = trace_ship(fleet, ship, STEP * arena.steps)
    for index in range(start, stop):
        flip_cells(arena.cells, x_of(origin + fleet.trace.cells[index]), y_of(origin + fleet.trace.cells[index]), 1)
    widen(arena, box.left, box.top, box.right, box.bottom)
    arena.journal.earliest_step = arena.steps
    return True


@inline
def _blocks_round(arena: Arena, fleet: Fleet, ship: int) -> Box:
    left, top, right, bottom = box_of(fleet, ship, STEP * arena.steps)
    return Box(left // BLOCK, top // BLOCK, right // BLOCK, bottom // BLOCK)
