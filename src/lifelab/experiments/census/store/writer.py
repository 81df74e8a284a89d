"""Keeping a store up to date while its census runs."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from math import inf
from pathlib import Path

from lifelab.base.errors import InputError
from lifelab.base.files import FilePath
from lifelab.experiments.census.plan import Plan
from lifelab.experiments.census.store.tables import Stored, first_difference, read_store, write_store
from lifelab.experiments.census.tally import Tally

_SECONDS_BETWEEN_SAVES = 2.0


class StoreWriter:
    def __init__(self, path: FilePath) -> None:
        self.path, self.earlier = path, read_store(path) if Path(path).exists() else None
        self._saved_soups, self._saved_at = self.earlier.tally.soups if self.earlier else 0, -inf
        self._changed_codes: set[str] = set()
        self._changed_lifespans: set[int] = set()

    def refuse_another(self, plan: Plan) -> None:
        if self.earlier and (difference := first_difference(self.earlier.plan, plan)):
            raise InputError(
                "{} holds a census with {}, and this one has {}. Give the same options, or another store".format(
                    self.path, *difference
                )
            )

    @property
    def is_due(self) -> bool:
        return time.monotonic() >= self._saved_at + _SECONDS_BETWEEN_SAVES

    def note(self, batch: Tally) -> None:
        """Only the rows that some batch has touched are written again."""
        self._changed_codes.update(batch.objects)
        self._changed_lifespans.update(batch.lifespans)

    def save(self, stored: Stored) -> None:
        if stored.tally.soups <= self._saved_soups:
            return
        try:
            if write_store(self.path, stored, self._changed_codes, self._changed_lifespans):
                self._changed_codes.clear()
                self._changed_lifespans.clear()
        except sqlite3.Error as error:
            raise InputError(
                f"cannot write {self.path}: {error}. The first {self._saved_soups:,} soups are safe in it, "
                "and the same command goes on from there"
            ) from None
        self._saved_soups, self._saved_at = stored.tally.soups, time.monotonic()


@contextmanager
def store_writer(path: FilePath) -> Iterator[StoreWriter]:
    """A second writer would only repeat the first one's work, so it is refused.

    The lock is SQLite's own, on a file beside the store. It ends with the process, however that ends.
    """
    store = Path(path).resolve()
    if store.is_dir():
        raise InputError(f"cannot write {path}: it is a folder")
    lock = store.with_name(f".{store.name}.lock")
    try:
        holder = sqlite3.connect(lock, timeout=0, isolation_level=None)
        holder.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        cause = "another census is writing to it" if error.sqlite_errorcode == sqlite3.SQLITE_BUSY else error
        raise InputError(f"cannot write {path}: {cause}") from None
    try:
        with closing(holder):
            yield StoreWriter(path)
    finally:
        with suppress(OSError):
            lock.unlink()
