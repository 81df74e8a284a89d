"""Taking ships out of the arena and putting them back, under the rules of `settle.escaping_ships`.

A ship is detected as a window whose few cells only moved in the last step, so its period divides four. It need
not be known to stand alone: it stays out only if it is well outside the box round everything else.
"""

from lifelab.cells.shapes import has_room_for_shapes, move_pending, pending_start
from lifelab.censuses.arena.cells import BLOCK, flip_cells, flip_window, tightened, window_at
from lifelab.censuses.arena.dirty import BAND, MOST_WINDOWS, mark_dirty, spread
from lifelab.censuses.arena.journal import apply_entries, write_entry, write_flips
from lifelab.censuses.arena.state import Arena, widen
from lifelab.censuses.arena.windows import placement
from lifelab.engines.window.cells import (
    RIM,
    Window,
    differences,
    empty_window,
    is_empty,
    list_window,
    masked,
    merged,
    overlaid,
    population_of,
)
from lifelab.engines.window.step import STEP, ribbon_window
from lifelab.geometry.boxes import FAR, NOWHERE, TOUCHING, Box
from lifelab.geometry.points import point, x_of, y_of
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.scalars import highest_one
from lifelab.jit.vectors import LANES, Vector, load, nonzero_lanes
from lifelab.settle.escaping_ships import (
    EscapingShips,
    add_if_ship,
    box_of,
    find_unsafe_ships,
    keep_safe_ships,
    trace_ship,
    velocity_of,
)

_MOST_CELLS = 20
# Nothing spreads faster than one cell a generation, so a ship that is further from the field is safe for a step.
_GAP = STEP + TOUCHING
_ALL_LANES = (1 << LANES) - 1
_SHORT_RUN = 1 << 5  # No standard ship makes more than five rows of blocks dirty.
_LOOK_EVERYWHERE_EVERY = 48  # steps


@inline
def has_room_for_ships(escaping: EscapingShips) -> bool:
    return has_room_for_shapes(escaping.shapes, MOST_WINDOWS * LANES // 2, MOST_WINDOWS * _MOST_CELLS)


@kernel
def detect_ships(arena: Arena, escaping: EscapingShips) -> None:
    """After a step, take the ships out of the arena, each with an entry in the journal. A review must follow."""
    # Nearly every ship that can stay out is alone in its run, at the edge of the arena's box.
    looks_everywhere = arena.steps % _LOOK_EVERYWHERE_EVERY == 0
    below_previous = 0
    for index in range(arena.first_window, arena.stop_window):
        column, row, lane, dirty_lanes = placement(arena.windows, index, arena.dirty)
        is_short_run = (point(column, row) != below_previous) & (dirty_lanes < _SHORT_RUN)
        below_previous = point(column, row + LANES)
        if looks_everywhere | (is_short_run & _is_at_edge(arena, column + 1, row, row + highest_one(dirty_lanes))):
            # In the ribbon, the lanes after the run's end belong to another.
            own_lanes = _mask_of(arena, spread(dirty_lanes) & _ALL_LANES)
            before = masked(ribbon_window(arena.stepper.cells, lane), own_lanes)
            if population_of(before) <= _MOST_CELLS:
                after = masked(window_at(arena.cells, column, row), own_lanes)
                _remove_ships_of_window(arena, escaping, before, after, column, row)


@inline
def _mask_of(arena: Arena, lanes: int) -> Vector:
    insides = load(arena.windows.insides, LANES * lanes)
    return (insides << RIM) | (insides >> RIM)


@inline
def _remove_ships_of_window(
    arena: Arena, escaping: EscapingShips, before: Window, after: Window, column: int, row: int
) -> None:
    """Each run of lanes with live cells is tried on its own."""
    journal = arena.journal
    lanes = nonzero_lanes(overlaid(merged(before, after)))
    while lanes:
        later_lanes = lanes & (lanes + (lanes & -lanes))
        mask = _mask_of(arena, lanes ^ later_lanes)
        lanes = later_lanes
        ship = masked(after, mask)
        if _is_added_as_ship(arena, escaping, masked(before, mask), ship, point(BLOCK * column, BLOCK * row)):
            write_entry(journal, journal.count, (column, row, 0, 0), ship)
            flip_window(arena.cells, column, row, ship)
            journal.count += 1


@inline
def _is_at_edge(arena: Arena, left: int, top: int, bottom: int) -> bool:
    is_at_side = (left <= arena.left) | (left + BAND > arena.right)
    is_at_end = (top <= arena.top + 1) | (bottom >= arena.bottom - 1)
    return is_at_side | is_at_end


@kernel
def _is_added_as_ship(arena: Arena, escaping: EscapingShips, before: Window, after: Window, corner: int) -> bool:
    if population_of(after) != population_of(before) or is_empty(differences(before, after)):
        return False
    generation = STEP * arena.steps
    shapes = escaping.shapes
    start = pending_start(escaping.shapes)
    stop = list_window(arena.spare_window, before, corner, shapes.values, start)
    digest_before = move_pending(shapes, stop, shapes.values[start])
    list_window(arena.spare_window, after, corner, shapes.values, start)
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
def review_ships(arena: Arena, escaping: EscapingShips) -> bool:
    """Leave the safe ships out, and put the others back. Returns False if one would be off the dirty map."""
    if escaping.count == 0:
        return True
    box = tightened(arena.cells, arena.left, arena.top, arena.right, arena.bottom)
    arena.left, arena.top, arena.right, arena.bottom = box
    find_unsafe_ships(escaping, _field(arena), _GAP, STEP * arena.steps)
    for ship in range(escaping.removed, escaping.count):
        if escaping.is_unsafe[ship]:
            _undo_removal(arena, escaping, ship, arena.journal.count - escaping.count + ship)
    all_restored = True
    for ship in range(escaping.removed):
        if escaping.is_unsafe[ship] and not _restore(arena, escaping, ship):
            escaping.is_unsafe[ship] = all_restored = False
    keep_safe_ships(escaping)
    return all_restored


@kernel
def free_blocks(escaping: EscapingShips, arena: Arena) -> Box:
    """After a review, a box of blocks that no removed ship will ever touch. Each ship cuts off its furthest side."""
    field = _field(arena)
    left = top = -FAR
    right = bottom = FAR
    for ship in range(escaping.count):
        box = box_of(escaping, ship, STEP * arena.steps)
        vx, vy = velocity_of(escaping, ship)
        west = field.left - box.right if vx <= 0 else -FAR
        east = box.left - field.right if vx >= 0 else -FAR
        north = field.top - box.bottom if vy <= 0 else -FAR
        south = box.top - field.bottom if vy >= 0 else -FAR
        furthest = max(west, east, north, south)
        if furthest == west:
            left = max(left, (box.right + TOUCHING) // BLOCK + 1)
        elif furthest == east:
            right = min(right, (box.left - TOUCHING) // BLOCK - 1)
        elif furthest == north:
            top = max(top, (box.bottom + TOUCHING) // BLOCK + 1)
        else:
            bottom = min(bottom, (box.top - TOUCHING) // BLOCK - 1)
    return Box(left, top, right, bottom)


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
