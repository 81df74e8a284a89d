"""Finding the spaceships in a field: small groups of tiles, apart from the rest, whose shape recurs."""

from lifelab.base.limits import SHIP_CELLS
from lifelab.cells.shapes import has_room_for_shapes, move_pending, pending_start
from lifelab.engines.tiles.points import list_chosen, sort_chosen
from lifelab.engines.tiles.table import DIRECTIONS, TILE, Tiles, front_window, is_occupied
from lifelab.engines.window.cells import SIDE, population_of
from lifelab.geometry.boxes import NOWHERE, Box, union
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.structs import Indexes, Struct
from lifelab.settle.escaping_ships import EscapingShips, add_if_ship
from lifelab.settle.seen_hashes import SeenHashes, time_since_first_seen

_EMPTY, _UNGROUPED, _CHOSEN, _IN_FIELD = range(4)


class ShipDetector(Struct):
    tiles: Tiles
    escaping: EscapingShips
    seen: SeenHashes
    state: Indexes  # of each tile


@inline
def _most_cells(generation: int) -> int:
    """Large ships are rare and costly to look for, so they are looked for only in soups that last."""
    return min(12 + generation // 16, SHIP_CELLS)


@kernel
def has_room_to_detect(detector: ShipDetector, generation: int) -> bool:
    groups = detector.tiles.awake_count
    return has_room_for_shapes(detector.escaping.shapes, groups, groups * _most_cells(generation))


@kernel
def detect_ships(detector: ShipDetector, generation: int) -> Box:
    """Add the ships to `detector.escaping`. If it holds any, return a box round all other live cells."""
    tiles = detector.tiles
    state = detector.state
    for tile in range(1, tiles.count):
        state[tile] = _UNGROUPED if is_occupied(tiles, tile) else _EMPTY
    for index in range(tiles.awake_count):
        if state[tiles.awake[index]] == _UNGROUPED:
            size, is_whole = _choose_group(tiles, state, tiles.awake[index], 4 + generation // 512)
            verdict = _EMPTY if is_whole and _is_ship(detector, size, generation) else _IN_FIELD
            for member in range(size):
                state[tiles.scratch[member]] = verdict
    field = NOWHERE
    for tile in range(1, tiles.count if detector.escaping.count else 0):
        x = tiles.column[tile] * SIDE
        y = tiles.row[tile] * SIDE
        field = union(field, NOWHERE if state[tile] == _EMPTY else Box(x, y, x + SIDE - 1, y + SIDE - 1))
    return field


@kernel
def _choose_group(tiles: Tiles, state: Indexes, first: int, most: int) -> tuple[int, bool]:
    """List in `tiles.scratch` the occupied tiles that `first` is joined to. Return their count, and if that is all.

    The search gives up on a group of more than `most` tiles, and on one that touches the field.
    """
    members = tiles.scratch
    links = tiles.links
    done = 0
    size = 1
    joins_field = False
    members[0] = first
    state[first] = _CHOSEN
    while done < size <= most and not joins_field:
        for direction in range(DIRECTIONS):
            neighbour = links[members[done] * DIRECTIONS + direction]
            is_new = state[neighbour] == _UNGROUPED
            joins_field |= state[neighbour] == _IN_FIELD
            members[size] = neighbour
            state[neighbour] += is_new
            size += is_new
        done += 1
    return size, size <= most and not joins_field


@kernel
def _is_ship(detector: ShipDetector, size: int, generation: int) -> bool:
    tiles = detector.tiles
    shapes = detector.escaping.shapes
    population = 0
    for member in range(size):
        population += population_of(front_window(tiles, tiles.scratch[member]))
    if population > _most_cells(generation):
        return False
    sort_chosen(tiles, size)
    stop = list_chosen(tiles, size, tiles.cells, tiles.front, TILE, shapes.values, pending_start(shapes))
    origin = shapes.values[pending_start(shapes)]
    digest = move_pending(shapes, stop, origin)
    recurs = time_since_first_seen(detector.seen, digest, generation) > 0
    return recurs and add_if_ship(detector.escaping, stop, digest, origin, generation)
