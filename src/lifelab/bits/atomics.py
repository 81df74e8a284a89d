"""Integers through which the kernels of several threads share out work. For kernels only."""

from types import NoneType
from typing import Any

from llvmlite import ir

from lifelab.bits.jit import primitive


@primitive(int)
def take_next(builder: Any, counters: Any, at: Any) -> Any:
    """Add 1 to a counter, and return what it was. No two threads get the same number."""
    return builder.atomic_rmw("add", builder.gep(counters, [at]), ir.IntType(64)(1), "monotonic")


@primitive(NoneType)
def publish(builder: Any, integers: Any, at: Any, value: Any) -> None:
    """A thread that reads this value with `published` also sees all that was written before it."""
    builder.store_atomic(value, builder.gep(integers, [at]), "release", 8)


@primitive(int)
def published(builder: Any, integers: Any, at: Any) -> Any:
    return builder.load_atomic(builder.gep(integers, [at]), "acquire", 8)
