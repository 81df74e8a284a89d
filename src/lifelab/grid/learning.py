"""A few exact covers of a hard problem, by conflict-driven clause learning.

Dancing links can spend hours under one bad early choice. This search works out which choices caused each
dead end, keeps that as a clause, and jumps back to where the clause first applies. A clause's glue is the
number of decisions that it spans: the less, the more useful.
"""

from collections.abc import Iterator

import numpy as np

from lifelab.bits.jit import inline, kernel
from lifelab.bits.slices import slices
from lifelab.bits.status import Status
from lifelab.bits.structs import Bytes, Indexes, Integers, Struct
from lifelab.grid.clauses import LITERALS, NOTHING, SIZE, Knowledge, because_of, close_clause, propagate, settle, tidy
from lifelab.grid.dancing_links import CoverProblem

_CONFLICTS_A_RESTART = 100
_CONFLICTS_A_TIDYING = 2000
_GLUE_KEPT = 6
_FIRST_BUMP, _LARGEST_BUMP = 1 << 20, 1 << 50


class _Search(Struct):
    budget: int
    known: Knowledge
    room: int  # for clauses
    is_untidy: int
    spared_from: int  # the clauses learnt since the last tidying begin here
    is_impossible: int
    conflicts: int
    learnt: int  # the literals so far of the clause being learnt
    activity: Integers  # by option: how much it has had to do with recent conflicts
    bump: int
    is_marked: Bytes  # by option
    last_conflict: Integers  # by level


def some_covers(problem: CoverProblem) -> Iterator[Indexes]:
    """Each cover once, as its options. All items must be required. Each cover given slows the search for more."""
    search, by_item = _Search(), _options_by_item(problem)
    known = search.known = _knowledge(problem, by_item)
    search.reserve(activity=known.options, is_marked=known.options, last_conflict=known.options + 1)
    search.bump = _FIRST_BUMP
    demands = [[2 * option for option in options] for options in by_item]
    while True:
        _demand(search, demands)
        for _ in slices(_search, search):
            _make_room(search, 0)
        if search.is_impossible:
            return
        cover = np.flatnonzero(known.holds[::2]).astype(np.int32)
        yield cover
        demands = [(2 * cover + 1).tolist()]


def _options_by_item(problem: CoverProblem) -> list[list[int]]:
    by_item: list[list[int]] = [[] for _ in range(problem.items)]
    for item, option in zip(problem.members.tolist(), problem.owners().tolist(), strict=True):
        by_item[item].append(option)
    return by_item


def _knowledge(problem: CoverProblem, by_item: list[list[int]]) -> Knowledge:
    known = Knowledge()
    count = known.options = len(problem.lengths)
    rivals: list[set[int]] = [set() for _ in range(count)]
    for options in by_item:
        for option in options:
            rivals[option].update(options)
    known.rivals = np.array([rival for option in range(count) for rival in sorted(rivals[option] - {option})])
    known.rivals_start = np.cumsum([0, *(len(group) - 1 for group in rivals)])
    known.reserve(watcher=2 * count, holds=2 * count, level=count, reason=count, trail=count)
    return known


def _demand(search: _Search, clauses: list[list[int]]) -> None:
    """Add clauses that are never dropped."""
    known, cells = search.known, [cell for clause in clauses for cell in (len(clause), 0, 0, 0, *clause)]
    _make_room(search, len(cells))
    known.clauses[known.used : known.used + len(cells)] = cells
    known.used += len(cells)
    search.is_untidy = 1


def _make_room(search: _Search, extra: int) -> None:
    needed = search.known.used + extra + LITERALS + search.known.options
    if needed > search.room:
        search.room = 2 * needed
        search.known.reserve(clauses=search.room)


@kernel
def _search(search: _Search) -> Status:
    known = search.known
    for _ in range(search.budget):
        if known.used + LITERALS + known.options > search.room:
            return Status.PAUSED
        if search.is_untidy:
            _jump_back(known, 0)
            search.is_impossible = not tidy(known, _GLUE_KEPT, search.spared_from)
            search.is_untidy, search.spared_from = 0, known.used
        else:
            conflict = propagate(known)
            if conflict == NOTHING and known.settled == known.options:
                return Status.DONE
            _go_on(search, conflict)
        if search.is_impossible:
            return Status.DONE
    return Status.PAUSED


@inline
def _go_on(search: _Search, conflict: int) -> None:
    if conflict == NOTHING:
        search.known.decisions += 1
        settle(search.known, 2 * _most_active_option(search), NOTHING)
    elif search.known.decisions:
        _learn(search, conflict)
    else:
        search.is_impossible = 1


@inline
def _most_active_option(search: _Search) -> int:
    holds, activity, best, most = search.known.holds, search.activity, 0, -1
    for option in range(search.known.options):
        if activity[option] > most and not holds[2 * option] | holds[2 * option + 1]:
            best, most = option, activity[option]
    return best


@kernel
def _learn(search: _Search, conflict: int) -> None:
    known = search.known
    search.conflicts += 1
    _explain(search, conflict)
    size = _shorten(search, search.learnt)
    glue, first = _arrange(search, size), known.used + LITERALS
    _jump_back(known, known.level[known.clauses[first + 1] >> 1] if size > 1 else 0)
    settle(known, known.clauses[first], close_clause(known, size, glue) if size > 1 else NOTHING)
    _age_activities(search)
    if search.conflicts % _CONFLICTS_A_RESTART == 0:
        _jump_back(known, 0)
    search.is_untidy = search.conflicts % _CONFLICTS_A_TIDYING == 0


@inline
def _explain(search: _Search, reason: int) -> None:
    """Replace literals of the last level by their reasons until one is left. It leads the new clause."""
    known, literal, at = search.known, search.known.failed, search.known.settled
    search.learnt = 1
    open_count = _note(search, literal) + _note_causes(search, literal, reason)
    while open_count:
        at -= 1
        literal = known.trail[at]
        if search.is_marked[literal >> 1]:
            search.is_marked[literal >> 1] = 0
            open_count -= 1
            if open_count:
                open_count += _note_causes(search, literal, known.reason[literal >> 1])
    known.clauses[known.used + LITERALS] = literal ^ 1


@kernel
def _note_causes(search: _Search, literal: int, reason: int) -> int:
    open_count = 0
    for place in range(_length(search.known, reason)):
        cause = _literal(search.known, reason, place)
        if cause != literal:
            open_count += _note(search, cause)
    return open_count


@inline
def _note(search: _Search, literal: int) -> int:
    """A literal of an earlier level goes into the clause. Gives 1 for a new one of the last level, to be explained."""
    known, option = search.known, literal >> 1
    if search.is_marked[option] or known.level[option] == 0:
        return 0
    search.is_marked[option] = 1
    search.activity[option] += search.bump
    if known.level[option] == known.decisions:
        return 1
    known.clauses[known.used + LITERALS + search.learnt] = literal
    search.learnt += 1
    return 0


@inline
def _shorten(search: _Search, size: int) -> int:
    """Drop the literals that the others imply."""
    clauses, first, kept = search.known.clauses, search.known.used + LITERALS, 1
    for at in range(first + 1, first + size):
        if not _is_implied(search, clauses[at] >> 1):
            clauses[first + kept], clauses[at] = clauses[at], clauses[first + kept]
            kept += 1
    for at in range(first + 1, first + size):
        search.is_marked[clauses[at] >> 1] = 0
    return kept


@inline
def _is_implied(search: _Search, option: int) -> bool:
    known = search.known
    reason = known.reason[option]
    if reason == NOTHING:
        return False
    for place in range(_length(known, reason)):
        cause = _literal(known, reason, place) >> 1
        if known.level[cause] and not search.is_marked[cause]:
            return False
    return True


@inline
def _arrange(search: _Search, size: int) -> int:
    """Put the latest of the other literals second, to be watched. Gives the clause's glue."""
    clauses, level_of, second, glue = search.known.clauses, search.known.level, search.known.used + LITERALS + 1, 1
    for at in range(second, second + size - 1):
        level = level_of[clauses[at] >> 1]
        glue += search.last_conflict[level] != search.conflicts
        search.last_conflict[level] = search.conflicts
        if level > level_of[clauses[second] >> 1]:
            clauses[second], clauses[at] = clauses[at], clauses[second]
    return glue


@inline
def _length(known: Knowledge, reason: int) -> int:
    return known.clauses[reason + SIZE] if reason >= 0 else 1


@inline
def _literal(known: Knowledge, reason: int, place: int) -> int:
    return known.clauses[reason + LITERALS + place] if reason >= 0 else 2 * because_of(reason) + 1


@inline
def _age_activities(search: _Search) -> None:
    """Later conflicts count for more."""
    search.bump += search.bump >> 6
    if search.bump > _LARGEST_BUMP:
        search.bump >>= 30
        for option in range(search.known.options):
            search.activity[option] >>= 30


@kernel
def _jump_back(known: Knowledge, decisions: int) -> None:
    while known.settled and known.level[known.trail[known.settled - 1] >> 1] > decisions:
        known.settled -= 1
        known.holds[known.trail[known.settled]] = 0
    known.decisions, known.propagated = decisions, min(known.propagated, known.settled)
