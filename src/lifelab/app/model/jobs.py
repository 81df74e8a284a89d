"""A long job beside the game. It tells how far it is, may show what it has so far, and can be stopped."""

from collections.abc import Callable
from functools import partial
from time import monotonic
from typing import Generic, TypeVar

from lifelab.app.model.events import Event, Post
from lifelab.base.interrupts import in_background
from lifelab.jit.scalars import Flag
from lifelab.jit.status import StoppedError

Result = TypeVar("Result")

_BETWEEN_REPORTS = 0.05  # seconds


class Progress(Generic[Result]):
    """The job's side of one run. Its methods raise `StoppedError` once the user has stopped it."""

    def __init__(self, job: "Job[Result]", post: Post) -> None:
        self.stop = Flag()
        self._job = job
        self._post = post
        self._next_report = 0.0

    def report(self, done: int, total: int = 0) -> None:
        """A total of 0 is not known."""
        self._check()
        if monotonic() >= self._next_report:
            self._next_report = monotonic() + _BETWEEN_REPORTS
            self._send(done=done, total=total)

    def show(self, so_far: Result) -> None:
        self._check()
        self._send(result=so_far)

    def run(self, work: Callable[["Progress[Result]"], Result]) -> None:
        try:
            self._send(result=work(self), is_running=False)
        except Exception as error:
            self._send(error=error, is_running=False)

    def _check(self) -> None:
        if self.stop.raised:
            raise StoppedError

    def _send(self, **changes: object) -> None:
        if not self.stop.raised:
            self._post(partial(self._deliver, changes))

    def _deliver(self, changes: dict[str, object]) -> None:
        if not self.stop.raised:
            vars(self._job).update(changes)
            self._job.changed.emit()


class Job(Generic[Result]):
    """Each run has its own thread, so a new one never waits for one that is slow to stop."""

    def __init__(self, post: Post) -> None:
        self.changed: Event[[]] = Event()
        self.result: Result | None = None  # whole, or as much as there was when it stopped
        self.error: Exception | None = None
        self.is_running = False
        self.done = 0
        self.total = 0
        self._post = post
        self._progress: Progress[Result] | None = None

    def start(self, work: Callable[[Progress[Result]], Result]) -> None:
        self.stop()
        self.result = None
        self.error = None
        self.is_running = True
        self.done = self.total = 0
        self._progress = Progress(self, self._post)
        in_background(partial(self._progress.run, work))
        self.changed.emit()

    def stop(self) -> None:
        if self._progress and self.is_running:
            self._progress.stop.raised = 1
            self.is_running = False
            self.changed.emit()
