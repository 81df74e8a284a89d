"""What other programs, and faulty disks, do to a store."""

import os
import random
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from functools import cache
from pathlib import Path

import pytest
from plans import timeless

import lifelab
from lifelab.censuses.store import writer

OPTIONS = {"seed": "test", "lifespans": True}
SOUPS = 4000
OLD_OPTIONS = {"seed": "kept_", "board": "20x12", "edges": "dead", "density": 0.3, "max_generations": 150}
# It dies just before the given SQL statement. A tiny cache makes SQLite write to the file before it commits.
DYING_CENSUS = f"""
import os, sqlite3, sys, lifelab
connect = sqlite3.connect
def die_in_migration(statement):
    if statement.startswith(sys.argv[2]):
        os._exit(9)
def connect_and_trace(*arguments, **options):
    database = connect(*arguments, **options)
    database.execute("PRAGMA cache_size = 1")
    database.set_trace_callback(die_in_migration)
    return database
sqlite3.connect = connect_and_trace
lifelab.census(90, store=sys.argv[1], **{OLD_OPTIONS})
"""

posix_only = pytest.mark.skipif(os.name == "nt", reason="Windows does not move or replace an open file")


@pytest.fixture
def store(tmp_path):
    (tmp_path / "folder").mkdir()
    return tmp_path / "folder" / "week.db"


@pytest.fixture
def old_store(store):
    with closing(sqlite3.connect(store)) as database:
        database.executescript(Path(__file__).with_name("store-1.sql").read_text())
    return store


@pytest.fixture(autouse=True)
def a_save_after_every_batch(monkeypatch):
    monkeypatch.setattr(writer.StoreWriter, "is_due", True)


@cache
def unbroken(soups=SOUPS):
    return timeless(lifelab.census(soups, **OPTIONS))


def stored(path):
    return timeless(lifelab.report(path))


def query(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement).fetchall()


def census_with(store, *events):
    """Each event is a number of soups, and what to do once so many are saved."""
    waiting = list(events)

    def progress(done):
        if waiting and done >= waiting[0][0]:
            waiting.pop(0)[1]()

    result = lifelab.census(SOUPS, store=store, progress=progress, threads=1, **OPTIONS)
    assert not waiting
    assert timeless(result) == unbroken()


@pytest.mark.parametrize("moment", [1000, SOUPS])
@pytest.mark.parametrize(
    "accident",
    [
        pytest.param(lambda store, older: store.rename(store.with_name("moved.db")), id="moved"),
        pytest.param(lambda store, older: store.unlink(), id="deleted"),
        pytest.param(lambda store, older: store.write_bytes(b""), id="emptied"),
        pytest.param(lambda store, older: shutil.copy(older, store), id="copied over"),
        pytest.param(lambda store, older: older.replace(store), id="replaced"),
        pytest.param(lambda store, older: shutil.rmtree(store.parent), id="folder deleted", marks=posix_only),
    ],
)
def test_a_store_ends_whole(store, tmp_path, accident, moment):
    older = tmp_path / "older.db"
    lifelab.census(40, store=older, **OPTIONS)
    census_with(store, (moment, lambda: accident(store, older)))
    for path in store.parent.iterdir():
        assert stored(path) == unbroken(lifelab.report(path).soups)
    assert stored(store) == unbroken()


def test_an_older_copy_is_noticed_though_its_size_and_time_are_the_same(store, tmp_path):
    def copy_over():
        status = store.stat()
        store.write_bytes(older.read_bytes().ljust(status.st_size, b"\0"))
        os.utime(store, ns=(status.st_atime_ns, status.st_mtime_ns))

    older = tmp_path / "older.db"
    lifelab.census(40, store=older, **OPTIONS)
    census_with(store, (1000, copy_over))
    assert stored(store) == unbroken()


def test_a_store_deleted_while_its_soups_are_run_again_keeps_them_all(store):
    def stop(done):
        if done == 0:
            store.unlink()
        else:
            raise KeyboardInterrupt

    lifelab.census(SOUPS, store=store, **OPTIONS)
    with pytest.raises(KeyboardInterrupt):
        lifelab.census(SOUPS, store=store, each=lambda _: None, progress=stop, **OPTIONS)
    assert stored(store) == unbroken()


@pytest.mark.parametrize(
    "make",
    [
        pytest.param(lambda path: path.write_text("my notes"), id="text"),
        pytest.param(lambda path: query(path, "CREATE TABLE mine (x)"), id="database"),
        pytest.param(lambda path: lifelab.census(40, seed="other", lifespans=True, store=path), id="census"),
    ],
)
def test_another_file_at_the_path_is_kept_and_so_is_the_census(store, tmp_path, make, caplog):
    other, taken, spare = tmp_path / "other", store.with_name("week-2.db"), store.with_name("week-3.db")
    make(other)
    taken.write_text("taken")
    census_with(store, (1000, lambda: shutil.copy(other, store)))
    assert (store.read_bytes(), taken.read_text()) == (other.read_bytes(), "taken")
    assert stored(spare) == unbroken()
    assert caplog.text.count(f"saved in {spare}") == 1


@posix_only
def test_an_open_cursor_neither_stops_a_census_nor_delays_its_saves(store):
    def check_saved():
        assert lifelab.report(store).soups >= 1000

    lifelab.census(40, store=store, **OPTIONS)
    query(store, "CREATE VIEW mine AS SELECT soups FROM census")
    store.chmod(0o640)
    before = query(store, "SELECT code, count FROM objects")
    with closing(sqlite3.connect(store)) as reader:
        cursor = reader.execute("SELECT code, count FROM objects")
        first = cursor.fetchone()
        census_with(store, (1000, check_saved))
        assert [first, *cursor] == before
    assert stored(store) == unbroken()
    assert query(store, "SELECT * FROM mine") == [(SOUPS,)]
    assert store.stat().st_mode & 0o777 == 0o640
    assert list(store.parent.iterdir()) == [store]


def test_where_an_open_file_cannot_be_replaced_a_spare_store_is_used(store, monkeypatch):
    replace = Path.replace

    def replace_as_windows_does(path, target):
        if target == store:
            raise PermissionError
        replace(path, target)

    lifelab.census(40, store=store, **OPTIONS)
    monkeypatch.setattr(Path, "replace", replace_as_windows_does)
    with closing(sqlite3.connect(store)) as reader:
        reader.executescript("BEGIN; SELECT * FROM census")
        census_with(store)
    assert (stored(store), stored(store.with_name("week-2.db"))) == (unbroken(40), unbroken())


@pytest.mark.parametrize("journal", ["DELETE", "WAL"])
def test_a_connection_that_holds_no_lock_sees_each_save(store, journal):
    lifelab.census(40, store=store, **OPTIONS)
    with closing(sqlite3.connect(store)) as reader:
        reader.execute(f"PRAGMA journal_mode = {journal}")
        assert reader.execute("SELECT soups FROM census").fetchall() == [(40,)]
        census_with(store)
        assert reader.execute("SELECT soups FROM census").fetchall() == [(SOUPS,)]
    assert stored(store) == unbroken()


@pytest.mark.parametrize("lock", ["IMMEDIATE", "EXCLUSIVE"])
def test_another_programs_transaction_is_kept_and_so_is_the_census(store, lock):
    def check_and_commit():
        assert lifelab.report(store.with_name("week-2.db")).soups >= 1000
        other.execute("COMMIT")

    lifelab.census(40, store=store, **OPTIONS)
    with closing(sqlite3.connect(store, isolation_level=None)) as other:
        begin = f"BEGIN {lock}; CREATE TABLE mine AS SELECT 7"
        census_with(store, (0, lambda: other.executescript(begin)), (1000, check_and_commit))
    assert (stored(store), query(store, "SELECT * FROM mine")) == (unbroken(), [(7,)])
    assert list(store.parent.iterdir()) == [store]


def test_a_locked_store_is_not_called_damaged(store, monkeypatch):
    monkeypatch.setattr("lifelab.censuses.store.reader._LOCK_SECONDS", 0)
    lifelab.census(40, store=store, **OPTIONS)
    with closing(sqlite3.connect(store)) as other:
        other.execute("BEGIN EXCLUSIVE")
        for use in lambda: lifelab.report(store), lambda: lifelab.census(90, store=store, **OPTIONS):
            with pytest.raises(lifelab.InputError, match="is locked by another program"):
                use()
    assert stored(store) == unbroken(40)


def flipped_and_cut(whole, flips):
    """Most of a small store is empty space, so the flips are aimed at the header and at the bytes in use."""
    chance = random.Random(1)
    places = [place for place, byte in enumerate(whole) if byte or place < 100]
    for _ in range(flips):
        spoiled = bytearray(whole)
        spoiled[chance.choice(places)] ^= 1 << chance.randrange(8)
        yield bytes(spoiled)
    for size in 1, 99, 100, len(whole) - 1, *range(512, len(whole), 512):
        yield whole[:size]


def test_damage_is_refused_or_harmless(store):
    expected = lifelab.census(300, store=store, **OPTIONS)
    for spoiled in flipped_and_cut(store.read_bytes(), 600):
        store.write_bytes(spoiled)
        try:
            assert lifelab.report(store) == expected
            assert timeless(lifelab.census(320, store=store, **OPTIONS)) == stored(store) == unbroken(320)
        except lifelab.InputError as error:
            assert store.name in str(error)
            assert store.read_bytes() == spoiled


def test_damage_to_format_1_never_gives_a_traceback(old_store):
    refusals = 0
    for spoiled in flipped_and_cut(old_store.read_bytes(), 600):
        old_store.write_bytes(spoiled)
        try:
            lifelab.report(old_store).to_dict()
        except lifelab.InputError:
            refusals += 1
    assert refusals > 300


def test_the_checksum_outlives_a_vacuum_and_an_index(store):
    lifelab.census(40, store=store, **OPTIONS)
    query(store, "CREATE INDEX by_count ON objects (count)")
    query(store, "VACUUM")
    census_with(store)
    assert dict(query(store, "SELECT code, count FROM objects")) == lifelab.report(store).counts()


def test_format_1_is_read_untouched_and_migrated_by_the_first_save(old_store):
    before = old_store.read_bytes()
    old_store.chmod(0o444)
    assert stored(old_store) == timeless(lifelab.census(40, **OLD_OPTIONS))
    assert timeless(lifelab.census(40, store=old_store, **OLD_OPTIONS)) == stored(old_store)
    assert old_store.read_bytes() == before
    old_store.chmod(0o644)
    lifelab.census(90, store=old_store, **OLD_OPTIONS)
    assert stored(old_store) == timeless(lifelab.census(90, **OLD_OPTIONS))
    assert query(old_store, "PRAGMA user_version") == [(2,)]
    query(old_store, "UPDATE objects SET count = count + 1")
    with pytest.raises(lifelab.InputError, match="checksum"):
        lifelab.report(old_store)


@pytest.mark.parametrize("statement", ["PRAGMA user_version =", "INSERT INTO checksum", "COMMIT"])
def test_a_kill_in_mid_migration_loses_nothing(old_store, statement):
    before = lifelab.report(old_store)
    assert subprocess.run([sys.executable, "-c", DYING_CENSUS, old_store, statement]).returncode == 9
    assert lifelab.report(old_store) == before
    lifelab.census(90, store=old_store, **OLD_OPTIONS)
    assert stored(old_store) == timeless(lifelab.census(90, **OLD_OPTIONS))
