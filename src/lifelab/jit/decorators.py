"""The decorators that kernels are made with.

A kernel is plain Python over integers, vectors and structs. It allocates nothing, so it compiles to
the code that C would give, and runs without Numba. It may `assert`, or raise an error with a fixed
message. The decorators only take notes: Numba is not even imported until something has to be compiled.
"""

from collections.abc import Callable
from typing import Any, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])
Result = TypeVar("Result")
Kernel = Callable[..., int | None]

KERNELS: dict[Callable[..., Any], bool] = {}  # whether each is always inlined
PRIMITIVES: dict[Callable[..., Any], tuple[Callable[..., Any], type]] = {}  # what emits each, and its result


def kernel(function: Function) -> Function:
    """Let other kernels call this function. Python calls it through `cache.compiled`."""
    KERNELS[function] = False
    return function


def inline(function: Function) -> Function:
    """A kernel that is always inlined into its caller, so that its vectors stay in registers."""
    KERNELS[function] = True
    return function


def primitive(
    result: type[Result], *, interpreted: Callable[..., Any] | None = None
) -> Callable[[Callable[..., Any]], Callable[..., Result]]:
    """An operation for kernels, written as a function from an LLVM builder and LLVM values to a value.

    An array arrives as a `Span`. `interpreted` is the same operation in Python, for the kernels that `slices` runs
    without compiling.
    """

    def decorate(emit: Callable[..., Any]) -> Callable[..., Any]:
        PRIMITIVES[interpreted or emit] = emit, result
        return interpreted or emit

    return decorate
