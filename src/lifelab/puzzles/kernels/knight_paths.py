"""Every path from cell 0 through all the cells of a board, for a piece that changes colour with each move.

A cell with at most one unvisited neighbour is cornered: unless it is visited next, the path must end there.
A path has one end, and its length fixes the end's colour. So most bad moves are seen long before they bite.
"""

import numpy as np

from lifelab.bits.jit import inline, kernel
from lifelab.bits.scalars import lowest_one
from lifelab.bits.status import Status
from lifelab.bits.structs import Indexes, Integers, Struct
from lifelab.grid.enumeration import Enumeration, Harvest, reap

NO_CELL = -1

_MOVES = 8
_NO_LIMIT = -1


class _Paths(Struct):
    budget: int
    harvest: Harvest
    steps_left: int
    cells: int
    neighbours: Indexes  # eight places for each cell, with any NO_CELL last
    colour: Indexes  # 1 for that of the last cell
    degree: Indexes  # unvisited neighbours
    cornered: Integers  # how many cells, by colour
    warnsdorff: int
    place: Indexes  # in the path, from 1; 0 where it has not been
    path: Indexes
    length: int
    untried: Integers  # by length: a bit for each neighbour of the path's head


def paths(neighbours: Indexes, colour: Indexes, *, warnsdorff: bool = False, steps: int = _NO_LIMIT) -> Enumeration:
    """Each path as the place of every cell in it. The search gives up after `steps`.

    Neighbours are tried in the order given. With `warnsdorff`, those with the fewest ways on go first.
    """
    search, cells = _Paths(), len(neighbours)
    search.cells, search.warnsdorff, search.steps_left = cells, int(warnsdorff), steps
    search.neighbours = np.take_along_axis(neighbours, np.argsort(neighbours == NO_CELL, kind="stable"), axis=1)
    search.colour = (colour + cells) % 2
    search.degree = (neighbours != NO_CELL).sum(axis=1)
    search.cornered = np.bincount(search.colour[search.degree <= 1], minlength=2)
    search.reserve(place=cells, path=cells, untried=cells + 1)
    search.untried[0] = 1
    return Enumeration(_search, search, cells)


@kernel
def _search(search: _Paths) -> int:
    for _ in range(search.budget):
        if search.steps_left == 0:
            return Status.DONE
        search.steps_left -= 1
        if search.untried[search.length]:
            _visit(search, _next_cell(search) if search.length else 0)
            search.untried[0] = 0
            if search.length == search.cells and reap(search.harvest, search.place):
                return search.harvest.status_when_full
        elif search.length:
            _leave(search)
        else:
            return Status.DONE
    return Status.PAUSED


@inline
def _next_cell(search: _Paths) -> int:
    first, untried = search.path[search.length - 1] * _MOVES, search.untried[search.length]
    best = lowest_one(untried)
    while search.warnsdorff and untried:
        move = lowest_one(untried)
        if search.degree[search.neighbours[first + move]] < search.degree[search.neighbours[first + best]]:
            best = move
        untried &= untried - 1
    search.untried[search.length] ^= 1 << best
    return search.neighbours[first + best]


@inline
def _visit(search: _Paths, cell: int) -> None:
    degree, place, cornered, colour = search.degree, search.place, search.cornered, search.colour[cell]
    search.path[search.length] = cell
    search.length += 1
    place[cell] = search.length
    cornered[colour] -= degree[cell] <= 1
    unvisited = urgent = stranded = 0
    for move in range(_MOVES):
        other = search.neighbours[cell * _MOVES + move]
        if other == NO_CELL:
            break
        degree[other] -= 1
        is_free = int(place[other] == 0)
        cornered[1 - colour] += is_free & (degree[other] == 1)
        unvisited |= is_free << move
        urgent |= (is_free & (degree[other] == 1)) << move
        stranded |= is_free & (degree[other] == 0)
    # One cell of the last colour may stay cornered. Beyond that, only the next move can save one.
    ahead, behind = cornered[1 - colour] - (1 - colour), cornered[colour] - colour
    if behind > 0 or ahead > 1 or (stranded and search.length < search.cells - 1):
        search.untried[search.length] = 0
    else:
        search.untried[search.length] = urgent if ahead == 1 else unvisited


@inline
def _leave(search: _Paths) -> None:
    search.length -= 1
    degree, place, cell = search.degree, search.place, search.path[search.length]
    colour = search.colour[cell]
    for move in range(_MOVES):
        other = search.neighbours[cell * _MOVES + move]
        if other == NO_CELL:
            break
        search.cornered[1 - colour] -= (place[other] == 0) & (degree[other] == 1)
        degree[other] += 1
    search.cornered[colour] += degree[cell] <= 1
    place[cell] = 0
