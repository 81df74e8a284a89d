"""From a rule's circuit to the clauses that tie a cell to its neighbourhood in the generation before.

A variable for each gate would give fewer clauses, but a solver sees far less through them. So the circuit is
run on all 512 neighbourhoods, and its truth table is covered with short conditions. Life takes 221.
"""

from functools import cache
from typing import cast

from lifelab.jit.circuits import evaluate
from lifelab.rules.circuit import circuit_of
from lifelab.rules.rule import Rule
from lifelab.rules.signals import INPUT_TABLES, NINE_CELLS
from lifelab.rules.tables import ALWAYS

# A clause is a list of (place, value), one of which must hold. Places 0 to 8 are the neighbourhood, row by row.
Clause = tuple[tuple[int, bool], ...]
SUCCESSOR = 9

# A truth table is an integer with a bit for each neighbourhood.
_ALIVE = [INPUT_TABLES[number] & ALWAYS for number in NINE_CELLS]


@cache
def clauses_of(rule: Rule) -> tuple[Clause, ...]:
    rule.require_binary("a search")
    rule.require_steady("a search")
    lives = cast(int, evaluate(circuit_of(rule), *INPUT_TABLES)) & ALWAYS
    return tuple(
        (*((place, not value) for place, value in cube), (SUCCESSOR, outcome))
        for outcome, table in ((True, lives), (False, ALWAYS ^ lives))
        for cube in _cover(table)
    )


def _cover(table: int) -> list[Clause]:
    """Conditions, each enough to make the table true, that leave out no case. The shortest are taken first."""
    cubes: list[tuple[Clause, int]] = [((), ALWAYS)]
    for place, alive in enumerate(_ALIVE):
        cubes += [
            ((*cube, (place, value)), cases & (alive if value else ~alive))
            for cube, cases in cubes
            if cases & table and cases & ~table
            for value in (True, False)
        ]
    chosen = []
    left = table
    for cube, cases in sorted(cubes, key=lambda entry: len(entry[0])):
        if cases & left and not cases & ~table:
            chosen.append(cube)
            left &= ~cases
    return chosen
