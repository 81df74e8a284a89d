"""The decorators that kernels are made with.

A kernel is plain Python over integers, vectors and structs. It allocates nothing and raises
nothing, so Numba compiles it to the code that C would give, with no reference counts.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from numba import types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Flags, compile_extra
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate, infer_global, signature
from numba.extending import lower_builtin

Function = TypeVar("Function", bound=Callable[..., Any])
Result = TypeVar("Result")

NUMBA_TYPES: dict[type, Any] = {int: types.int64, bool: types.boolean, type(None): types.none}


def kernel(function: Function) -> Function:
    """Let other kernels call this function. Python calls it through `cache.compiled`."""
    return _define(function, always_inline=False)


def inline(function: Function) -> Function:
    """A kernel that always melts into its caller, so that its vectors stay in registers."""
    return _define(function, always_inline=True)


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


class _Part(JITCodeLibrary):  # type: ignore[misc]
    """Code that is only ever linked into its callers.

    `njit` would optimise and assemble each function together with all that it calls. In a deep tree
    of small functions, that repeated work is two thirds of the time to compile.
    """

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


def _define(function: Function, always_inline: bool) -> Function:
    @cache
    def compiled_for(*arguments: Any) -> Any:
        flags, target = Flags(), cpu_target.target_context
        flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
        flags.error_model, flags.forceinline = "numpy", always_inline
        part = _Part(target.codegen(), function.__qualname__)
        return compile_extra(cpu_target.typing_context, target, function, arguments, None, flags, {}, library=part)

    declare(function, lambda *arguments: compiled_for(*arguments).signature.return_type)

    @lower_builtin(function, types.VarArg(types.Any))
    def lower(context: Any, builder: Any, call: Any, values: Any) -> Any:
        callee = compiled_for(*call.args)
        context.add_linking_libs([callee.library])
        return context.call_internal_no_propagate(builder, callee.fndesc, call, values)[1]

    return function
