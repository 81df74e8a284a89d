"""A Boolean circuit. A kernel that takes one is compiled with its gates in line."""

import hashlib
from dataclasses import dataclass
from itertools import product
from typing import Any, Literal, NamedTuple

from lifelab.jit.vectors import Vector

Operation = Literal["and", "or", "xor", "and_not"]


class Gate(NamedTuple):
    """Its operands are signal numbers: first the circuit's inputs, then the gates before it."""

    operation: Operation
    left: int
    right: int


class LookupGate(NamedTuple):
    """A gate of three inputs. Bit `4a + 2b + c` of the table is its output."""

    table: int
    operands: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Circuit:
    gates: tuple[Gate, ...]
    output: int
    is_paired: bool = False  # see `rules.paired`
    lookups: tuple[LookupGate, ...] = ()  # They follow the other gates.

    @property
    def digest(self) -> str:
        return hashlib.sha256(repr(self).encode()).hexdigest()[:20]


def operate(operation: Operation, left: int, right: int) -> int:
    """One gate, on every bit of two integers."""
    return {"and": left & right, "or": left | right, "xor": left ^ right, "and_not": left & ~right}[operation]


def is_paired(circuit: Circuit) -> bool:
    """A constant in a kernel, so the branch that is not taken costs nothing."""
    return circuit.is_paired


def has_lookups(circuit: Circuit) -> bool:
    """Also a constant in a kernel."""
    return bool(circuit.lookups)


def minterms(*operands: Any) -> list[Any]:
    """For each row of a lookup gate's table, the bits at which its three operands choose that row."""
    return [a & b & c for a, b, c in product(*((~operand, operand) for operand in operands))]


def look_up(table: Any, *operands: Any) -> Any:
    """One gate of three inputs, on every bit of integers or of arrays."""
    return sum(((table >> row) & 1) * bits for row, bits in enumerate(minterms(*operands)))


def evaluate(circuit: Circuit, *inputs: Any) -> Vector:
    """The circuit's output, bit by bit: of vectors in a kernel, of integers in Python."""
    signals = list(inputs)
    for operation, left, right in circuit.gates:
        signals.append(operate(operation, signals[left], signals[right]))
    for table, operands in circuit.lookups:
        signals.append(look_up(table, *(signals[operand] for operand in operands)))
    return signals[circuit.output]
