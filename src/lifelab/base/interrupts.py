"""Ctrl-C that is prompt and leaves nothing half done, and the signals that count as Ctrl-C."""

import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from math import inf
from typing import Any, TypeVar

Result = TypeVar("Result")

_HEARTBEAT = 0.05  # seconds. On Windows, Ctrl-C does not end a wait
_REPEAT_SECONDS = 5
_TERMINATION_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Hold Ctrl-C back until the end of a short block."""
    if threading.current_thread() is not threading.main_thread() or not callable(signal.getsignal(signal.SIGINT)):
        yield
        return
    pressed = []
    usual = signal.signal(signal.SIGINT, lambda *_: pressed.append(True))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
        if pressed:
            _press_ctrl_c()


@contextmanager
def termination_as_ctrl_c() -> Iterator[None]:
    """Treat SIGTERM and SIGHUP as Ctrl-C. A signal that is ignored, as `nohup` ignores SIGHUP, stays ignored."""
    last = -inf

    def handle(*_: object) -> None:
        nonlocal last
        # A closed terminal and `timeout` both signal twice, which must not cut the saving of a result short.
        if time.monotonic() >= last + _REPEAT_SECONDS:
            last = time.monotonic()
            _press_ctrl_c()

    numbers = [number for number in _TERMINATION_SIGNALS if signal.getsignal(number) is signal.SIG_DFL]
    with _usual_ctrl_c_handler():
        for number in numbers:
            signal.signal(number, handle)
        try:
            yield
        finally:
            for number in numbers:
                signal.signal(number, signal.SIG_DFL)


def terminate_at_once() -> None:
    """Undo `termination_as_ctrl_c`, for an event loop in which Python's handlers do not get to run."""
    for number in _TERMINATION_SIGNALS:
        if callable(signal.getsignal(number)):
            signal.signal(number, signal.SIG_DFL)


@contextmanager
def _usual_ctrl_c_handler() -> Iterator[None]:
    """A script's background job ignores SIGINT. Block it instead, so that there is a handler for SIGTERM to call."""
    if sys.platform == "win32" or signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:
        yield
    else:
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            yield
        finally:
            signal.signal(signal.SIGINT, signal.SIG_IGN)
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _press_ctrl_c() -> None:
    """Call whatever handles Ctrl-C now. A census has a handler of its own, which lets it save first."""
    handler = signal.getsignal(signal.SIGINT)
    if not callable(handler):
        raise KeyboardInterrupt
    handler(signal.SIGINT, None)


def in_background(job: Callable[[], Result]) -> Future[Result]:
    """Run a job on a thread that the program does not wait for when it ends."""
    future: Future[Result] = Future()

    def run() -> None:
        try:
            future.set_result(job())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, name="lifelab", daemon=True).start()
    return future


def interruptibly(job: Callable[[], Result]) -> Result:
    """The result of a job that compiles, or stays long in a kernel. Ctrl-C ends the wait, but not the job."""
    future = in_background(job)
    while not is_done_soon(future):
        pass
    return future.result()


def is_done_soon(future: Future[Any]) -> bool:
    """Waits for a moment only, so that the caller can see to Ctrl-C and deadlines."""
    return bool(wait([future], _HEARTBEAT).done)
