"""The shortest formula for a rule that only counts its eight neighbours.

Fixed adders turn the sums of the rows into signals about the total, and a search finds the shortest
formula in them. Life takes 14 gates.
"""

from collections.abc import Iterator
from functools import cache
from itertools import product

from lifelab.jit.circuits import Circuit, Gate, Operation, operate
from lifelab.rules.signals import INPUTS, SUMMED_INPUTS

# An input's number, or an operation on two formulas.
Formula = int | tuple[Operation, "Formula", "Formula"]
_NEVER: Formula = ("xor", 0, 0)
# Every possible input, as (cell, above, beside, below). A truth table has a bit for each.
_CASES = list(product(range(2), range(4), range(3), range(4)))


def totalistic_circuit(birth: frozenset[int], survival: frozenset[int]) -> Circuit:
    live = _truth_table([sum(counts) in (survival if cell else birth) for cell, *counts in _CASES])
    dead = ~live & ((1 << len(_CASES)) - 1)
    formulas = [_shortest_formula(signals, live, dead) for signals in _views_of_the_total()]
    return min(map(_as_circuit, formulas), key=lambda circuit: len(circuit.gates))


def _views_of_the_total() -> list[tuple[Formula, ...]]:
    """Sets of signals, each of which tells the cell and its number of neighbours."""
    cell, above_ones, above_twos, beside_ones, beside_twos, below_ones, below_twos = range(SUMMED_INPUTS)
    half: Formula = ("xor", above_ones, below_ones)
    ones: Formula = ("xor", half, beside_ones)
    carry: Formula = ("or", ("and", above_ones, below_ones), ("and", half, beside_ones))
    # Four signals are worth two each. They are added in pairs.
    outer_one: Formula = ("xor", above_twos, below_twos)
    inner_one: Formula = ("xor", beside_twos, carry)
    outer_both: Formula = ("and", above_twos, below_twos)
    inner_both: Formula = ("and", beside_twos, carry)
    twos: Formula = ("xor", outer_one, inner_one)
    full_pair: Formula = ("or", outer_both, inner_both)
    split_pair: Formula = ("and", outer_one, inner_one)
    eights: Formula = ("and", outer_both, inner_both)
    return [
        (cell, ones, twos, full_pair, split_pair, eights),
        (cell, ones, twos, ("or", full_pair, split_pair), eights),
        (cell, ones, twos, ("or", ("xor", outer_both, inner_both), split_pair), eights),
    ]


def _shortest_formula(signals: tuple[Formula, ...], live: int, dead: int) -> Formula:
    """A formula that is true in the `live` cases and false in the `dead` ones."""
    tables = [_table_of(signal) for signal in signals]

    @cache
    def best(on: int, off: int, unused: frozenset[int]) -> tuple[int, Formula] | None:
        if not on:
            return 0, _NEVER
        for signal, table in zip(signals, tables, strict=True):
            if not on & ~table and not off & table:
                return 0, signal
        # Gates cannot make true from all false, so some branches have no formula.
        return min(peeled(on, off, unused), key=lambda found: found[0], default=None)

    def peeled(on: int, off: int, unused: frozenset[int]) -> Iterator[tuple[int, Formula]]:
        """The formulas whose last gates take one signal and formulas in the others, with their gate counts."""
        for index in sorted(unused):
            signal = signals[index]
            table = tables[index]
            others = unused - {index}
            when_set = best(on & table, off & table, others)
            when_clear = best(on & ~table, off & ~table, others)
            if when_set and not on & ~table:
                yield when_set[0] + 1, ("and", signal, when_set[1])
            if when_clear and not on & table:
                yield when_clear[0] + 1, ("and_not", when_clear[1], signal)
            if when_clear and not off & table:
                yield when_clear[0] + 1, ("or", signal, when_clear[1])
            if not on & ~table and (inverse := best(off & table, on & table, others)):
                yield inverse[0] + 1, ("and_not", signal, inverse[1])
            if not (on | off) & table or not (on | off) & ~table or not when_clear:
                continue
            default = _table_of(when_clear[1])
            wrong = ((on & ~default) | (off & default)) & table
            if fix := best(wrong, (on | off) & table & ~wrong, others):
                yield when_clear[0] + fix[0] + 2, ("xor", when_clear[1], ("and", signal, fix[1]))
            if fix := best((on | off) & table & ~wrong, wrong, others):
                yield when_clear[0] + fix[0] + 2, ("xor", when_clear[1], ("and_not", signal, fix[1]))

    found = best(live, dead, frozenset(range(len(signals))))
    assert found, "every rule without B0 has a formula"
    return found[1]


def _truth_table(values: list[bool]) -> int:
    return sum(value << case for case, value in enumerate(values))


@cache
def _table_of(formula: Formula) -> int:
    if isinstance(formula, int):
        group, bit = divmod(formula + 1, 2)
        return _truth_table([bool((case[group] >> (bit if group else 0)) & 1) for case in _CASES])
    operation, left, right = formula
    return operate(operation, _table_of(left), _table_of(right))


def _as_circuit(formula: Formula) -> Circuit:
    numbers: dict[Gate, int] = {}

    def number(part: Formula) -> int:
        if isinstance(part, int):
            return part
        gate = Gate(part[0], number(part[1]), number(part[2]))
        return numbers.setdefault(gate, INPUTS + len(numbers))

    output = number(formula)
    return Circuit(tuple(numbers), output)
