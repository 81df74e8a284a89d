"""The stable shapes of N cells that may be strict, by backtracking over cells that are unknown, dead or alive.

The first live cell in reading order is fixed. Unknown cells count as dead, and the search looks for the unstable
cells: a live cell that would die, or a dead one that would be born. It takes the one that has the fewest ways to
become stable, and tries one unknown cell there alive and then dead.

When all cells are stable but too few are alive, the rest must not be stable alone. So either it touches a live cell,
or it would give birth in a dead cell beside one. The search tries the first way, and then each such dead cell: it
requires enough more neighbours there, and afterwards forbids that many.

A cell is kept as a code: `81 * state + 9 * live neighbours + unknown neighbours`. The state of a dead cell includes
the least and the most live neighbours that it may end with.
"""

from collections.abc import Iterator
from functools import cache
from itertools import product
from math import comb

import numpy as np
from numpy.typing import NDArray

from lifelab.grid.enumeration import Enumeration, SolutionBuffer, record_solution
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.scalars import count_ones, lowest_one
from lifelab.jit.status import Status
from lifelab.jit.structs import Indexes, Integers, Struct
from lifelab.rules.rule import Rule

_A_LIVE_NEIGHBOUR = 9
_UNKNOWN = 0
_ALIVE = 81
_DEAD = 162
_ONE_FEWER_AT_MOST = 81
_ONE_MORE_AT_LEAST = 81 * 9
_IMPOSSIBLE = 1000
_MARGIN = 4
_NO_CELL = -1
_MOST_ISLANDS_TRIED = 12
_CELLS_BEFORE_PARTING = 10


class _Field(Struct):
    budget: int
    found: SolutionBuffer
    wanted: int
    births: int  # It has a bit for each number of neighbours that gives birth.
    least_birth: int
    needs: Indexes  # For each code, this is the fewest more live cells that would make the cell stable.
    priority: Indexes  # For each code, this is 0 if the cell is stable, and higher the fewer ways it can become so.
    offsets: Indexes  # These lead to the cell itself, and to its 8 neighbours.
    row_bits: int
    code: Indexes
    # A decision is about one cell. These three are indexed by its depth.
    decided: Indexes
    change: Indexes  # This was added to the cell's code.
    unstable_end: Indexes
    depth: int
    unstable: Indexes  # Each decision has its own list of the unstable cells, after that of the one before.
    live: Indexes  # After the cells comes a flag, which says that only Python can tell if the shape is strict.
    population: int
    backtracking: int
    part: int  # Each thread takes one part of the subtrees that have `_CELLS_BEFORE_PARTING` cells.
    parts: int
    subtrees: int
    neighbours: Integers  # For each cell, a bit for each live cell beside it. It is all 0 between uses.
    islands: Integers


def stable_shapes(population: int, rule: Rule, part: int = 0, parts: int = 1) -> tuple[Enumeration, int]:
    """Each shape once in each of its orientations, as cells numbered in reading order; and the width of a row.

    Every strict still life is among them. Any other has a 1 after its cells, as have some of the strict ones.
    """
    reach = 2 * (population - 1) + _MARGIN
    field = _Field()
    field.row_bits = (2 * reach).bit_length()
    width = 1 << field.row_bits
    height = reach + 1 + _MARGIN
    field.wanted = population
    field.part = part
    field.parts = parts
    field.births = sum(1 << count for count in rule.birth)
    field.least_birth = min(rule.birth, default=9)
    field.needs, field.priority = _code_tables(rule)
    nearest_first = sorted(product(range(-1, 2), repeat=2), key=lambda step: step[0] ** 2 + step[1] ** 2)
    field.offsets = np.array([dy * width + dx for dy, dx in nearest_first])
    first = _MARGIN * width + reach
    is_unknown = np.arange(width * height) >= first
    unknown_neighbours = np.sum([np.roll(is_unknown, offset) for offset in field.offsets[1:]], axis=0)
    field.code = np.where(is_unknown, _UNKNOWN, _DEAD) + unknown_neighbours
    # No cell within two of a live one is decided more than once, or limited more often than it gains neighbours.
    deepest = (25 + 9 * 9) * population
    field.reserve(decided=deepest, change=deepest, unstable_end=deepest, unstable=deepest * 9 * population)
    field.reserve(live=population + 1, neighbours=len(field.code), islands=population)
    field.decided[1] = first
    return Enumeration(_search, field, population + 1), width


def can_be_parted(population: int) -> bool:
    """Whether the search is large enough to be shared among threads."""
    return population > _CELLS_BEFORE_PARTING + 2


@cache
def _code_tables(rule: Rule) -> NDArray[np.int32]:
    return np.array(list(_needs_and_priorities(rule.birth, rule.survival)), np.int32).T.copy()


def _needs_and_priorities(birth: frozenset[int], survival: frozenset[int]) -> Iterator[tuple[int, int]]:
    """The need and the priority of each code."""
    quiet = frozenset(range(9)) - birth
    # A state is its outcomes. Each is whether the cell itself comes alive, and the counts with which it is stable.
    states: list[list[tuple[int, frozenset[int]]]] = [[(0, quiet), (1, survival)], [(0, survival)]]
    states += [[(0, quiet & set(range(least, 9 - fewer)))] for least, fewer in product(range(9), repeat=2)]
    for outcomes, live, unknown in product(states, range(9), range(9)):
        completions = [
            (count - live + itself, comb(unknown, count - live))
            for itself, counts in outcomes
            for count in counts
            if live <= count <= live + unknown
        ]
        need = min((cells for cells, _ in completions), default=_IMPOSSIBLE)
        yield need, _IMPOSSIBLE - sum(ways for _, ways in completions) if need else 0


@kernel
def _search(field: _Field) -> int:
    if field.depth == 0:
        _set_alive(field, field.decided[1])
    for _ in range(field.budget):
        if field.backtracking:
            if field.depth == 1:
                return Status.DONE
            _backtrack(field)
            continue
        need, unstable = _most_constrained(field)
        if need > field.wanted - field.population:
            field.backtracking = 1
        elif need:
            _set_alive(field, _unknown_near(field, unstable))
        elif field.population < field.wanted:
            _grow_stable_shape(field)
        else:
            field.backtracking = 1
            if not _parts_in_two(field) and record_solution(field.found, field.live):
                return field.found.status_when_full
    return Status.PAUSED


@inline
def _most_constrained(field: _Field) -> tuple[int, int]:
    """A lower bound on the cells that are still needed, and the cell with the highest priority.

    Cells that are three or more apart have no neighbour in common, so their needs add up.
    """
    start = field.unstable_end[field.depth - 1]
    end = field.unstable_end[field.depth]
    spare = field.wanted - field.population
    need = total = highest = 0
    for place in range(start, end):
        cell = field.unstable[place]
        own = field.needs[field.code[cell]]
        need = max(need, own)
        total += own
        highest = max(highest, (field.priority[field.code[cell]] << 32) | cell)
    if need <= spare < total:
        for place in range(start, end - 1):
            cell = field.unstable[place]
            own = field.needs[field.code[cell]]
            for later in range(place + 1, end):
                other = field.unstable[later]
                need = max(need, (own + field.needs[field.code[other]]) * _are_apart(field, cell, other))
    return need, highest & 0xFFFFFFFF


@inline
def _are_apart(field: _Field, cell: int, other: int) -> bool:
    # This is the place of one cell in the 5x5 square about the other.
    place = cell - other + (2 << field.row_bits) + 2
    return (place < 0) | (place >> field.row_bits > 4) | (place & ((1 << field.row_bits) - 1) > 4)


@inline
def _unknown_near(field: _Field, cell: int) -> int:
    unknown = 0
    for place in range(9):
        unknown |= (field.code[cell + field.offsets[place]] < _ALIVE) << place
    return cell + field.offsets[lowest_one(unknown)] if unknown else _NO_CELL


@inline
def _grow_stable_shape(field: _Field) -> None:
    for place in range(field.population):
        if field.code[field.live[place]] % 9:
            _set_alive(field, _unknown_near(field, field.live[place]))
            return
    if field.wanted - field.population >= field.least_birth:
        for place in range(field.population):
            for step in range(1, 9):
                cell = field.live[place] + field.offsets[step]
                code = field.code[cell]
                if code < _DEAD or code % 9 < field.least_birth:
                    continue
                least = code // 9 % 9 + field.least_birth
                if least <= _most_neighbours(code):
                    _decide(field, cell, (least - (code - _DEAD) // _ONE_MORE_AT_LEAST) * _ONE_MORE_AT_LEAST)
                    field.code[cell] += field.change[field.depth]
                    field.unstable[field.unstable_end[field.depth - 1]] = cell
                    field.unstable_end[field.depth] = field.unstable_end[field.depth - 1] + 1
                    return
    field.backtracking = 1


@inline
def _most_neighbours(code: int) -> int:
    return 8 - (code - _DEAD) // _ONE_FEWER_AT_MOST % 9


@inline
def _decide(field: _Field, cell: int, change: int) -> None:
    field.depth += 1
    field.decided[field.depth] = cell
    field.change[field.depth] = change


@kernel
def _set_alive(field: _Field, cell: int) -> None:
    _decide(field, cell, _ALIVE)
    field.live[field.population] = cell
    field.population += 1
    code = field.code
    needs = field.needs
    unstable = field.unstable
    end = field.unstable_end[field.depth - 1]
    for place in range(9):
        near = cell + field.offsets[place]
        was_stable = needs[code[near]] == 0
        code[near] += _A_LIVE_NEIGHBOUR - 1 if place else _ALIVE
        unstable[end] = near
        end += was_stable & (needs[code[near]] != 0)
    _add_still_unstable(field, end)
    if field.population == _CELLS_BEFORE_PARTING:
        field.subtrees += 1
        field.backtracking = field.subtrees % field.parts != field.part


@inline
def _add_still_unstable(field: _Field, end: int) -> None:
    """Complete the last decision's list with those cells of the one before that it has not made stable."""
    unstable = field.unstable
    for place in range(field.unstable_end[max(field.depth - 2, 0)], field.unstable_end[field.depth - 1]):
        unstable[end] = unstable[place]
        end += field.needs[field.code[unstable[place]]] != 0
    field.unstable_end[field.depth] = end


@inline
def _backtrack(field: _Field) -> None:
    """Take the other branch of the last decision, and go on. If that was taken already, undo the decision."""
    cell = field.decided[field.depth]
    change = field.change[field.depth]
    field.code[cell] -= change
    if change == _ALIVE and field.code[cell] < _ALIVE:
        field.population -= 1
        _add_to_neighbours(field, cell, -_A_LIVE_NEIGHBOUR)
        change = _DEAD
    elif change >= _ONE_MORE_AT_LEAST:
        most = field.code[cell] // 9 % 9 + field.least_birth - 1
        change = (_most_neighbours(field.code[cell]) - most) * _ONE_FEWER_AT_MOST
    else:
        if field.code[cell] < _ALIVE:
            _add_to_neighbours(field, cell, 1)
        field.depth -= 1
        return
    field.code[cell] += change
    field.change[field.depth] = change
    field.backtracking = 0
    _add_still_unstable(field, field.unstable_end[field.depth - 1])


@inline
def _add_to_neighbours(field: _Field, cell: int, change: int) -> None:
    code = field.code
    offsets = field.offsets
    for place in range(1, 9):
        code[cell + offsets[place]] += change


@kernel
def _parts_in_two(field: _Field) -> bool:
    """Whether the islands form two sets that are each stable. If not, flag whether there may yet be more such sets."""
    for place in range(field.population):
        for step in range(1, 9):
            field.neighbours[field.live[place] + field.offsets[step]] |= 1 << place
    islands = _find_islands(field)
    everything = (1 << field.population) - 1
    is_in_doubt = islands > _MOST_ISLANDS_TRIED
    parts = False
    for chosen in range(1, 1 if is_in_doubt else 1 << (islands - 1)):
        cells = 0
        for island in range(islands):
            cells |= field.islands[island] * ((chosen >> island) & 1)
        if _is_stable_alone(field, cells):
            is_in_doubt = islands > 2
            parts = _is_stable_alone(field, everything ^ cells)
            if parts:
                break
    for place in range(field.population):
        for step in range(1, 9):
            field.neighbours[field.live[place] + field.offsets[step]] = 0
    field.live[field.population] = is_in_doubt
    return parts


@inline
def _find_islands(field: _Field) -> int:
    count = 0
    left = (1 << field.population) - 1
    while left:
        island = 0
        edge = left & -left
        while edge:
            island |= edge & -edge
            edge = (edge | field.neighbours[field.live[lowest_one(edge)]]) & ~island
        field.islands[count] = island
        left &= ~island
        count += 1
    return count


@inline
def _is_stable_alone(field: _Field, cells: int) -> bool:
    """Whole islands keep all their neighbours, so only a birth can make them unstable."""
    left = cells
    while left:
        live = field.live[lowest_one(left)]
        left &= left - 1
        for step in range(1, 9):
            cell = live + field.offsets[step]
            is_dead = not _ALIVE <= field.code[cell] < _DEAD
            if is_dead and (field.births >> count_ones(field.neighbours[cell] & cells)) & 1:
                return False
    return True
