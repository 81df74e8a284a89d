"""This processor, and running machine code on it."""

import ctypes
import os
import pickle
from functools import cache
from typing import Any

import llvmlite.binding as llvm

from lifelab.jit.structs import Struct

ENTRY = "entry"
# A kernel that fails returns the address of its error, with the sign bit set. No address has more than 57 bits.
ERROR_MARK = -(1 << 63)
LEAST_RESULT = ERROR_MARK + (1 << 57)


@cache
def is_checked_build() -> bool:
    """Whether kernels test every index, and so run more slowly."""
    return os.environ.get("LIFELAB_CHECKED", "0") not in ("", "0")


@cache
def processor() -> tuple[str, str]:
    """Its name and features. Numba's setting names another, as `NUMBA_CPU_NAME=generic` does."""
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    if name := os.environ.get("NUMBA_CPU_NAME"):
        return name, os.environ.get("NUMBA_CPU_FEATURES", "")
    try:
        return llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()
    except RuntimeError:  # on some systems LLVM knows the features only from the name
        return llvm.get_host_cpu_name(), ""


def has_feature(name: str) -> bool:
    return f"+{name}" in processor()[1].split(",")


def has_wide_vectors() -> bool:
    """Whether a register holds two vectors, and any gate of three inputs is one instruction."""
    return has_feature("avx512vl")


def target_machine() -> Any:
    name, features = processor()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    return target.create_target_machine(name, features, opt=3, codemodel="jitdefault", jit=True)


class _Error(ctypes.Structure):
    """The first fields of what Numba calls an `excinfo`."""

    _fields_ = (("pickled", ctypes.c_void_p), ("length", ctypes.c_int32))

    def as_exception(self) -> BaseException:
        kind, arguments, place = pickle.loads(ctypes.string_at(self.pickled, self.length))
        error: BaseException = kind(*arguments)
        error.add_note(f"Raised in the kernel {place[0]}." if place else "Raised in a kernel.")
        return error


class Compiled:
    """A kernel that takes one struct, and returns a `Status`, a count or nothing. A call releases the GIL."""

    def __init__(self, object_code: bytes) -> None:
        self._engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target_machine())
        self._engine.add_object_file(llvm.ObjectFileRef.from_data(object_code))
        self._engine.finalize_object()
        self.address: int = self._engine.get_function_address(ENTRY)
        self._call = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p)(self.address)
        self._engine.detach()  # never freed: a thread may still be in the code as Python exits

    def __call__(self, struct: Struct) -> int:
        result = self._call(struct.address)
        if result < LEAST_RESULT:
            raise _Error.from_address(result - ERROR_MARK).as_exception()
        return result
