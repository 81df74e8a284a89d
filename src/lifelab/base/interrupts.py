"""Ctrl-C that is prompt, and leaves nothing half done."""

import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from typing import Any, TypeVar

Result = TypeVar("Result")

_HEARTBEAT = 0.05  # seconds. On Windows, Ctrl-C does not end a wait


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
            signal.raise_signal(signal.SIGINT)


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
