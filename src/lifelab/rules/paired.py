"""Circuits that do less work when two rows are advanced together, for the rules that most soups are run in.

`tools/paired_circuits.py` searches for them. A gate that reads only the sums of the cell's row and of the row below
can serve both rows, so Life costs 12 gates a row here, where `circuit_of` takes 14.
"""

from lifelab.jit.circuits import Circuit, Gate, Operation
from lifelab.rules.circuit import circuit_of
from lifelab.rules.rule import Rule
from lifelab.rules.signals import INPUTS

# These are in the order of `signals`. The sums of the cell's own row count the cell too.
INPUT_NAMES = "cell", "above1", "above2", "here1", "here2", "below1", "below2"
OPERATIONS: dict[str, Operation] = {"&": "and", "|": "or", "^": "xor", "-": "and_not"}
_FOUND = {
    "B3/S23": """
        any = here1 | below1; pair1 = here1 ^ below1; ones = pair1 ^ above1
        low = any ^ below2; high = any ^ here2; pair2 = low ^ here2; some = high | low
        lone = ones - pair1; twos = pair2 ^ lone; over = twos - pair2; near = over ^ some
        kept = ones | cell; fits = near & kept; wrong = twos ^ above2; next = fits - wrong
    """,
    "B36/S23": """
        both = here1 & below1; pair1 = here1 ^ below1; ones = pair1 ^ above1
        low = both ^ below2; high = both ^ here2; pair2 = low ^ here2; some = low | high
        twos = pair2 ^ above2; kept = ones | cell; mixed = kept ^ above2; over = twos - mixed; near = over ^ some
        any = ones | above1; odd = pair2 ^ any; right = odd ^ mixed; next = near & right
    """,
}


def paired_circuit_of(rule: Rule) -> Circuit:
    """The rule's paired circuit, or its usual one if none has been found."""
    if str(rule) not in _FOUND:
        return circuit_of(rule)
    return read_circuit(_FOUND[str(rule)])


def read_circuit(text: str) -> Circuit:
    """Statements such as `both = here1 & below1`, parted by semicolons or lines. The output is called `next`."""
    numbers = {name: number for number, name in enumerate(INPUT_NAMES)}
    gates: list[Gate] = []
    for line in text.strip().replace(";", "\n").splitlines():
        name, _, left, sign, right = line.split()
        numbers[name] = INPUTS + len(gates)
        gates.append(Gate(OPERATIONS[sign], numbers[left], numbers[right]))
    return Circuit(tuple(gates), numbers["next"], is_paired=True)
