"""Primitives for kernels that keep a cell in a byte.

A `Vector` is 32 such bytes. To count, a kernel widens 16 cells to numbers: 16 bits each in a `Vector`, or 32 bits
each in a `WideVector`. A primitive whose first argument is `like` gives numbers as wide as those of that argument, so
one source serves both widths. Numbers wrap round, and a mask is a number with all its bits set.
"""

from types import NoneType
from typing import Any

from llvmlite import ir

from lifelab.jit.decorators import primitive
from lifelab.jit.vectors import LANES, REGISTER, AsWide, Vector, register_of

BYTES = 4 * LANES
NUMBERS = 16

_BYTE = ir.IntType(8)
_INDEX = ir.IntType(32)
_INT = ir.IntType(64)
_ALL_BYTES = ir.VectorType(_BYTE, BYTES)
_CELLS = ir.VectorType(_BYTE, NUMBERS)


def _filled(builder: Any, kind: Any, value: Any) -> Any:
    element = value if value.type == kind.element else builder.trunc(value, kind.element)
    first = builder.insert_element(kind(None), element, _INDEX(0))
    return builder.shuffle_vector(first, first, register_of(kind.count)(None))


@primitive(int)
def load_four_bytes(builder: Any, cells: Any, at: Any) -> Any:
    """The first byte is the lowest."""
    four = builder.load(cells.pointer(at, ir.VectorType(_BYTE, 4)), align=1)
    return builder.zext(builder.bitcast(four, _INDEX), _INT)


@primitive(NoneType)
def store_four_bytes(builder: Any, cells: Any, at: Any, bits: Any) -> None:
    four = ir.VectorType(_BYTE, 4)
    builder.store(builder.bitcast(builder.trunc(bits, _INDEX), four), cells.pointer(at, four), align=1)


@primitive(Vector)
def load_bytes(builder: Any, cells: Any, at: Any) -> Any:
    return builder.bitcast(builder.load(cells.pointer(at, _ALL_BYTES), align=1), REGISTER)


@primitive(NoneType)
def store_bytes(builder: Any, cells: Any, at: Any, vector: Any) -> None:
    builder.store(builder.bitcast(vector, _ALL_BYTES), cells.pointer(at, _ALL_BYTES), align=1)


@primitive(int)
def nonzero_bytes(builder: Any, vector: Any) -> Any:
    """A bit for each byte that is not 0."""
    bits = builder.icmp_unsigned("!=", builder.bitcast(vector, _ALL_BYTES), _ALL_BYTES(None))
    return builder.zext(builder.bitcast(bits, ir.IntType(BYTES)), _INT)


@primitive(Vector)
def bytes_before(builder: Any, count: Any) -> Any:
    """A mask of the first bytes. The count is from 0 to 32."""
    is_before = builder.icmp_signed("<", _ALL_BYTES([*range(BYTES)]), _filled(builder, _ALL_BYTES, count))
    return builder.bitcast(builder.sext(is_before, _ALL_BYTES), REGISTER)


def _numbers_like(like: Any) -> Any:
    return ir.VectorType(ir.IntType(32 * like.type.count // NUMBERS), NUMBERS)


def _as_numbers(builder: Any, vector: Any) -> Any:
    return builder.bitcast(vector, _numbers_like(vector))


def _place_of_numbers(builder: Any, like: Any, numbers: Any, at: Any) -> Any:
    size = _numbers_like(like).element.width // 8
    place = numbers.pointer(builder.mul(at, _INT(size)), ir.VectorType(_BYTE, size * NUMBERS))
    return builder.bitcast(place, like.type.as_pointer())


@primitive(AsWide)
def all_equal_to(builder: Any, like: Any, number: Any) -> Any:
    return builder.bitcast(_filled(builder, _numbers_like(like), number), like.type)


@primitive(AsWide)
def in_turn(builder: Any, like: Any, pair: Any) -> Any:
    """Two numbers that take turns. They are the lowest bits of `pair`, and the next lowest."""
    pairs = ir.VectorType(ir.IntType(2 * _numbers_like(like).element.width), NUMBERS // 2)
    return builder.bitcast(_filled(builder, pairs, pair), like.type)


@primitive(AsWide)
def load_widened(builder: Any, like: Any, cells: Any, at: Any) -> Any:
    narrow = builder.load(cells.pointer(at, _CELLS), align=1)
    return builder.bitcast(builder.zext(narrow, _numbers_like(like)), like.type)


@primitive(NoneType)
def store_narrowed(builder: Any, cells: Any, at: Any, vector: Any) -> None:
    builder.store(builder.trunc(_as_numbers(builder, vector), _CELLS), cells.pointer(at, _CELLS), align=1)


@primitive(AsWide)
def load_numbers(builder: Any, like: Any, numbers: Any, at: Any) -> Any:
    """The array is one of bytes, and `at` counts numbers."""
    return builder.load(_place_of_numbers(builder, like, numbers, at), align=2)


@primitive(NoneType)
def store_numbers(builder: Any, numbers: Any, at: Any, vector: Any) -> None:
    builder.store(vector, _place_of_numbers(builder, vector, numbers, at), align=2)


@primitive(AsWide)
def plus(builder: Any, first: Any, second: Any) -> Any:
    return builder.bitcast(builder.add(_as_numbers(builder, first), _as_numbers(builder, second)), first.type)


@primitive(AsWide)
def minus(builder: Any, first: Any, second: Any) -> Any:
    return builder.bitcast(builder.sub(_as_numbers(builder, first), _as_numbers(builder, second)), first.type)


@primitive(AsWide)
def times(builder: Any, first: Any, second: Any) -> Any:
    return builder.bitcast(builder.mul(_as_numbers(builder, first), _as_numbers(builder, second)), first.type)


@primitive(AsWide)
def at_most(builder: Any, first: Any, second: Any) -> Any:
    """A mask of the numbers that are no greater than the second's. Both are taken as unsigned."""
    holds = builder.icmp_unsigned("<=", _as_numbers(builder, first), _as_numbers(builder, second))
    return builder.bitcast(builder.sext(holds, _numbers_like(first)), first.type)


@primitive(AsWide)
def unless(builder: Any, kept: Any, mask: Any) -> Any:
    return builder.and_(kept, builder.not_(mask))


def _picked(builder: Any, numbers: Any, places: list[int | None]) -> Any:
    """The numbers at these places, with 0 for each None."""
    indexes = [NUMBERS if place is None else place for place in places]
    return builder.shuffle_vector(numbers, numbers.type(None), register_of(NUMBERS)(indexes))


def _running_sums(builder: Any, vector: Any, step: int) -> Any:
    """Shifts stay within 128 bits, where they are cheap. The totals of those blocks are then handed on."""
    sums = _as_numbers(builder, vector)
    block = 128 // sums.type.element.width
    distance = step
    while distance < block:
        earlier = [place - distance if place % block >= distance else None for place in range(NUMBERS)]
        sums = builder.add(sums, _picked(builder, sums, earlier))
        distance *= 2
    while block < NUMBERS:
        totals = [place - place % block - step + place % step if place & block else None for place in range(NUMBERS)]
        sums = builder.add(sums, _picked(builder, sums, totals))
        block *= 2
    return builder.bitcast(sums, vector.type)


def _last_repeated(builder: Any, vector: Any, count: int) -> Any:
    places: list[int | None] = [NUMBERS - count + place % count for place in range(NUMBERS)]
    return builder.bitcast(_picked(builder, _as_numbers(builder, vector), places), vector.type)


@primitive(AsWide)
def running_sums(builder: Any, vector: Any, skips: Any) -> Any:
    """Each number plus all before it or, if it `skips`, plus every second one before it."""
    is_set = builder.icmp_signed("!=", skips, _INT(0))
    return builder.select(is_set, _running_sums(builder, vector, 2), _running_sums(builder, vector, 1))


@primitive(AsWide)
def carry_of(builder: Any, sums: Any, skips: Any) -> Any:
    """What `running_sums` hands on to each number of the next vector."""
    is_set = builder.icmp_signed("!=", skips, _INT(0))
    return builder.select(is_set, _last_repeated(builder, sums, 2), _last_repeated(builder, sums, 1))
