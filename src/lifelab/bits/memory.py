"""Hints to the processor's cache. For kernels only."""

from types import NoneType
from typing import Any

from llvmlite import ir

from lifelab.bits.jit import primitive

_INT = ir.IntType(32)
_FOR_READING, _KEEP_NEAREST, _AS_DATA = _INT(0), _INT(3), _INT(1)


@primitive(NoneType)
def prefetch(builder: Any, array: Any, at: Any) -> None:
    """Start to fetch an element, and go on without it. Many fetches then take as long as one."""
    octets = ir.IntType(8).as_pointer()
    signature = ir.FunctionType(ir.VoidType(), [octets, _INT, _INT, _INT])
    fetch = builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=signature)
    builder.call(fetch, [builder.bitcast(builder.gep(array, [at]), octets), _FOR_READING, _KEEP_NEAREST, _AS_DATA])
