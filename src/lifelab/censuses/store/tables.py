"""The file format, and writing it. docs/formats.md describes it.

A store holds the totals of soups 0 to `soups - 1` and nothing for each batch, so it stays small, and two
stores of one seed always nest.
"""

import json
import sqlite3
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

from lifelab.base.files import FilePath
from lifelab.base.language import Message
from lifelab.censuses.plan import Plan
from lifelab.censuses.starts.sources import GivenStarts
from lifelab.censuses.store.checksum import Checksum, Row
from lifelab.censuses.tally import Tally

FORMAT_VERSION = 2
APPLICATION_ID = int.from_bytes(b"Life")
# Format 1 has only the first three tables.
TABLES = {
    "census": """CREATE TABLE census (
        parameters TEXT NOT NULL, soups INTEGER NOT NULL, seconds REAL NOT NULL, longest_soup INTEGER NOT NULL,
        unresolved INTEGER NOT NULL, unresolved_soups TEXT NOT NULL)""",
    "objects": """CREATE TABLE objects (
        code TEXT PRIMARY KEY, kind TEXT NOT NULL, period INTEGER, symmetry TEXT NOT NULL, count INTEGER NOT NULL,
        sample_soups TEXT NOT NULL) WITHOUT ROWID""",
    "lifespans": "CREATE TABLE lifespans (lifespan INTEGER PRIMARY KEY, soups INTEGER NOT NULL)",
    "checksum": "CREATE TABLE checksum (value TEXT NOT NULL)",
    "census_details": "CREATE TABLE census_details (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID",
    "census_starts": "CREATE TABLE census_starts (soup INTEGER PRIMARY KEY, runs TEXT NOT NULL)",
}
# A store may lack these. If it once had them, its checksum shows the loss.
OPTIONAL_TABLES = "census_details", "census_starts"
# SQLite waits this long for a lock. Ctrl-C cannot end that wait, so it is short.
_BUSY_SECONDS = 0.2

Rows = dict[str, list[Row]]  # by table


class Stored(NamedTuple):
    plan: Plan
    tally: Tally
    seconds: float


def parameters_of(plan: Plan) -> dict[str, Any]:
    """All that a store's numbers depend on, named as `make_plan` names them."""
    board = plan.board
    return {
        "starts": plan.stream is not None,
        "rule": str(plan.rule),
        "board": board and str(board.size),
        "edges": board and board.edges.value,
        "soup_size": plan.shape.size and str(plan.shape.size),
        "density": board.density if board else plan.shape.density,
        "symmetry": plan.shape.symmetry,
        "max_generations": plan.max_generations,
        "stable_window": plan.stable_window,
        "lifespans": plan.lifespans or board is not None,
        "seed": plan.seed,
    }


def first_difference(one: Plan, other: Plan, ignoring: Iterable[str] = ()) -> tuple[str, str] | None:
    """How each would be asked for, in the first parameter where they differ."""
    ones = parameters_of(one)
    others = parameters_of(other)
    name = next((name for name in ones if ones[name] != others[name] and name not in ignoring), None)
    return None if name is None else (_as_flag(name, ones[name]), _as_flag(name, others[name]))


def _as_flag(name: str, value: object) -> str:
    flag = "--" + name.replace("_", "-")
    if value is False or value is None:
        return Message("no {flag}", flag=flag)
    return flag if value is True else f"{flag} {value}"


def connect(path: FilePath) -> closing[sqlite3.Connection]:
    """Closing the connection rolls back whatever has not been committed."""
    # Even a reader opens the file for writing if it may, to roll back what a killed writer left half done.
    # An absolute path cannot be taken for a URI or for :memory:, and may be on a Windows share, as a URI may not.
    return closing(sqlite3.connect(Path(path).absolute(), timeout=_BUSY_SECONDS, isolation_level=None))


def is_busy(error: Exception) -> bool:
    """Whether another connection holds a lock. The low byte of an extended result code is the primary code."""
    return (getattr(error, "sqlite_errorcode", 0) & 0xFF) == sqlite3.SQLITE_BUSY


def schema_of(database: sqlite3.Connection) -> dict[str, str]:
    """The statement that made each table."""
    return dict(database.execute("SELECT name, sql FROM sqlite_master WHERE type = 'table'"))


def rows_of(stored: Stored, codes: Iterable[str], lifespans: Iterable[int], starts: Iterable[int]) -> Rows:
    """The totals, and the rows of these codes, lifespans and starts."""
    plan, tally, seconds = stored
    parameters = json.dumps(parameters_of(plan))
    longest_soup = -tally.longest[0][1] if tally.lifespans else 0
    details = {
        "longest": [[-number, lifespan] for lifespan, number in tally.longest],
        "longest_from": tally.longest_from,
        "digest": tally.digest,
        "faulty": tally.fault_count,
        "faults": list(tally.faults.items()),
    }
    entries = (tally.objects[code] for code in codes)
    return {
        "census": [
            (parameters, tally.soups, seconds, longest_soup, tally.unresolved_count, json.dumps(tally.unresolved))
        ],
        "objects": [(*entry.species, entry.count, json.dumps(entry.samples)) for entry in entries],
        "lifespans": [(lifespan, tally.lifespans[lifespan]) for lifespan in lifespans],
        "census_details": [(name, json.dumps(value)) for name, value in details.items()],
        "census_starts": [(number, GivenStarts(plan.rule).runs_of(tally.kept[number])) for number in starts],
    }


def write_rows(database: sqlite3.Connection, rows: Rows, checksum: Checksum) -> None:
    """The caller's transaction also covers making a new store, or migrating one of format 1."""
    if missing := TABLES.keys() - schema_of(database).keys():
        for table in sorted(missing):
            database.execute(TABLES[table])
        database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
    database.execute("DELETE FROM census")
    database.executemany("INSERT INTO census VALUES (?, ?, ?, ?, ?, ?)", rows["census"])
    database.executemany("REPLACE INTO objects VALUES (?, ?, ?, ?, ?, ?)", rows["objects"])
    database.executemany("REPLACE INTO lifespans VALUES (?, ?)", rows["lifespans"])
    database.executemany("REPLACE INTO census_details VALUES (?, ?)", rows["census_details"])
    database.executemany("REPLACE INTO census_starts VALUES (?, ?)", rows["census_starts"])
    database.execute("DELETE FROM checksum")
    database.execute("INSERT INTO checksum VALUES (?)", [checksum.hex()])
