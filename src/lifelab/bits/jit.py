"""The two decorators that kernels are made with.

A kernel is plain Python over integers, vectors and structs. It allocates nothing and raises
nothing, so Numba compiles it to the code that C would give, with no reference counts.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from numba import types
from numba.core.typing.templates import AbstractTemplate, infer_global, signature
from numba.extending import lower_builtin, register_jitable

Function = TypeVar("Function", bound=Callable[..., Any])
Result = TypeVar("Result")

OPTIONS = {"_nrt": False, "error_model": "numpy"}
NUMBA_TYPES: dict[type, Any] = {int: types.int64, bool: types.boolean, type(None): types.none}


def kernel(function: Function) -> Function:
    """Let other kernels call this function. Python calls it through `cache.compiled`."""
    return register_jitable(**OPTIONS, no_cfunc_wrapper=True)(function)


def inline(function: Function) -> Function:
    """A kernel that always melts into its caller, so that its vectors stay in registers."""
    return register_jitable(**OPTIONS, no_cfunc_wrapper=True, forceinline=True)(function)


def primitive(result: type[Result]) -> Callable[[Callable[..., Any]], Callable[..., Result]]:
    """An operation for kernels, written as a function from an LLVM builder and LLVM values to a value."""

    def decorate(emit: Callable[..., Any]) -> Callable[..., Any]:
        declare(emit, lambda *_: NUMBA_TYPES[result])

        @lower_builtin(emit, types.VarArg(types.Any))
        def lower(context: Any, builder: Any, call: Any, values: Any) -> Any:
            value = emit(builder, *values)
            return context.get_dummy_value() if value is None else value

        return emit

    return decorate


def declare(function: Callable[..., Any], result_of: Callable[..., Any]) -> None:
    """Give `function` a type wherever `result_of` its argument types is not None. Integers arrive as int64."""

    class Template(AbstractTemplate):  # type: ignore[misc]
        key = function

        def generic(self, arguments: Any, keywords: Any) -> Any:
            widened = [types.int64 if isinstance(a, types.Integer | types.Boolean) else a for a in arguments]
            result = result_of(*widened)
            return None if result is None else signature(result, *widened)

    infer_global(function, types.Function(Template))
