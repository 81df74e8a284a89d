"""From a rule to a small Boolean circuit, whose inputs are those of `signals`."""

from functools import cache

from lifelab.bits.circuits import Circuit
from lifelab.rules.neighbourhoods import transitions
from lifelab.rules.rule import Rule, rule_of
from lifelab.rules.signals import NEVER, NINE_CELLS, ODD, Formula, as_circuit
from lifelab.rules.tables import table_where
from lifelab.rules.totalistic import totalistic_formula


@cache
def circuit_of(rule: Rule) -> Circuit:
    """That of a Generations rule takes the cells of state 1, and knows nothing of dying cells."""
    formula = _formula_for(transitions(rule))
    if rule.strobes:
        formula = ("or", ("and_not", formula, ODD), ("and", _formula_for(transitions(rule, True)), ODD))
    return as_circuit(formula)


def _formula_for(outcomes: tuple[bool, ...]) -> Formula:
    plain = rule_of(table_where(outcomes.__getitem__))
    return totalistic_formula(plain.birth, plain.survival) if plain.is_totalistic else _by_cells(outcomes)


@cache
def _by_cells(outcomes: tuple[bool, ...]) -> Formula:
    """What holds with the last cell dead, corrected where it is alive."""
    if not any(outcomes):
        return NEVER
    half = len(outcomes) // 2
    cell, without = NINE_CELLS[half.bit_length() - 1], outcomes[:half]
    change = tuple(dead != alive for dead, alive in zip(without, outcomes[half:], strict=True))
    if not any(change):
        return _by_cells(without)
    rest = _by_cells(tuple(each != change[0] for each in change))
    correction: Formula = cell if all(change) else ("and_not" if change[0] else "and", cell, rest)
    return ("xor", _by_cells(without), correction) if any(without) else correction
