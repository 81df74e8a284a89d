"""What a rule's circuit starts from, and formulas in those inputs.

Engines add the cells of each row in threes, once, and three rows share the sums. So the inputs are the cell,
the two-bit counts of live cells above it, beside it and below it, the eight neighbours themselves, and whether
the generation is odd. An input that a circuit does not use costs nothing.
"""

from lifelab.bits.circuits import Circuit, Gate, Operation
from lifelab.rules.tables import CENTRE

INPUTS = 16
CELL, ABOVE_ONES, ABOVE_TWOS, BESIDE_ONES, BESIDE_TWOS, BELOW_ONES, BELOW_TWOS = range(7)
SUMMED_INPUTS = 7
NINE_CELLS = 7, 8, 9, 10, CELL, 11, 12, 13, 14  # in reading order
ODD = 15

# An input's number, or an operation on two formulas.
Formula = int | tuple[Operation, "Formula", "Formula"]
NEVER: Formula = ("xor", CELL, CELL)


def inputs_for(cells: list[int], odd: int = 0) -> list[int]:
    """From the nine cells in reading order. Each is a bit, or a row of bits for many cases at once."""
    above, beside, below = _added(*cells[:3]), _added(cells[3], 0, cells[5]), _added(*cells[6:])
    return [cells[CENTRE], *above, *beside, *below, *cells[:CENTRE], *cells[CENTRE + 1 :], odd]


def _added(first: int, second: int, third: int) -> tuple[int, int]:
    return first ^ second ^ third, first & second | (first ^ second) & third


def reads_neighbours(circuit: Circuit) -> bool:
    """Whether it needs more than the cell and the sums."""
    read = {circuit.output, *(signal for _, *operands in circuit.gates for signal in operands)}
    return not read.isdisjoint(range(SUMMED_INPUTS, ODD))


def as_circuit(formula: Formula) -> Circuit:
    gates: dict[Gate, int] = {}
    numbers: dict[int, int] = {}  # by identity, as shared parts would be slow to hash

    def number(part: Formula) -> int:
        if isinstance(part, int):
            return part
        if id(part) not in numbers:
            gate = Gate(part[0], number(part[1]), number(part[2]))
            numbers[id(part)] = gates.setdefault(gate, INPUTS + len(gates))
        return numbers[id(part)]

    output = number(formula)
    return Circuit(tuple(gates), output)
