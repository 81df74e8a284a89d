"""An array in LLVM code: a pointer, which in the checked build comes with a length."""

from typing import Any

from llvmlite import ir

from lifelab.jit.machine import is_checked_build

_INT = ir.IntType(64)


def span_of(bits: int) -> Any:
    """The LLVM type of an array whose elements have so many bits."""
    pointer = ir.IntType(bits).as_pointer()
    return ir.LiteralStructType([pointer, _INT]) if is_checked_build() else pointer


def span_at(builder: Any, slots: Any, pointer_slot: int, length_slot: int, bits: int) -> Any:
    """The array that two slots of a struct describe."""
    place = builder.gep(slots, [_INT(pointer_slot)])
    pointer = builder.load(builder.bitcast(place, ir.IntType(bits).as_pointer().as_pointer()))
    if not is_checked_build():
        return pointer
    length = builder.load(builder.gep(slots, [_INT(length_slot)]))
    return builder.insert_value(builder.insert_value(span_of(bits)(None), pointer, 0), length, 1)


class Span:
    """Every read and write of an array gets its address here, so nothing escapes the checks."""

    def __init__(self, context: Any, builder: Any, value: Any) -> None:
        self._context = context
        self._builder = builder
        self._value = value

    def pointer(self, index: Any, holding: Any = None) -> Any:
        """To an element, or to a value of the LLVM type `holding`, whose lanes must be as wide as the elements."""
        builder = self._builder
        first = builder.extract_value(self._value, 0) if is_checked_build() else self._value
        element = first.type.pointee
        holding = holding or element
        lane, lanes = (holding.element, holding.count) if isinstance(holding, ir.VectorType) else (holding, 1)
        if lane != element:
            raise TypeError(f"an array of {element.width}-bit elements cannot hold {lane.width}-bit lanes")
        if is_checked_build():
            self._check(index, lanes)
        return builder.bitcast(builder.gep(first, [index]), holding.as_pointer())

    def _check(self, index: Any, lanes: int) -> None:
        builder = self._builder
        last_start = builder.sub(builder.extract_value(self._value, 1), _INT(lanes))
        is_outside = builder.or_(builder.icmp_signed("<", index, _INT(0)), builder.icmp_signed(">", index, last_start))
        with builder.if_then(is_outside, likely=False):
            message = f"an index is outside its array, in {self._context.fndesc.qualname}"
            self._context.call_conv.return_user_exc(builder, IndexError, (message,))
