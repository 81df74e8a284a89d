from itertools import product

import pytest

from lifelab import Rule
from lifelab.jit.circuits import evaluate
from lifelab.rules import paired
from lifelab.rules.signals import INPUTS


@pytest.mark.parametrize("is_wide", [False, True])
@pytest.mark.parametrize("rule", [Rule.parse("B3/S23"), Rule.parse("B36/S23")], ids=str)
def test_a_paired_circuit_is_right_in_every_case(monkeypatch, rule, is_wide):
    monkeypatch.setattr(paired, "has_wide_vectors", lambda: is_wide)
    circuit = paired.paired_circuit_of(rule)
    assert circuit.is_paired
    assert bool(circuit.lookups) == is_wide
    for cell, above, beside, below in product(range(2), range(4), range(3), range(4)):
        # A circuit of lookups also gets the sums of the cell's own row in the place of the row below.
        for rows in [(above, beside + cell, below), (above, below, beside + cell)][: 1 + is_wide]:
            inputs = [cell, *(bit for count in rows for bit in (count & 1, count >> 1))] + [0] * (INPUTS - 7)
            assert evaluate(circuit, *inputs) & 1 == (above + beside + below in (rule.survival if cell else rule.birth))
