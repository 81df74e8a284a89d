"""A circuit under construction, with the truth table of every signal.

Gates are AND and XOR, and any wire may be inverted. A literal is twice a signal's number, plus 1 if inverted.
Inversions cost nothing in the end. Each signal is kept in the sense in which it is false when all the inputs are,
and an AND of two literals is then an AND, an AND NOT or an OR of such signals.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from lifelab.jit.circuits import Circuit, Gate, Operation

FALSE = 0
TRUE = 1
_AND_BY_INVERSIONS: tuple[Operation, ...] = "and", "and_not", "or"


class Join(NamedTuple):
    """A gate on two literals."""

    is_xor: bool
    left: int
    right: int
    inverted: int = 0  # its output


class Goal(NamedTuple):
    """The cases in which a signal must be true, and those in which it must be false. The rest do not matter."""

    on: int
    off: int

    @property
    def inverse(self) -> "Goal":
        return Goal(self.off, self.on)

    def within(self, cases: int) -> "Goal":
        return Goal(self.on & cases, self.off & cases)

    def flipped(self, cases: int) -> "Goal":
        changed = cases & (self.on | self.off)
        return Goal(self.on ^ changed, self.off ^ changed)


class Network:
    """Signal 0 is false, and the inputs follow it. In case 0 every input is false."""

    def __init__(self, inputs: Sequence[int], every_case: int) -> None:
        self.inputs = inputs
        self.every_case = every_case
        self.output = FALSE
        self.tables = [table ^ inverted for table in (0, *inputs) for inverted in (0, every_case)]  # by literal
        self.joins: dict[int, Join] = {}  # by literal, each after those that it reads
        self._literals = {table: literal for literal, table in reversed(list(enumerate(self.tables)))}

    def join(self, is_xor: bool, left: int, right: int, inverted: int = 0) -> int:
        """A new gate's literal, unless some signal already has its table."""
        table = self.tables[left] ^ self.tables[right] if is_xor else self.tables[left] & self.tables[right]
        if table not in self._literals:
            literal = self._literals[table] = len(self.tables)
            self._literals[table ^ self.every_case] = literal + 1
            self.tables += table, table ^ self.every_case
            self.joins[literal] = Join(is_xor, left, right)
        return self._literals[table] ^ inverted

    def both(self, left: int, right: int) -> int:
        return self.join(False, left, right)

    def either(self, left: int, right: int) -> int:
        return self.join(False, left ^ 1, right ^ 1, 1)

    def choice(self, question: int, if_so: int, if_not: int) -> int:
        return self.either(self.both(question, if_so), self.both(question ^ 1, if_not))

    def add(self, circuit: Circuit, inputs: Sequence[int]) -> int:
        """The circuit's output, with these literals for its inputs."""
        signals = list(inputs)
        for operation, left, right in circuit.gates:
            first = signals[left]
            second = signals[right] ^ (operation == "and_not")
            joined = self.either(first, second) if operation == "or" else self.join(operation == "xor", first, second)
            signals.append(joined)
        return signals[circuit.output]

    def single_gates(self, goal: Goal, literals: Sequence[int]) -> Iterator[Join]:
        """The gates on these literals that meet the goal. If a literal meets it alone, only that is given."""
        tables = self.tables
        care = goal.on | goal.off
        literal_with = {tables[literal] & care: literal for literal in literals}
        if goal.on in literal_with:
            yield Join(False, literal_with[goal.on], TRUE)
            return
        for inverted, (on, off) in enumerate((goal, goal.inverse)):
            covers = [(table & off, literal) for table, literal in literal_with.items() if (table & on) == on]
            for (first, left), (second, right) in combinations(covers, 2):
                if not first & second:
                    yield Join(False, left, right, inverted)
        for table, literal in literal_with.items():
            if (table ^ goal.on) in literal_with:
                yield Join(True, literal, literal_with[table ^ goal.on])

    def pruned(self, changes: dict[int, Join] | None = None) -> "Network":
        """Only the gates that the output needs, once some have been changed or added."""
        copy = Network(self.inputs, self.every_case)
        joins = self.joins | (changes or {})
        copies = {literal: literal for literal in range(0, len(copy.tables), 2)}

        def copied(literal: int) -> int:
            if (signal := literal & ~1) not in copies:
                is_xor, left, right, inverted = joins[signal]
                copies[signal] = copy.join(is_xor, copied(left), copied(right), inverted)
            return copies[signal] ^ (literal & 1)

        copy.output = copied(self.output)
        return copy

    def to_circuit(self) -> Circuit:
        if self.output == FALSE:
            return Circuit((Gate("xor", 0, 0),), len(self.inputs))
        return Circuit(tuple(map(self._as_gate, self.joins.values())), self.output // 2 - 1)

    def _as_gate(self, join: Join) -> Gate:
        left, right = sorted((join.left, join.right), key=lambda literal: self.tables[literal] & 1)
        inversions = (self.tables[left] & 1) + (self.tables[right] & 1)
        return Gate("xor" if join.is_xor else _AND_BY_INVERSIONS[inversions], left // 2 - 1, right // 2 - 1)
