"""A value that is one SIMD register: eight lanes of 32 bits. For kernels only.

LLVM lowers it to AVX2, or to pairs of SSE or NEON registers, on the user's own machine.
In an interpreted kernel a vector is its first lane alone, as an int.
"""

from functools import reduce
from types import NoneType
from typing import TYPE_CHECKING, Any

from llvmlite import ir

from lifelab.jit.decorators import inline, primitive
from lifelab.jit.machine import has_feature, has_wide_vectors

LANES = 8
WIDE_LANES = 2 * LANES
VECTOR_BITS = 32 * LANES

_BYTE, _LANE, _WORD = ir.IntType(8), ir.IntType(32), ir.IntType(64)
REGISTER = ir.VectorType(_LANE, LANES)


class Vector:
    """`&`, `|`, `^`, `+`, `-`, `*`, `<<` and `>>` work lane by lane. An integer on the right goes to every lane."""

    if TYPE_CHECKING:

        def __and__(self, other: "Vector | int") -> "Vector": ...
        def __or__(self, other: "Vector | int") -> "Vector": ...
        def __xor__(self, other: "Vector | int") -> "Vector": ...
        def __add__(self, other: "Vector | int") -> "Vector": ...
        def __sub__(self, other: "Vector | int") -> "Vector": ...
        def __mul__(self, other: int) -> "Vector": ...
        def __lshift__(self, other: "Vector | int") -> "Vector": ...
        def __rshift__(self, other: "Vector | int") -> "Vector": ...


class WideVector(Vector):
    """Sixteen lanes, for a processor with AVX-512."""


if TYPE_CHECKING:
    NativeVector = Vector
else:

    class NativeVector(Vector):
        """The widest vector that this processor has a register for, and at least eight lanes."""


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


@primitive(WideVector)
def load_wide(builder: Any, words: Any, at: Any) -> Any:
    return builder.load(words.pointer(at, register_of(WIDE_LANES)), align=4)


def _count_native_lanes() -> int:
    return WIDE_LANES if has_wide_vectors() else LANES


@primitive(int, interpreted=_count_native_lanes)
def native_lanes(builder: Any) -> Any:
    return ir.IntType(64)(_count_native_lanes())


@primitive(NativeVector)
def load_native(builder: Any, words: Any, at: Any) -> Any:
    return builder.load(words.pointer(at, register_of(_count_native_lanes())), align=4)


@primitive(NativeVector)
def native_broadcast(builder: Any, word: Any) -> Any:
    return in_every_lane(builder, word, register_of(_count_native_lanes()))


@primitive(Vector, interpreted=lambda word: word)
def broadcast(builder: Any, word: Any) -> Any:
    return in_every_lane(builder, word)


@primitive(WideVector)
def joined(builder: Any, first: Any, second: Any) -> Any:
    return builder.shuffle_vector(first, second, register_of(WIDE_LANES)([*range(WIDE_LANES)]))


@primitive(AsWide, interpreted=lambda kept, dropped: kept & ~dropped)
def and_not(builder: Any, kept: Any, dropped: Any) -> Any:
    return builder.and_(kept, builder.not_(dropped))


@inline
def chosen(mask: Vector, if_set: Vector, if_clear: Vector) -> Vector:
    return if_clear ^ (mask & (if_set ^ if_clear))


def emit_lookup(builder: Any, table: int, first: Any, second: Any, third: Any) -> Any:
    """A gate of three inputs. LLVM would not find the one instruction, so it is named where the processor has it."""
    register = first.type
    if has_wide_vectors():
        signature = ir.FunctionType(register, [register, register, register, _LANE])
        gate = builder.module.declare_intrinsic(f"llvm.x86.avx512.pternlog.d.{32 * register.count}", fnty=signature)
        return builder.call(gate, [first, second, third, _LANE(table)])
    values = [register([-((table >> row) & 1)] * register.count) for row in range(8)]
    for choice in third, second, first:
        pairs = zip(values[::2], values[1::2], strict=True)
        values = [builder.xor(low, builder.and_(choice, builder.xor(low, high))) for low, high in pairs]
    return values[0]


@primitive(AsWide)
def carry_of_sum(builder: Any, ones: Any, first: Any, second: Any) -> Any:
    """The carry of three bits, from their sum's bit of ones and two of them. The third may have been overwritten."""
    return emit_lookup(builder, 0b1000_1110, ones, first, second)


@primitive(Vector)
def shifted_pair(builder: Any, low: Any, high: Any, distance: Any) -> Any:
    """In each lane, 32 of the 64 bits that the two hold together. The distance is from 1 to 31."""
    distances = in_every_lane(builder, distance)
    if has_feature("avx512vbmi2"):
        signature = ir.FunctionType(REGISTER, [REGISTER] * 3)
        shift = builder.module.declare_intrinsic(f"llvm.fshr.v{LANES}i32", fnty=signature)
        return builder.call(shift, [high, low, distances])
    rest = builder.sub(REGISTER([32] * LANES), distances)
    return builder.or_(builder.lshr(low, distances), builder.shl(high, rest))


@primitive(Vector)
def with_end_lanes(builder: Any, first: Any, middle: Any, last: Any) -> Any:
    """The first lane of `first`, the six middle lanes of `middle`, and the last lane of `last`."""
    front = builder.shuffle_vector(middle, first, REGISTER([LANES, *range(1, LANES)]))
    return builder.shuffle_vector(front, last, REGISTER([*range(LANES - 1), 2 * LANES - 1]))


@primitive(AsWide)
def from_previous_lane(builder: Any, vector: Any) -> Any:
    return _rotated(builder, vector, -1)


@primitive(AsWide)
def from_next_lane(builder: Any, vector: Any) -> Any:
    return _rotated(builder, vector, 1)


def _rotated(builder: Any, vector: Any, distance: int) -> Any:
    lanes = vector.type.count
    return builder.shuffle_vector(vector, vector, vector.type([(lane + distance) % lanes for lane in range(lanes)]))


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
    lanes = builder.icmp_unsigned("!=", vector, vector.type(None))
    return builder.zext(builder.bitcast(lanes, ir.IntType(vector.type.count)), ir.IntType(64))


@primitive(int)
def count_all_ones(builder: Any, *vectors: Any) -> Any:
    """The set bits in up to 31 vectors. They are added as bytes, so that lanes are summed only once."""
    size = 4 * vectors[0].type.count
    octets = ir.VectorType(ir.IntType(8), size)
    wide = ir.VectorType(_LANE, size)
    count = builder.module.declare_intrinsic(f"llvm.ctpop.v{size}i8", fnty=ir.FunctionType(octets, [octets]))
    total = octets(None)
    for vector in vectors:
        total = builder.add(total, builder.call(count, [builder.bitcast(vector, octets)]))
    return _reduce(builder, "add", builder.zext(total, wide))


@primitive(int)
def count_ones_in_fours(builder: Any, *vectors: Any) -> Any:
    """The set bits in each four of 16 vectors, as the four 16-bit fields of a word. Lanes are summed only once."""
    # Without an instruction that counts a word's bits, LLVM would count bytes and add them up for each vector.
    counted = ir.VectorType(_WORD, LANES // 2) if has_feature("avx512vpopcntdq") else ir.VectorType(_BYTE, 4 * LANES)
    name = f"llvm.ctpop.v{counted.count}i{counted.element.width}"
    count = builder.module.declare_intrinsic(name, fnty=ir.FunctionType(counted, [counted]))
    words = ir.VectorType(_WORD, LANES // 2)
    fields = words(None)
    for field in range(4):
        counts = [builder.call(count, [builder.bitcast(vector, counted)]) for vector in vectors[4 * field :][:4]]
        total = builder.bitcast(reduce(builder.add, counts), words)
        if counted.element == _BYTE:
            for distance in 8, 16:
                total = builder.add(total, builder.lshr(total, words(distance)))
            # The last sum may be too large for a byte.
            halves = builder.and_(total, words(0xFF_0000_00FF))
            total = builder.and_(builder.add(halves, builder.lshr(halves, words(32))), words(0xFFFF))
        fields = builder.or_(fields, builder.shl(total, words(16 * field)))
    add = builder.module.declare_intrinsic(
        f"llvm.vector.reduce.add.v{words.count}i64", fnty=ir.FunctionType(_WORD, [words])
    )
    return builder.call(add, [fields])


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
    reduction = builder.module.declare_intrinsic(name, fnty=ir.FunctionType(_LANE, [lanes.type]))
    return builder.zext(builder.call(reduction, [lanes]), ir.IntType(64))
