"""Adapters between the model, which has no Qt in it, and Qt's event loop, object lifetimes and lock files."""

import logging
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, Qt, Signal, Slot

from lifelab.app.model.events import Arguments, Event, Post


class Dispatcher(QObject):
    _posted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._is_closed = False
        self._posted.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def post(self, callback: Callable[[], object]) -> None:
        if not self._is_closed:
            self._posted.emit(callback)

    def close(self) -> None:
        """A thread that is slow to stop may still post after Qt has shut down."""
        self._is_closed = True

    @Slot(object)
    def _deliver(self, callback: Callable[[], object]) -> None:
        callback()


def listen(owner: QObject, event: Event[Arguments], listener: Callable[Arguments, object]) -> None:
    """Connect the listener for as long as the owner lives."""
    event.connect(listener)
    owner.destroyed.connect(lambda: event.disconnect(listener))


class Notices(logging.Handler):
    """Passes on, as an event, the notices that the command line would print on standard error."""

    def __init__(self, post: Post) -> None:
        super().__init__(logging.WARNING)
        self.given: Event[[str]] = Event()
        self._post = post

    def emit(self, record: logging.LogRecord) -> None:
        if not getattr(record, "is_wait", False):  # the window explains a wait only when it holds the user up
            self._post(lambda: self.given.emit(record.getMessage()))


class FileLocks:
    """Lock files. Qt frees one whose process has died."""

    def __init__(self) -> None:
        self._locks: dict[Path, QLockFile] = {}

    def try_lock(self, path: Path) -> bool:
        lock = self._locks.setdefault(path, QLockFile(str(path.with_suffix(".lock"))))
        lock.setStaleLockTime(0)
        return lock.isLocked() or lock.tryLock(0)

    def release(self) -> None:
        for lock in self._locks.values():
            lock.unlock()
