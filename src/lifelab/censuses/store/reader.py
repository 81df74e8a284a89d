"""Reading a store of any format, and refusing one that is damaged. Reading never migrates a store."""

import json
import sqlite3
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from lifelab.analysis.species import Kind, Species
from lifelab.base.errors import InputError, blaming, cause_of
from lifelab.base.files import FilePath
from lifelab.censuses.plan import make_plan
from lifelab.censuses.store.checksum import Checksum
from lifelab.censuses.store.tables import (
    APPLICATION_ID,
    FORMAT_VERSION,
    OPTIONAL_TABLES,
    TABLES,
    Rows,
    Stored,
    connect,
    is_busy,
    schema_of,
)
from lifelab.censuses.tally import Entry, Tally

_LOCK_SECONDS = 10.0


class Contents(NamedTuple):
    stored: Stored
    checksum: Checksum


class LockedError(InputError):
    """Another program is writing to a store, which may well be sound."""


def read_store(path: FilePath, *, waits: bool = True) -> Contents | None:
    """None if the file is empty."""
    deadline = time.monotonic() + (_LOCK_SECONDS if waits else 0)
    while True:
        try:
            with blaming(path):
                rows = _read_rows(path)
            return None if rows is None else _contents_of(rows)
        except OSError as error:
            raise InputError("cannot read {path}: {cause}", path=path, cause=cause_of(error)) from None
        except (sqlite3.Error, ValueError, TypeError, KeyError) as error:
            if isinstance(error, InputError):
                raise
            if not is_busy(error):
                raise _refusal(path, error) from None
            if time.monotonic() >= deadline:
                raise LockedError(
                    "{path} is locked by another program. End its transaction, and try again", path=path
                ) from None


def _refusal(path: FilePath, error: Exception) -> InputError:
    """A file that may not be opened, or whose journal may not be rolled back, need not be damaged."""
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code in (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_IOERR):
        return InputError("cannot read {path}: {error}", path=path, error=error)
    return InputError("{path} is not a census store, or is damaged: {error}", path=path, error=error)


def _read_rows(path: FilePath) -> Rows | None:
    Path(path).stat()  # SQLite would make a missing file.
    with connect(path) as database:
        database.execute("BEGIN")
        schema = schema_of(database)
        if not schema and Path(path).stat().st_size == 0:
            return None
        has_checksum = _format_of(database) > 1 or "checksum" in schema
        optional = OPTIONAL_TABLES if has_checksum else (*OPTIONAL_TABLES, "checksum")
        tables = [table for table in TABLES if table in schema or table not in optional]
        for table in tables:
            if str(schema.get(table)).split() != TABLES[table].split():
                raise ValueError(f"its table {table} is missing or altered")
        # A fault in the free space or in the order of keys would spoil the next save, though every row is right.
        if database.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
            raise ValueError("it fails SQLite's integrity check")
        return {table: database.execute(f"SELECT * FROM {table}").fetchall() for table in tables}


def _format_of(database: sqlite3.Connection) -> int:
    (application,) = database.execute("PRAGMA application_id").fetchone()
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if application != APPLICATION_ID:
        raise InputError("this database is not a census store")
    if version > FORMAT_VERSION:
        raise InputError(
            "a newer lifelab made this store, in format {version}. This one reads formats up to {format_version}",
            version=version,
            format_version=FORMAT_VERSION,
        )
    if version < 1:
        raise ValueError(f"there is no format {version}")
    return version


def _contents_of(rows: Rows) -> Contents:
    checksum = Checksum()
    for table in rows.keys() - {"checksum"}:
        checksum.update(table, rows[table])
    if "checksum" in rows and rows["checksum"] != [(checksum.hex(),)]:
        raise ValueError("its rows do not match their checksum")
    contents = Contents(_stored_in(rows), checksum)
    if any(len(rows[table]) != len({row[0] for row in rows[table]}) for table in rows):
        raise ValueError("a row is there twice")
    _check_figures(contents.stored)
    return contents


def _stored_in(rows: Rows) -> Stored:
    [(parameters, soups, seconds, longest_soup, unresolved, first_unresolved)] = rows["census"]
    tally = Tally(soups, lifespans=Counter(dict(rows["lifespans"])))
    if details := {name: json.loads(value) for name, value in rows.get("census_details", ())}:
        tally.longest = [(lifespan, -number) for number, lifespan in details["longest"]]
        tally.longest_from = details["longest_from"]
        tally.digest = details["digest"]
        tally.fault_count = details["faulty"]
        tally.faults = dict(details["faults"])
        tally.kept = dict(rows.get("census_starts", ()))
    else:
        tally.longest = [(max(tally.lifespans), -longest_soup)] if tally.lifespans else []
        tally.longest_from = soups
    tally.add_unresolved(json.loads(first_unresolved), unresolved)
    for code, kind, period, symmetry, count, samples in rows["objects"]:
        tally.objects[code] = Entry(Species(code, Kind(kind), period, symmetry), count, json.loads(samples))
    options = json.loads(parameters)
    try:
        plan = make_plan(soups=soups, records=False, **options)
    except InputError as error:
        raise ValueError(str(error)) from None
    if "starts" not in options and not plan.board:  # Only the stores of release 1.0 lack that key.
        plan = replace(plan, shape=plan.shape.as_in_release_1(plan.rule))
    return Stored(plan, tally, float(seconds))


def _check_figures(stored: Stored) -> None:
    """Format 1 has no checksum, so this is all that can be known of its values."""
    tally = stored.tally
    soups = [0, *(-number for _, number in tally.longest), *tally.unresolved]
    figures = [tally.unresolved_count, *tally.lifespans, *tally.lifespans.values()]
    for species, count, samples in ((entry.species, entry.count, entry.samples) for entry in tally.objects.values()):
        if not all(isinstance(text, str) and text.isprintable() for text in (species.code, species.symmetry)):
            raise ValueError("an object's code or symmetry is not printable text")
        if not samples:
            raise ValueError("an object has no sample")
        soups += samples
        figures += count, species.period or 0
    if not all(isinstance(figure, int) and figure >= 0 for figure in figures + soups):
        raise ValueError("a count is not a whole number")
    if stored.plan.stream and not tally.named(tally.objects) <= tally.kept.keys():
        raise ValueError("a sample's start is missing")
    if max(soups) >= tally.soups or tally.lifespans.total() + tally.unresolved_count > tally.soups:
        raise ValueError("its rows tell of more soups than it holds")
