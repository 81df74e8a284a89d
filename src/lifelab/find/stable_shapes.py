"""Every stable shape of N cells, by backtracking over cells that are unknown, dead or alive.

The first live cell in reading order is fixed. Unknown cells count as dead, and the search looks for the trouble
that this makes: a live cell that would die, or a dead one that would be born. It takes the trouble that has
the fewest cures, and tries one unknown cell there alive and then dead. When there is no trouble but too few
cells, it does the same with any cell within two of a live one, as those are all that can take part.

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
_HOPELESS = 1000
_MARGIN = 4
_NO_CELL = -1


class _Field(Struct):
    budget: int
    found: SolutionBuffer
    wanted: int
    needs: Indexes  # by code: the fewest more live cells that would make it stable
    urgency: Indexes  # by code: 0 if it is stable now, and higher the fewer cures it has
    offsets: Indexes  # to the cell itself, its 8 neighbours, and the 16 around those
    code: Indexes
    decided: Indexes
    depth: int
    live: Indexes
    population: int
    touched: Indexes  # the cells that are alive or have a live neighbour
    touched_count: int
    retreating: int


def stable_shapes(population: int, rule: Rule) -> tuple[Enumeration, int]:
    """Each shape once in each of its orientations, as cells numbered in reading order; and the width of a row."""
    reach = 2 * (population - 1) + _MARGIN
    width = 2 * reach + 1
    height = reach + 1 + _MARGIN
    field = _Field()
    field.wanted = population
    field.needs, field.urgency = np.array(list(_troubles(rule))).T
    nearest_first = sorted(product(range(-2, 3), repeat=2), key=lambda step: step[0] ** 2 + step[1] ** 2)
    field.offsets = np.array([dy * width + dx for dy, dx in nearest_first])
    first = _MARGIN * width + reach
    is_unknown = np.arange(width * height) >= first
    unknown_neighbours = np.sum([np.roll(is_unknown, offset) for offset in field.offsets[1:9]], axis=0)
    field.code = np.where(is_unknown, _UNKNOWN, _DEAD) + unknown_neighbours
    field.reserve(decided=len(field.code), live=population, touched=9 * population)
    field.decided[0] = first
    return Enumeration(_search, field, population), width


def _troubles(rule: Rule) -> Iterator[tuple[int, int]]:
    """The need and the urgency of each code."""
    for state, live, unknown in product((_UNKNOWN, _DEAD, _ALIVE), range(9), range(9)):
        cures = [
            (more + (is_alive and state == _UNKNOWN), comb(unknown, more))
            for is_alive in ((False, True) if state == _UNKNOWN else (state == _ALIVE,))
            for more in range(unknown + 1)
            if (live + more in rule.survival if is_alive else live + more not in rule.birth)
        ]
        need = min((cells for cells, _ in cures), default=_HOPELESS)
        yield need, _HOPELESS - sum(ways for _, ways in cures) if need else 0


@kernel
def _search(field: _Field) -> int:
    if field.depth == 0:
        _bring_to_life(field, field.decided[0])
    for _ in range(field.budget):
        if field.retreating:
            if field.depth == 1:
                return Status.DONE
            _take_back(field)
            continue
        need, troubled = _worst_trouble(field)
        if need == 0 and field.population == field.wanted:
            field.retreating = 1
            if record_solution(field.found, field.live):
                return field.found.status_when_full
        elif need > field.wanted - field.population:
            field.retreating = 1
        else:
            cell = _unknown_near(field, troubled, 9) if need else _unknown_in_reach(field)
            field.retreating = cell == _NO_CELL
            if cell != _NO_CELL:
                _bring_to_life(field, cell)
    return Status.PAUSED


@inline
def _worst_trouble(field: _Field) -> tuple[int, int]:
    """The greatest need of any cell, and the most urgent cell."""
    need = most_urgent = 0
    for place in range(field.touched_count):
        cell = field.touched[place]
        need = max(need, field.needs[field.code[cell]])
        most_urgent = max(most_urgent, (field.urgency[field.code[cell]] << 32) | cell)
    return need, most_urgent & 0xFFFFFFFF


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
def _bring_to_life(field: _Field, cell: int) -> None:
    field.decided[field.depth] = field.live[field.population] = cell
    field.depth += 1
    field.population += 1
    for place in range(9):
        if _is_untouched(field.code[cell + field.offsets[place]]):
            field.touched[field.touched_count] = cell + field.offsets[place]
            field.touched_count += 1
    _recode(field, cell, _ALIVE - _UNKNOWN, _A_LIVE_NEIGHBOUR - 1)


@inline
def _take_back(field: _Field) -> None:
    """The last cell decided becomes dead if it was alive, and the search goes on. Otherwise it is unknown again."""
    cell = field.decided[field.depth - 1]
    if field.code[cell] >= _ALIVE:
        _recode(field, cell, _DEAD - _ALIVE, -_A_LIVE_NEIGHBOUR)
        for place in range(9):
            field.touched_count -= _is_untouched(field.code[cell + field.offsets[place]])
        field.population -= 1
        field.retreating = 0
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
