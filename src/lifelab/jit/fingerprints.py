"""A hash of all that the compiler can see from a kernel, so that an edit elsewhere leaves its stored code valid.

It is taken from the loaded functions, as the compiler's input is, and not from files that may have changed since:
their bytecode, the kernels, primitives and constants that they name, and the layouts of their structs.
"""

import hashlib
import inspect
from collections.abc import Callable
from enum import Enum
from functools import cache
from types import BuiltinFunctionType, CodeType, FunctionType, GenericAlias, ModuleType
from typing import Any, NamedTuple

import numpy as np

from lifelab.jit.decorators import KERNELS, PRIMITIVES, Kernel
from lifelab.jit.structs import Struct

_CONSTANTS = str, int, float, bytes, range, Enum, np.generic, BuiltinFunctionType


class _Use(NamedTuple):
    """A function or a class. Inside a primitive it may use any Python. Elsewhere Numba refuses most values."""

    used: Callable[..., Any]
    in_primitive: bool


@cache
def fingerprint(function: Kernel) -> str:
    structs = [kind for kind in inspect.get_annotations(function).values() if isinstance(kind, type)]
    uses = [_Use(function, False), *(_Use(struct, False) for struct in structs)]
    numbers = {use: number for number, use in enumerate(uses)}
    digest = hashlib.sha256()
    for use in uses:  # The list grows as it is read.
        text, further = _described(use)
        for other in further:
            if other not in numbers:
                numbers[other] = len(uses)
                uses.append(other)
        digest.update(f"{text} {[numbers[other] for other in further]}".encode())
    return digest.hexdigest()[:20]


@cache
def _described(use: _Use) -> tuple[str, list[_Use]]:
    """Its definition as text, and the functions and classes that this mentions."""
    further: list[_Use] = []
    in_primitive = use.in_primitive or use.used in PRIMITIVES

    def spelled(value: Any) -> str:
        value = inspect.unwrap(value) if hasattr(value, "cache_info") else value
        if isinstance(value, GenericAlias):
            return f"list of {spelled(value.__args__)}"
        if isinstance(value, FunctionType | type):
            further.append(_Use(value, in_primitive))
            return f"{value.__module__}.{value.__qualname__}"
        if isinstance(value, tuple | list | dict):
            items = value.items() if isinstance(value, dict) else value
            return f"{getattr(value, '_fields', '')}({', '.join(map(spelled, items))})"
        if isinstance(value, np.ndarray):
            return f"{value.dtype}{value.shape}{value.tobytes().hex()}"
        return repr(value) if in_primitive or isinstance(value, _CONSTANTS) else type(value).__name__

    return spelled(_definition(*use)), further


def _definition(value: Callable[..., Any], in_primitive: bool) -> Any:
    if isinstance(value, type):
        if issubclass(value, Struct):
            return [(name, value.dtypes.get(name, kind)) for name, kind in inspect.get_annotations(value).items()]
        return [*value] if issubclass(value, Enum) else getattr(value, "_fields", None)
    if value in PRIMITIVES:
        emit, result = PRIMITIVES[value]
        return _body(emit), result
    return (KERNELS.get(value), _body(value)) if in_primitive or value in KERNELS else None


def _body(function: Callable[..., Any]) -> Any:
    names = sorted(_names(function.__code__))
    enclosed = [_reached(cell.cell_contents, names) for cell in function.__closure__ or ()]
    defaults = function.__defaults__, function.__kwdefaults__
    return _bytecode(function.__code__), defaults, enclosed, _named(function.__globals__, names)


def _names(code: CodeType) -> set[str]:
    """The names of globals and of attributes, which bytecode keeps in one list."""
    return set(code.co_names).union(*(_names(inner) for inner in code.co_consts if isinstance(inner, CodeType)))


def _named(namespace: dict[str, Any], names: list[str]) -> dict[str, Any]:
    return {name: _reached(namespace[name], names) for name in names if name in namespace}


def _reached(value: Any, names: list[str]) -> Any:
    """A module of lifelab's, as in `limits.SOUPS`, counts for the attributes that are named."""
    if not isinstance(value, ModuleType):
        return value
    return _named(vars(value), names) if value.__name__.startswith("lifelab.") else value.__name__


def _bytecode(code: CodeType) -> str:
    """Line numbers are left out, so that an edit higher in the file changes nothing."""
    constants = [_bytecode(constant) if isinstance(constant, CodeType) else constant for constant in code.co_consts]
    return repr((code.co_code, code.co_argcount, code.co_flags, code.co_names, code.co_varnames, constants))
