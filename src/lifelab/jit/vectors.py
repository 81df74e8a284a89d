"""A value that is one SIMD register: eight lanes of 32 bits. For kernels only.

LLVM lowers it to AVX2, or to pairs of SSE or NEON registers, on the user's own machine.
In an interpreted kernel a vector is its first lane alone, as an int.
"""

from types import NoneType
from typing import TYPE_CHECKING, Any

from llvmlite import ir

from lifelab.jit.decorators import primitive

LANES = 8
WIDE_LANES = 2 * LANES
VECTOR_BITS = 32 * LANES

_LANE = ir.IntType(32)
REGISTER = ir.VectorType(_LANE, LANES)


class Vector:
    """`&`, `|`, `^`, `-`, `*`, `<<` and `>>` work lane by lane. An integer on the right goes to every lane."""

    if TYPE_CHECKING:

        def __and__(self, other: "Vector | int") -> "Vector": ...
        def __or__(self, other: "Vector | int") -> "Vector": ...
        def __xor__(self, other: "Vector | int") -> "Vector": ...
        def __sub__(self, other: "Vector | int") -> "Vector": ...
        def __mul__(self, other: int) -> "Vector": ...
        def __lshift__(self, other: "Vector | int") -> "Vector": ...
        def __rshift__(self, other: "Vector | int") -> "Vector": ...


class WideVector(Vector):
    """Sixteen lanes, for a processor with AVX-512."""


class AsWide(Vector):
    """The result of a primitive that first takes a vector of either width, and returns one like it."""


def register_of(lanes: int) -> Any:
    return ir.VectorType(_LANE, lanes)


def in_every_lane(builder: Any, value: Any, register: Any = REGISTER) -> Any:
    if value.type == register:
        return value
    first = builder.insert_element(register(None), builder.trunc(value, register.element), _LANE(0))
    return builder.shuffle_vector(first, first, register_of(register.count)(None))


@primitive(int, interpreted=lambda: 1)
def working_lanes(builder: Any) -> Any:
    return ir.IntType(64)(LANES)


@primitive(Vector, interpreted=lambda words, at: words[at])
def load(builder: Any, words: Any, at: Any) -> Any:
    return builder.load(words.pointer(at, REGISTER), align=4)


@primitive(NoneType, interpreted=lambda words, at, lane: words.__setitem__(at, lane))
def store(builder: Any, words: Any, at: Any, vector: Any) -> None:
    builder.store(vector, words.pointer(at, vector.type), align=4)


@primitive(AsWide)
def load_like(builder: Any, model: Any, words: Any, at: Any) -> Any:
    """Load a vector that is as wide as `model`, so that one kernel serves both widths."""
    return builder.load(words.pointer(at, model.type), align=4)


@primitive(Vector, interpreted=lambda word: word)
def broadcast(builder: Any, word: Any) -> Any:
    return in_every_lane(builder, word)


@primitive(WideVector)
def joined(builder: Any, first: Any, second: Any) -> Any:
    return builder.shuffle_vector(first, second, register_of(WIDE_LANES)([*range(WIDE_LANES)]))


@primitive(Vector, interpreted=lambda kept, dropped: kept & ~dropped)
def and_not(builder: Any, kept: Any, dropped: Any) -> Any:
    return builder.and_(kept, builder.not_(dropped))


@primitive(Vector)
def with_end_lanes(builder: Any, first: Any, middle: Any, last: Any) -> Any:
    """The first lane of `first`, the six middle lanes of `middle`, and the last lane of `last`."""
    front = builder.shuffle_vector(middle, first, REGISTER([LANES, *range(1, LANES)]))
    return builder.shuffle_vector(front, last, REGISTER([*range(LANES - 1), 2 * LANES - 1]))


@primitive(Vector)
def from_previous_lane(builder: Any, vector: Any) -> Any:
    return builder.shuffle_vector(vector, vector, REGISTER([(lane - 1) % LANES for lane in range(LANES)]))


@primitive(Vector)
def from_next_lane(builder: Any, vector: Any) -> Any:
    return builder.shuffle_vector(vector, vector, REGISTER([(lane + 1) % LANES for lane in range(LANES)]))


@primitive(Vector)
def even_lanes(builder: Any, first: Any, second: Any) -> Any:
    return builder.shuffle_vector(first, second, REGISTER([*range(0, 2 * LANES, 2)]))


@primitive(Vector)
def odd_lanes(builder: Any, first: Any, second: Any) -> Any:
    return builder.shuffle_vector(first, second, REGISTER([*range(1, 2 * LANES, 2)]))


@primitive(Vector)
def middle_lanes_in_turn(builder: Any, first: Any, second: Any) -> Any:
    """The middle half of each vector, a lane from one and then a lane from the other."""
    middle = range(LANES // 4, 3 * LANES // 4)
    return builder.shuffle_vector(first, second, REGISTER([lane + start for lane in middle for start in (0, LANES)]))


@primitive(int, interpreted=lambda lane: int(lane != 0))
def nonzero_lanes(builder: Any, vector: Any) -> Any:
    """A bit for each lane that is not 0."""
    lanes = builder.icmp_unsigned("!=", vector, REGISTER(None))
    return builder.zext(builder.bitcast(lanes, ir.IntType(LANES)), ir.IntType(64))


@primitive(int)
def count_all_ones(builder: Any, *vectors: Any) -> Any:
    """The set bits in up to 31 vectors. They are added as bytes, so that lanes are summed only once."""
    size = VECTOR_BITS // 8
    octets = ir.VectorType(ir.IntType(8), size)
    wide = ir.VectorType(_LANE, size)
    count = builder.module.declare_intrinsic(f"llvm.ctpop.v{size}i8", fnty=ir.FunctionType(octets, [octets]))
    total = octets(None)
    for vector in vectors:
        total = builder.add(total, builder.call(count, [builder.bitcast(vector, octets)]))
    return _reduce(builder, "add", builder.zext(total, wide))


@primitive(int)
def weighted_sum(builder: Any, vector: Any) -> Any:
    """A quick 32-bit hash: each lane times its own large odd number."""
    weights = REGISTER([pow(0x9E3779B1, n + 1, 2**31) for n in range(LANES)])
    return _reduce(builder, "add", builder.mul(vector, weights))


@primitive(int)
def union_of_lanes(builder: Any, vector: Any) -> Any:
    return _reduce(builder, "or", vector)


def _reduce(builder: Any, operation: str, lanes: Any) -> Any:
    name = f"llvm.vector.reduce.{operation}.v{lanes.type.count}i32"
    reduce = builder.module.declare_intrinsic(name, fnty=ir.FunctionType(_LANE, [lanes.type]))
    return builder.zext(builder.call(reduce, [lanes]), ir.IntType(64))
