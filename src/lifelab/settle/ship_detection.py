"""Finding the spaceships in a field: small groups of tiles, apart from the rest, whose shape recurs."""

from lifelab.base.limits import SHIP_CELLS
from lifelab.cells.shapes import draft_start, has_room_for_shapes, move_draft
from lifelab.engines.tiles.points import list_chosen, sort_chosen
from lifelab.engines.tiles.table import DIRECTIONS, TILE, Tiles, front_window, is_occupied
from lifelab.engines.window.cells import SIDE, population_of
from lifelab.geometry.boxes import NOWHERE, Box, union
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.structs import Indexes, Struct
from lifelab.settle.escaping_ships import Fleet, enlist
from lifelab.settle.seen_hashes import Sightings, time_since_first_seen

_EMPTY, _UNGROUPED, _CHOSEN, _IN_FIELD = range(4)


class Spotter(Struct):
    tiles: Tiles
    fleet: Fleet
    sightings: Sightings
    state: Indexes  # of each tile


@inline
def _most_cells(generation: int) -> int:
    """Large ships are rare and dear to look for, so they are looked for only in soups that last."""
    return min(12 + generation // 16, SHIP_CELLS)


@kernel
def has_room_to_spot(spotter: Spotter, generation: int) -> bool:
    groups = spotter.tiles.awake_count
    return has_room_for_shapes(spotter.fleet.shapes, groups, groups * _most_cells(generation))


@kernel
def spot_ships(spotter: Spotter, generation: int) -> Box:
    """Enlist the ships, and if there are any, return a box round all other live cells."""
    tiles, state = spotter.tiles, spotter.state
    for tile in range(1, tiles.count):
        state[tile] = _UNGROUPED if is_occupied(tiles, tile) else _EMPTY
    for index in range(tiles.awake_count):
        if state[tiles.awake[index]] == _UNGROUPED:
            size, is_whole = _choose_group(tiles, state, tiles.awake[index], 4 + generation // 512)
            verdict = _EMPTY if is_whole and _is_ship(spotter, size, generation) else _IN_FIELD
            for member in range(size):
                state[tiles.scratch[member]] = verdict
    field = NOWHERE
    for tile in range(1, tiles.count if spotter.fleet.count else 0):
        x, y = tiles.column[tile] * SIDE, tiles.row[tile] * SIDE
        field = union(field, NOWHERE if state[tile] == _EMPTY else Box(x, y, x + SIDE - 1, y + SIDE - 1))
    return field


@kernel
def _choose_group(tiles: Tiles, state: Indexes, first: int, most: int) -> tuple[int, bool]:
    """List in `tiles.scratch` occupied tiles that `first` is joined to: how many, and if they are a whole group.

    It gives up on a group that is too large, or that is joined to one that was.
    """
    members, links, done, size, joins_field = tiles.scratch, tiles.links, 0, 1, False
    members[0], state[first] = first, _CHOSEN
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
def _is_ship(spotter: Spotter, size: int, generation: int) -> bool:
    tiles, shapes, population = spotter.tiles, spotter.fleet.shapes, 0
    for member in range(size):
        population += population_of(front_window(tiles, tiles.scratch[member]))
    if population > _most_cells(generation):
        return False
    sort_chosen(tiles, size)
    stop = list_chosen(tiles, size, tiles.cells, tiles.front, TILE, shapes.values, draft_start(shapes))
    origin = shapes.values[draft_start(shapes)]
    digest = move_draft(shapes, stop, origin)
    recurs = time_since_first_seen(spotter.sightings, digest, generation) > 0
    return recurs and enlist(spotter.fleet, stop, digest, origin, generation)
