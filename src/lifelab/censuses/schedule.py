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
from lifelab.censuses.starts.sources import Batch
from lifelab.censuses.starts.stream import Stream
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

    def submit(self, batch: Batch) -> Future[Tally]: ...

    def close(self) -> None: ...


class Schedule:
    def __init__(self, runner: Runner, soups: range, duration: float | None, stream: Stream | None = None) -> None:
        self._stream = stream
        self._is_reading = False
        self._runner = runner
        self._left = soups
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
            signal.signal(signal.SIGINT, self._interrupt)
        try:
            with closing(self._runner):
                yield self._in_order(on_ready)
        finally:
            if catches:
                signal.signal(signal.SIGINT, signal.default_int_handler)

    def _interrupt(self, *_: object) -> None:
        self.interrupted = True
        if self._is_reading:  # The user's generator may never come back by itself.
            self._is_reading = False
            raise KeyboardInterrupt

    def _in_order(self, on_ready: Callable[[], object]) -> Iterator[Tally]:
        runner = self._runner
        if not self._left or not self._finishes(ready := runner.start()):
            return
        ready.result()
        self._began = time.perf_counter()
        on_ready()
        pending: deque[Future[Tally]] = deque()
        while (pending or self._left) and self._goes_on:
            while self._left and len(pending) < runner.capacity and (batch := self._next_batch()):
                pending.append(runner.submit(batch))
                if self._stream and pending[0].done():  # A slow stream must not hold the results back.
                    break
            if pending and self._finishes(pending[0]):
                yield pending.popleft().result()
                self._deadline = self._duration  # However short it is, a census gets one batch.
        if self._stream and self._stream.failure and not self.interrupted:
            raise self._stream.failure

    def _next_batch(self) -> Batch:
        """It is empty if a stream has nothing for now."""
        size = self._runner.batch_size
        numbers = self._left[: min(size, FIRST_BATCH) if self._left.start == 0 else size]
        batch = self._read(self._stream, numbers) if self._stream else numbers
        self._left = range(0) if self._stream and self._stream.has_ended else self._left[len(batch) :]
        return batch

    def _read(self, stream: Stream, numbers: range) -> Batch:
        try:
            self._is_reading = not self.interrupted
            batch = stream.take(numbers) if self._is_reading else range(0)
            self._is_reading = False
        except KeyboardInterrupt:
            self.interrupted = True
            return range(0)
        return batch

    @property
    def _goes_on(self) -> bool:
        return not self.interrupted and self.seconds < self._deadline

    def _finishes(self, future: Future[Any]) -> bool:
        while self._goes_on:
            if is_done_soon(future):
                return not self.interrupted
        return False
