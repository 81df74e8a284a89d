"""Every stable shape of N cells, by backtracking over cells that are unknown, dead or alive.

The first live cell in reading order is fixed. Unknown cells count as dead, and the search looks for the unstable
cells: a live cell that would die, or a dead one that would be born. It takes the one that has the fewest ways to
become stable, and tries one unknown cell there alive and then dead. When all cells are stable but too few are
alive, it does the same with any cell within two of a live one, as those are all that can take part.

A cell is kept as a code: `state + 9 * live neighbours + unknown neighbours`.
"""

from collections.abc import Iterator
from itertools import product
from math import comb

import numpy as np

from lifelab.grid.enumeration import Enumeration, SolutionBuffer, record_solution
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.status import Status
from lifelab.jit.structs import Indexes, Struct
from lifelab.rules.rule import Rule

_UNKNOWN = 0
_DEAD = 81
_ALIVE = 162
_A_LIVE_NEIGHBOUR = 9
_IMPOSSIBLE = 1000
_MARGIN = 4
_NO_CELL = -1


class _Field(Struct):
    budget: int
    found: SolutionBuffer
    wanted: int
    needs: Indexes  # For each code, this is the fewest more live cells that would make the cell stable.
    priority: Indexes  # For each code, this is 0 if the cell is stable, and higher the fewer ways it can become so.
    offsets: Indexes  # These lead to the cell itself, its 8 neighbours, and the 16 around those.
    code: Indexes
    decided: Indexes
    depth: int
    live: Indexes
    population: int
    touched: Indexes  # These cells are alive or have a live neighbour.
    touched_count: int
    backtracking: int


def stable_shapes(population: int, rule: Rule) -> tuple[Enumeration, int]:
    """Each shape once in each of its orientations, as cells numbered in reading order; and the width of a row."""
    reach = 2 * (population - 1) + _MARGIN
    width = 2 * reach + 1
    height = reach + 1 + _MARGIN
    field = _Field()
    field.wanted = population
    field.needs, field.priority = np.array(list(_needs_and_priorities(rule))).T
    nearest_first = sorted(product(range(-2, 3), repeat=2), key=lambda step: step[0] ** 2 + step[1] ** 2)
    field.offsets = np.array([dy * width + dx for dy, dx in nearest_first])
    first = _MARGIN * width + reach
    is_unknown = np.arange(width * height) >= first
    unknown_neighbours = np.sum([np.roll(is_unknown, offset) for offset in field.offsets[1:9]], axis=0)
    field.code = np.where(is_unknown, _UNKNOWN, _DEAD) + unknown_neighbours
    field.reserve(decided=len(field.code), live=population, touched=9 * population)
    field.decided[0] = first
    return Enumeration(_search, field, population), width


def _needs_and_priorities(rule: Rule) -> Iterator[tuple[int, int]]:
    """The need and the priority of each code."""
    for state, live, unknown in product((_UNKNOWN, _DEAD, _ALIVE), range(9), range(9)):
        completions = [
            (more + (is_alive and state == _UNKNOWN), comb(unknown, more))
            for is_alive in ((False, True) if state == _UNKNOWN else (state == _ALIVE,))
            for more in range(unknown + 1)
            if (live + more in rule.survival if is_alive else live + more not in rule.birth)
        ]
        need = min((cells for cells, _ in completions), default=_IMPOSSIBLE)
        yield need, _IMPOSSIBLE - sum(ways for _, ways in completions) if need else 0


@kernel
def _search(field: _Field) -> int:
    if field.depth == 0:
        _set_alive(field, field.decided[0])
    for _ in range(field.budget):
        if field.backtracking:
            if field.depth == 1:
                return Status.DONE
            _backtrack(field)
            continue
        need, unstable = _most_constrained(field)
        if need == 0 and field.population == field.wanted:
            field.backtracking = 1
            if record_solution(field.found, field.live):
                return field.found.status_when_full
        elif need > field.wanted - field.population:
            field.backtracking = 1
        else:
            cell = _unknown_near(field, unstable, 9) if need else _unknown_in_reach(field)
            field.backtracking = cell == _NO_CELL
            if cell != _NO_CELL:
                _set_alive(field, cell)
    return Status.PAUSED


@inline
def _most_constrained(field: _Field) -> tuple[int, int]:
    """The greatest need of any cell, and the cell with the highest priority."""
    need = highest = 0
    for place in range(field.touched_count):
        cell = field.touched[place]
        need = max(need, field.needs[field.code[cell]])
        highest = max(highest, (field.priority[field.code[cell]] << 32) | cell)
    return need, highest & 0xFFFFFFFF


@inline
def _unknown_near(field: _Field, cell: int, places: int) -> int:
    for place in range(places):
        if field.code[cell + field.offsets[place]] < _DEAD:
            return cell + field.offsets[place]
    return _NO_CELL


@inline
def _unknown_in_reach(field: _Field) -> int:
    for place in range(field.population):
        cell = _unknown_near(field, field.live[place], 25)
        if cell != _NO_CELL:
            return cell
    return _NO_CELL


@inline
def _set_alive(field: _Field, cell: int) -> None:
    field.decided[field.depth] = field.live[field.population] = cell
    field.depth += 1
    field.population += 1
    for place in range(9):
        if _is_untouched(field.code[cell + field.offsets[place]]):
            field.touched[field.touched_count] = cell + field.offsets[place]
            field.touched_count += 1
    _recode(field, cell, _ALIVE - _UNKNOWN, _A_LIVE_NEIGHBOUR - 1)


@inline
def _backtrack(field: _Field) -> None:
    """The last cell decided becomes dead if it was alive, and the search goes on. Otherwise it is unknown again."""
    cell = field.decided[field.depth - 1]
    if field.code[cell] >= _ALIVE:
        _recode(field, cell, _DEAD - _ALIVE, -_A_LIVE_NEIGHBOUR)
        for place in range(9):
            field.touched_count -= _is_untouched(field.code[cell + field.offsets[place]])
        field.population -= 1
        field.backtracking = 0
    else:
        _recode(field, cell, _UNKNOWN - _DEAD, 1)
        field.depth -= 1


@inline
def _recode(field: _Field, cell: int, own_change: int, neighbours_change: int) -> None:
    code = field.code
    offsets = field.offsets
    code[cell] += own_change
    for place in range(1, 9):
        code[cell + offsets[place]] += neighbours_change


@inline
def _is_untouched(code: int) -> bool:
    return (code < _UNKNOWN + _A_LIVE_NEIGHBOUR) | ((code >= _DEAD) & (code < _DEAD + _A_LIVE_NEIGHBOUR))
