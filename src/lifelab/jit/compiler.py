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
from numba.core import typed_passes, untyped_passes
from numba.core.callconv import RETCODE_USEREXC
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import CompilerBase, Flags, compile_extra
from numba.core.compiler_lock import global_compiler_lock
from numba.core.compiler_machinery import FunctionPass, PassManager, register_pass
from numba.core.ir import Assign, Global
from numba.core.registry import cpu_target
from numba.core.rewrites.static_raise import RewriteConstRaises
from numba.core.types.functions import BaseFunction
from numba.extending import lower_builtin

from lifelab.jit.circuits import Circuit
from lifelab.jit.decorators import KERNELS, PRIMITIVES, Kernel
from lifelab.jit.machine import ENTRY, ERROR_MARK, LEAST_RESULT, target_machine
from lifelab.jit.numba_types import EXTREMES, CircuitType, SpanType, declare, numba_type
from lifelab.jit.scalars import call
from lifelab.jit.spans import Span
from lifelab.jit.vectors import AsWide

_INT = ir.IntType(64)
# These count lines of LLVM code.
_LARGE_KERNEL = 1500
_LARGE_FUNCTION = 220
_call_types: dict[tuple[Any, ...], Any] = {}
_translations: dict[tuple[Any, ...], Any] = {}


class _Unfinished(JITCodeLibrary):  # type: ignore[misc]
    """The code of one function. It is neither optimised nor assembled, and only lists the libraries that it calls."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout  # noqa: SLF001

    def finalize(self) -> None:
        self._finalized = True

    def with_all_that_it_calls(self) -> Any:
        libraries = [self]
        for library in libraries:  # The list grows as it is read.
            callees = library._linking_libraries if isinstance(library, _Unfinished) else []  # noqa: SLF001
            libraries += [callee for callee in dict.fromkeys(callees) if callee not in libraries]
        # The linker takes from one of Numba's own libraries only what has been called so far.
        for library in sorted(libraries[1:], key=lambda library: not isinstance(library, _Unfinished)):
            is_own = isinstance(library, _Unfinished)
            module = library._final_module if is_own else library._get_module_for_linking()  # noqa: SLF001
            self._final_module.link_in(module, preserve=True)
        return self._final_module


@register_pass(mutates_CFG=False, analysis_only=False)
class _FixedErrors(FunctionPass):  # type: ignore[misc]
    """Lets `assert` and `raise` compile. It is the only one of Numba's rewrites that kernels need."""

    _name = "lifelab_fixed_errors"

    def __init__(self) -> None:
        FunctionPass.__init__(self)

    def run_pass(self, state: Any) -> bool:
        blocks = state.func_ir.blocks
        rewrite = RewriteConstRaises(state)
        for label, block in blocks.items():
            if rewrite.match(state.func_ir, block, None, None):
                blocks[label] = rewrite.apply()
        return True


@register_pass(mutates_CFG=False, analysis_only=False)
class _OwnExtremes(FunctionPass):  # type: ignore[misc]
    """Numba would compile `min` and `max` as functions of their own, for each number and kind of arguments."""

    _name = "lifelab_own_extremes"

    def __init__(self) -> None:
        FunctionPass.__init__(self)

    def run_pass(self, state: Any) -> bool:
        for block in state.func_ir.blocks.values():
            for assignment in block.find_insts(Assign):
                if isinstance(assignment.value, Global) and any(assignment.value.value is known for known in EXTREMES):
                    assignment.value.value = EXTREMES[assignment.value.value]
        return True


class _Pipeline(CompilerBase):  # type: ignore[misc]
    """Numba's passes, without those for features that kernels lack."""

    def define_pipelines(self) -> list[Any]:
        passes = PassManager("lifelab")
        for stage in (
            untyped_passes.TranslateByteCode,
            untyped_passes.FixupArgs,
            _FixedErrors,
            _OwnExtremes,
            untyped_passes.ReconstructSSA,
            typed_passes.NopythonTypeInference,
            typed_passes.PreLowerStripPhis,
            typed_passes.NativeLowering,
            typed_passes.NoPythonBackend,
        ):
            passes.add_pass(stage)
        passes.finalize()
        return [passes]


def object_code(function: Kernel, circuit: Circuit | None) -> bytes:
    with global_compiler_lock, _without_collections(), _remembering_call_types():
        # Copies, as another thread may be importing more.
        for kernel, always_inline in KERNELS.copy().items():
            _define_kernel(kernel, always_inline)
        for primitive, (emit, result) in PRIMITIVES.copy().items():
            _define_primitive(primitive, emit, result)
        module = _with_entry(function, circuit)
        machine = target_machine()
        for symbol in *module.functions, *module.global_variables:
            if not symbol.is_declaration and symbol.name != ENTRY:
                symbol.linkage = "internal"
        tuning = llvm.create_pipeline_tuning_options(speed_level=3)
        # Kernels spell their vectors out, and their other loops are too short to gain.
        tuning.loop_vectorization = tuning.slp_vectorization = False
        passes = llvm.create_pass_builder(machine, tuning)
        _keep_large_functions_apart(module, passes)
        passes.getModulePassManager().run(module, passes)
        return machine.emit_object(module)


def _keep_large_functions_apart(module: Any, passes: Any) -> None:
    """LLVM optimises a function again in each caller that takes it in. That is most of the work on a large kernel."""
    tidying = llvm.create_new_module_pass_manager()
    tidying.add_sroa_pass()
    tidying.add_simplify_cfg_pass()
    tidying.run(module, passes)
    sizes = {function: str(function).count("\n") for function in module.functions}
    if sum(sizes.values()) > _LARGE_KERNEL:
        for function, size in sizes.items():
            if size > _LARGE_FUNCTION and b"alwaysinline" not in b" ".join(function.attributes):
                function.add_function_attribute("noinline")


@contextmanager
def _remembering_call_types() -> Iterator[None]:
    """Numba tries every overload of an operator afresh at each use. The lock keeps its other users out meanwhile."""
    resolve = BaseFunction.get_call_type

    def remembered(function: Any, context: Any, arguments: Any, keywords: Any) -> Any:
        if keywords:
            return resolve(function, context, arguments, keywords)
        key = function, *arguments
        if key not in _call_types:
            _call_types[key] = resolve(function, context, arguments, keywords)
        return _call_types[key]

    BaseFunction.get_call_type = remembered
    try:
        yield
    finally:
        BaseFunction.get_call_type = resolve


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


def _with_entry(function: Kernel, circuit: Circuit | None) -> Any:
    """The kernel's LLVM code, with a C function that calls it."""
    *_, struct_parameter = inspect.signature(function).parameters.values()
    struct = numba_type(struct_parameter.annotation)
    context = cpu_target.target_context
    callee = _translation(function, (CircuitType(circuit), struct) if circuit else (struct,), always_inline=False)
    library = _Unfinished(context.codegen(), ENTRY)
    module = library.create_ir_module(ENTRY)
    entry = ir.Function(module, ir.FunctionType(_INT, [context.get_value_type(struct)]), ENTRY)
    entry.attributes.add("nounwind")  # llvmlite writes no alignment for a function without attributes
    entry.attributes.alignstack = 64  # or the vectors that a kernel spills may straddle two pages
    builder = ir.IRBuilder(entry.append_basic_block())
    values = [context.get_dummy_value(), *entry.args] if circuit else entry.args
    status, result = context.call_internal_no_propagate(builder, callee.fndesc, callee.signature, values)
    with builder.if_then(status.is_error, likely=False):
        builder.ret(builder.or_(builder.ptrtoint(status.excinfoptr, _INT), _INT(ERROR_MARK)))
    returned = callee.signature.return_type
    builder.ret(_INT(0) if returned == types.none else context.cast(builder, result, returned, types.int64))
    library.add_ir_module(module)
    library.add_linking_library(callee.library)
    return library.with_all_that_it_calls()


def _translation(function: Callable[..., Any], arguments: tuple[Any, ...], always_inline: bool) -> Any:
    if (function, arguments) not in _translations:
        flags = Flags()
        context = cpu_target.target_context
        flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
        flags.forceinline = always_inline
        library = _Unfinished(context.codegen(), function.__qualname__)
        _translations[function, arguments] = compile_extra(
            cpu_target.typing_context, context, function, arguments, None, flags, {}, library, _Pipeline
        )
    return _translations[function, arguments]


@cache
def _define_kernel(function: Callable[..., Any], always_inline: bool) -> None:
    declare(function, lambda *arguments: _translation(function, arguments, always_inline).signature.return_type)

    @lower_builtin(function, types.VarArg(types.Any))
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        callee = _translation(function, tuple(signature.args), always_inline)
        context.add_linking_libs([callee.library])
        return context.call_internal(builder, callee.fndesc, signature, values)


@cache
def _define_primitive(function: Callable[..., Any], emit: Callable[..., Any], result: type) -> None:
    declare(function, lambda *arguments: arguments[0] if result is AsWide else numba_type(result))

    @lower_builtin(function, types.VarArg(types.Any))
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        arguments = (
            Span(context, builder, value) if isinstance(kind, SpanType) else value
            for kind, value in zip(signature.args, values, strict=True)
        )
        value = emit(builder, *arguments)
        return context.get_dummy_value() if value is None else value


declare(call, lambda *_: types.none)


@lower_builtin(call, types.int64, types.Any)
def _call_address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    """The other kernel's error becomes this one's. Numba's functions take the place for an error second."""
    address, struct = values
    entry = builder.inttoptr(address, ir.FunctionType(_INT, [struct.type]).as_pointer())
    result = builder.call(entry, [struct])
    with builder.if_then(builder.icmp_signed("<", result, _INT(LEAST_RESULT)), likely=False):
        place = builder.function.args[1]
        builder.store(builder.inttoptr(builder.xor(result, _INT(ERROR_MARK)), place.type.pointee), place)
        builder.ret(RETCODE_USEREXC)
    return context.get_dummy_value()
