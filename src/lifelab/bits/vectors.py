"""A value that is one SIMD register: eight lanes of 32 bits. For kernels only.

LLVM lowers it to AVX2, or to pairs of SSE or NEON registers, on the user's own machine.
"""

import operator
from types import NoneType
from typing import TYPE_CHECKING, Any

from llvmlite import ir
from numba import types
from numba.core.cgutils import get_or_insert_function
from numba.extending import lower_builtin, models, register_model

from lifelab.bits.jit import NUMBA_TYPES, declare, primitive

LANES = 8
VECTOR_BITS = 32 * LANES

_LANE = ir.IntType(32)
_REGISTER = ir.VectorType(_LANE, LANES)


class Vector:
    """`&`, `|`, `^`, `<<` and `>>` work lane by lane. An integer on the right goes to every lane."""

    if TYPE_CHECKING:

        def __and__(self, other: "Vector | int") -> "Vector": ...
        def __or__(self, other: "Vector | int") -> "Vector": ...
        def __xor__(self, other: "Vector | int") -> "Vector": ...
        def __lshift__(self, other: int) -> "Vector": ...
        def __rshift__(self, other: int) -> "Vector": ...


class VectorType(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__("vector")


VECTOR = NUMBA_TYPES[Vector] = VectorType()


@register_model(VectorType)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector: VectorType) -> None:
        super().__init__(manager, vector, _REGISTER)

    def get_data_type(self) -> Any:
        return _REGISTER


def _spread(builder: Any, value: Any) -> Any:
    if value.type == _REGISTER:
        return value
    first = builder.insert_element(_REGISTER(None), builder.trunc(value, _LANE), _LANE(0))
    return builder.shuffle_vector(first, first, _REGISTER(None))


def _define_operator(python_operator: Any, instruction: str) -> None:
    declare(python_operator, lambda left, *_: VECTOR if left == VECTOR else None)

    @lower_builtin(python_operator, VectorType, types.Any)
    def lower(context: Any, builder: Any, call: Any, values: Any) -> Any:
        return getattr(builder, instruction)(values[0], _spread(builder, values[1]))


for _name, _instruction in {"and": "and_", "or": "or_", "xor": "xor", "lshift": "shl", "rshift": "lshr"}.items():
    _define_operator(getattr(operator, f"__{_name}__"), _instruction)
    _define_operator(getattr(operator, f"__i{_name}__"), _instruction)


def _pointer(builder: Any, words: Any, at: Any) -> Any:
    return builder.bitcast(builder.gep(words, [at]), _REGISTER.as_pointer())


@primitive(Vector)
def load(builder: Any, words: Any, at: Any) -> Any:
    return builder.load(_pointer(builder, words, at), align=4)


@primitive(NoneType)
def store(builder: Any, words: Any, at: Any, vector: Any) -> None:
    builder.store(vector, _pointer(builder, words, at), align=4)


@primitive(Vector)
def broadcast(builder: Any, word: Any) -> Any:
    return _spread(builder, word)


@primitive(Vector)
def and_not(builder: Any, kept: Any, dropped: Any) -> Any:
    return builder.and_(kept, builder.not_(dropped))


@primitive(Vector)
def with_end_lanes(builder: Any, first: Any, middle: Any, last: Any) -> Any:
    """The first lane of `first`, the six middle lanes of `middle`, and the last lane of `last`."""
    front = builder.shuffle_vector(middle, first, _REGISTER([LANES, *range(1, LANES)]))
    return builder.shuffle_vector(front, last, _REGISTER([*range(LANES - 1), 2 * LANES - 1]))


@primitive(Vector)
def from_previous_lane(builder: Any, vector: Any) -> Any:
    return builder.shuffle_vector(vector, vector, _REGISTER([(lane - 1) % LANES for lane in range(LANES)]))


@primitive(Vector)
def from_next_lane(builder: Any, vector: Any) -> Any:
    return builder.shuffle_vector(vector, vector, _REGISTER([(lane + 1) % LANES for lane in range(LANES)]))


@primitive(int)
def nonzero_lanes(builder: Any, vector: Any) -> Any:
    """A bit for each lane that is not 0."""
    lanes = builder.icmp_unsigned("!=", vector, _REGISTER(None))
    return builder.zext(builder.bitcast(lanes, ir.IntType(LANES)), ir.IntType(64))


@primitive(int)
def count_all_ones(builder: Any, *vectors: Any) -> Any:
    """The set bits in up to 31 vectors. They are added as bytes, so that lanes are summed only once."""
    size = VECTOR_BITS // 8
    octets, wide = ir.VectorType(ir.IntType(8), size), ir.VectorType(_LANE, size)
    count = get_or_insert_function(builder.module, ir.FunctionType(octets, [octets]), f"llvm.ctpop.v{size}i8")
    add_up = get_or_insert_function(
        builder.module, ir.FunctionType(_LANE, [wide]), f"llvm.vector.reduce.add.v{size}i32"
    )
    total = octets(None)
    for vector in vectors:
        total = builder.add(total, builder.call(count, [builder.bitcast(vector, octets)]))
    return builder.zext(builder.call(add_up, [builder.zext(total, wide)]), ir.IntType(64))


@primitive(NoneType)
def align_stack(builder: Any) -> None:
    """For a kernel with more vectors than registers. Those it spills would otherwise straddle cache lines."""
    builder.function.attributes.alignstack = 64
