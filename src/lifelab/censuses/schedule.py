"""Cutting a census into batches, and handing their tallies back in order until it ends.

So whatever has been counted is always the soups from 0 up to some number, whoever ran them.
"""

import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import closing, contextmanager
from math import inf
from typing import Any, Protocol

from lifelab.base.interrupts import is_done_soon
from lifelab.censuses.tally import Tally

# The first batch is small, so that a rule that does not settle is found out quickly.
FIRST_BATCH = 32


class Runner(Protocol):
    """Its figures are known once `start` has finished, and may change later."""

    @property
    def batch_size(self) -> int: ...

    @property
    def capacity(self) -> int:
        """The most batches to have in flight."""

    def start(self) -> Future[None]: ...

    def submit(self, batch: range) -> Future[Tally]: ...

    def close(self) -> None: ...


class Schedule:
    def __init__(self, runner: Runner, soups: range, duration: float | None) -> None:
        self._runner = runner
        self._soups = soups
        self._duration = duration or inf
        self._began: float | None = None
        self._deadline = inf
        self.interrupted = False

    @property
    def seconds(self) -> float:
        """Since the kernels were ready."""
        return time.perf_counter() - self._began if self._began else 0.0

    @contextmanager
    def tallies(self, on_ready: Callable[[], object]) -> Iterator[Iterator[Tally]]:
        """While this is open, Ctrl-C only ends the tallies, so that no batch is ever half counted."""
        catches = threading.current_thread() is threading.main_thread()
        catches = catches and signal.getsignal(signal.SIGINT) is signal.default_int_handler
        if catches:
            signal.signal(signal.SIGINT, lambda *_: setattr(self, "interrupted", True))
        try:
            with closing(self._runner):
                yield self._in_order(on_ready)
        finally:
            if catches:
                signal.signal(signal.SIGINT, signal.default_int_handler)

    def _in_order(self, on_ready: Callable[[], object]) -> Iterator[Tally]:
        runner = self._runner
        left = self._soups
        if not left or not self._finishes(ready := runner.start()):
            return
        ready.result()
        self._began = time.perf_counter()
        on_ready()
        pending: deque[Future[Tally]] = deque()
        while True:
            while left and len(pending) < runner.capacity:
                size = min(runner.batch_size, FIRST_BATCH) if left.start == 0 else runner.batch_size
                pending.append(runner.submit(left[:size]))
                left = left[size:]
            if not pending or not self._finishes(pending[0]):
                return
            yield pending.popleft().result()
            self._deadline = self._duration  # however short it is, a census gets one batch

    def _finishes(self, future: Future[Any]) -> bool:
        while not self.interrupted and self.seconds < self._deadline:
            if is_done_soon(future):
                return not self.interrupted
        return False
