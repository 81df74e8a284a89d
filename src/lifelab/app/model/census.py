"""A census that runs beside the game, and can be stopped."""

from functools import partial
from threading import Event as Flag

from lifelab.app.model.events import Event, OnError, Post, TaskQueue
from lifelab.censuses.result import CensusResult
from lifelab.engines.choice import check_threads
from lifelab.rules.rule import Rule


class _StoppedError(Exception):
    pass


class BackgroundCensus:
    def __init__(self, post: Post, on_error: OnError) -> None:
        self.changed: Event[[]] = Event()
        self.result: CensusResult | None = None
        self.done = 0
        self.total = 0
        self._post = post
        self._on_error = on_error
        self._tasks = TaskQueue(post, on_error)
        self._stop: Flag | None = None

    @property
    def is_running(self) -> bool:
        return self._stop is not None

    def start(self, soups: int, rule: Rule, symmetry: str) -> None:
        self.stop()
        self.done = 0
        self.total = soups
        self._stop = Flag()
        job = partial(self._census, soups, rule, symmetry, self._stop)
        self._tasks.submit(job, partial(self._finish, self._stop), partial(self._fail, self._stop))
        self.changed.emit()

    def stop(self) -> None:
        if self._stop:
            self._stop.set()
            self._stop = None
            self.changed.emit()

    def close(self) -> None:
        self.stop()
        self._tasks.close()

    def _census(self, soups: int, rule: Rule, symmetry: str, stop: Flag) -> CensusResult:
        """This runs on the task queue's thread. One core is left to the window."""
        from lifelab.censuses.run import census

        def progress(done: int) -> None:
            if stop.is_set():
                raise _StoppedError
            self._post(partial(self._advance, stop, done))

        threads = max(1, check_threads(None) - 1)
        return census(soups, rule=rule, symmetry=symmetry, threads=threads, progress=progress)

    def _advance(self, stop: Flag, done: int) -> None:
        if stop is self._stop:
            self.done = done
            self.changed.emit()

    def _finish(self, stop: Flag, result: CensusResult) -> None:
        if stop is self._stop:
            self.result = result
            self.stop()

    def _fail(self, stop: Flag, error: BaseException) -> None:
        if stop is self._stop:
            self.stop()
            self._on_error(error)
