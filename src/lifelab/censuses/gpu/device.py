"""All that the census asks of CuPy."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import local
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from lifelab.base.errors import InputError
from lifelab.base.language import Message

LANES = 32
# With 64 registers a lane, a multiprocessor has room for the most warps that it can run as blocks of their own.
COMPILER_OPTIONS = "-std=c++17", "--maxrregcount=64"
UNLIMITED = 1 << 62
# Finishing a board can take five times as long as finding its period, and Windows allows a launch two seconds.
_LAUNCH_MILLISECONDS = 250
_OLDEST_CARD_OF_CUDA_13 = 75  # a compute capability

Memory = Any  # an array on the device


def _installing(extra: str) -> str:
    return Message('python lab.py install {extra}, or pip install ".[{extra}]" in lifelab\'s folder', extra=extra)


def cupy_with_a_gpu() -> Any:
    try:
        import cupy
    except ImportError:
        raise InputError(
            "a GPU needs CuPy: run {command}. That suits any card and driver of CUDA 12 or 13. Use cuda13 in its "
            "place only beside a CUDA 13 toolkit",
            command=_installing("cuda12"),
        ) from None
    try:
        cupy.cuda.runtime.getDeviceCount()
    except RuntimeError as error:  # no device, no driver, or a library that cannot be found
        raise InputError("no NVIDIA GPU can be used ({error}). Run with --device cpu", error=error) from None
    return cupy


class Gpu:
    """One compiled program on the first visible GPU. Threads may share it."""

    def __init__(self, source: str) -> None:
        self._cupy = cupy_with_a_gpu()
        self._own = local()
        attributes = self._cupy.cuda.Device().attributes
        self.warps: int = attributes["MultiProcessorCount"] * attributes["MaxBlocksPerMultiprocessor"]
        has_watchdog = attributes["KernelExecTimeout"]
        # The rate is in kilohertz.
        self.launch_cycles: int = attributes["ClockRate"] * _LAUNCH_MILLISECONDS if has_watchdog else UNLIMITED
        self._module = self._cupy.RawModule(code=source, options=COMPILER_OPTIONS)
        try:
            self._module.compile()
        except (ImportError, OSError, RuntimeError, self._cupy.cuda.compiler.CompileException) as error:
            cause = str(error).strip().partition("\n")[0]
            raise InputError(
                "CuPy cannot compile for this GPU ({cause}). {advice}", cause=cause, advice=self._advice()
            ) from error

    def _advice(self) -> str:
        """CuPy must match the toolkit, and the toolkit must know the card."""
        toolkit = self._cupy.cuda.runtime.runtimeGetVersion() // 1000
        if toolkit >= 13 and int(self._cupy.cuda.Device().compute_capability) < _OLDEST_CARD_OF_CUDA_13:
            return Message(
                "This card is too old for CUDA 13. Uninstall cupy-cuda13x, and run {command}",
                command=_installing("cuda12"),
            )
        return Message(
            "To get the toolkit's compiler and headers, run {command}", command=_installing(f"cuda{toolkit}")
        )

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
            raise InputError("the GPU failed ({error}). Try fewer --threads, or --device cpu", error=error) from error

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
