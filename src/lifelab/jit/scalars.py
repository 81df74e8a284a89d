"""What a kernel can do with integers and memory that Python has no operator for: bits, hashes and atomics."""

from types import NoneType
from typing import Any

from llvmlite import ir

from lifelab.jit.decorators import inline, primitive
from lifelab.jit.structs import Struct

_INT = ir.IntType(64)

# SplitMix64's constants, as signed numbers.
GOLDEN = 0x9E3779B97F4A7C15 - 2**64
_FIRST_MIX = 0xBF58476D1CE4E5B9 - 2**64
_SECOND_MIX = 0x94D049BB133111EB - 2**64


@primitive(int, interpreted=lambda bits: bits.bit_count())
def count_ones(builder: Any, bits: Any) -> Any:
    return builder.ctpop(bits)


@primitive(int, interpreted=lambda bits: (bits & -bits).bit_length() - 1)
def lowest_one(builder: Any, bits: Any) -> Any:
    """The position of the lowest set bit, of which there must be one."""
    return builder.cttz(bits, ir.IntType(1)(1))


@primitive(int)
def highest_one(builder: Any, bits: Any) -> Any:
    """The position of the highest set bit, of which there must be one."""
    return builder.sub(_INT(63), builder.ctlz(bits, ir.IntType(1)(1)))


@primitive(int)
def either(builder: Any, condition: Any, if_true: Any, if_false: Any) -> Any:
    """A choice without a branch, for a condition that the processor could not predict."""
    chosen = builder.select(builder.icmp_signed("!=", condition, _INT(0)), if_true, if_false)
    chosen.set_metadata("unpredictable", builder.module.add_metadata([]))
    return chosen


@primitive(int)
def multiply_add(builder: Any, left: Any, right: Any, addend: Any) -> Any:
    """`left * right + addend` modulo 2**64. Numba lets LLVM assume that `+` never overflows."""
    return builder.add(builder.mul(left, right), addend)


@primitive(int)
def _fold(builder: Any, bits: Any, distance: Any) -> Any:
    return builder.xor(bits, builder.lshr(bits, distance))


@inline
def mix(bits: int) -> int:
    """SplitMix64's output function: every bit of the result depends on every bit of the input."""
    bits = multiply_add(_fold(bits, 30), _FIRST_MIX, 0)
    bits = multiply_add(_fold(bits, 27), _SECOND_MIX, 0)
    return _fold(bits, 31)


def call(address: int, struct: Struct) -> None:
    """Run the compiled kernel at `address`. So code that knows no rule reaches the code of any rule."""
    raise TypeError("only a compiled kernel can call an address")


@primitive(NoneType)
def prefetch(builder: Any, array: Any, at: Any) -> None:
    """Start to fetch an element, and go on without it. Many fetches then take as long as one."""
    octets = ir.IntType(8).as_pointer()
    flag = ir.IntType(32)
    signature = ir.FunctionType(ir.VoidType(), [octets, flag, flag, flag])
    fetch = builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=signature)
    for_reading = flag(0)
    keep_nearest = flag(3)
    as_data = flag(1)
    builder.call(fetch, [builder.bitcast(array.pointer(at), octets), for_reading, keep_nearest, as_data])


class Flag(Struct):
    """Raised by one thread, to stop the kernels of others."""

    raised: int


@primitive(bool)
def is_raised(builder: Any, flag: Any) -> Any:
    """LLVM would move an ordinary load out of the loop, and never see it change."""
    return builder.icmp_signed("!=", builder.load_atomic(flag, "monotonic", 8), _INT(0))


@primitive(int)
def take_next(builder: Any, counters: Any, at: Any) -> Any:
    """Add 1 to a counter, and return what it was. No two threads get the same number."""
    return builder.atomic_rmw("add", counters.pointer(at, _INT), _INT(1), "monotonic")


@primitive(NoneType)
def publish(builder: Any, integers: Any, at: Any, value: Any) -> None:
    """A thread that reads this value with `published` also sees all that was written before it."""
    builder.store_atomic(value, integers.pointer(at, _INT), "release", 8)


@primitive(int)
def published(builder: Any, integers: Any, at: Any) -> Any:
    return builder.load_atomic(integers.pointer(at, _INT), "acquire", 8)
