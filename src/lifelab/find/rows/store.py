"""An SQLite file that keeps row searches, so that they can go on after any stop.

Each case is kept under its own name, so one store serves any number of searches, and never answers for the wrong one.
A save is one transaction. The kernels trust the tree, so every piece of it has a checksum.
"""

import json
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict
from pathlib import Path

import numpy as np

from lifelab.base.errors import InputError
from lifelab.base.files import FilePath
from lifelab.find.rows.batch import Ending
from lifelab.find.rows.search import Position, RowSearch

_APPLICATION_ID = int.from_bytes(b"Ship")
_FORMAT = 1
_PIECE_BYTES = 2**22
_LOCK_SECONDS = 1
_INTEGER = "<i4"
_TABLE = """CREATE TABLE pieces (
    search TEXT, kind TEXT, number INTEGER, checksum INTEGER, data BLOB, PRIMARY KEY (search, kind, number)
)"""


class ShipStore:
    def __init__(self, path: FilePath) -> None:
        """A missing or empty file becomes a store. Any other file that is no store of searches is refused."""
        self._path = Path(path)
        with self._transaction() as database:
            (application,) = database.execute("PRAGMA application_id").fetchone()
            (version,) = database.execute("PRAGMA user_version").fetchone()
            if self._path.stat().st_size == 0:
                database.execute(_TABLE)
                database.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
                database.execute(f"PRAGMA user_version = {_FORMAT}")
            elif application != _APPLICATION_ID:
                raise InputError("{path} is not a store of ship searches. Name another file", path=path)
            elif version > _FORMAT:
                raise InputError(
                    "a newer lifelab made {path}, in format {version}. This one reads format {format}",
                    path=path,
                    version=version,
                    format=_FORMAT,
                )

    def save(self, search: RowSearch) -> None:
        search.prune()
        contents = {
            "position": np.frombuffer(json.dumps(asdict(search.position)).encode(), np.uint8),
            "nodes": search.tree.table.astype(_INTEGER, copy=False).ravel().view(np.uint8),
            "merges": search.all_merges().astype(_INTEGER, copy=False).ravel().view(np.uint8),
        }
        with self._transaction() as database:
            database.execute("DELETE FROM pieces WHERE search = ?", [_name_of(search)])
            for kind, content in contents.items():
                checksum = len(content) % 2**32
                for number, start in enumerate(range(0, len(content), _PIECE_BYTES)):
                    data = content[start : start + _PIECE_BYTES].data
                    checksum = zlib.crc32(data, checksum)
                    row = _name_of(search), kind, number, checksum, data
                    database.execute("INSERT INTO pieces VALUES (?, ?, ?, ?, ?)", row)

    def resume(self, search: RowSearch) -> None:
        """Bring a new search to where it was saved, if it ever was."""
        with self._transaction() as database:
            position, nodes, merges = (self._read(database, search, kind) for kind in ("position", "nodes", "merges"))
        if not position and not nodes:
            return
        if not position or not nodes:
            raise self._damaged()
        fields = json.loads(position)
        fields["endings"] = [Ending(node, tuple(rows)) for node, rows in fields["endings"]]
        search.restore(
            Position(**fields),
            np.frombuffer(nodes, _INTEGER).reshape(-1, search.tree.nodes.stride),
            np.frombuffer(merges, _INTEGER).reshape(-1, 2),
        )

    def _read(self, database: sqlite3.Connection, search: RowSearch, kind: str) -> bytearray:
        chosen = "FROM pieces WHERE search = ? AND kind = ?"
        key = _name_of(search), kind
        (length,) = database.execute(f"SELECT total(length(data)) {chosen}", key).fetchone()
        content = bytearray()
        checksum = int(length) % 2**32
        for stored, data in database.execute(f"SELECT checksum, CAST(data AS BLOB) {chosen} ORDER BY number", key):
            checksum = zlib.crc32(data or b"", checksum)
            if checksum != stored:
                raise self._damaged()
            content += data
        return content

    def _damaged(self) -> InputError:
        return InputError("the store {path} is damaged. Name another file to search afresh", path=self._path)

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            # An absolute path is never taken for one of SQLite's special names, such as `:memory:`.
            with closing(sqlite3.connect(self._path.absolute(), _LOCK_SECONDS, isolation_level=None)) as database:
                database.execute("BEGIN IMMEDIATE")
                yield database
                database.execute("COMMIT")
        except sqlite3.Error as error:
            raise InputError(
                "cannot use {path} as a store of ship searches: {error}", path=self._path, error=error
            ) from None


def _name_of(search: RowSearch) -> str:
    return f"{search.case.rule}, {search.case}, {'all' if search.wants_all else 'first'}"
