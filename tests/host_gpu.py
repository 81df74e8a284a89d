"""A stand-in for `Gpu`: g++ compiles the same source, and `host_gpu.h` plays the warp."""

import ctypes
import re
import subprocess
import tempfile
import threading
from contextlib import nullcontext
from functools import cache
from pathlib import Path

import numpy as np

from lifelab.censuses.gpu.device import UNLIMITED

FLAGS = ["-std=c++17", "-O1", "-U_FORTIFY_SOURCE", "-fno-strict-aliasing", "-shared", "-fPIC"]
_one_launch_at_a_time = threading.Lock()


@cache
def _library(source):
    launchers = [f"LAUNCHER({name})" for name in re.findall(r"__global__ void (?:__\w+\(.*?\) )?(\w+)", source)]
    header = Path(__file__).with_suffix(".h")
    with tempfile.TemporaryDirectory() as folder:
        command = ["g++", *FLAGS, "-include", header, "-x", "c++", "-", "-o", f"{folder}/kernels.so"]
        subprocess.run(command, input="\n".join([source, *launchers]), text=True, check=True)
        return ctypes.CDLL(f"{folder}/kernels.so")


class HostGpu:
    warps = 3
    launch_cycles = UNLIMITED
    stream = nullcontext

    def __init__(self, source):
        self._library = _library(source)

    def zeros(self, size):
        spare = np.zeros(size + 256, np.uint8)
        return spare[-spare.ctypes.data % 256 :][:size]

    def upload(self, array):
        return array.copy()

    def download(self, memory, dtype, count):
        return np.frombuffer(memory, dtype, count).copy()

    def launch(self, kernel, warps, *arguments):
        words = [argument if isinstance(argument, int) else argument.ctypes.data for argument in arguments]
        with _one_launch_at_a_time:
            self._library[f"launch_{kernel}"](warps, (ctypes.c_uint64 * len(words))(*words))
