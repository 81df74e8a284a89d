import pytest

from lifelab import Rule
from lifelab.rules.circuit import circuit_of
from lifelab.rules.lookup_gates import three_lookup_gates
from lifelab.rules.tables import CENTRE


@pytest.mark.parametrize("rule", ["B3/S23", "B3678/S34678", "B36/S125", "B2/S", "B/S", "B1357/S02468", "B8/S0"])
def test_the_gates_give_the_rule_in_every_neighbourhood(rule):
    gates = three_lookup_gates(circuit_of(Rule.parse(rule)))
    for cells, is_alive in enumerate(Rule.parse(rule).table.transitions()):
        rows = [(cells >> 3 * row & 7).bit_count() for row in range(3)]
        ones, twos = sum(row & 1 for row in rows), sum(row >> 1 for row in rows)
        signals = [cells >> CENTRE & 1, ones & 1, ones >> 1, twos & 1, twos >> 1]
        for table, (a, b, c) in gates:
            signals.append(table >> 4 * signals[a] + 2 * signals[b] + signals[c] & 1)
        assert signals[-1] == is_alive
