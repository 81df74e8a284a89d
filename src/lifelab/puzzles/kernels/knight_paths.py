"""Every path from cell 0 through all the cells of a board, for a piece that changes colour with each move.

A cell with at most one unvisited neighbour is a dead end: unless it is visited next, the path must end there.
A path has one end, and its length fixes the end's colour. So counting dead ends prunes most bad moves early.
"""

import numpy as np

from lifelab.grid.enumeration import Enumeration, SolutionBuffer, record_solution
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.scalars import lowest_one
from lifelab.jit.status import Status
from lifelab.jit.structs import Indexes, Integers, Struct

NO_CELL = -1

_MOVES = 8
_NO_LIMIT = -1


class _Paths(Struct):
    budget: int
    found: SolutionBuffer
    steps_left: int
    cells: int
    neighbours: Indexes  # Each cell has eight entries, with any NO_CELL last.
    colour: Indexes  # The colour on which the path must end is 1.
    degree: Indexes  # Each cell has so many unvisited neighbours.
    dead_ends: Integers  # There are so many dead ends of each colour.
    warnsdorff: int
    place: Indexes  # This is each cell's place in the path, from 1, or 0 if it is unvisited.
    path: Indexes
    length: int
    untried: Integers  # For each length of the path, there is a bit for each move from its last cell.


def paths(neighbours: Indexes, colour: Indexes, *, warnsdorff: bool = False, steps: int = _NO_LIMIT) -> Enumeration:
    """Each path as the place of every cell in it. The search gives up after `steps`.

    Neighbours are tried in the order given. With `warnsdorff`, those with the fewest onward moves go first.
    """
    search = _Paths()
    cells = len(neighbours)
    search.cells = cells
    search.warnsdorff = int(warnsdorff)
    search.steps_left = steps
    search.neighbours = np.take_along_axis(neighbours, np.argsort(neighbours == NO_CELL, kind="stable"), axis=1)
    search.colour = (colour + cells) % 2
    search.degree = (neighbours != NO_CELL).sum(axis=1)
    search.dead_ends = np.bincount(search.colour[search.degree <= 1], minlength=2)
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
            if search.length == search.cells and record_solution(search.found, search.place):
                return search.found.status_when_full
        elif search.length:
            _leave(search)
        else:
            return Status.DONE
    return Status.PAUSED


@inline
def _next_cell(search: _Paths) -> int:
    first = search.path[search.length - 1] * _MOVES
    untried = search.untried[search.length]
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
    degree = search.degree
    place = search.place
    dead_ends = search.dead_ends
    colour = search.colour[cell]
    search.path[search.length] = cell
    search.length += 1
    place[cell] = search.length
    dead_ends[colour] -= degree[cell] <= 1
    unvisited = new_dead_ends = has_isolated = 0
    for move in range(_MOVES):
        other = search.neighbours[cell * _MOVES + move]
        if other == NO_CELL:
            break
        degree[other] -= 1
        is_free = int(place[other] == 0)
        dead_ends[1 - colour] += is_free & (degree[other] == 1)
        unvisited |= is_free << move
        new_dead_ends |= (is_free & (degree[other] == 1)) << move
        has_isolated |= is_free & (degree[other] == 0)
    # One dead end of the last colour may remain. Of any others, the next move can visit only one.
    excess_next_colour = dead_ends[1 - colour] - (1 - colour)
    excess_this_colour = dead_ends[colour] - colour
    if excess_this_colour > 0 or excess_next_colour > 1 or (has_isolated and search.length < search.cells - 1):
        search.untried[search.length] = 0
    else:
        search.untried[search.length] = new_dead_ends if excess_next_colour == 1 else unvisited


@inline
def _leave(search: _Paths) -> None:
    search.length -= 1
    degree = search.degree
    place = search.place
    cell = search.path[search.length]
    colour = search.colour[cell]
    for move in range(_MOVES):
        other = search.neighbours[cell * _MOVES + move]
        if other == NO_CELL:
            break
        search.dead_ends[1 - colour] -= (place[other] == 0) & (degree[other] == 1)
        degree[other] += 1
    search.dead_ends[colour] += degree[cell] <= 1
    place[cell] = 0
