import os
import random
import shutil
import sqlite3
import subprocess
import sys
import time
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest
from plans import timeless

import lifelab
from lifelab.censuses.store import writer

# It saves after every batch, so that a kill often lands in a transaction.
EAGER_CENSUS = """
import sys, lifelab
from lifelab.censuses.store import writer
writer._SECONDS_BETWEEN_SAVES = writer._WAIT_PER_SECOND_OF_SAVING = 0
lifelab.census(10**9, seed="test", board="9x9", store=sys.argv[1], progress=lambda done: print(done, flush=True))
"""


@pytest.fixture
def store(tmp_path):
    return tmp_path / "my #1?%20 store\N{CYRILLIC SMALL LETTER ZHE}.db".replace("?", "?" * (os.name != "nt"))


def execute(path, script):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)


@pytest.mark.parametrize(
    "options", [{}, {"lifespans": True, "max_generations": 900}, {"board": "20x12", "edges": "dead", "density": 0.3}]
)
def test_a_census_extended_in_steps_is_the_unbroken_one(store, options):
    for soups in 5, 40, 1500, 1501, 3000:
        started_at = []
        result = lifelab.census(soups, seed="test", store=store, progress=started_at.append, **options)
        assert timeless(result) == timeless(lifelab.census(soups, seed="test", **options))
        assert lifelab.report(store) == result
    assert started_at[0] == 1501
    assert lifelab.census(100, seed="test", store=store, **options) == result
    assert list(store.parent.iterdir()) == [store]


def test_a_made_up_seed_is_kept(store):
    first = lifelab.census(50, store=store)
    assert timeless(lifelab.census(90, store=store)) == timeless(lifelab.census(90, seed=first.seed))


def test_a_resumed_census_still_gives_every_record(store):
    records = []
    lifelab.census(100, seed="test", store=store, lifespans=True)
    result = lifelab.census(150, seed="test", store=store, each=records.append)
    assert [record.seed for record in records] == [f"test{number}" for number in range(150)]
    assert lifelab.report(store).counts() == result.counts() == lifelab.census(150, seed="test").counts()
    with pytest.raises(lifelab.InputError, match="--each would overwrite"):
        lifelab.census(store=store, each=store)


def test_a_timed_census_is_whole_and_goes_on_when_run_again(store):
    first = lifelab.census(duration=0.001, seed="test", store=store)
    second = lifelab.census(duration="0.2s", seed="test", store=store)
    assert 0 < first.soups < second.soups
    assert timeless(second) == timeless(lifelab.census(second.soups, seed="test"))
    assert lifelab.census(second.soups + 10, duration="8h", store=store).soups == second.soups + 10


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"seed": "other"}, "--seed test, and this one has --seed other"),
        ({"rule": "HighLife"}, "--rule B3/S23"),
        ({"symmetry": "D8_1"}, "--symmetry C1"),
        ({"board": "9x9"}, "no --board"),
        ({"lifespans": True}, "no --lifespans"),
        ({"max_generations": 5000}, "--max-generations 1000000"),
    ],
)
def test_a_store_of_another_census_is_refused_untouched(store, options, cause):
    lifelab.census(40, seed="test", store=store)
    before = store.read_bytes()
    with pytest.raises(lifelab.InputError, match=cause):
        lifelab.census(100, store=store, **options)
    assert store.read_bytes() == before


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: execute(path, "PRAGMA user_version = 3"), "newer lifelab"),
        (lambda path: execute(path, "PRAGMA application_id = 0"), "not a census store"),
        (lambda path: execute(path, "DELETE FROM census"), "damaged"),
        (lambda path: execute(path, "UPDATE objects SET count = 'many'"), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "damaged"),
        (lambda path: path.write_text("x = 3, y = 1\n3o!\n"), "not a census store"),
        (lambda path: path.write_text("\n"), "not a census store"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_untouched(store, spoil, cause):
    lifelab.census(40, seed="test", store=store)
    spoil(store)
    before = store.read_bytes()
    for use in lambda: lifelab.census(100, store=store), lambda: lifelab.report(store):
        with pytest.raises(lifelab.InputError, match=cause):
            use()
    assert store.read_bytes() == before


def test_a_refused_census_makes_no_store(store):
    with pytest.raises(lifelab.DoesNotSettleError):
        lifelab.census(3, max_generations=2, store=store)
    with pytest.raises(lifelab.InputError, match="cannot read"):
        lifelab.report(store)
    assert list(store.parent.iterdir()) == []


def test_kills_at_random_moments_lose_nothing_and_count_nothing_twice(store):
    chance, reported = random.Random(1), 0
    lifelab.census(1, board="9x9")  # fills the cache
    for _ in range(3):
        with subprocess.Popen([sys.executable, "-c", EAGER_CENSUS, store], stdout=subprocess.PIPE) as census:
            try:
                assert int(census.stdout.readline()) >= reported
                census.stdout.readline()
                with pytest.raises(lifelab.InputError, match="another census is writing"):
                    lifelab.census(seed="test", board="9x9", store=store)
                assert lifelab.report(store).soups > reported
                time.sleep(chance.uniform(0, 0.15))
            finally:
                census.kill()
            reported = max(map(int, census.stdout.read().split()), default=reported)
    kept = lifelab.report(store)
    assert kept.soups >= reported
    assert timeless(kept) == timeless(lifelab.census(kept.soups, seed="test", board="9x9"))


def test_two_writers_that_get_past_the_lock_do_no_harm(store, monkeypatch):
    monkeypatch.setattr(writer.StoreWriter, "is_due", True)

    def overtake(done):
        if done == 32:
            store.with_name(f".{store.name}.lock").unlink()
            lifelab.census(2500, seed="test", store=store)
        assert lifelab.report(store).soups >= 2500 if done else not store.exists()

    if os.name == "nt":
        pytest.skip("an open lock cannot be removed")
    lifelab.census(4000, seed="test", store=store, progress=overtake)
    assert timeless(lifelab.report(store)) == timeless(lifelab.census(4000, seed="test"))


def test_a_full_disk_stops_the_census_and_spoils_nothing(store):
    resource = pytest.importorskip("resource")
    options = {"seed": "test", "lifespans": True}
    lifelab.census(40, store=store, **options)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (store.stat().st_size + 2000, limits[1]))
    try:
        with pytest.raises(lifelab.InputError, match=r"cannot write .* first 40 soups are safe"):
            lifelab.census(3000, store=store, **options)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert timeless(lifelab.report(store)) == timeless(lifelab.census(40, **options))
    assert timeless(lifelab.census(3000, store=store, **options)) == timeless(lifelab.census(3000, **options))


def test_stores_merge_with_each_soup_counted_once(tmp_path):
    options = {"lifespans": True, "max_generations": 2000}
    sizes = {"short": ("a", 100), "other": ("a0", 300), "long": ("a", 200)}
    parts = {
        name: lifelab.census(soups, seed=seed, store=tmp_path / name, **options)
        for name, (seed, soups) in sizes.items()
    }
    paths, long, other = [tmp_path / name for name in sizes], parts["long"], parts["other"]
    merged = lifelab.report([*paths, paths[1]])
    assert merged == lifelab.report(reversed(paths))
    assert (merged.soups, merged.counts()) == (500, Counter(long.counts()) + Counter(other.counts()))
    assert merged.unresolved.seeds == long.unresolved.seeds + other.unresolved.seeds != ()
    assert merged.lifespan.max_seed == max(long.lifespan, other.lifespan, key=lambda life: life.max).max_seed
    for found in merged.objects:
        seeds = [seed for part in (long, other) if part.find(found.code) for seed in part.find(found.code).sample_seeds]
        assert list(found.sample_seeds) == seeds[:10]


@pytest.mark.parametrize(("options", "cause"), [({"seed": "a12"}, "share soups"), ({"symmetry": "C4_1"}, "--symmetry")])
def test_stores_that_overlap_or_differ_are_not_merged(tmp_path, options, cause):
    lifelab.census(10, seed="a", store=tmp_path / "one")
    lifelab.census(10, store=tmp_path / "other", **options)
    with pytest.raises(lifelab.InputError, match=cause):
        lifelab.report([tmp_path / "other", tmp_path / "one"])


def test_a_store_of_format_2_opens_whole_and_resumes(store):
    """Every later release must open this file, so it pins how the checksum is made. Never change it."""
    shutil.copy(Path(__file__).with_name("store-2.db"), store)
    options = {"seed": "kept_", "board": "20x12", "edges": "dead", "density": 0.3, "max_generations": 150}
    assert timeless(lifelab.report(store)) == timeless(lifelab.census(40, **options))
    assert timeless(lifelab.census(90, store=store, **options)) == timeless(lifelab.census(90, **options))
