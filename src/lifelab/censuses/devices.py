"""Choosing the worker for a census and a device."""

import threading
from collections.abc import Callable
from enum import StrEnum
from functools import partial

from lifelab.base.errors import InputError, quoted
from lifelab.base.language import Message
from lifelab.censuses.boards.worker import BoardWorker
from lifelab.censuses.general.boards import GeneralBoardWorker
from lifelab.censuses.general.plane import GeneralWorker
from lifelab.censuses.gpu.boards import BoardProgram, GpuBoardWorker, fits_a_warp
from lifelab.censuses.gpu.plane import GpuPlaneWorker, PlaneProgram
from lifelab.censuses.plan import Plan
from lifelab.censuses.plane.worker import PlaneWorker
from lifelab.censuses.worker import Worker
from lifelab.jit.scalars import Flag
from lifelab.patterns.soups import fits_a_window


class Device(StrEnum):
    CPU = "cpu"
    GPU = "gpu"


def choose_device(device: str, plan: Plan) -> Device:
    try:
        chosen = Device(str(device).strip().lower())
    except ValueError:
        raise InputError("the device must be cpu or gpu, not {device}", device=quoted(device)) from None
    if chosen is Device.GPU and plan.board and not fits_a_warp(plan.board.size):
        raise InputError(
            "a board of {size} is over the GPU's limit of 256 squares of 32x32 cells, such as 512x512. Run it "
            "with --device cpu",
            size=plan.board.size,
        )
    if chosen is Device.GPU and (plan.stream or not fits_a_window(plan.shape, plan.rule)):
        raise InputError("a GPU takes only Catagolue's soups of up to 32x32 cells. Run these with --device cpu")
    if chosen is Device.GPU:
        plan.rule.require_steady_binary(Message("a census on a GPU"))
    return chosen


class WorkerPool:
    """The workers of one process. Each is made when its thread first asks, and all share the GPU's program."""

    def __init__(self, plan: Plan, device: Device, stop: Flag) -> None:
        self.plan = plan
        self.device = device
        self._stop = stop
        self._own = threading.local()
        self._lock = threading.Lock()
        self._make_worker: Callable[[Flag], Worker] | None = None

    def worker(self) -> Worker:
        if not hasattr(self._own, "worker"):
            with self._lock:
                self._make_worker = self._make_worker or self._maker()
            self._own.worker = self._make_worker(self._stop)
        return self._own.worker

    def _maker(self) -> Callable[[Flag], Worker]:
        plan = self.plan
        board = self.plan.board
        if self.device is Device.CPU and board:
            return partial(BoardWorker if plan.rule.is_binary else GeneralBoardWorker, plan, board)
        if self.device is Device.CPU:
            return partial(PlaneWorker if plan.rule.is_binary and not plan.rule.strobes else GeneralWorker, plan)
        if board:
            return partial(GpuBoardWorker, BoardProgram(plan, board))
        return partial(GpuPlaneWorker, PlaneProgram(plan))
