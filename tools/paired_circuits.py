"""Search for a circuit that advances two rows together with few gates, and print it as `paired.py` stores it.

    python tools/paired_circuits.py B3/S23 --seed 1
    python tools/paired_circuits.py B3/S23 --lookups

Seed 1 reaches the costs of the stored circuits in its third round: 12 gates a row for Life, and 13 for HighLife
(B36/S23). The 20 rounds take under a minute. Ctrl-C ends the search, and prints the best of the finished rounds.

The inputs are the cell and the two-bit sums of the rows above, here and below. The window step advances the lower
row of a pair upside down, so for that row `here` and `below` change places. A gate that reads only those two sums
is therefore computed once for both rows, provided that the circuit also has its mirror image, or that it is its own.
Such a gate costs a half, and any other costs one.

With `--lookups`, a gate is any function of three signals. The lower row then keeps `here` and `below` as they are, so
the cell may lie in either, and every gate that reads only those two costs a half. Seed 1 reaches 5.5 gates a
row for Life in 7 rounds, and 6.5 for HighLife within 90, which take some minutes.

The search is simulated annealing over circuits that are all correct. A step picks a gate, finds the cases in which
its value reaches the output, and replaces it with a random gate that has the same value in those cases. The new gate
may read a few random spare gates. Gates that nothing reads any longer are dropped. A dearer circuit is accepted with
a chance that falls during each round, and each round starts again from the plain adder.

A signal's truth table has two words: one for a dead cell, and one for a live cell.
"""

import argparse
import sys
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from lifelab import InputError, Rule
from lifelab.jit.cache import compiled
from lifelab.jit.circuits import look_up, operate
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.scalars import GOLDEN, mix, multiply_add
from lifelab.jit.status import Status
from lifelab.jit.structs import Integers, Struct
from lifelab.rules.paired import INPUT_NAMES, OPERATIONS

INPUTS = len(INPUT_NAMES)
CELL, ABOVE1, ABOVE2, HERE1, HERE2, BELOW1, BELOW2 = range(INPUTS)
SIGNS = "&|^-"
AND, OR, XOR, AND_NOT = range(len(SIGNS))
LOOKUP = 256  # The operation of a gate of three inputs is this plus its table.

_MOST_SIGNALS = 160
_SPARE_GATES = 10
_SPARE_LOOKUPS = 3
_STEPS_A_CALL = 20_000
# The chance of accepting half a gate more, out of _CERTAIN, at the start and the end of a round.
_CERTAIN = 1000
_FIRST_CHANCE = 350
_LAST_CHANCE = 200

_NONE = -1


class Gate(NamedTuple):
    """Its operands are signal numbers: first the inputs, then the gates before it."""

    operation: int
    left: int
    right: int
    third: int = CELL  # Only a lookup reads it.


class Network(Struct):
    """A circuit whose last gate is the output. The arrays are indexed by signal."""

    signals: int
    cost: int  # It is counted in half gates.
    operation: Integers
    left: Integers
    right: Integers
    third: Integers

    def __init__(self, gates: list[Gate]) -> None:
        super().__init__()
        self.signals = INPUTS + len(gates)
        columns = np.zeros((4, _MOST_SIGNALS), np.int64)
        columns[:, INPUTS : self.signals] = np.transpose(gates)
        self.operation, self.left, self.right, self.third = columns

    def gates(self) -> list[Gate]:
        rows = np.column_stack([self.operation, self.left, self.right, self.third])
        return [Gate(*row) for row in rows[INPUTS : self.signals].tolist()]


class Annealing(Struct):
    budget: int
    random: int
    chance: int
    uses_lookups: int
    all_cases: int
    current: Network
    trial: Network
    best: Network
    tables: Integers  # Each signal has two words.
    flipped: Integers  # These are the tables when the target gate is inverted.
    is_downstream: Integers
    order: Integers  # The signals in an order in which they can be computed.
    usable: int  # So many signals at the start of `order` do not depend on the target gate.
    matches: int
    is_read: Integers
    renumbered: Integers
    # A signal's truth table over the 16 values of `here` and `below`, or _NONE if it reads any other input.
    upper_row: Integers
    lower_row: Integers  # The same with `here` and `below` exchanged.

    def __init__(self, gates: list[Gate], seed: int, lookups: bool) -> None:
        super().__init__()
        self.uses_lookups = lookups
        self.all_cases = (1 << len(_cases(0, lookups))) - 1
        self.random = seed
        self.current = Network(gates)
        self.trial = Network(gates)
        self.best = Network(gates)
        self.current.cost = self.best.cost = 2 * len(gates)
        self.reserve(tables=2 * _MOST_SIGNALS, flipped=2 * _MOST_SIGNALS)
        for name in "is_downstream", "order", "is_read", "renumbered", "upper_row", "lower_row":
            self.reserve(**{name: _MOST_SIGNALS})
        for signal, cell in product(range(INPUTS), range(2)):
            values = [_inputs(cell, sums)[signal] for sums in _cases(cell, lookups)]
            self.tables[2 * signal + cell] = sum(value << case for case, value in enumerate(values))
        self.upper_row[:INPUTS] = _NONE, _NONE, _NONE, 0xAAAA, 0xCCCC, 0xF0F0, 0xFF00
        self.lower_row[:INPUTS] = _NONE, _NONE, _NONE, 0xF0F0, 0xFF00, 0xAAAA, 0xCCCC


def _cases(cell: int, lookups: bool) -> list[tuple[int, ...]]:
    """The sums that the rows above, here and below can have."""
    sums = product(range(4), repeat=3)
    if lookups:
        return [(above, here, below) for above, here, below in sums if 0 <= here + below - cell <= 5]
    return [(above, here, below) for above, here, below in sums if 0 <= here - cell <= 2]


def _inputs(cell: int, sums: tuple[int, ...]) -> list[int]:
    """The seven input bits."""
    return [cell, *(bit for count in sums for bit in (count & 1, count >> 1))]


def plain_circuit(rule: Rule) -> list[Gate]:
    """Add up the nine cells, and test for each total that leaves the cell alive."""
    gates: list[Gate] = []

    def gate(operation: int, left: int, right: int) -> int:
        gates.append(Gate(operation, left, right))
        return INPUTS + len(gates) - 1

    def full_adder(first: int, second: int, third: int) -> tuple[int, int]:
        half = gate(XOR, first, second)
        carry = gate(OR, gate(AND, first, second), gate(AND, half, third))
        return gate(XOR, half, third), carry

    ones, carry = full_adder(HERE1, BELOW1, ABOVE1)
    twos, fours = full_adder(HERE2, BELOW2, ABOVE2)
    second_carry = gate(AND, twos, carry)
    total_bits = ones, gate(XOR, twos, carry), gate(XOR, fours, second_carry), gate(AND, fours, second_carry)
    output = gate(XOR, CELL, CELL)
    for cell, counts in enumerate([rule.birth, rule.survival]):
        for count in sorted(counts):
            wanted = {signal: ((count + cell) >> bit) & 1 for bit, signal in enumerate(total_bits)} | {CELL: cell}
            # There is no NOT gate, so the test starts from a signal that must be 1.
            term, *others = sorted(wanted, key=wanted.__getitem__, reverse=True)
            for signal in others:
                term = gate(AND if wanted[signal] else AND_NOT, term, signal)
            output = gate(OR, output, term)
    return gates


def as_lookup(gate: Gate) -> Gate:
    table = operate(OPERATIONS[SIGNS[gate.operation]], 0xF0, 0xCC)
    return Gate(LOOKUP + table, gate.left, gate.right, gate.right)


def is_correct(gates: list[Gate], rule: Rule) -> bool:
    """Check every case in plain Python, with none of the search's tables."""
    lookups = gates[-1].operation >= LOOKUP
    cases = [(cell, sums) for cell in range(2) for sums in _cases(cell, lookups)]
    for cell, sums in cases:
        signals = _inputs(cell, sums)
        for operation, left, right, third in gates:
            if lookups:
                signals.append(look_up(operation - LOOKUP, signals[left], signals[right], signals[third]) & 1)
            else:
                signals.append(operate(OPERATIONS[SIGNS[operation]], signals[left], signals[right]))
        if signals[-1] != (sum(sums) - cell in (rule.survival if cell else rule.birth)):
            return False
    return True


def as_text(gates: list[Gate], rule: Rule) -> str:
    """An entry for the table in `paired.py`."""
    names = [*INPUT_NAMES, *(f"g{number}" for number in range(1, len(gates))), "next"]
    statements = [
        f"{name} = {operation - LOOKUP:02x} {names[left]} {names[right]} {names[third]}"
        if operation >= LOOKUP
        else f"{name} = {names[left]} {SIGNS[operation]} {names[right]}"
        for name, (operation, left, right, third) in zip(names[INPUTS:], gates, strict=True)
    ]
    lines = ["        " + "; ".join(statements[start : start + 3]) for start in range(0, len(statements), 3)]
    return "\n".join([f'    "{rule}": """', *lines, '    """,'])


def search(
    rule: Rule, *, seed: int, rounds: int, steps: int, lookups: bool = False
) -> Iterator[tuple[float, list[Gate]]]:
    """The cheapest circuit of each round, after its cost in gates a row."""
    if not rule.is_totalistic or rule.states != 2 or rule.has_b0:
        raise InputError(f"the rule must be outer-totalistic, with two states and without B0, not {rule}")
    anneal = compiled(_anneal)
    random = np.random.default_rng(seed)
    plain = [as_lookup(gate) if lookups else gate for gate in plain_circuit(rule)]
    for _ in range(rounds):
        state = Annealing(plain, int(random.integers(2**63)), lookups)
        for done in range(0, steps, _STEPS_A_CALL):
            state.chance = _FIRST_CHANCE - (_FIRST_CHANCE - _LAST_CHANCE) * done // steps
            state.chance //= 1 + lookups
            state.budget = min(_STEPS_A_CALL, steps - done)
            anneal(state)
        gates = state.best.gates()
        if not is_correct(gates, rule):
            raise RuntimeError(f"the search made a circuit that does not compute {rule}")
        yield state.best.cost / 2, gates


@kernel
def _anneal(state: Annealing) -> Status:
    for _ in range(state.budget):
        current = state.current
        target = INPUTS + _random(state, current.signals - INPUTS)
        _simulate(state, target)
        _add_spare_gates(state)
        before = _gate_at(current, target)
        if state.uses_lookups:
            _rewire_lookup(state, target)
        else:
            _rewire(state, target)
        _make_trial(state, target)
        if _is_accepted(state, state.trial.cost - current.cost):
            _copy(state.trial, current)
            if current.cost < state.best.cost:
                _copy(current, state.best)
        else:
            _set_gate(current, target, before)
    return Status.DONE


@kernel
def _simulate(state: Annealing, target: int) -> None:
    """Fill the truth tables as they are, and as they would be with the target inverted."""
    current, tables, flipped, is_downstream = state.current, state.tables, state.flipped, state.is_downstream
    for signal in range(INPUTS, current.signals):
        _compute(current, tables, signal)
    for word in range(2 * target):
        flipped[word] = tables[word]
    for word in range(2 * target, 2 * target + 2):
        flipped[word] = tables[word] ^ state.all_cases
    for signal in range(target + 1):
        is_downstream[signal] = signal == target
    for signal in range(target + 1, current.signals):
        _compute(current, flipped, signal)
        _, left, right, third = _gate_at(current, signal)
        is_downstream[signal] = is_downstream[left] | is_downstream[right] | is_downstream[third]


@kernel
def _add_spare_gates(state: Annealing) -> None:
    """List the signals that the target may read, and add random gates to them, beyond the end of the circuit."""
    current, order = state.current, state.order
    usable = 0
    for signal in range(current.signals):
        if not state.is_downstream[signal]:
            order[usable] = signal
            usable += 1
    spares = _random(state, _SPARE_LOOKUPS + 1) if state.uses_lookups else _SPARE_GATES
    for spare in range(current.signals, min(current.signals + spares, _MOST_SIGNALS)):
        left = order[_random(state, usable)]
        right = order[_random(state, usable)]
        if state.uses_lookups:
            third = order[_random(state, usable)]
            _set_gate(current, spare, Gate(LOOKUP + _random(state, 256), left, right, third))
        else:
            _set_gate(current, spare, Gate(_random(state, AND_NOT + 1), left, right, CELL))
        _compute(current, state.tables, spare)
        order[usable] = spare
        usable += 1
    state.usable = usable


@kernel
def _rewire(state: Annealing, target: int) -> None:
    """Replace the target by a gate that is chosen at random from all those that leave the output the same."""
    tables, order = state.tables, state.order
    output = 2 * (state.current.signals - 1)
    dead_matters = tables[output] ^ state.flipped[output]
    live_matters = tables[output + 1] ^ state.flipped[output + 1]
    dead_wanted = tables[2 * target] & dead_matters
    live_wanted = tables[2 * target + 1] & live_matters
    state.matches = 0
    for first in range(state.usable):
        left = order[first]
        dead_left = tables[2 * left] & dead_matters
        live_left = tables[2 * left + 1] & live_matters
        for operation in range(AND_NOT + 1):
            lacks_ones = (dead_wanted & ~dead_left) | (live_wanted & ~live_left)
            has_extra_ones = (dead_left & ~dead_wanted) | (live_left & ~live_wanted)
            if operation != XOR and (has_extra_ones if operation == OR else lacks_ones):
                continue  # No right operand could make up for this left one.
            for second in range(state.usable if operation == AND_NOT else first + 1):
                right = order[second]
                if _operate(operation, dead_left, tables[2 * right] & dead_matters) != dead_wanted:
                    continue
                if _operate(operation, live_left, tables[2 * right + 1] & live_matters) == live_wanted:
                    # Reservoir sampling gives every match the same chance of being the last one taken.
                    state.matches += 1
                    if _random(state, state.matches) == 0:
                        _set_gate(state.current, target, Gate(operation, left, right, CELL))


@kernel
def _rewire_lookup(state: Annealing, target: int) -> None:
    """The same with a gate of three inputs. The rows of its table that never matter are random."""
    order = state.order
    state.matches = 0
    for first in range(state.usable):
        for second in range(first):
            for third in range(second):
                gate = Gate(LOOKUP, order[first], order[second], order[third])
                ones, zeros = _rows_wanted(state, target, gate)
                state.matches += (ones & zeros) == 0
                if (ones & zeros) == 0 and _random(state, state.matches) == 0:
                    table = ones | (_random(state, 256) & ~zeros)
                    _set_gate(state.current, target, Gate(LOOKUP + table, gate.left, gate.right, gate.third))


@inline
def _rows_wanted(state: Annealing, target: int, gate: Gate) -> tuple[int, int]:
    """The rows of the gate's table that must be 1 for it to replace the target, and those that must be 0."""
    tables = state.tables
    output = 2 * (state.current.signals - 1)
    ones = zeros = 0
    for cell in range(2):
        matters = (tables[output + cell] ^ state.flipped[output + cell]) & state.all_cases
        left, right, third = tables[2 * gate.left + cell], tables[2 * gate.right + cell], tables[2 * gate.third + cell]
        for row in range(8):
            cases = matters & _cases_of_row(row, left, right, third)
            ones |= ((cases & tables[2 * target + cell]) != 0) << row
            zeros |= ((cases & ~tables[2 * target + cell]) != 0) << row
        if ones & zeros:
            break
    return ones, zeros


@inline
def _cases_of_row(row: int, left: int, right: int, third: int) -> int:
    return (left if row & 4 else ~left) & (right if row & 2 else ~right) & (third if row & 1 else ~third)


@kernel
def _make_trial(state: Annealing, target: int) -> None:
    """Copy the gates that the output still depends on into the trial circuit, and find its cost."""
    current, trial, order = state.current, state.trial, state.order
    is_read, renumbered = state.is_read, state.renumbered
    count = state.usable
    for signal in range(target, current.signals):
        if state.is_downstream[signal]:
            order[count] = signal
            count += 1
    output = current.signals - 1
    for signal in range(count):
        is_read[signal] = signal == output
        renumbered[signal] = signal
    for place in range(count - 1, INPUTS - 1, -1):
        signal = order[place]
        if is_read[signal]:
            is_read[current.left[signal]] = is_read[current.right[signal]] = is_read[current.third[signal]] = 1
    trial.signals = INPUTS
    for place in range(INPUTS, count):
        signal = order[place]
        if not is_read[signal]:
            continue
        operation = current.operation[signal]
        left, right = renumbered[current.left[signal]], renumbered[current.right[signal]]
        if left == right and operation <= OR and signal != output:
            renumbered[signal] = left  # The gate only passes its operand on.
        else:
            renumbered[signal] = trial.signals
            _set_gate(trial, trial.signals, Gate(operation, left, right, renumbered[current.third[signal]]))
            trial.signals += 1
    trial.cost = _cost(state, trial)


@inline
def _cost(state: Annealing, network: Network) -> int:
    """The gates that two rows need: two for each gate, less one if the upper row has what the lower row needs."""
    upper_row, lower_row = state.upper_row, state.lower_row
    for signal in range(INPUTS, network.signals):
        operation, left, right, third = _gate_at(network, signal)
        if upper_row[left] == _NONE or upper_row[right] == _NONE:
            upper_row[signal] = _NONE
        elif state.uses_lookups:  # Such a gate is its own match in the other row.
            upper_row[signal] = lower_row[signal] = _NONE if upper_row[third] == _NONE else signal
        else:
            upper_row[signal] = _operate(operation, upper_row[left], upper_row[right])
            lower_row[signal] = _operate(operation, lower_row[left], lower_row[right])
    cost = 2 * (network.signals - INPUTS)
    for signal in range(INPUTS, network.signals):
        if upper_row[signal] != _NONE:
            for other in range(INPUTS, network.signals):
                if upper_row[other] == lower_row[signal]:
                    cost -= 1
                    break
    return cost


@inline
def _is_accepted(state: Annealing, extra_cost: int) -> bool:
    """The Metropolis rule: each half gate more must pass the same test of chance."""
    while extra_cost > 0 and _random(state, _CERTAIN) < state.chance:
        extra_cost -= 1
    return extra_cost <= 0


@inline
def _compute(network: Network, tables: Integers, signal: int) -> None:
    gate = _gate_at(network, signal)
    for cell in range(2):
        left, right, third = tables[2 * gate.left + cell], tables[2 * gate.right + cell], tables[2 * gate.third + cell]
        table = _operate(gate.operation, left, right) if gate.operation < LOOKUP else 0
        for row in range(8 if gate.operation >= LOOKUP else 0):
            table |= _cases_of_row(row, left, right, third) if (gate.operation >> row) & 1 else 0
        tables[2 * signal + cell] = table


@inline
def _operate(operation: int, left: int, right: int) -> int:
    if operation == AND:
        return left & right
    if operation == OR:
        return left | right
    return left ^ right if operation == XOR else left & ~right


@inline
def _gate_at(network: Network, signal: int) -> Gate:
    return Gate(network.operation[signal], network.left[signal], network.right[signal], network.third[signal])


@inline
def _set_gate(network: Network, signal: int, gate: Gate) -> None:
    network.operation[signal], network.left[signal], network.right[signal], network.third[signal] = gate


@inline
def _copy(source: Network, target: Network) -> None:
    target.signals = source.signals
    target.cost = source.cost
    for signal in range(INPUTS, source.signals):
        _set_gate(target, signal, _gate_at(source, signal))


@inline
def _random(state: Annealing, choices: int) -> int:
    """A number below `choices`, from SplitMix64."""
    state.random = multiply_add(state.random, 1, GOLDEN)
    return ((mix(state.random) & 0xFFFF_FFFF) * choices) >> 32


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description="Search for a cheap circuit that advances two rows together.")
    parser.add_argument("rule", help="an outer-totalistic rule, such as B3/S23")
    parser.add_argument("--lookups", action="store_true", help="use gates of three inputs, as AVX-512 has")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=20, help="how many times to start afresh")
    parser.add_argument("--steps", type=int, default=1_000_000, help="the steps of each round")
    options = parser.parse_args(arguments)
    if options.seed < 0 or options.rounds < 1 or options.steps < 1:
        parser.error("the seed must be 0 or more, and the rounds and steps 1 or more")
    results = []
    try:
        rule = Rule.parse(options.rule)
        for cost, gates in search(
            rule, seed=options.seed, rounds=options.rounds, steps=options.steps, lookups=options.lookups
        ):
            results.append((cost, gates))
            print(f"round {len(results)}: {cost:g} gates a row", file=sys.stderr)
    except InputError as error:
        parser.error(str(error))
    except KeyboardInterrupt:
        if not results:
            raise
    cost, gates = min(results)
    print(f"    # This costs {cost:g} gates a row.")
    print(as_text(gates, rule))


if __name__ == "__main__":
    main()
