"""What a learning search knows: the choices made, what they imply, and the clauses that imply it.

Literal `2 * option` says that the option is chosen, and `2 * option + 1` that it is not. A clause says that
one of its literals holds. It is watched from its first two, and looked at only when one of them fails.

    clauses    [ size | glue | next watcher 0 | next watcher 1 | literal | literal | ... ] [ size | ...

That two options of an item exclude each other takes no clause: it is read from `rivals`.
"""

from lifelab.bits.jit import inline, kernel
from lifelab.bits.structs import Bytes, Indexes, Struct

SIZE, GLUE, _NEXT, LITERALS = 0, 1, 2, 4
NOTHING = -1


class Knowledge(Struct):
    options: int
    rivals: Indexes
    rivals_start: Indexes  # by option
    clauses: Indexes
    used: int
    watcher: Indexes  # by literal: where its first clause keeps the link to the next
    holds: Bytes  # by literal
    level: Indexes  # by option: the decisions that had been made when it was settled
    reason: Indexes  # by option: the clause that settled it, `because_of(rival)`, or NOTHING
    trail: Indexes
    settled: int
    propagated: int
    decisions: int
    failed: int  # the literal that could not be made to hold


@inline
def because_of(rival: int) -> int:
    """It is its own inverse."""
    return -2 - rival


@inline
def settle(known: Knowledge, literal: int, reason: int) -> None:
    known.holds[literal], known.trail[known.settled] = 1, literal
    known.level[literal >> 1], known.reason[literal >> 1] = known.decisions, reason
    known.settled += 1


@inline
def watch(known: Knowledge, clause: int, slot: int) -> None:
    literal = known.clauses[clause + LITERALS + slot]
    known.clauses[clause + _NEXT + slot], known.watcher[literal] = known.watcher[literal], 2 * clause + slot


@kernel
def propagate(known: Knowledge) -> int:
    """Settle all that follows. Gives NOTHING, or the reason for `failed`, whose opposite holds already."""
    conflict = NOTHING
    while conflict == NOTHING and known.propagated < known.settled:
        literal = known.trail[known.propagated]
        known.propagated += 1
        if not literal & 1:
            conflict = _exclude_rivals(known, literal >> 1)
        if conflict == NOTHING:
            conflict = _visit_watchers(known, literal ^ 1)
    return conflict


@inline
def _exclude_rivals(known: Knowledge, option: int) -> int:
    for at in range(known.rivals_start[option], known.rivals_start[option + 1]):
        literal = 2 * known.rivals[at] + 1
        if not known.holds[literal]:
            if known.holds[literal ^ 1]:
                known.failed = literal
                return because_of(option)
            settle(known, literal, because_of(option))
    return NOTHING


@inline
def _visit_watchers(known: Knowledge, false: int) -> int:
    """Each clause moves its watch to a literal that may still hold. One that cannot settles its other watch."""
    clauses, holds, conflict = known.clauses, known.holds, NOTHING
    link, known.watcher[false] = known.watcher[false], NOTHING
    while link != NOTHING:
        clause, slot = link >> 1, link & 1
        link, first = clauses[clause + _NEXT + slot], clause + LITERALS
        other = clauses[first + 1 - slot]
        if conflict == NOTHING and not holds[other]:
            at, end = first + 2, first + clauses[clause + SIZE]
            while at < end and holds[clauses[at] ^ 1]:
                at += 1
            if at < end:
                clauses[first + slot], clauses[at] = clauses[at], false
            elif holds[other ^ 1]:
                conflict, known.failed = clause, other
            else:
                settle(known, other, clause)
        watch(known, clause, slot)
    return conflict


@kernel
def tidy(known: Knowledge, most_glue: int, spared_from: int) -> bool:
    """With no decisions made: drop the old clauses of much glue, and simplify the rest. False if one fails."""
    clauses, clause, end = known.clauses, 0, known.used
    known.used = 0
    for literal in range(2 * known.options):
        known.watcher[literal] = NOTHING
    while clause < end:
        size, glue = clauses[clause + SIZE], clauses[clause + GLUE]
        if (glue <= most_glue or clause >= spared_from) and not _keep(known, clause + LITERALS, size, glue):
            return False
        clause += LITERALS + size
    return True


@inline
def _keep(known: Knowledge, first: int, size: int, glue: int) -> bool:
    clauses, kept = known.clauses, 0
    for at in range(first, first + size):
        if known.holds[clauses[at]]:
            return True
        if not known.holds[clauses[at] ^ 1]:
            clauses[known.used + LITERALS + kept] = clauses[at]
            kept += 1
    if kept == 1:
        settle(known, clauses[known.used + LITERALS], NOTHING)
    elif kept:
        close_clause(known, kept, glue)
    return kept > 0


@inline
def close_clause(known: Knowledge, size: int, glue: int) -> int:
    """Make a clause of the literals that have been written after the last one."""
    clause = known.used
    known.clauses[clause + SIZE], known.clauses[clause + GLUE] = size, glue
    watch(known, clause, 0)
    watch(known, clause, 1)
    known.used += LITERALS + size
    return clause
