"""Circuits that do less work when two rows are advanced together, for the rules that most soups are run in.

`tools/paired_circuits.py` searches for them. A gate that reads only the sums of the cell's row and of the row below
can serve both rows, so Life costs 12 gates a row here, where `circuit_of` takes 14.
"""

from lifelab.jit.circuits import Circuit, Gate, LookupGate, Operation
from lifelab.jit.machine import has_wide_vectors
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
# With gates of three inputs, Life costs 5.5 a row and HighLife 6.5. Both rows of a pair give their sums in the same
# order, so the cell may lie in the row `below`. A gate's table is written in hexadecimal.
_FOUND_WITH_LOOKUPS = {
    "B3/S23": """
        g1 = d4 below2 here2 here1; g2 = 86 g1 below2 here2; g3 = 96 below1 here1 above1
        g4 = 17 g1 below1 here1; g5 = 4d g3 g4 g1; g6 = 61 g5 g2 above2
        next = e0 g6 g3 cell
    """,
    "B36/S23": """
        g1 = 69 below1 here1 above1; g2 = 36 below1 here2 here1; g3 = 35 g2 below2 here2
        g4 = 4b g3 g1 cell; g5 = 39 g1 g3 above1; g6 = 6a g2 g2 below2
        g7 = 49 g6 g5 g4; next = 52 g7 g4 above2
    """,
}


def paired_circuit_of(rule: Rule) -> Circuit:
    """The rule's paired circuit, or its usual one if none has been found."""
    found = _FOUND_WITH_LOOKUPS if has_wide_vectors() else _FOUND
    return read_circuit(found[str(rule)]) if str(rule) in found else circuit_of(rule)


def read_circuit(text: str) -> Circuit:
    """Statements such as `both = here1 & below1`, parted by semicolons or lines. The output is called `next`."""
    numbers = {name: number for number, name in enumerate(INPUT_NAMES)}
    gates: list[Gate] = []
    lookups: list[LookupGate] = []
    for line in text.strip().replace(";", "\n").splitlines():
        name, _, *words = line.split()
        if words[1] in OPERATIONS:
            gates.append(Gate(OPERATIONS[words[1]], numbers[words[0]], numbers[words[2]]))
        else:
            lookups.append(LookupGate(int(words[0], 16), tuple(numbers[word] for word in words[1:])))
        numbers[name] = INPUTS + len(gates) + len(lookups) - 1
    return Circuit(tuple(gates), numbers["next"], is_paired=True, lookups=tuple(lookups))
