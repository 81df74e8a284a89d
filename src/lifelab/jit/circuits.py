"""A Boolean circuit of two-input gates. A kernel that takes one is compiled with its gates in line."""

import hashlib
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from lifelab.jit.vectors import Vector

Operation = Literal["and", "or", "xor", "and_not"]


class Gate(NamedTuple):
    """Its operands are signal numbers: first the circuit's inputs, then the gates before it."""

    operation: Operation
    left: int
    right: int


@dataclass(frozen=True, slots=True)
class Circuit:
    gates: tuple[Gate, ...]
    output: int
    is_paired: bool = False  # see `rules.paired`

    @property
    def digest(self) -> str:
        return hashlib.sha256(repr(self).encode()).hexdigest()[:20]


def operate(operation: Operation, left: int, right: int) -> int:
    """One gate, on every bit of two integers."""
    return {"and": left & right, "or": left | right, "xor": left ^ right, "and_not": left & ~right}[operation]


def is_paired(circuit: Circuit) -> bool:
    """A constant in a kernel, so the branch that is not taken costs nothing."""
    return circuit.is_paired


def evaluate(circuit: Circuit, *inputs: Any) -> Vector:
    """The circuit's output, bit by bit: of vectors in a kernel, of integers in Python."""
    signals = list(inputs)
    for operation, left, right in circuit.gates:
        signals.append(operate(operation, signals[left], signals[right]))
    return signals[circuit.output]
