"""Reading the cells of tiles out as points."""

from lifelab.engines.tiles.table import Tiles, find, word_of_row
from lifelab.engines.window.cells import RIM, SIDE
from lifelab.geometry.points import point, sort, x_of, y_of
from lifelab.jit.decorators import kernel
from lifelab.jit.scalars import lowest_one
from lifelab.jit.structs import Integers, Words


@kernel
def sort_chosen(tiles: Tiles, count: int) -> None:
    """Put the first `count` tiles of `tiles.scratch` in reading order."""
    chosen = tiles.scratch
    for index in range(count):
        chosen[index] = point(tiles.column[chosen[index]], tiles.row[chosen[index]])
    sort(chosen, 0, count)
    for index in range(count):
        chosen[index] = find(tiles, x_of(chosen[index]), y_of(chosen[index]))


@kernel
def list_chosen(tiles: Tiles, count: int, words: Words, first: int, stride: int, points: Integers, at: int) -> int:
    """Write from `points[at]` on the set bits of the sorted tiles in `tiles.scratch`, and return where they end.

    A tile's window is at `first + tile * stride` in `words`.
    """
    chosen = tiles.scratch
    start = 0
    while start < count:
        row, stop = tiles.row[chosen[start]], start + 1
        while stop < count and tiles.row[chosen[stop]] == row:
            stop += 1
        for y in range(SIDE):
            for index in range(start, stop):
                bits = words[first + chosen[index] * stride + word_of_row(y)]
                while bits:
                    points[at] = point(tiles.column[chosen[index]] * SIDE + lowest_one(bits) - RIM, row * SIDE + y)
                    bits &= bits - 1
                    at += 1
        start = stop
    return at
