"""What a rule's circuit starts from, and what it must give.

Engines add the cells of each row in threes, once, and three rows share the sums. So the inputs are the cell,
the two-bit counts of live cells above it, beside it and below it, the eight neighbours themselves, and whether
the generation is odd. An input that a circuit does not use costs nothing.

A truth table here has a bit for each neighbourhood in an even generation, and then for each in an odd one.
"""

from lifelab.jit.circuits import Circuit
from lifelab.rules.rule import Rule
from lifelab.rules.tables import ALWAYS, CENTRE, SECOND_TABLE

INPUTS = 16
CELL, ABOVE_ONES, ABOVE_TWOS, BESIDE_ONES, BESIDE_TWOS, BELOW_ONES, BELOW_TWOS = range(7)
SUMMED_INPUTS = 7
NINE_CELLS = 7, 8, 9, 10, CELL, 11, 12, 13, 14  # in reading order
ODD = 15

EVERY_CASE = (ALWAYS << SECOND_TABLE) | ALWAYS


def _input_tables() -> tuple[int, ...]:
    # Bit n of the number of a case is clear for 2^n cases, then set for as many, and so on.
    *cells, odd = ((EVERY_CASE // (2**2**bit + 1)) << 2**bit for bit in range(10))
    above = _added(*cells[:3])
    beside = _added(cells[3], 0, cells[5])
    below = _added(*cells[6:])
    return cells[CENTRE], *above, *beside, *below, *cells[:CENTRE], *cells[CENTRE + 1 :], odd


def _added(first: int, second: int, third: int) -> tuple[int, int]:
    return first ^ second ^ third, (first & second) | ((first ^ second) & third)


INPUT_TABLES = _input_tables()


def outputs_of(rule: Rule) -> int:
    return (rule.table.stored_bits(True) << SECOND_TABLE) | rule.table.stored_bits()


def reads_neighbours(circuit: Circuit) -> bool:
    """Whether a circuit needs more than the cell and the sums."""
    read = {circuit.output, *(signal for _, *operands in circuit.gates for signal in operands)}
    return not read.isdisjoint(range(SUMMED_INPUTS, ODD))
