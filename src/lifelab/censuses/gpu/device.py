"""All that the census asks of CuPy."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import local
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from lifelab.base.errors import InputError

LANES = 32
# With 64 registers a lane, a multiprocessor has room for the most warps that it can run as blocks of their own.
COMPILER_OPTIONS = "-std=c++17", "--maxrregcount=64"

Memory = Any  # an array on the device


def cupy_with_a_gpu() -> Any:
    try:
        import cupy
    except ImportError:
        raise InputError(
            'a GPU needs CuPy: in lifelab\'s folder, run pip install ".[cuda13]", or ".[cuda12]" for a CUDA 12 driver'
        ) from None
    try:
        cupy.cuda.runtime.getDeviceCount()
    except RuntimeError as error:  # no device, no driver, or a library that cannot be found
        raise InputError(f"no NVIDIA GPU can be used ({error}). Run with --device cpu") from None
    return cupy


class Gpu:
    """One compiled program on the first visible GPU. Threads may share it."""

    def __init__(self, source: str) -> None:
        self._cupy = cupy_with_a_gpu()
        self._own = local()
        attributes = self._cupy.cuda.Device().attributes
        self.warps: int = attributes["MultiProcessorCount"] * attributes["MaxBlocksPerMultiprocessor"]
        self._module = self._cupy.RawModule(code=source, options=COMPILER_OPTIONS)
        try:
            self._module.compile()
        except (ImportError, OSError, RuntimeError, self._cupy.cuda.compiler.CompileException) as error:
            cause = str(error).strip().partition("\n")[0]
            raise InputError(f"CuPy cannot compile for this GPU. Is the CUDA toolkit installed? ({cause})") from error

    @contextmanager
    def stream(self) -> Iterator[None]:
        """The work of this block is finished at its end, and runs beside that of other threads."""
        cuda = self._cupy.cuda
        try:
            if not hasattr(self._own, "stream"):
                self._own.stream = cuda.Stream(non_blocking=True)
            with self._own.stream:
                yield
                self._wait()
        except (cuda.memory.OutOfMemoryError, cuda.runtime.CUDARuntimeError, cuda.driver.CUDADriverError) as error:
            raise InputError(f"the GPU failed ({error}). Try fewer --threads, or --device cpu") from error

    def zeros(self, size: int) -> Memory:
        """So many bytes."""
        return self._cupy.zeros(size, np.uint8)

    def upload(self, array: NDArray[Any]) -> Memory:
        return self._cupy.asarray(array)

    def download(self, memory: Memory, dtype: DTypeLike, count: int) -> NDArray[Any]:
        self._wait()
        return np.frombuffer(memory[: count * np.dtype(dtype).itemsize].get(), dtype)

    def launch(self, kernel: str, warps: int, *arguments: Memory | int) -> None:
        """Integers arrive as 64 bits."""
        self._module.get_function(kernel)((warps,), (LANES,), arguments)

    def _wait(self) -> None:
        """Asleep, since the other ways to wait keep a core busy."""
        finished = self._cupy.cuda.Event(block=True, disable_timing=True)
        finished.record()
        finished.synchronize()
