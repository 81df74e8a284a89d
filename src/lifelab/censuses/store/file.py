"""Saving a census at one path, whatever other programs have done there since the last save.

| At the path                                 | A save                                             |
|---------------------------------------------|----------------------------------------------------|
| The last save                               | Writes the changed rows, in one transaction        |
| The last save, with a reader's lock on it   | Writes them to a copy, which then takes its place  |
| Another save of this census                 | Writes every row, unless that save is further on   |
| Nothing, or an empty file                   | Makes a new store                                  |
| Anything else, or a writer's lock           | Raises `UnavailableError`, and touches nothing     |
"""

import os
import secrets
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from lifelab.base.errors import InputError
from lifelab.base.language import Message
from lifelab.censuses.store.checksum import Checksum
from lifelab.censuses.store.reader import Contents, LockedError, read_store
from lifelab.censuses.store.tables import (
    Rows,
    Stored,
    connect,
    first_difference,
    is_busy,
    rows_of,
    write_rows,
)
from lifelab.censuses.tally import Tally

_TRIES = 3
_LOCKED = Message("is locked by another program")


class UnavailableError(Exception):
    """The census cannot be saved at this path for now. The message completes a sentence about the path."""


class _ChangedError(Exception):
    """Another program changed the file in the middle of a save."""


class Stamp(NamedTuple):
    """It differs once a file has been replaced or written to."""

    inode: int
    size: int
    modified: int


def stamp_of(path: Path) -> Stamp | None:
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    return Stamp(status.st_ino, status.st_size, status.st_mtime_ns)


class StoreFile:
    def __init__(self, path: Path, stamp: Stamp | None = None, contents: Contents | None = None) -> None:
        """`contents` is what the file held when it had the `stamp`."""
        self.path = path
        self._adopt(stamp, contents)
        self._changed_codes: set[str] = set()
        self._changed_lifespans: set[int] = set()
        self._needs_every_row = contents is None
        self._has_left_a_reader = False

    def _adopt(self, stamp: Stamp | None, contents: Contents | None) -> None:
        self._stamp = stamp
        self.soups = contents.stored.tally.soups if contents else 0  # in the file
        self._seconds = contents.stored.seconds if contents else 0.0
        self._checksum = contents.checksum if contents else Checksum()
        self._is_known = True

    def note(self, batch: Tally) -> None:
        """Only the rows that some batch has touched are written again."""
        self._changed_codes.update(batch.objects)
        self._changed_lifespans.update(batch.lifespans)

    def save(self, stored: Stored) -> None:
        for tries_left in reversed(range(_TRIES)):
            try:
                return self._try_to_save(stored)
            except _ChangedError:
                self._is_known = False
            except (sqlite3.Error, OSError) as error:
                if is_busy(error):
                    raise UnavailableError(_LOCKED) from None
                # Rolling back changes the stamp too, so a fault of the disk is known by its coming every time.
                if tries_left == 0:
                    raise
                self._is_known = False
        raise UnavailableError(Message("is being changed by another program"))

    def remove(self) -> None:
        """Delete the file, unless another program has changed it."""
        if stamp_of(self.path) == self._stamp:
            self.path.unlink(missing_ok=True)

    def _try_to_save(self, stored: Stored) -> None:
        if not self._is_as_last_seen():
            self._inspect(stored)
        if stored.tally.soups <= self.soups:
            return
        rows = self._unsaved_rows(stored)
        for table, table_rows in rows.items():
            self._checksum.update(table, table_rows)
        if self.soups == 0:
            self._create(rows)
        elif self._has_left_a_reader or not self._write_in_place(rows):
            self._write_to_a_copy(rows)
        self.soups = stored.tally.soups
        self._seconds = stored.seconds
        self._needs_every_row = False
        self._changed_codes.clear()
        self._changed_lifespans.clear()

    def _unsaved_rows(self, stored: Stored) -> Rows:
        tally = stored.tally
        if self._needs_every_row:
            return rows_of(stored, tally.objects, tally.lifespans, tally.kept)
        new_starts = (number for number in tally.kept if number >= self.soups)
        return rows_of(stored, self._changed_codes, self._changed_lifespans, new_starts)

    def _inspect(self, stored: Stored) -> None:
        """Find out what is at the path now."""
        stamp = stamp_of(self.path)
        if stamp and not self.path.is_file():
            raise UnavailableError(Message("is no longer a file"))
        try:
            contents = read_store(self.path, waits=False) if stamp else None
        except LockedError:
            raise UnavailableError(_LOCKED) from None
        except InputError:
            raise UnavailableError(Message("is now damaged, or is another file")) from None
        if contents and first_difference(contents.stored.plan, stored.plan):
            raise UnavailableError(Message("now holds another census"))
        self._adopt(stamp, contents)
        self._needs_every_row = True

    def _is_as_last_seen(self) -> bool:
        """A file system's clock may be too coarse to show a change, so the totals are compared too."""
        if not self._is_known or self._stamp is None or stamp_of(self.path) != self._stamp:
            return False
        try:
            with connect(self.path) as database:
                return database.execute("SELECT soups, seconds FROM census").fetchall() == [(self.soups, self._seconds)]
        except sqlite3.Error as error:
            if is_busy(error):
                raise
            return False

    def _check_unchanged(self) -> None:
        if stamp_of(self.path) != self._stamp:
            raise _ChangedError

    def _write_in_place(self, rows: Rows) -> bool:
        """False if another connection has a lock."""
        with connect(self.path) as database:
            try:
                database.execute("BEGIN EXCLUSIVE")
            except sqlite3.Error as error:
                if is_busy(error):
                    return False
                raise
            self._check_unchanged()
            self._commit(database, rows)
        self._stamp = stamp_of(self.path)
        return True

    def _write_to_a_copy(self, rows: Rows) -> None:
        """The reader keeps the old file, so neither has to wait. Whatever a user added to the store is copied too."""
        with self._replacement() as copy, connect(self.path) as guard, connect(self.path) as original:
            guard.execute("BEGIN IMMEDIATE")  # This fails if the lock is a writer's, whose work a copy would lose.
            original.backup(copy)
            copy.execute("BEGIN")
            self._commit(copy, rows)
        # SQLite finds a journal by its name, so that reader would roll back the journal of any later save in place.
        # Windows does not replace a file that is open, so no reader is ever left behind there.
        self._has_left_a_reader = os.name != "nt"

    def _create(self, rows: Rows) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)  # The store may have been moved with its folder.
        with self._replacement() as database:
            database.execute("BEGIN")
            self._commit(database, rows)
            self._check_unchanged()
            # SQLite would apply the journal of an earlier file of this name to the new one.
            for suffix in "-journal", "-wal", "-shm":
                Path(f"{self.path}{suffix}").unlink(missing_ok=True)

    def _commit(self, database: sqlite3.Connection, rows: Rows) -> None:
        write_rows(database, rows, self._checksum)
        database.execute("COMMIT")

    @contextmanager
    def _replacement(self) -> Iterator[sqlite3.Connection]:
        """A new database, which takes the file's place only if the block ends well."""
        temporary = self.path.with_name(f".lifelab-{secrets.token_hex(6)}.part")
        try:
            with connect(temporary) as database:
                database.execute("PRAGMA journal_mode = OFF")
                yield database
            self._check_unchanged()
            if self._stamp:
                shutil.copymode(self.path, temporary)
            stamp = stamp_of(temporary)
            try:
                temporary.replace(self.path)
            except PermissionError:
                raise UnavailableError(Message("is held open by another program, or may not be replaced")) from None
            self._stamp = stamp
        finally:
            temporary.unlink(missing_ok=True)
