"""Structs, their arrays, vectors and circuits, as Numba sees them."""

import inspect
import operator
from collections.abc import Callable
from functools import cache, reduce
from types import NoneType
from typing import Any, get_args, get_origin

from llvmlite import ir
from numba import from_dtype, types
from numba.core.imputils import lower_getattr_generic, lower_setattr_generic
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, infer_getattr, infer_global, signature
from numba.extending import lower_builtin, models, register_model

from lifelab.jit.circuits import Circuit, evaluate, has_lookups, is_paired
from lifelab.jit.spans import Span, span_at, span_of
from lifelab.jit.structs import Struct
from lifelab.jit.vectors import (
    LANES,
    WIDE_LANES,
    NativeVector,
    Vector,
    WideVector,
    emit_lookup,
    in_every_lane,
    native_lanes,
    register_of,
)

_INTEGERS = types.Integer, types.Boolean, types.IntEnumMember


class SpanType(types.Type):  # type: ignore[misc]
    def __init__(self, element: Any) -> None:
        self.element = element
        super().__init__(f"span_{element}")


class ListType(SpanType):
    """A list of structs, which is kept as their addresses."""

    def __init__(self, struct: "StructType") -> None:
        super().__init__(types.int64)
        self.struct = struct
        self.name = f"list_{struct}"


class StructType(types.Type):  # type: ignore[misc]
    def __init__(self, struct: type[Struct]) -> None:
        self.fields = {
            name: SpanType(from_dtype(struct.dtypes[name])) if name in struct.dtypes else numba_type(kind)
            for name, kind in inspect.get_annotations(struct).items()
        }
        super().__init__(f"{struct.__module__}.{struct.__name__}")


class VectorType(types.Type):  # type: ignore[misc]
    def __init__(self, lanes: int) -> None:
        self.lanes = lanes
        super().__init__(f"vector_{lanes}")


class CircuitType(types.Dummy):  # type: ignore[misc]
    def __init__(self, circuit: Circuit) -> None:
        self.circuit = circuit
        super().__init__(f"circuit_{circuit.digest}")


@cache
def numba_type(kind: type) -> Any:
    if get_origin(kind) is list:
        return ListType(numba_type(*get_args(kind)))
    simple = {int: types.int64, bool: types.boolean, NoneType: types.none, Vector: VectorType(LANES)}
    simple |= {WideVector: VectorType(WIDE_LANES), NativeVector: VectorType(native_lanes())}
    return StructType(kind) if issubclass(kind, Struct) else simple[kind]


def declare(function: Callable[..., Any], result_of: Callable[..., Any]) -> None:
    """Give `function` a type wherever `result_of` its argument types is not None. Integers arrive as int64."""

    class Template(AbstractTemplate):  # type: ignore[misc]
        key = function

        def generic(self, arguments: Any, keywords: Any) -> Any:
            widened = [types.int64 if isinstance(given, _INTEGERS) else given for given in arguments]
            result = result_of(*widened)
            return None if result is None else signature(result, *widened)

    infer_global(function, types.Function(Template))


def _represent(kind: type, llvm_type_of: Callable[[Any], Any]) -> None:
    register_model(kind)(lambda manager, instance: models.PrimitiveModel(manager, instance, llvm_type_of(instance)))


_represent(SpanType, lambda span: span_of(span.element.bitwidth))
_represent(ListType, lambda span: span_of(span.element.bitwidth))
_represent(StructType, lambda _: ir.IntType(64).as_pointer())
_represent(VectorType, lambda vector: register_of(vector.lanes))
register_model(CircuitType)(models.OpaqueModel)

declare(operator.getitem, lambda span, *_: getattr(span, "struct", types.int64) if isinstance(span, SpanType) else None)
declare(operator.setitem, lambda span, *_: types.none if isinstance(span, SpanType) else None)
declare(evaluate, lambda circuit, first, *_: first)


@infer_getattr
class _Fields(AttributeTemplate):  # type: ignore[misc]
    key = StructType

    def generic_resolve(self, struct: StructType, name: str) -> Any:
        return struct.fields.get(name)


def _field_pointer(context: Any, builder: Any, struct: StructType, slots: Any, name: str) -> Any:
    slot = builder.gep(slots, [ir.IntType(64)(list(struct.fields).index(name))])
    return builder.bitcast(slot, context.get_value_type(struct.fields[name]).as_pointer())


@lower_getattr_generic(StructType)
def _get_field(context: Any, builder: Any, struct: StructType, slots: Any, name: str) -> Any:
    if isinstance(field := struct.fields[name], SpanType):
        index = list(struct.fields).index(name)
        return span_at(builder, slots, index, len(struct.fields) + index, field.element.bitwidth)
    return builder.load(_field_pointer(context, builder, struct, slots, name))


@lower_setattr_generic(StructType)
def _set_field(context: Any, builder: Any, call: Any, values: Any, name: str) -> None:
    struct, given = call.args
    if isinstance(struct.fields[name], SpanType):
        raise TypeError(f"a kernel cannot replace the array {name}, as Python owns all memory")
    value = context.cast(builder, values[1], given, struct.fields[name])
    builder.store(value, _field_pointer(context, builder, struct, values[0], name))


@lower_builtin(operator.getitem, SpanType, types.Integer)
def _get_element(context: Any, builder: Any, call: Any, values: Any) -> Any:
    element = builder.load(Span(context, builder, values[0]).pointer(values[1]))
    if isinstance(call.args[0], ListType):
        return builder.inttoptr(element, context.get_value_type(call.return_type))
    return context.cast(builder, element, call.args[0].element, types.int64)


@lower_builtin(operator.setitem, SpanType, types.Integer, types.Integer)
def _set_element(context: Any, builder: Any, call: Any, values: Any) -> Any:
    element = context.cast(builder, values[2], call.args[2], call.args[0].element)
    builder.store(element, Span(context, builder, values[0]).pointer(values[1]))
    return context.get_dummy_value()


@lower_builtin(operator.setitem, ListType, types.Integer, StructType)
def _set_struct(context: Any, builder: Any, call: Any, values: Any) -> Any:
    builder.store(builder.ptrtoint(values[2], ir.IntType(64)), Span(context, builder, values[0]).pointer(values[1]))
    return context.get_dummy_value()


def _define_on_vectors(python_operator: Any, instruction: str) -> None:
    declare(python_operator, lambda left, *_: left if isinstance(left, VectorType) else None)

    @lower_builtin(python_operator, VectorType, types.Any)
    def lower(context: Any, builder: Any, call: Any, values: Any) -> Any:
        return getattr(builder, instruction)(values[0], in_every_lane(builder, values[1], values[0].type))


_INSTRUCTIONS = {
    "and": "and_",
    "or": "or_",
    "xor": "xor",
    "add": "add",
    "sub": "sub",
    "mul": "mul",
    "lshift": "shl",
    "rshift": "lshr",
}
for _name, _instruction in _INSTRUCTIONS.items():
    _define_on_vectors(getattr(operator, f"__{_name}__"), _instruction)
    _define_on_vectors(getattr(operator, f"__i{_name}__"), _instruction)


def _extreme(comparison: str) -> Callable[..., Any]:
    """A function of several numbers, which stands for `min` or `max`."""

    def extreme(*_: float) -> None: ...

    declare(extreme, lambda *kinds: types.int64 if set(kinds) == {types.int64} else types.float64)

    @lower_builtin(extreme, types.VarArg(types.Number))
    def lower(context: Any, builder: Any, call: Any, values: Any) -> Any:
        compare = builder.icmp_signed if call.return_type == types.int64 else builder.fcmp_ordered
        numbers = [context.cast(builder, *given, call.return_type) for given in zip(values, call.args, strict=True)]
        return reduce(lambda best, new: builder.select(compare(comparison, new, best), new, best), numbers)

    return extreme


EXTREMES = {min: _extreme("<"), max: _extreme(">")}


def _define_constant(question: Callable[[Circuit], bool]) -> None:
    declare(question, lambda _: types.boolean)

    @lower_builtin(question, CircuitType)
    def lower(context: Any, builder: Any, call: Any, values: Any) -> Any:
        return context.get_constant(types.boolean, question(call.args[0].circuit))


_define_constant(is_paired)
_define_constant(has_lookups)


@lower_builtin(evaluate, CircuitType, types.VarArg(types.Any))
def _emit_gates(context: Any, builder: Any, call: Any, values: Any) -> Any:
    emit = {
        "and": builder.and_,
        "or": builder.or_,
        "xor": builder.xor,
        "and_not": lambda left, right: builder.and_(left, builder.not_(right)),
    }
    circuit = call.args[0].circuit
    signals = list(values[1:])
    for operation, left, right in circuit.gates:
        signals.append(emit[operation](signals[left], signals[right]))
    for table, operands in circuit.lookups:
        signals.append(emit_lookup(builder, table, *(signals[operand] for operand in operands)))
    return signals[circuit.output]
