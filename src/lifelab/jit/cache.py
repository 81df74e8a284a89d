"""Compiled kernels, kept on disk: one file a variant, holding a checksum and then the object code.

A folder is named by a hash of the compiler and the processor, and a file by the kernel's fingerprint and circuit,
so stale or foreign code is never found. Numba's own cache checks only one source file, and must not be used.
"""

import hashlib
import importlib.util
import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

import llvmlite.binding

from lifelab.base.errors import InputError, notify
from lifelab.base.files import atomic_writer
from lifelab.base.language import Message
from lifelab.jit.circuits import Circuit
from lifelab.jit.decorators import Kernel
from lifelab.jit.fingerprints import fingerprint
from lifelab.jit.machine import Compiled, is_checked_build, processor

_lock = threading.Lock()
_loaded: dict[tuple[Kernel, Circuit | None], Compiled] = {}
# These are the kernels that `compile_ahead` has started on, and its processes that have not been waited for.
_seen: set[Kernel] = set()
_processes: dict[Kernel, subprocess.Popen[bytes]] = {}
_tell_once = cache(notify)
_COMPILER_MODULES = "circuits", "compiler", "machine", "numba_types", "spans", "structs", "vectors"
_FOLDER_DIGITS = 16
_SECONDS_KEPT = 30 * 24 * 3600  # since a file was last used
_CHECKSUM_BYTES = 32
_FOR_A_RULE = Message("Compiling for this rule and processor. This is done once, and takes up to half a minute.")


def compiled(function: Kernel, circuit: Circuit | None = None, *, notice: str = _FOR_A_RULE) -> Compiled:
    """The kernel `function(struct)`, or `function(circuit, struct)`. The user gets `notice` if there is a wait."""
    key = function, circuit
    # Code that is ready does not wait for the lock, which another thread may hold for a long compile.
    if function not in _processes and (ready := _loaded.get(key) or _stored(function, circuit)):
        return _loaded.setdefault(key, ready)
    with _lock:
        _tell_once(notice, is_wait=True)
        if process := _processes.pop(function, None):
            process.wait()
        ready = _loaded.get(key) or _stored(function, circuit) or _newly_compiled(function, circuit)
        return _loaded.setdefault(key, ready)


def compile_ahead(*functions: Kernel) -> None:
    """Have another process compile some kernels into the cache, while this one compiles others.

    Numba holds the GIL, so a thread would gain nothing. If the process fails, `compiled` does the work itself.
    """
    with _lock:
        wanted = [function for function in functions if function not in _seen and not is_stored(function)]
        if not wanted or os.cpu_count() == 1:
            return
        _seen.update(wanted)
        lines = [
            f"import gc, sys; gc.disable(); sys.path[:] = {list(map(str, sys.path))!r}",
            f"from {__name__} import compiled",
        ]
        for function in wanted:
            lines += f"from {function.__module__} import {function.__name__} as function", "compiled(function)"
        # Freeing all that Numba has made would keep the other process waiting.
        lines.append("import os; os._exit(0)")
        quiet = subprocess.DEVNULL
        with suppress(OSError):
            process = subprocess.Popen(
                [sys.executable, "-c", "\n".join(lines)], stdin=quiet, stdout=quiet, stderr=quiet
            )
            _processes.update(dict.fromkeys(wanted, process))


def is_stored(function: Kernel) -> bool:
    """Whether `compiled(function)` has only to read a file."""
    return os.access(_path(function, None), os.R_OK)


def cache_folder() -> Path:
    if chosen := os.environ.get("LIFELAB_CACHE"):
        return Path(chosen)
    usual = {"win32": "~/AppData/Local", "darwin": "~/Library/Caches"}.get(sys.platform, "~/.cache")
    # Unlike pathlib, this does not fail for a user with no home.
    return Path(os.path.expanduser(os.environ.get("XDG_CACHE_HOME") or usual), "lifelab")  # noqa: PTH111


def _path(function: Kernel, circuit: Circuit | None) -> Path:
    variant = f"{function.__name__}.{fingerprint(function)}" + (f".{circuit.digest}" if circuit else "")
    return cache_folder() / "kernels" / _toolchain_digest() / variant


def _stored(function: Kernel, circuit: Circuit | None) -> Compiled | None:
    path = _path(function, circuit)
    with suppress(OSError):
        stored = path.read_bytes()
        if hashlib.sha256(stored[_CHECKSUM_BYTES:]).digest() == stored[:_CHECKSUM_BYTES]:
            with suppress(OSError):
                os.utime(path)
            return Compiled(stored[_CHECKSUM_BYTES:])
    return None


def _newly_compiled(function: Kernel, circuit: Circuit | None) -> Compiled:
    from lifelab.jit.compiler import object_code

    path = _path(function, circuit)
    code = object_code(function, circuit)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with atomic_writer(path) as stream:
            stream.buffer.write(hashlib.sha256(code).digest() + code)
    except (OSError, InputError):
        # Windows refuses to replace a file that another run has just made and is reading.
        if not os.access(path, os.R_OK):
            _tell_once(
                Message(
                    "Cannot keep compiled code in {cache_folder}. Set LIFELAB_CACHE to a folder with room.",
                    cache_folder=cache_folder(),
                )
            )
    _remove_unused(path.parents[1])
    return Compiled(code)


@cache
def _toolchain_digest() -> str:
    target = llvmlite.binding.get_process_triple(), processor(), is_checked_build()
    versions = sys.implementation.cache_tag, llvmlite.__version__, _numba_version()
    digest = hashlib.sha256(repr((target, versions)).encode())
    for module in _COMPILER_MODULES:
        digest.update(Path(__file__).with_name(f"{module}.py").read_bytes())
    return digest.hexdigest()[:_FOLDER_DIGITS]


def _numba_version() -> str:
    """The text of Numba's version file. Importing Numba, or `importlib.metadata`, would slow every start."""
    spec = importlib.util.find_spec("numba")
    assert spec and spec.origin, "Numba is a dependency"
    return Path(spec.origin).with_name("_version.py").read_text("utf-8")


def _remove_unused(kernels: Path) -> None:
    """Delete the code of old releases, other processors and forgotten rules. It can always be compiled again."""
    long_ago = time.time() - _SECONDS_KEPT
    for folder in kernels.glob("[0-9a-f]" * _FOLDER_DIGITS):
        with suppress(OSError):
            is_idle = folder.stat().st_mtime < long_ago  # another run may be about to fill a new one
            for path in folder.iterdir():
                if path.stat().st_mtime < long_ago:
                    path.unlink()
            if is_idle:
                folder.rmdir()  # which fails unless it is empty
