"""State that Python and kernels share.

A `Struct` declares its fields as annotations: integers, flat arrays and other structs. Python owns
the memory and sees NumPy arrays. A kernel gets one pointer to a row of 64-bit slots, and sees each
array as a bare pointer whose elements read as int64. Nothing checks a kernel's indexes.
"""

import inspect
import operator
from typing import Any, ClassVar, get_args

import numpy as np
from llvmlite import ir
from numba import from_dtype, types
from numba.core.imputils import lower_getattr_generic, lower_setattr_generic
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import lower_builtin, models, register_model
from numpy.typing import NDArray

from lifelab.bits.jit import NUMBA_TYPES, declare

Words = NDArray[np.uint32]
Indexes = NDArray[np.int32]
Integers = NDArray[np.int64]

_CACHE_LINE = 64


class SpanType(types.Type):  # type: ignore[misc]
    def __init__(self, element: Any) -> None:
        self.element = element
        super().__init__(f"span_{element}")


class StructType(types.Type):  # type: ignore[misc]
    def __init__(self, name: str, fields: dict[str, Any]) -> None:
        self.fields = fields
        super().__init__(name)


class _Slot:
    """An integer field, as Python sees it."""

    def __init__(self, index: int) -> None:
        self.index = index

    def __get__(self, struct: "Struct", owner: type) -> int:
        return struct._row.item(self.index)

    def __set__(self, struct: "Struct", value: int) -> None:
        struct._row[self.index] = value


class Struct:
    """Integers start at 0 and arrays empty. A struct that a field points to must be assigned."""

    _dtypes: ClassVar[dict[str, Any]]
    _indexes: ClassVar[dict[str, int]]

    def __init_subclass__(cls) -> None:
        fields = inspect.get_annotations(cls)
        cls._indexes = {name: index for index, name in enumerate(fields)}
        cls._dtypes = {name: get_args(get_args(kind)[1])[0] for name, kind in fields.items() if get_args(kind)}
        for name, kind in fields.items():
            if kind is int:
                setattr(cls, name, _Slot(cls._indexes[name]))
        kernel_fields = {
            name: SpanType(from_dtype(cls._dtypes[name])) if name in cls._dtypes else NUMBA_TYPES[kind]
            for name, kind in fields.items()
        }
        NUMBA_TYPES[cls] = StructType(f"{cls.__module__}.{cls.__name__}", kernel_fields)

    def __init__(self) -> None:
        self._row = aligned_zeros(len(self._indexes), np.int64)
        self.address: int = self._row.ctypes.data
        for name, dtype in self._dtypes.items():
            setattr(self, name, np.zeros(0, dtype))

    def __setattr__(self, name: str, value: Any) -> None:
        if name in self._dtypes:
            value = np.ascontiguousarray(value, self._dtypes[name]).reshape(-1)
            self._row[self._indexes[name]] = value.ctypes.data
        elif name in self._indexes and isinstance(value, Struct):
            self._row[self._indexes[name]] = value.address
        super().__setattr__(name, value)

    def reserve(self, **sizes: int) -> None:
        """Make the named arrays at least this long. They keep their contents, and new elements are 0."""
        for name, size in sizes.items():
            old = getattr(self, name)
            if len(old) < size:
                new = aligned_zeros(size, old.dtype)
                new[: len(old)] = old
                setattr(self, name, new)


def aligned_zeros(size: int, dtype: Any) -> NDArray[Any]:
    """An array with cache lines to itself: vectors load in one piece, and threads never share a line."""
    length = size * np.dtype(dtype).itemsize
    spare = np.zeros(length + 2 * _CACHE_LINE, np.uint8)
    start = -spare.ctypes.data % _CACHE_LINE
    return spare[start : start + length].view(dtype)


@register_model(SpanType)
class _SpanModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, span: SpanType) -> None:
        super().__init__(manager, span, ir.IntType(span.element.bitwidth).as_pointer())


@register_model(StructType)
class _StructModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, struct: StructType) -> None:
        super().__init__(manager, struct, ir.IntType(64).as_pointer())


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
    return builder.load(_field_pointer(context, builder, struct, slots, name))


@lower_setattr_generic(StructType)
def _set_field(context: Any, builder: Any, call: Any, values: Any, name: str) -> None:
    struct, given = call.args
    value = context.cast(builder, values[1], given, struct.fields[name])
    builder.store(value, _field_pointer(context, builder, struct, values[0], name))


declare(operator.getitem, lambda span, *_: types.int64 if isinstance(span, SpanType) else None)
declare(operator.setitem, lambda span, *_: types.none if isinstance(span, SpanType) else None)


@lower_builtin(operator.getitem, SpanType, types.Integer)
def _get_element(context: Any, builder: Any, call: Any, values: Any) -> Any:
    element = builder.load(builder.gep(values[0], [values[1]]))
    return context.cast(builder, element, call.args[0].element, types.int64)


@lower_builtin(operator.setitem, SpanType, types.Integer, types.Integer)
def _set_element(context: Any, builder: Any, call: Any, values: Any) -> Any:
    element = context.cast(builder, values[2], call.args[2], call.args[0].element)
    builder.store(element, builder.gep(values[0], [values[1]]))
    return context.get_dummy_value()
