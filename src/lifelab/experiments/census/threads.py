"""Running batches on threads, and handing their tallies back in order."""

import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from itertools import islice
from typing import Any, Protocol

from lifelab.bits.scalars import Flag
from lifelab.experiments.census.plan import Plan
from lifelab.experiments.census.tally import Tally

_BATCHES_AHEAD = 8  # for each thread, so that one slow soup keeps no other thread waiting
_HEARTBEAT = 0.05


class Worker(Protocol):
    batch_size: int

    def run(self, batch: range) -> Tally: ...


class Threads:
    """While it is open, Ctrl-C only ends `tallies`, so that no batch is ever half counted."""

    def __init__(self, plan: Plan, count: int, make_worker: Callable[[Flag], Worker]) -> None:
        self._plan, self._count, self._make_worker = plan, count, make_worker
        self._stop, self._own = Flag(), threading.local()
        self._began: float | None = None

    @property
    def seconds(self) -> float:
        """Since the kernels were ready."""
        return time.perf_counter() - self._began if self._began else 0.0

    @contextmanager
    def tallies(self, on_ready: Callable[[], object]) -> Iterator[Iterator[Tally]]:
        pool = ThreadPoolExecutor(self._count, "lifelab")
        catches = threading.current_thread() is threading.main_thread()
        catches = catches and signal.getsignal(signal.SIGINT) is signal.default_int_handler
        if catches:
            signal.signal(signal.SIGINT, lambda *_: setattr(self._stop, "raised", 1))
        try:
            yield self._in_order(pool, on_ready)
        finally:
            self._stop.raised = 1
            pool.shutdown(wait=False, cancel_futures=True)
            if catches:
                signal.signal(signal.SIGINT, signal.default_int_handler)

    def _in_order(self, pool: ThreadPoolExecutor, on_ready: Callable[[], object]) -> Iterator[Tally]:
        # Compiling cannot be interrupted, so it too is left to a thread.
        first_worker = pool.submit(self._worker)
        if not self._finishes(first_worker):
            return
        batches = self._plan.batches(first_worker.result().batch_size)
        self._began = time.perf_counter()
        on_ready()
        pending: deque[Future[Tally]] = deque()
        while True:
            for batch in islice(batches, _BATCHES_AHEAD * self._count - len(pending)):
                pending.append(pool.submit(lambda batch: self._worker().run(batch), batch))
            if not pending or not self._finishes(pending[0]):
                return
            yield pending.popleft().result()

    def _finishes(self, future: Future[Any]) -> bool:
        while not (self._stop.raised or wait([future], _HEARTBEAT).done):
            pass
        return not self._stop.raised

    def _worker(self) -> Worker:
        if not hasattr(self._own, "worker"):
            self._own.worker = self._make_worker(self._stop)
        return self._own.worker
