"""Moving cells between strips and tiles."""

import numpy as np

from lifelab.base.errors import InputError
from lifelab.cells.strips import Strips
from lifelab.engines.tiles.table import FLIP_ROOM, TILE, Tiles, flip, has_room
from lifelab.engines.window.cells import RIM, SIDE, WINDOW
from lifelab.geometry.rectangles import Rectangle
from lifelab.jit.cache import compiled
from lifelab.jit.decorators import kernel
from lifelab.jit.structs import Integers, Struct, Words
from lifelab.jit.vectors import LANES

_STRIPS_PER_CALL = 1 << 18


class _Placement(Struct):
    tiles: Tiles
    xs: Integers
    ys: Integers
    bits: Words
    placed: int
    stop: int


@kernel
def place_strips(placement: _Placement) -> None:
    while placement.placed < placement.stop and has_room(placement.tiles, FLIP_ROOM + 1):
        index = placement.placed
        flip(placement.tiles, placement.xs[index], placement.ys[index], placement.bits[index])
        placement.placed += 1


def fill_tiles(tiles: Tiles, cells: Strips, most_tiles: int) -> None:
    """Put cells into empty tiles."""
    if cells.population > most_tiles:
        check_tile_count(_least_tiles(cells), most_tiles)
    placement = _Placement()
    placement.tiles = tiles
    placement.xs = cells.xs
    placement.ys = cells.ys
    placement.bits = cells.bits
    while placement.placed < len(cells):
        placement.stop = min(len(cells), placement.placed + _STRIPS_PER_CALL)
        compiled(place_strips)(placement)
        check_tile_count(tiles.count, most_tiles)
        tiles.make_room()


def check_tile_count(count: int, most: int) -> None:
    if count > most:
        raise InputError("the pattern outgrew the limit of {most:,} tiles of {side}x{side} cells", most=most, side=SIDE)


def _least_tiles(cells: Strips) -> int:
    """A lower bound, to refuse a vast thin pattern at once: a row of tiles spans the fullest row that it sees."""
    starts = np.flatnonzero(np.diff(cells.ys, prepend=cells.ys[0] - 1))
    spans = -(-np.add.reduceat(np.bitwise_count(cells.bits), starts, dtype=np.int64) // SIDE)
    tile_rows, seen_by = np.unique((cells.ys[starts] + [[-RIM], [RIM]]) // SIDE, return_inverse=True)
    widest = np.zeros(len(tile_rows), np.int64)
    np.maximum.at(widest, seen_by.ravel(), np.tile(spans, 2))
    return int(widest.sum())


def population_of_tiles(tiles: Tiles) -> int:
    return int(np.bitwise_count(_front_windows(tiles)).sum())


def strips_of_tiles(tiles: Tiles, area: Rectangle | None = None) -> Strips:
    """Every live cell, or at least those in an area."""
    windows = _front_windows(tiles)
    lefts = tiles.column[: tiles.count] * SIDE
    tops = tiles.row[: tiles.count] * SIDE
    if area:
        near = (lefts > area.left - SIDE) & (lefts < area.right) & (tops > area.top - SIDE) & (tops < area.bottom)
        windows = windows[near]
        lefts = lefts[near]
        tops = tops[near]
    tile, word = np.nonzero(windows)
    vector, lane = np.divmod(word, LANES)
    return Strips.from_pieces(lefts[tile] - RIM, tops[tile] + 4 * lane + vector - RIM, windows[tile, word])


def _front_windows(tiles: Tiles) -> Words:
    return tiles.cells[: tiles.count * TILE].reshape(-1, TILE)[:, tiles.front : tiles.front + WINDOW]
