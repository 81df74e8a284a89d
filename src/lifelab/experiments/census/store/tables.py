"""The file format. docs/long-runs.md describes it.

A store holds the totals of soups 0 to `soups - 1` and nothing for each batch, so it stays small, and two
stores of one seed always nest.
"""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from lifelab.analysis.species import Kind, Species
from lifelab.base.errors import InputError
from lifelab.base.files import FilePath
from lifelab.experiments.census.plan import Plan, make_plan
from lifelab.experiments.census.tally import Entry, Tally

FORMAT_VERSION = 1
_APPLICATION_ID = int.from_bytes(b"Life")
_SCHEMA = (
    """CREATE TABLE census (
        parameters TEXT NOT NULL, soups INTEGER NOT NULL, seconds REAL NOT NULL, longest_soup INTEGER NOT NULL,
        unresolved INTEGER NOT NULL, unresolved_soups TEXT NOT NULL)""",
    """CREATE TABLE objects (
        code TEXT PRIMARY KEY, kind TEXT NOT NULL, period INTEGER, symmetry TEXT NOT NULL, count INTEGER NOT NULL,
        sample_soups TEXT NOT NULL) WITHOUT ROWID""",
    "CREATE TABLE lifespans (lifespan INTEGER PRIMARY KEY, soups INTEGER NOT NULL)",
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT_VERSION}",
)
_BUSY_SECONDS = 60


class Stored(NamedTuple):
    plan: Plan
    tally: Tally
    seconds: float


def parameters_of(plan: Plan) -> dict[str, Any]:
    """All that a store's numbers depend on, named as `make_plan` names them."""
    board = plan.board
    return {
        "rule": str(plan.rule),
        "board": board and str(board.size),
        "edges": board and board.edges.value,
        "density": board and board.density,
        "symmetry": plan.symmetry,
        "max_generations": plan.max_generations,
        "stable_window": plan.stable_window,
        "lifespans": plan.lifespans or board is not None,
        "seed": plan.seed,
    }


def first_difference(one: Plan, other: Plan, ignoring: Iterable[str] = ()) -> tuple[str, str] | None:
    """How each would be asked for, in the first parameter where they differ."""
    ones, others = parameters_of(one), parameters_of(other)
    name = next((name for name in ones if ones[name] != others[name] and name not in ignoring), None)
    return None if name is None else (_as_flag(name, ones[name]), _as_flag(name, others[name]))


def _as_flag(name: str, value: object) -> str:
    flag = "--" + name.replace("_", "-")
    return flag if value is True else f"no {flag}" if value is False or value is None else f"{flag} {value}"


@contextmanager
def transaction(path: FilePath, *, writes: bool) -> Iterator[sqlite3.Connection]:
    # Even a reader opens the file for writing if it may, to roll back what a killed writer left half done.
    # An absolute path cannot be taken for a URI or for :memory:, and may be on a Windows share, as a URI may not.
    database = sqlite3.connect(Path(path).absolute(), timeout=_BUSY_SECONDS, isolation_level=None)
    with closing(database), database:
        database.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
        yield database


def read_store(path: FilePath) -> Stored | None:
    """None if the file is empty, as it is until a census has saved its first batch."""
    try:
        Path(path).stat()  # SQLite would make a missing file
        with transaction(path, writes=False) as database:
            return None if _is_empty(database) and Path(path).stat().st_size == 0 else _read(_checked(database))
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    except (sqlite3.Error, ValueError, TypeError) as error:
        raise InputError(f"{path} is not a census store, or is damaged: {error}") from None


def write_store(path: FilePath, stored: Stored, codes: Iterable[str], lifespans: Iterable[int]) -> bool:
    """Bring these codes and lifespans up to date, all at once. False if the store is already further on."""
    plan, tally, seconds = stored
    with transaction(path, writes=True) as database:
        for statement in _SCHEMA if _is_empty(database) else ():
            database.execute(statement)
        if database.execute("SELECT 1 FROM census WHERE soups >= ?", [tally.soups]).fetchone():
            return False
        totals = tally.soups, seconds, -tally.longest[1], tally.unresolved_count, json.dumps(tally.unresolved)
        database.execute("DELETE FROM census")
        database.execute("INSERT INTO census VALUES (?, ?, ?, ?, ?, ?)", [json.dumps(parameters_of(plan)), *totals])
        entries = (tally.objects[code] for code in codes)
        objects = [(*entry.species, entry.count, json.dumps(entry.samples)) for entry in entries]
        database.executemany("REPLACE INTO objects VALUES (?, ?, ?, ?, ?, ?)", objects)
        database.executemany("REPLACE INTO lifespans VALUES (?, ?)", [(key, tally.lifespans[key]) for key in lifespans])
    return True


def _is_empty(database: sqlite3.Connection) -> bool:
    return database.execute("SELECT count(*) FROM sqlite_master").fetchone()[0] == 0


def _checked(database: sqlite3.Connection) -> sqlite3.Connection:
    if database.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID:
        raise InputError("this database is not a census store")
    if (version := database.execute("PRAGMA user_version").fetchone()[0]) > FORMAT_VERSION:
        raise InputError(
            f"a newer lifelab made this store, in format {version}. This one reads format {FORMAT_VERSION}"
        )
    return database


def _read(database: sqlite3.Connection) -> Stored:
    parameters, soups, seconds, longest, unresolved, first_unresolved = database.execute(
        "SELECT * FROM census"
    ).fetchone()
    tally = Tally(soups, lifespans=Counter(dict(database.execute("SELECT * FROM lifespans"))))
    tally.longest = max(tally.lifespans, default=-1), -longest
    tally.add_unresolved(json.loads(first_unresolved), unresolved)
    for code, kind, period, symmetry, count, samples in database.execute("SELECT * FROM objects"):
        if not f"{code}{symmetry}".isprintable():
            raise ValueError("an object's code has a control character")
        tally.objects[code] = Entry(Species(code, Kind(kind), period, symmetry), int(count), json.loads(samples))
    return Stored(make_plan(soups=soups, records=False, **json.loads(parameters)), tally, seconds)
