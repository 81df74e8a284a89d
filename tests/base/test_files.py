import gzip
import os
import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import pytest

import lifelab
from lifelab import InputError
from lifelab.base.files import Content, atomic_writer, check_distinct, check_writable, read_text


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "kept.txt"
    path.write_text("old")
    with pytest.raises(InputError, match="No space"), atomic_writer(path) as stream:
        stream.write("new")
        raise OSError(28, "No space left on device")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


@pytest.mark.skipif(os.name == "nt", reason="needs links, modes and /dev/null")
def test_links_modes_and_devices_survive(tmp_path):
    target, link = tmp_path / "target", tmp_path / "link"
    target.touch(mode=0o600)
    link.symlink_to(target)
    for path in link, os.devnull:
        with atomic_writer(path) as stream:
            stream.write("new")
    assert (link.is_symlink(), target.read_text(), target.stat().st_mode & 0o777) == (True, "new", 0o600)
    assert not os.path.isfile(os.devnull)  # noqa: PTH113


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_text_is_limited_after_gunzip(pack, file_of):
    path = file_of(pack(b"a\r\nb\rc" * 100))
    assert read_text(path, 600) == "a\nb\nc" * 100
    with pytest.raises(InputError, match="limit of 599 bytes"):
        read_text(path, 599)


@pytest.mark.parametrize("damage", [lambda data: data[:-9], lambda data: data[:12] + b"\xff" * 8 + data[20:]])
def test_damaged_gzip_is_refused(damage, file_of):
    with pytest.raises(InputError, match="given: the gzip data is cut off or damaged"):
        read_text(file_of(damage(gzip.compress(bytes(range(256))))))


def test_checking_a_path_changes_nothing(tmp_path, file_of):
    check_writable(file_of("old"))
    check_writable(tmp_path / "new")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]
    for path in tmp_path, tmp_path / "no" / "folder", tmp_path / ("long" * 100):
        with pytest.raises(InputError, match="cannot write"):
            check_writable(path)


def write(path, content=Content.RESULT):
    with atomic_writer(path, content) as stream:
        stream.write("new")


@pytest.fixture
def database(tmp_path):
    with closing(sqlite3.connect(tmp_path / "a.db")) as connection:
        connection.execute("CREATE TABLE kept (value)")
    return tmp_path / "a.db"


@pytest.mark.parametrize("attempt", [write, check_writable])
@pytest.mark.parametrize("name", ["a.db", "a.db-journal", "a.db-wal", ".a.db.lock"])
def test_no_output_replaces_a_database_or_its_journal(attempt, name, database):
    before = database.read_bytes()
    with pytest.raises(InputError, match="store"):
        attempt(database.with_name(name))
    assert [file.read_bytes() for file in database.parent.iterdir()] == [before]


def test_a_store_is_guarded_before_its_first_save(tmp_path):
    store, refusals = tmp_path / "new.db", []

    def try_to_write(_):
        with pytest.raises(InputError, match="store"):
            write(store)
        refusals.append(store.exists())

    lifelab.census(5, board="9x9", store=store, progress=try_to_write)
    assert refusals and lifelab.report(store).soups == 5


def test_the_lock_of_a_killed_census_guards_nothing(tmp_path):
    (tmp_path / ".gone.db.lock").touch()
    write(tmp_path / "gone.db")
    assert (tmp_path / "gone.db").read_text() == "new"


def test_a_store_that_appears_during_the_write_is_kept(database):
    late = database.with_name("late")
    with pytest.raises(InputError, match="store"), atomic_writer(late):
        database.rename(late)
    assert late.read_bytes().startswith(b"SQLite")


@pytest.mark.skipif(os.name == "nt", reason="needs links")
@pytest.mark.parametrize("link", [Path.symlink_to, Path.hardlink_to])
def test_an_input_is_guarded_under_every_name(link, file_of, tmp_path):
    given = file_of("old")
    link(tmp_path / "link", given)
    read_text(given, content=Content.SETTINGS)
    with pytest.raises(InputError, match="read as settings, and a result would overwrite it"):
        write(tmp_path / "link")
    with pytest.raises(InputError, match="--b would overwrite"):
        check_distinct({"--a": given, "--b": tmp_path / "link"})
    assert given.read_text() == "old"


def test_an_input_may_be_rewritten_as_the_same_kind_of_thing(file_of):
    given = file_of("old")
    read_text(given, content=Content.SETTINGS)
    write(given, Content.SETTINGS)
    assert given.read_text() == "new"


def test_python_has_the_guards_too(file_of):
    settings, pattern = file_of('{"seed": "a"}', "s.json"), file_of("x = 2, y = 1\n2o!", "a.png")
    lifelab.load_settings(settings)
    domino = lifelab.load(pattern)
    for attempt in partial(domino.save, settings), partial(lifelab.draw, domino, pattern):
        with pytest.raises(InputError, match="would overwrite"):
            attempt()
    domino.save(pattern, format="rle")
    assert (lifelab.load(pattern), lifelab.load_settings(settings).seed) == (domino, "a")


@pytest.mark.parametrize("name", ["run 12:30.csv", "a?.csv"])
def test_a_name_that_windows_cannot_make_is_refused_before_the_work(name, tmp_path, monkeypatch):
    monkeypatch.setattr("lifelab.base.files.sys", SimpleNamespace(platform="win32"))
    check_writable(tmp_path / "run 12.30.csv")
    with pytest.raises(InputError, match=r"cannot write .* on Windows"):
        check_writable(tmp_path / name)
