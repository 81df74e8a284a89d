from itertools import product

import pytest

from lifelab import Rule
from lifelab.jit.circuits import evaluate
from lifelab.rules.paired import paired_circuit_of
from lifelab.rules.signals import INPUTS


@pytest.mark.parametrize("rule", [Rule.parse("B3/S23"), Rule.parse("B36/S23")], ids=str)
def test_a_paired_circuit_is_right_in_every_case(rule):
    circuit = paired_circuit_of(rule)
    assert circuit.is_paired
    for cell, above, beside, below in product(range(2), range(4), range(3), range(4)):
        sums = [bit for count in (above, beside + cell, below) for bit in (count & 1, count >> 1)]
        inputs = [cell, *sums] + [0] * (INPUTS - 7)
        assert evaluate(circuit, *inputs) == (above + beside + below in (rule.survival if cell else rule.birth))
