"""Small circuits for any truth table: a decision tree is built by information gain, and then rewired.

Both steps make use of don't-care cases.
"""

from math import log2
from random import Random

from lifelab.rules.network import Goal, Join, Network

_GROWTH_CHANCE = 0.1  # that a rewiring which adds a gate is kept
_SECOND_GATES_TRIED = 3


def built(network: Network, goal: Goal, chance: Random) -> int:
    """A literal that meets the goal, as a decision tree over the network's signals."""
    literals = range(len(network.tables))
    if join := next(network.single_gates(goal, literals), None):
        return network.join(*join)
    selector = max(literals[::2], key=lambda literal: _gain(goal, network.tables[literal]) * chance.uniform(0.7, 1))
    if_so, if_not = (built(network, goal.within(network.tables[side]), chance) for side in (selector, selector ^ 1))
    return network.choice(selector, if_so, if_not)


def _gain(goal: Goal, table: int) -> float:
    """The information gain of a signal. A signal with no gain, as in a parity, must at least split the cases."""
    sides = goal.within(table), goal.within(~table)
    if not all(on | off for on, off in sides):
        return -1
    return _entropy(goal) - sum(map(_entropy, sides)) + 0.01


def _entropy(goal: Goal) -> float:
    counts = goal.on.bit_count(), goal.off.bit_count()
    return sum(count * log2(sum(counts) / count) for count in counts if count)


def rewired(network: Network, work: int, chance: Random) -> Network:
    """The smallest network met on a random walk among those with the same output."""
    best = network
    while work > 0 and network.joins:
        work -= len(network.tables) // 2
        if changes := _another_way(network, chance.choice(list(network.joins)), chance):
            changed = network.pruned(changes)
            if len(changed.joins) <= len(network.joins) or chance.random() < _GROWTH_CHANCE:
                network = changed
            if len(network.joins) < len(best.joins):
                best = network
    return best.pruned()


def _another_way(network: Network, gate: int, chance: Random) -> dict[int, Join] | None:
    """One or two gates that could take the place of this one."""
    goal, literals = _freedom_of(network, gate)
    chance.shuffle(literals)
    tables = network.tables
    operands = set(network.joins[gate][1:3])
    second = len(network.tables)
    if chance.getrandbits(1) and (
        others := [join for join in network.single_gates(goal, literals) if set(join[1:3]) != operands]
    ):
        return {gate: chance.choice(others)}
    # Each of these leaves a goal for a second gate.
    firsts = [
        (Join(False, literal, second, inverted), wanted.within(tables[literal]))
        for inverted, wanted in enumerate((goal, goal.inverse))
        for literal in literals
        if (tables[literal] & wanted.on) == wanted.on and wanted.off & ~tables[literal]
    ]
    tried = chance.sample(firsts, min(_SECOND_GATES_TRIED, len(firsts)))
    for first, rest in *tried, (Join(True, literals[0], second), goal.flipped(tables[literals[0]])):
        if join := next(network.single_gates(rest, literals), None):
            return {gate: first, second: join}
    return None


def _freedom_of(network: Network, gate: int) -> tuple[Goal, list[int]]:
    """What a gate must do for the output to stay the same, and the literals that do not depend on it."""
    tables = network.tables
    if_flipped = {gate: tables[gate ^ 1], gate ^ 1: tables[gate]}
    for literal, (is_xor, left, right, _) in network.joins.items():
        if left in if_flipped or right in if_flipped:
            first = if_flipped.get(left, tables[left])
            second = if_flipped.get(right, tables[right])
            if_flipped[literal] = first ^ second if is_xor else first & second
            if_flipped[literal ^ 1] = if_flipped[literal] ^ network.every_case
    care = tables[network.output] ^ if_flipped.get(network.output, tables[network.output])
    independent = [literal for literal in range(len(tables)) if literal not in if_flipped]
    return Goal(tables[gate] & care, tables[gate ^ 1] & care), independent
