"""Keeping a store up to date while its census runs."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from math import inf
from pathlib import Path

from lifelab.base.errors import InputError, cause_of, notify
from lifelab.base.files import FilePath
from lifelab.base.language import Message
from lifelab.censuses.plan import Plan
from lifelab.censuses.store.file import StoreFile, UnavailableError, stamp_of
from lifelab.censuses.store.reader import read_store
from lifelab.censuses.store.tables import Stored, first_difference, is_busy
from lifelab.censuses.tally import Tally

_SECONDS_BETWEEN_SAVES = 2.0
# Large saves are spaced further apart, so that they take 1% of a core. Soups go on while a save waits for the disk.
_WAIT_PER_SECOND_OF_SAVING = 100
_MOST_SECONDS_BETWEEN_SAVES = 30.0


class StoreWriter:
    """While the store's path is unavailable, the census is saved in a spare store beside it."""

    def __init__(self, path: FilePath) -> None:
        target = Path(os.path.realpath(path))
        try:
            stamp = stamp_of(target)
        except OSError as error:
            raise InputError("cannot read {path}: {cause}", path=path, cause=cause_of(error)) from None
        contents = read_store(path) if stamp else None
        self.path = path
        self.earlier = contents.stored if contents else None
        self._file = StoreFile(target, stamp, contents)
        self._spare: StoreFile | None = None
        self._due_at = -inf

    def refuse_another(self, plan: Plan) -> None:
        if self.earlier and (difference := first_difference(self.earlier.plan, plan)):
            raise InputError(
                "{path} holds a census with {stored}, and this one has {given}. "
                "Give the same options, or another store",
                path=self.path,
                stored=difference[0],
                given=difference[1],
            )

    def refusal_of_other_starts(self) -> InputError:
        return InputError(
            "{path} holds a census of other starts: a resume needs the same ones first, in the same order. Give "
            "these another store. `lifelab report` can merge the two",
            path=self.path,
        )

    @property
    def is_due(self) -> bool:
        return time.monotonic() >= self._due_at

    def note(self, batch: Tally) -> None:
        self._file.note(batch)
        if self._spare:
            self._spare.note(batch)

    def save(self, stored: Stored) -> None:
        began = time.thread_time()
        # A census that runs its soups again for --each is behind its store at first.
        if self.earlier and self.earlier.tally.soups > stored.tally.soups:
            stored = self.earlier
        try:
            self._save(self._file, stored)
        except UnavailableError as obstacle:
            self._save_in_spare(stored, obstacle)
        else:
            self._remove_spare()
        wait = min((time.thread_time() - began) * _WAIT_PER_SECOND_OF_SAVING, _MOST_SECONDS_BETWEEN_SAVES)
        self._due_at = time.monotonic() + max(_SECONDS_BETWEEN_SAVES, wait)

    def _save(self, file: StoreFile, stored: Stored) -> None:
        try:
            file.save(stored)
        except (sqlite3.Error, OSError) as error:
            name = self.path if file is self._file else file.path
            cause = cause_of(error) if isinstance(error, OSError) else error
            safe = Message(
                ". The first {soups:,} soups are safe in it, and the census can go on from there", soups=file.soups
            )
            raise InputError(
                "cannot write {name}: {cause}{safe}", name=name, cause=cause, safe=safe if file.soups else ""
            ) from None

    def _save_in_spare(self, stored: Stored, obstacle: UnavailableError) -> None:
        if self._spare:
            with suppress(UnavailableError):
                return self._save(self._spare, stored)
        self._spare = StoreFile(_unused_name(self._file.path))
        try:
            self._save(self._spare, stored)
        except UnavailableError as error:
            raise InputError(
                "cannot save the census: {path} {obstacle}, and {other_path} {error}",
                path=self.path,
                obstacle=obstacle,
                other_path=self._spare.path,
                error=error,
            ) from None
        notify(
            "{path} {obstacle}, so it is left as it is. The census is saved in {other_path} instead.",
            path=self.path,
            obstacle=obstacle,
            other_path=self._spare.path,
        )

    def _remove_spare(self) -> None:
        if self._spare:
            with suppress(OSError):
                self._spare.remove()
            self._spare = None
            notify("The census is saved in {path} again.", path=self.path)


def _unused_name(path: Path) -> Path:
    """The first of `week-2.db`, `week-3.db` and so on that is free."""
    names = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return next(name for name in names if not os.path.lexists(name))


@contextmanager
def store_writer(path: FilePath) -> Iterator[StoreWriter]:
    """A second writer would only repeat the first one's work, so it is refused.

    The lock is SQLite's own, on a file beside the store. It ends with the process, however that ends.
    """
    store = Path(os.path.realpath(path))
    if os.path.isdir(store):  # noqa: PTH112 - pathlib raises for a name that is too long
        raise InputError("cannot write {path}: it is a folder", path=path)
    lock = store.with_name(f".{store.name}.lock")
    try:
        holder = sqlite3.connect(lock, timeout=0, isolation_level=None)
        holder.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        cause = Message("another census is writing to it") if is_busy(error) else error
        raise InputError("cannot write {path}: {cause}", path=path, cause=cause) from None
    try:
        with closing(holder):
            yield StoreWriter(path)
    finally:
        with suppress(OSError):
            lock.unlink()
