"""A Boolean circuit as a Numba type, so that a kernel that takes one is compiled with its gates in line."""

import hashlib
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from numba import types
from numba.core.imputils import lower_constant
from numba.extending import lower_builtin, models, register_model, typeof_impl

from lifelab.bits.jit import declare
from lifelab.bits.vectors import VECTOR, Vector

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

    @property
    def digest(self) -> str:
        return hashlib.sha256(repr(self).encode()).hexdigest()[:20]


def operate(operation: Operation, left: int, right: int) -> int:
    """One gate, on every bit of two integers."""
    return {"and": left & right, "or": left | right, "xor": left ^ right, "and_not": left & ~right}[operation]


def evaluate(circuit: Circuit, *inputs: Any) -> Vector:
    """The circuit's output, bit by bit: of vectors in a kernel, of integers in Python."""
    signals = list(inputs)
    for operation, left, right in circuit.gates:
        signals.append(operate(operation, signals[left], signals[right]))
    return signals[circuit.output]


class CircuitType(types.Dummy):  # type: ignore[misc]
    def __init__(self, circuit: Circuit) -> None:
        self.circuit = circuit
        super().__init__(f"circuit_{circuit.digest}")


register_model(CircuitType)(models.OpaqueModel)
typeof_impl.register(Circuit)(lambda circuit, _: CircuitType(circuit))
lower_constant(CircuitType)(lambda context, *_: context.get_dummy_value())
declare(evaluate, lambda *_: VECTOR)


@lower_builtin(evaluate, CircuitType, types.VarArg(types.Any))
def _emit_gates(context: Any, builder: Any, call: Any, values: Any) -> Any:
    emit = {
        "and": builder.and_,
        "or": builder.or_,
        "xor": builder.xor,
        "and_not": lambda left, right: builder.and_(left, builder.not_(right)),
    }
    circuit, signals = call.args[0].circuit, list(values[1:])
    for operation, left, right in circuit.gates:
        signals.append(emit[operation](signals[left], signals[right]))
    return signals[circuit.output]
