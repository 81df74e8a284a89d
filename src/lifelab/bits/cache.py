"""Compiling a kernel so that Python can call it, and keeping the code on disk.

Numba's own cache looks at one source file and shares an index between variants, so it can return
stale or foreign code. Here each variant has a folder to itself, named by a hash of all the sources,
the circuit, the compiler and the processor. Nothing else in lifelab may use `cache=True`.
"""

import ctypes
import hashlib
import inspect
import logging
import os
import shutil
import sys
import tempfile
import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numba
from numba.core.registry import cpu_target
from numba.misc.appdirs import user_cache_dir

from lifelab.bits.circuits import Circuit
from lifelab.bits.jit import NUMBA_TYPES
from lifelab.bits.structs import Struct

_log = logging.getLogger(__name__)
_lock = threading.Lock()
_PACKAGE = Path(__file__).parents[1]
_WITHOUT_KERNELS = {"cli", "views"}


class Compiled:
    """A kernel that takes one struct and returns an integer. A call releases the GIL."""

    def __init__(self, code: Any) -> None:
        self._code = code  # owns the machine code
        self.address: int = code.address
        self._call = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p)(self.address)

    def __call__(self, struct: Struct) -> int:
        return self._call(struct.address)


def compiled(function: Callable[..., int], circuit: Circuit | None = None) -> Compiled:
    """The kernel `function(struct)`, or `function(circuit, struct)`, from the cache if it is there."""
    with _lock:
        return _compiled(function, circuit)


def cache_root() -> Path:
    return Path(os.environ.get("LIFELAB_CACHE") or user_cache_dir("lifelab", appauthor=False)) / "kernels"


@cache
def _compiled(function: Callable[..., int], circuit: Circuit | None) -> Compiled:
    variant = f"{function.__module__}.{function.__name__}" + (f".{circuit.digest}" if circuit else "")
    folder = cache_root() / _build_digest() / variant.removeprefix("lifelab.")
    if any(folder.glob("*/*.nbc")):
        try:
            return _compile(function, circuit, variant, folder)
        except Exception:  # a cut-off file fails in many ways, and a real fault will come up again below
            shutil.rmtree(folder, ignore_errors=True)
    _log.info("Compiling for this rule and processor. This is done once, and takes up to half a minute.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        return _compile(function, circuit, variant, folder)
    except OSError:
        _log.warning("Cannot keep compiled code in %s. Set LIFELAB_CACHE to a folder with room.", cache_root())
        return _compile(function, circuit, variant, None)


def _compile(function: Callable[..., int], circuit: Circuit | None, variant: str, folder: Path | None) -> Compiled:
    def with_circuit(struct: Struct) -> int:
        return function(circuit, struct)

    def alone(struct: Struct) -> int:
        return function(struct)

    entry = with_circuit if circuit else alone
    # Machine code is looked up by this name, so two variants in one process must not share it.
    entry.__qualname__ = "entry_" + hashlib.sha256(variant.encode()).hexdigest()[:20]
    *_, struct_parameter = inspect.signature(function).parameters.values()
    signature = numba.types.int64(NUMBA_TYPES[struct_parameter.annotation])
    usual_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        return Compiled(numba.cfunc(signature, cache=folder is not None)(entry))
    finally:
        numba.config.CACHE_DIR = usual_folder


@cache
def _build_digest() -> str:
    processor = cpu_target.target_context.codegen().magic_tuple()
    # Numba drops an entry when the file that defines it is touched, and keeps one index for each install.
    install = __file__, Path(__file__).stat().st_mtime
    digest = hashlib.sha256(repr((processor, numba.__version__, sys.version, install)).encode())
    for source in sorted(_PACKAGE.rglob("*.py")):
        if source.relative_to(_PACKAGE).parts[0] not in _WITHOUT_KERNELS:
            digest.update(source.read_bytes())
    return digest.hexdigest()[:16]
