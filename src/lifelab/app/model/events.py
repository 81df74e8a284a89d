"""How the model tells its listeners of a change, and how other threads reach the listeners' thread."""

from collections.abc import Callable
from concurrent import futures
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Any, Generic, ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

Post = Callable[[Callable[[], object]], object]
"""From any thread, has a function called soon on the interface thread."""

OnError = Callable[[BaseException], object]


class Event(Generic[Arguments]):
    """A list of listeners. An event is only ever emitted on the interface thread."""

    def __init__(self) -> None:
        self._listeners: list[Callable[Arguments, object]] = []

    def connect(self, listener: Callable[Arguments, object]) -> None:
        self._listeners.append(listener)

    def disconnect(self, listener: Callable[Arguments, object]) -> None:
        self._listeners.remove(listener)

    def emit(self, *args: Arguments.args, **kwargs: Arguments.kwargs) -> None:
        for listener in list(self._listeners):
            listener(*args, **kwargs)


class TaskQueue:
    """A thread that does jobs in order, and hands each outcome to the interface thread."""

    def __init__(self, post: Post, on_error: OnError, on_change: Callable[[], object] = lambda: None) -> None:
        """`on_change` is called whenever `pending` changes."""
        self._post = post
        self._on_error = on_error
        self._on_change = on_change
        self._pool = ThreadPoolExecutor(1, "lifelab")
        self._awaited: set[Future[Any]] = set()
        self._is_closed = False

    @property
    def pending(self) -> int:
        """The jobs whose outcomes are still to be delivered."""
        return len(self._awaited)

    def submit(
        self, job: Callable[[], Result], on_done: Callable[[Result], object], on_error: OnError | None = None
    ) -> None:
        if not self._is_closed:
            deliver = partial(self._deliver, on_done, on_error or self._on_error)
            future = self._pool.submit(job)
            self._awaited.add(future)
            future.add_done_callback(lambda future: self._post(partial(deliver, future)))
            self._on_change()

    def wait(self) -> None:
        """Block until the jobs so far are done. This is for other threads than the interface's."""
        futures.wait(self._awaited.copy())

    def cancel(self) -> None:
        """Drop the jobs so far. One that has begun runs out unheeded, and later jobs do not wait for it."""
        if self._awaited:
            self._awaited.clear()
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = ThreadPoolExecutor(1, "lifelab")
            self._on_change()

    def close(self, *, wait: bool = False) -> None:
        """Nothing is delivered after this. With `wait`, the jobs already given are finished first."""
        self._is_closed = True
        self._awaited.clear()
        self._pool.shutdown(wait=wait, cancel_futures=not wait)

    def _deliver(self, on_done: Callable[[Result], object], on_error: OnError, future: Future[Result]) -> None:
        if future not in self._awaited:
            return
        try:
            if error := future.exception():
                on_error(error)
            else:
                on_done(future.result())
        finally:
            self._awaited.discard(future)
            self._on_change()
