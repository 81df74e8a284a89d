"""Taking ships out of the arena and putting them back, under the rules of `settle.escaping_ships`.

A ship is detected as a window whose few cells only moved in the last step, so its period divides four. It need
not be known to stand alone: it stays out only if it is well outside the box round everything else.
"""

from lifelab.cells.shapes import has_room_for_shapes, move_pending, pending_start
from lifelab.censuses.arena.cells import BLOCK, flip_cells, flip_window, tightened, window_at
from lifelab.censuses.arena.dirty import mark_dirty
from lifelab.censuses.arena.journal import apply_entries, place_of, write_flips, write_place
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
from lifelab.settle.escaping_ships import (
    EscapingShips,
    add_if_ship,
    box_of,
    find_unsafe_ships,
    keep_safe_ships,
    trace_ship,
)

_MOST_CELLS = 20


@inline
def has_room_for_ships(escaping: EscapingShips) -> bool:
    return has_room_for_shapes(escaping.shapes, MOST_WINDOWS, MOST_WINDOWS * _MOST_CELLS)


@kernel
def detect_ships(arena: Arena, escaping: EscapingShips) -> None:
    """After a step, take the ships out of the arena, each with an entry in the journal. A review must follow."""
    journal = arena.journal
    banks = arena.stepper.banks
    start = arena.journal.starts[arena.steps - 1]
    for index in range(journal.count - start):
        before = load_window(banks, place_in_bank(0, index))
        population = population_of(before)
        if 0 < population <= _MOST_CELLS:
            column, row = place_of(journal, start + index)
            window = window_at(arena.cells, column, row)
            if population_of(window) == population and not is_empty(differences(window, before)):
                store_window(banks, place_in_bank(STEP, index), window)
                if _is_added_as_ship(escaping, banks, index, point(BLOCK * column, BLOCK * row), STEP * arena.steps):
                    write_place(journal, journal.count, column, row)
                    write_flips(journal, journal.count, window)
                    flip_window(arena.cells, column, row, window)
                    journal.count += 1


@kernel
def _is_added_as_ship(escaping: EscapingShips, banks: Words, index: int, corner: int, generation: int) -> bool:
    shapes = escaping.shapes
    start = pending_start(escaping.shapes)
    stop = list_window(banks, place_in_bank(0, index), corner, shapes.values, start)
    digest_before = move_pending(shapes, stop, shapes.values[start])
    list_window(banks, place_in_bank(STEP, index), corner, shapes.values, start)
    origin = shapes.values[start]
    digest = move_pending(shapes, stop, origin)
    if digest != digest_before or not add_if_ship(escaping, stop, digest, origin, generation):
        return False
    # Cells outside the window may have helped it along, so its period when alone is checked.
    period = escaping.motions.period[escaping.shape[escaping.count - 1]]
    divides_step = STEP % period == 0
    escaping.count -= not divides_step
    return divides_step


@kernel
def review_ships(arena: Arena, escaping: EscapingShips, gap: int) -> bool:
    """Leave the safe ships out, and put the others back. Returns False if one would be off the dirty map."""
    if escaping.count == 0 or (escaping.count == escaping.removed and not arena.has_widened):
        return True
    box = tightened(arena.cells, arena.left, arena.top, arena.right, arena.bottom)
    arena.left, arena.top, arena.right, arena.bottom = box
    find_unsafe_ships(escaping, _field(arena), gap, STEP * arena.steps)
    for ship in range(escaping.removed, escaping.count):
        if escaping.is_unsafe[ship]:
            _undo_removal(arena, escaping, ship, arena.journal.count - escaping.count + ship)
    all_restored = True
    for ship in range(escaping.removed):
        if escaping.is_unsafe[ship] and not _restore(arena, escaping, ship):
            escaping.is_unsafe[ship] = all_restored = False
    keep_safe_ships(escaping)
    arena.has_widened = False
    return all_restored


@inline
def _field(arena: Arena) -> Box:
    box = Box(BLOCK * arena.left, BLOCK * arena.top, BLOCK * arena.right + BLOCK - 1, BLOCK * arena.bottom + BLOCK - 1)
    return box if arena.left <= arena.right else NOWHERE


@kernel
def _undo_removal(arena: Arena, escaping: EscapingShips, ship: int, entry: int) -> None:
    """Undo the removal of a ship that has only just been detected."""
    apply_entries(arena.journal, entry, entry + 1, arena.cells)
    write_flips(arena.journal, entry, empty_window())
    box = _blocks_round(arena, escaping, ship)
    widen(arena, box.left, box.top, box.right, box.bottom)


@kernel
def _restore(arena: Arena, escaping: EscapingShips, ship: int) -> bool:
    """Draw a ship that was removed earlier where it would be by now."""
    box = _blocks_round(arena, escaping, ship)
    if not mark_dirty(arena.dirty, box.left, box.top, box.right, box.bottom):
        return False
    start, stop, origin = trace_ship(escaping, ship, STEP * arena.steps)
    for index in range(start, stop):
        cell = origin + escaping.trace.cells[index]
        flip_cells(arena.cells, x_of(cell), y_of(cell), 1)
    widen(arena, box.left, box.top, box.right, box.bottom)
    arena.journal.earliest_step = arena.steps
    return True


@inline
def _blocks_round(arena: Arena, escaping: EscapingShips, ship: int) -> Box:
    left, top, right, bottom = box_of(escaping, ship, STEP * arena.steps)
    return Box(left // BLOCK, top // BLOCK, right // BLOCK, bottom // BLOCK)
