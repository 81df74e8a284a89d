"""From a kernel to an object file that needs nothing but the C library.

Numba turns each function into LLVM code, and the whole is optimised once. `njit` would optimise
and assemble each function together with all that it calls, which takes three times as long.
"""

import gc
import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import llvmlite.binding as llvm
from llvmlite import ir
from numba import types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Flags, compile_extra
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target
from numba.extending import lower_builtin

from lifelab.bits.circuits import Circuit
from lifelab.bits.jit import KERNELS, PRIMITIVES
from lifelab.bits.machine import ENTRY, target_machine
from lifelab.bits.numba_types import CircuitType, declare, numba_type
from lifelab.bits.vectors import AsWide

_translations: dict[tuple[Any, ...], Any] = {}


class _Unfinished(JITCodeLibrary):  # type: ignore[misc]
    """Linked with what it calls, but neither optimised nor assembled."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


def object_code(function: Callable[..., int], circuit: Circuit | None) -> bytes:
    with global_compiler_lock, _without_collections():
        # Copies, as another thread may be importing more.
        for kernel, always_inline in KERNELS.copy().items():
            _define_kernel(kernel, always_inline)
        for primitive, (emit, result) in PRIMITIVES.copy().items():
            _define_primitive(primitive, emit, result)
        module, machine = llvm.parse_assembly(_with_entry(function, circuit)), target_machine()
        for symbol in *module.functions, *module.global_variables:
            if not symbol.is_declaration and symbol.name != ENTRY:
                symbol.linkage = "internal"
        tuning = llvm.create_pipeline_tuning_options(speed_level=3)
        # Kernels spell their vectors out, and their other loops are too short to gain.
        tuning.loop_vectorization = tuning.slp_vectorization = False
        passes = llvm.create_pass_builder(machine, tuning)
        passes.getModulePassManager().run(module, passes)
        return machine.emit_object(module)


@contextmanager
def _without_collections() -> Iterator[None]:
    """Nearly all that Numba makes is kept, so looking for garbage would only waste time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _with_entry(function: Callable[..., int], circuit: Circuit | None) -> str:
    """The kernel's LLVM code, with a C function that calls it."""
    *_, struct_parameter = inspect.signature(function).parameters.values()
    struct, context = numba_type(struct_parameter.annotation), cpu_target.target_context
    callee = _translation(function, (CircuitType(circuit), struct) if circuit else (struct,), always_inline=False)
    library = _Unfinished(context.codegen(), ENTRY)
    module = library.create_ir_module(ENTRY)
    entry = ir.Function(module, ir.FunctionType(ir.IntType(64), [context.get_value_type(struct)]), ENTRY)
    entry.attributes.add("nounwind")  # llvmlite writes no alignment for a function without attributes
    entry.attributes.alignstack = 64  # or the vectors that a kernel spills may straddle two pages
    builder = ir.IRBuilder(entry.append_basic_block())
    values = [context.get_dummy_value(), *entry.args] if circuit else entry.args
    _, result = context.call_internal_no_propagate(builder, callee.fndesc, callee.signature, values)
    builder.ret(context.cast(builder, result, callee.signature.return_type, types.int64))
    library.add_ir_module(module)
    library.add_linking_library(callee.library)
    library.finalize()
    return library.get_llvm_str()


def _translation(function: Callable[..., Any], arguments: tuple[Any, ...], always_inline: bool) -> Any:
    if (function, arguments) not in _translations:
        flags, context = Flags(), cpu_target.target_context
        flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = flags.no_rewrites = True
        flags.error_model, flags.forceinline = "numpy", always_inline
        library = _Unfinished(context.codegen(), function.__qualname__)
        _translations[function, arguments] = compile_extra(
            cpu_target.typing_context, context, function, arguments, None, flags, {}, library=library
        )
    return _translations[function, arguments]


@cache
def _define_kernel(function: Callable[..., Any], always_inline: bool) -> None:
    declare(function, lambda *arguments: _translation(function, arguments, always_inline).signature.return_type)

    @lower_builtin(function, types.VarArg(types.Any))
    def lower(context: Any, builder: Any, call: Any, values: Any) -> Any:
        callee = _translation(function, tuple(call.args), always_inline)
        context.add_linking_libs([callee.library])
        return context.call_internal_no_propagate(builder, callee.fndesc, call, values)[1]


@cache
def _define_primitive(function: Callable[..., Any], emit: Callable[..., Any], result: type) -> None:
    declare(function, lambda *arguments: arguments[0] if result is AsWide else numba_type(result))

    @lower_builtin(function, types.VarArg(types.Any))
    def lower(context: Any, builder: Any, call: Any, values: Any) -> Any:
        value = emit(builder, *values)
        return context.get_dummy_value() if value is None else value
