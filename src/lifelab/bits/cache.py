"""Compiled kernels, kept on disk: one file a variant, holding a checksum and then the object code.

The folder is named by a hash of all the sources, the compiler and the processor, so stale or foreign
code is never found. Numba's own cache checks only one source file, and must not be used.
"""

import hashlib
import logging
import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

import llvmlite

from lifelab.base.errors import InputError
from lifelab.base.files import atomic_writer
from lifelab.bits.circuits import Circuit
from lifelab.bits.machine import Compiled, processor

_lock = threading.Lock()
_PACKAGE = Path(__file__).parents[1]
_WITHOUT_KERNELS = {"app", "cli", "views"}
_CHECKSUM_BYTES = 32
_FOR_A_RULE = "Compiling for this rule and processor. This is done once, and takes up to half a minute."


def compiled(function: Callable[..., int], circuit: Circuit | None = None, *, notice: str = _FOR_A_RULE) -> Compiled:
    """The kernel `function(struct)`, or `function(circuit, struct)`. The user gets `notice` if there is a wait."""
    with _lock:
        return _compiled(function, circuit, notice)


def is_stored(function: Callable[..., int]) -> bool:
    """Whether `compiled(function)` has only to read a file."""
    return os.access(_path(function, None), os.R_OK)


def cache_folder() -> Path:
    if chosen := os.environ.get("LIFELAB_CACHE"):
        return Path(chosen)
    usual = {"win32": "~/AppData/Local", "darwin": "~/Library/Caches"}.get(sys.platform, "~/.cache")
    # Unlike pathlib, this does not fail for a user with no home.
    return Path(os.path.expanduser(os.environ.get("XDG_CACHE_HOME") or usual), "lifelab")  # noqa: PTH111


def _path(function: Callable[..., int], circuit: Circuit | None) -> Path:
    variant = f"{function.__module__}.{function.__name__}" + (f".{circuit.digest}" if circuit else "")
    return cache_folder() / "kernels" / _build_digest() / variant


@cache
def _compiled(function: Callable[..., int], circuit: Circuit | None, notice: str) -> Compiled:
    path = _path(function, circuit)
    with suppress(OSError):
        stored = path.read_bytes()
        if hashlib.sha256(stored[_CHECKSUM_BYTES:]).digest() == stored[:_CHECKSUM_BYTES]:
            return Compiled(stored[_CHECKSUM_BYTES:])
    _tell_once(notice)
    from lifelab.bits.compiler import object_code

    code = object_code(function, circuit)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with atomic_writer(path) as stream:
            stream.buffer.write(hashlib.sha256(code).digest() + code)
    except (OSError, InputError):
        _tell_once(f"Cannot keep compiled code in {str(cache_folder())!r}. Set LIFELAB_CACHE to a folder with room.")
    return Compiled(code)


@cache
def _tell_once(notice: str) -> None:
    """A warning reaches standard error even in a program that has not set logging up."""
    logging.getLogger("lifelab").warning(notice)


@cache
def _build_digest() -> str:
    digest = hashlib.sha256(repr((processor(), sys.platform, llvmlite.__version__)).encode())
    for source in sorted(_PACKAGE.rglob("*.py")):
        if source.relative_to(_PACKAGE).parts[0] not in _WITHOUT_KERNELS:
            digest.update(source.read_bytes())
    return digest.hexdigest()[:16]
