"""The circuit of a rule that does more than count eight neighbours, or that strobes.

The search starts from two counting circuits. One has the numbers of neighbours with which a cell may live, and the
other those with which it must. `synthesis` adds gates for the remaining cases. The random numbers are seeded and
the work is counted, not timed, so a rule always gets the same circuit.
"""

from random import Random

from lifelab.jit.circuits import Circuit
from lifelab.rules.network import FALSE, Goal, Network
from lifelab.rules.rule import Rule
from lifelab.rules.signals import ABOVE_ONES, BELOW_ONES, EVERY_CASE, INPUT_TABLES, INPUTS, NINE_CELLS, ODD, outputs_of
from lifelab.rules.synthesis import built, rewired
from lifelab.rules.tables import ALWAYS, counts_of
from lifelab.rules.totalistic import totalistic_circuit

_WORK = 100_000  # signals visited: about a second
_STARTS = 4


def general_circuit(rule: Rule, work: int = _WORK) -> Circuit:
    chance = Random(0)
    outputs = outputs_of(rule)
    counting = [circuit for odd in range(1 + rule.strobes) for circuit in _counting_circuits(rule, bool(odd))]
    starts = []
    for _ in range(_STARTS):
        network = Network(INPUT_TABLES, EVERY_CASE)
        inputs = _inputs_for(network, rule.table.neighbours)
        for circuit in counting:
            network.add(circuit, inputs)
        goal = Goal(outputs, EVERY_CASE ^ outputs)
        odd = inputs[ODD]
        if rule.strobes:
            if_odd, if_even = (built(network, goal.within(network.tables[side]), chance) for side in (odd, odd ^ 1))
            network.output = network.choice(odd, if_odd, if_even)
        else:
            network.output = built(network, goal, chance)
        starts.append(rewired(network.pruned(), work // (2 * _STARTS), chance))
    return rewired(min(starts, key=lambda start: len(start.joins)), work // 2, chance).to_circuit()


def _counting_circuits(rule: Rule, odd: bool) -> list[Circuit]:
    table = rule.table.stored_bits(odd)
    neighbours = rule.table.neighbours
    birth, survival = counts_of(table, neighbours)
    no_birth, death = counts_of(ALWAYS ^ table, neighbours)
    return [totalistic_circuit(birth, survival), totalistic_circuit(birth - no_birth, survival - death)]


def _inputs_for(network: Network, neighbours: int) -> list[int]:
    """The inputs' literals, but with sums of only those cells above and below that are neighbours."""
    inputs = list(range(2, 2 + 2 * INPUTS, 2))
    cells = [inputs[number] if (neighbours >> place) & 1 else FALSE for place, number in enumerate(NINE_CELLS)]
    for ones, row in (ABOVE_ONES, cells[:3]), (BELOW_ONES, cells[6:]):
        if FALSE in row:
            middle = row[1]
            corner = max(row[0], row[2])
            inputs[ones : ones + 2] = network.join(True, middle, corner), network.both(middle, corner)
    return inputs
