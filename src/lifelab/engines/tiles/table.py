"""The unbounded plane as a hash table of 24x24 tiles, each linked to its eight neighbours.

A tile is the inside of a window (see `windows`), whose rim is stored as zeros.

Each tile has a front and a back copy, and is either awake or asleep. A sleeping tile's copies are
equal. Tile 0 is always empty, and stands for every neighbour that does not exist.
"""

from lifelab.engines.window.cells import (
    INSIDE,
    RIM,
    SIDE,
    WINDOW,
    Window,
    empty_window,
    is_empty,
    load_window,
    store_window,
)
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.scalars import GOLDEN, lowest_one, multiply_add
from lifelab.jit.structs import Indexes, Integers, Struct, Words
from lifelab.jit.vectors import LANES

TILE = 2 * WINDOW
WEST_EDGE, EAST_EDGE = 0xF << RIM, 0xF << SIDE
# Directions are numbered in reading order, so that `d` and `8 - d` are opposite.
DIRECTIONS = 9
_SLOTS_PER_TILE = 4


class Tiles(Struct):
    count: int
    capacity: int
    wanted: int
    cells: Words
    front: int  # 0 or WINDOW
    column: Integers
    row: Integers
    links: Indexes
    awake: Indexes
    awake_count: int
    wake_round: int  # a tile is awake if its `woken_in` equals this
    woken_in: Integers
    slots: Indexes
    slot_mask: int
    slot_of: Indexes
    # What the engines keep for each tile. It is zero in a new tile.
    populations: Integers  # 16 bits for each generation of a step. They move with the tile
    marks: Words
    saved: Words
    scratch: Integers

    def __init__(self) -> None:
        super().__init__()
        self.count = self.wake_round = 1
        self.wanted = 128
        self.make_room()

    def make_room(self) -> None:
        """Grow to what `has_room` asked for."""
        if self.wanted > self.capacity:
            size = self.capacity = 1 << (self.wanted - 1).bit_length()
            self.reserve(cells=TILE * size, marks=WINDOW * size, saved=WINDOW * size, populations=size)
            self.reserve(links=DIRECTIONS * size, slots=_SLOTS_PER_TILE * size, slot_of=size)
            self.reserve(column=size, row=size, awake=size, woken_in=size, scratch=size)


@inline
def has_room(tiles: Tiles, more: int) -> bool:
    """Must be asked before tiles are added."""
    if tiles.slot_mask + 1 != _SLOTS_PER_TILE * tiles.capacity:
        _index_afresh(tiles)
    tiles.wanted = tiles.count + more
    return tiles.wanted <= tiles.capacity


@inline
def front_window(tiles: Tiles, tile: int) -> Window:
    return load_window(tiles.cells, tile * TILE + tiles.front)


@inline
def is_occupied(tiles: Tiles, tile: int) -> bool:
    return not is_empty(front_window(tiles, tile))


@inline
def word_of_row(y: int) -> int:
    """Where in its window a tile's row is."""
    return (y & 3) * LANES + (y >> 2) + 1


@inline
def _slot(tiles: Tiles, column: int, row: int) -> int:
    """The slot that holds this place's tile, or the free one that would."""
    slot = (multiply_add(multiply_add(row, 0x9E3779B1, column), GOLDEN, 0) >> 36) & tiles.slot_mask
    while True:
        tile = tiles.slots[slot]
        if tile == 0 or (tiles.column[tile] == column and tiles.row[tile] == row):
            return slot
        slot = (slot + 1) & tiles.slot_mask


@kernel
def find(tiles: Tiles, column: int, row: int) -> int:
    return tiles.slots[_slot(tiles, column, row)]


@kernel
def _index(tiles: Tiles, tile: int) -> None:
    column = tiles.column[tile]
    row = tiles.row[tile]
    links = tiles.links
    slot = _slot(tiles, column, row)
    tiles.slots[slot] = tile
    tiles.slot_of[tile] = slot
    for direction in range(DIRECTIONS):
        neighbour = find(tiles, column + direction % 3 - 1, row + direction // 3 - 1)
        links[tile * DIRECTIONS + direction] = neighbour
        links[neighbour * DIRECTIONS + 8 - direction] = tile  # nothing reads the links of tile 0


@kernel
def _empty_slots(tiles: Tiles) -> None:
    for tile in range(1, tiles.count):
        tiles.slots[tiles.slot_of[tile]] = 0


@kernel
def _index_afresh(tiles: Tiles) -> None:
    _empty_slots(tiles)
    tiles.slot_mask = _SLOTS_PER_TILE * tiles.capacity - 1
    for tile in range(1, tiles.count):
        _index(tiles, tile)


@kernel
def _add(tiles: Tiles, column: int, row: int) -> int:
    tile = tiles.count
    tiles.count += 1
    tiles.column[tile] = column
    tiles.row[tile] = row
    tiles.woken_in[tile] = 0
    store_window(tiles.cells, tile * TILE, empty_window())
    store_window(tiles.cells, tile * TILE + WINDOW, empty_window())
    store_window(tiles.marks, tile * WINDOW, empty_window())
    store_window(tiles.saved, tile * WINDOW, empty_window())
    tiles.populations[tile] = 0
    _index(tiles, tile)
    return tile


@inline
def put_all_to_sleep(tiles: Tiles) -> None:
    tiles.wake_round += 1
    tiles.awake_count = 0


@kernel
def clear(tiles: Tiles) -> None:
    _empty_slots(tiles)
    put_all_to_sleep(tiles)
    tiles.count = 1


@inline
def wake(tiles: Tiles, tile: int) -> None:
    # The tile is always written and only sometimes kept: a branch here would be mispredicted.
    tiles.awake[tiles.awake_count] = tile
    tiles.awake_count += tiles.woken_in[tile] != tiles.wake_round
    tiles.woken_in[tile] = tiles.wake_round


@inline
def wake_around(tiles: Tiles, tile: int, directions: int) -> None:
    """Wake the tiles in a mask of directions, adding up to eight that do not exist yet."""
    links = tiles.links
    awake = tiles.awake
    woken_in = tiles.woken_in
    wake_round = tiles.wake_round
    count = tiles.awake_count
    while directions:
        direction = lowest_one(directions)
        directions &= directions - 1
        neighbour = links[tile * DIRECTIONS + direction]
        if neighbour == 0:
            neighbour = _add_beside(tiles, tile, direction)
        awake[count] = neighbour
        count += woken_in[neighbour] != wake_round
        woken_in[neighbour] = wake_round
    tiles.awake_count = count


@kernel
def _add_beside(tiles: Tiles, tile: int, direction: int) -> int:
    return _add(tiles, tiles.column[tile] + direction % 3 - 1, tiles.row[tile] + direction // 3 - 1)


@kernel
def wake_all(tiles: Tiles) -> None:
    for tile in range(1, tiles.count):
        wake(tiles, tile)


@inline
def _column_of_directions(lanes: int) -> int:
    """Lane 1 is in the window of the tile above, and lane 6 in that of the tile below."""
    return ((lanes >> 1) & 1) | ((lanes != 0) << 3) | (lanes & (1 << 6))


@inline
def directions_that_see(west_lanes: int, lanes: int, east_lanes: int) -> int:
    """The tiles whose windows hold some cells, from the lanes those cells have at each edge and in all."""
    west, east = _column_of_directions(west_lanes), _column_of_directions(east_lanes)
    return west | (_column_of_directions(lanes) << 1) | (east << 2)


@kernel
def flip(tiles: Tiles, x: int, y: int, bits: int) -> None:
    """Invert up to 32 cells eastward from (x, y). Adds at most `FLIP_ROOM` tiles."""
    column, row = x // SIDE, y // SIDE
    word = word_of_row(y - row * SIDE)
    bits <<= x - column * SIDE
    while bits:
        piece = (bits << RIM) & INSIDE
        lane = 1 << (word % LANES)
        if piece:
            tile = find(tiles, column, row)
            if tile == 0:
                tile = _add(tiles, column, row)
            tiles.cells[tile * TILE + tiles.front + word] ^= piece
            west, east = lane if piece & WEST_EDGE else 0, lane if piece & EAST_EDGE else 0
            wake_around(tiles, tile, directions_that_see(west, lane, east))
        bits >>= SIDE
        column += 1


FLIP_ROOM = 8


@kernel
def drop_unused(tiles: Tiles) -> None:
    """Free the sleeping tiles whose windows are empty, such as the wake of a spaceship. Marks are lost."""
    keep = tiles.scratch
    for tile in range(1, tiles.count):
        keep[tile] = tiles.woken_in[tile] == tiles.wake_round
        for direction in range(DIRECTIONS):
            keep[tile] |= is_occupied(tiles, tiles.links[tile * DIRECTIONS + direction])
    _empty_slots(tiles)
    count = tiles.count
    was_awake = tiles.wake_round
    put_all_to_sleep(tiles)
    tiles.count = 1
    for tile in range(1, count):
        if keep[tile]:
            _move(tiles, tile, tiles.count)
            if tiles.woken_in[tile] == was_awake:
                wake(tiles, tiles.count)
            tiles.count += 1


@kernel
def _move(tiles: Tiles, old: int, new: int) -> None:
    store_window(tiles.cells, new * TILE, load_window(tiles.cells, old * TILE))
    store_window(tiles.cells, new * TILE + WINDOW, load_window(tiles.cells, old * TILE + WINDOW))
    tiles.populations[new] = tiles.populations[old]
    tiles.column[new], tiles.row[new] = tiles.column[old], tiles.row[old]
    _index(tiles, new)
