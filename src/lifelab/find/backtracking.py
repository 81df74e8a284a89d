"""Oscillators by backtracking, as in Hickerson's search: guess a cell, and deduce what follows, forwards and back.

It learns nothing from a conflict, so SAT is better at finding a rare answer. But a step costs a hundredth as much, so
this is better at going through a whole box.

A *constraint* ties a cell's nine neighbours to its next state. Its code has a ternary digit for each of the ten: 0 for
unknown, 1 for dead, 2 for alive. One table says, for every code, which cells follow or that nothing can.

A *comparison* reads two lists of cells as words. It keeps the first from coming after the second, so that only one of
a pattern's phases and mirror images is visited. Or it keeps them from being equal, so that the period is exact.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from time import monotonic
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from lifelab.base.sat import OutOfTimeError
from lifelab.find.formula import DEAD, Literals
from lifelab.find.solving import Turns
from lifelab.find.speeds import prime_factors
from lifelab.grid.enumeration import Enumeration, SolutionBuffer, record_solution
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.scalars import lowest_one
from lifelab.jit.status import Status
from lifelab.jit.structs import Indexes, Struct
from lifelab.rules.rule import Rule

_UNKNOWN = 0
_OFF = 1
_ON = 2
_PLACES = 10
_CONFLICT = -1
_SETTLED = -1

_ORDERED = 1
_DIFFERENT = 2

# At a short period, a turn takes about as long as one of SAT's. At a longer one, SAT nearly always wins.
_SHORT_PERIOD = 4
_STEPS_AT_A_SHORT_PERIOD = 4_000_000
_STEPS_AT_A_LONG_PERIOD = 250_000
_TURNS_AT_FIRST = 4  # Most small boxes are then decided before SAT has to begin.


class _Comparison(NamedTuple):
    kind: int
    first: NDArray[np.intp]
    second: NDArray[np.intp]


class _Search(Struct):
    budget: int
    found: SolutionBuffer
    steps_left: int
    implications: Indexes  # By code, ten bits for the cells that must be dead, and ten for those that must be alive.
    cells: int  # They are numbered in the order of guessing. One more, which is always dead, stands for the outside.
    values: Indexes
    codes: Indexes
    members: Indexes  # These are the ten cells of each constraint.
    first_use: Indexes  # A cell's uses are those from its first up to the next cell's.
    use_constraint: Indexes
    use_weight: Indexes
    trail: Indexes  # The known cells, in the order in which they became known.
    known: int
    propagated: int
    guesses: Indexes  # These are the places in the trail of the cells that are guessed dead, and may yet be alive.
    depth: int
    next_cell: int
    has_failed: int
    comparisons: int
    kinds: Indexes
    ends: Indexes
    firsts: Indexes
    seconds: Indexes
    progress: Indexes  # By depth and comparison, the first pair that is not known to be equal.


def by_backtracking(
    phases: Literals, rule: Rule, known: Sequence[int], deadline: float, *, is_movable: bool, can_mirror: bool
) -> Turns:
    """The first phase of every oscillator, though not in all its phases and places.

    `phases[time, y, x]` are variables, which are shared by cells that must be alike, and `known` are literals of them.
    The rows are decided in turn, so they should be the short side.
    """
    in_order = phases.transpose(1, 2, 0)
    variables, first_seen = np.unique(in_order, return_index=True)
    number_of = np.full(variables.max() + 1, len(variables))
    number_of[variables[first_seen.argsort()]] = np.arange(len(variables))
    cells = number_of[phases]
    search = _new_search(cells, number_of[DEAD], rule)
    comparisons = _comparisons(cells, has_known_cells=bool(known), is_movable=is_movable, can_mirror=can_mirror)
    _add_comparisons(search, comparisons)
    for literal in known:
        if not _fix(search, number_of[abs(literal)], _ON if literal > 0 else _OFF):
            return
    steps_a_turn = _STEPS_AT_A_SHORT_PERIOD if len(phases) <= _SHORT_PERIOD else _STEPS_AT_A_LONG_PERIOD
    search.steps_left = _TURNS_AT_FIRST * steps_a_turn
    for solutions in Enumeration(_search, search, search.cells).rounds(most=1):
        if monotonic() >= deadline:
            raise OutOfTimeError
        for values in solutions:
            yield values[cells[0]] == _ON
        if search.steps_left == 0:
            search.steps_left = steps_a_turn
            yield None


def _new_search(cells: NDArray[np.intp], outside: int, rule: Rule) -> _Search:
    padded = np.pad(cells, [(0, 0), (2, 2), (2, 2)], constant_values=outside)
    neighbourhoods = sliding_window_view(padded, (3, 3), axis=(1, 2)).reshape(-1, 9)
    following = np.roll(padded, -1, axis=0)[:, 1:-1, 1:-1]
    members = np.unique(np.column_stack([neighbourhoods, following.ravel()]), axis=0)
    weights = np.array([3**place for place in range(_PLACES)])
    uses = members.ravel().argsort(kind="stable").astype(np.int32)
    search = _Search()
    search.implications = _implications(rule)
    search.cells = outside
    search.members = members.astype(np.int32)
    search.codes = (members == outside) @ weights * _OFF
    search.first_use = members.ravel()[uses].searchsorted(np.arange(outside + 1)).astype(np.int32)
    search.use_constraint = uses // _PLACES
    search.use_weight = weights[uses % _PLACES]
    search.reserve(values=outside + 1, trail=outside, guesses=outside)
    search.values[outside] = _OFF
    return search


def _comparisons(
    cells: NDArray[np.intp], *, has_known_cells: bool, is_movable: bool, can_mirror: bool
) -> Iterator[_Comparison]:
    def as_word(grid: NDArray[np.intp]) -> NDArray[np.intp]:
        return grid.transpose(1, 2, 0).ravel()

    period = len(cells)
    word = as_word(cells)
    # A pattern that can be moved might as well touch the first row.
    live_somewhere = as_word(cells[:, :1]) if is_movable else word
    yield _Comparison(_DIFFERENT, live_somewhere, np.full_like(live_somewhere, cells.max() + 1))
    for prime in prime_factors(period):
        yield _Comparison(_DIFFERENT, word, as_word(np.roll(cells, period // prime, axis=0)))
    if not has_known_cells:
        images = [cells, cells[:, :, ::-1]] if can_mirror else [cells]
        for image in images:
            for delay in range(image is cells, period):
                yield _Comparison(_ORDERED, word, as_word(np.roll(image, delay, axis=0)))


def _add_comparisons(search: _Search, given: Iterator[_Comparison]) -> None:
    kinds, firsts, seconds = zip(*given, strict=True)
    # A cell that is compared with itself decides nothing, and would hold up the pairs after it.
    kept = [first != second for first, second in zip(firsts, seconds, strict=True)]
    lengths = [np.count_nonzero(pairs) for pairs in kept]
    search.comparisons = len(kinds)
    search.kinds = np.array(kinds)
    search.ends = np.cumsum(lengths)
    search.firsts = np.concatenate(firsts)[np.concatenate(kept)]
    search.seconds = np.concatenate(seconds)[np.concatenate(kept)]
    search.reserve(progress=(search.cells + 1) * len(kinds))
    search.progress[: len(kinds)] = search.ends - lengths


def _fix(search: _Search, cell: int, value: int) -> bool:
    if search.values[cell] == _UNKNOWN:
        _assign(search, cell, value)
    return bool(search.values[cell] == value)


@cache
def _implications(rule: Rule) -> NDArray[np.int32]:
    lives = np.array(rule.table.transitions())
    is_possible = np.concatenate([~lives, lives]).reshape((2,) * _PLACES)
    for axis in range(_PLACES):
        is_possible = np.concatenate([is_possible.any(axis, keepdims=True), is_possible], axis)
    table = np.zeros(is_possible.shape, np.int32)
    for place in range(_PLACES):
        _, can_be_dead, can_be_alive = np.moveaxis(is_possible, -1 - place, 0)
        np.moveaxis(table, -1 - place, 0)[_UNKNOWN] |= ~can_be_alive * (1 << place) | ~can_be_dead * (1024 << place)
    return np.where(is_possible, table, np.int32(_CONFLICT))


@kernel
def _search(search: _Search) -> int:
    for _ in range(search.budget):
        if search.steps_left == 0:
            break
        search.steps_left -= 1
        if search.has_failed:
            if search.depth == 0:
                return Status.DONE
            _take_back_last_guess(search)
        if not (_propagate(search) and _compare(search)):
            search.has_failed = 1
        elif search.known < search.cells:
            _guess(search)
        else:
            search.has_failed = 1
            if record_solution(search.found, search.values):
                return search.found.status_when_full
    return Status.PAUSED


@inline
def _guess(search: _Search) -> None:
    while search.values[search.next_cell] != _UNKNOWN:
        search.next_cell += 1
    search.guesses[search.depth] = search.known
    here = search.depth * search.comparisons
    for comparison in range(search.comparisons):
        search.progress[here + search.comparisons + comparison] = search.progress[here + comparison]
    search.depth += 1
    _assign(search, search.next_cell, _OFF)


@inline
def _take_back_last_guess(search: _Search) -> None:
    """The cell that was guessed dead is then known to be alive."""
    search.depth -= 1
    kept = search.guesses[search.depth]
    for place in range(kept, search.known):
        cell = search.trail[place]
        _add_to_codes(search, cell, -search.values[cell])
        search.values[cell] = _UNKNOWN
    search.known = search.propagated = kept
    search.next_cell = search.trail[kept]
    search.has_failed = 0
    _assign(search, search.next_cell, _ON)


@inline
def _assign(search: _Search, cell: int, value: int) -> None:
    search.values[cell] = value
    search.trail[search.known] = cell
    search.known += 1
    _add_to_codes(search, cell, value)


@inline
def _add_to_codes(search: _Search, cell: int, amount: int) -> None:
    codes = search.codes
    constraints = search.use_constraint
    weights = search.use_weight
    for use in range(search.first_use[cell], search.first_use[cell + 1]):
        codes[constraints[use]] += amount * weights[use]


@inline
def _propagate(search: _Search) -> bool:
    """Deduce all that follows from the cells that have become known. Return false at a conflict."""
    while search.propagated < search.known:
        cell = search.trail[search.propagated]
        search.propagated += 1
        for use in range(search.first_use[cell], search.first_use[cell + 1]):
            constraint = search.use_constraint[use]
            implied = search.implications[search.codes[constraint]]
            if implied == _CONFLICT:
                return False
            while implied:
                bit = lowest_one(implied)
                implied &= implied - 1
                is_alive = bit >= _PLACES
                member = search.members[constraint * _PLACES + bit - _PLACES * is_alive]
                # A cell that stands in two places may be known by now. If it is wrong, its own turn will tell.
                if search.values[member] == _UNKNOWN:
                    _assign(search, member, _OFF + is_alive)
    return True


@inline
def _compare(search: _Search) -> bool:
    """Take each comparison as far as the known cells allow. Return false if one fails."""
    for comparison in range(search.comparisons):
        place = search.depth * search.comparisons + comparison
        pair = search.progress[place]
        while pair != _SETTLED:
            if pair == search.ends[comparison]:
                if search.kinds[comparison] == _DIFFERENT:
                    return False
                break
            first = search.values[search.firsts[pair]]
            second = search.values[search.seconds[pair]]
            if first == _UNKNOWN or second == _UNKNOWN:
                break
            if first > second and search.kinds[comparison] == _ORDERED:
                return False
            pair = pair + 1 if first == second else _SETTLED
        search.progress[place] = pair
    return True
