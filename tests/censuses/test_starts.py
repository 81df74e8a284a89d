import gzip
import json
import os
import signal
import threading
import tracemalloc
from collections import Counter
from itertools import count, islice

import pytest
from commands import outcome_of
from plans import timeless

import lifelab
from lifelab.censuses.starts import chunks

BLOCK, BLINKER, GLIDER = "x = 2, y = 2\n2o$2o!\n", "x = 3, y = 1, rule = B3/S23\n3o!\n", "#N Glider\nbo$2bo$3o!\n"
THREE = {"xp2_7": 1, "xq4_153": 1, "xs4_33": 1}


def soups(number, **options):
    return [lifelab.soup(f"own{index}", **options) for index in range(number)]


def census_of_text(file_of, text, **options):
    return lifelab.census(starts=file_of(text), **options)


@pytest.mark.parametrize("symmetry", ["C1", "D8_4", "1x256"])
def test_own_starts_count_as_the_same_soups_do(symmetry, file_of):
    patterns = soups(150, symmetry=symmetry)
    usual = lifelab.census(150, seed="own", symmetry=symmetry, lifespans=True)
    text = "".join(pattern.to_rle() for pattern in patterns)
    ways = iter(patterns), [pattern.to_rle() for pattern in patterns], file_of(text)
    first, *others = (timeless(lifelab.census(starts=way, lifespans=True)) for way in ways)
    assert others == [first, first]
    assert (first.counts(), first.lifespan.histogram) == (usual.counts(), usual.lifespan.histogram)
    for found, same in zip(first.objects, usual.objects, strict=True):
        start = patterns[int(found.sample_seed) - 1]
        assert f"own{int(found.sample_seed) - 1}" == same.sample_seed
        assert lifelab.Pattern.from_rle(found.sample_rle) == start.moved(-start.corner[0], -start.corner[1])
        assert lifelab.load(found.sample_soup) == lifelab.Pattern.from_rle(found.sample_rle)


def test_equal_starts_each_count_and_an_endless_stream_can_be_cut():
    glider = lifelab.load("glider").moved(10**15, -7)
    assert lifelab.census(12_345, starts=(glider for _ in count())).counts() == {"xq4_153": 12_345}
    empty = lifelab.census(starts=[lifelab.Pattern.from_cells([]), "x = 0, y = 0\n!", "3o!"])
    assert (empty.soups, empty.counts()) == (3, {"xp2_7": 1})


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-8-sig"),
        lambda text: gzip.compress(text[:30].encode()) + gzip.compress(text[30:].encode()),
        lambda text: text.upper(),
        lambda text: text.replace("!\n", "! Nice one!\n\nSeed 12, and more\n"),
        lambda text: "My starts\n\n" + text.rstrip(),
        lambda text: f"```\n{text}```\n",
    ],
)
@pytest.mark.parametrize("chunk", [7, 1 << 16])
def test_a_file_is_read_as_people_save_it(saved, chunk, file_of, monkeypatch):
    monkeypatch.setattr(chunks, "CHUNK", chunk)
    result = census_of_text(file_of, saved(BLOCK + BLINKER + "x = 3, y = 3\nbo$2bo$\n3o!\n"))
    assert (result.counts(), result.faulty.count) == (THREE, 0)


@pytest.mark.parametrize(
    ("faulty", "line"),
    [
        ("x = 3, y = 3\nbo$2q$3o!\n", 4),
        ("x = 3, y = 3\nbo$2bo\n", 4),
        ("x = 3, y = three\n3o!\n", 3),
        ("x = 3, y = 1, rule = B36/S23\n3o!\n", 4),
        ("x = 3, y = 1, rule = B3/S23:T9,9\n3o!\n", 3),
        ("x = 1, y = 1\no2000000bo!\n", 4),
        ("x = 1, y = 1\no17592186044416$o!\n", 4),
        ("2o$2q!\n", 3),
    ],
)
def test_a_faulty_start_is_named_and_costs_no_other(faulty, line, file_of):
    result = census_of_text(file_of, BLOCK + faulty + BLINKER + GLIDER)
    assert (result.counts(), result.soups, result.find("glider").sample_seed) == (THREE, 3, "4")
    (message,) = result.faulty.messages
    assert message.startswith("start 2 ")
    assert f"line {line}" in message


def test_the_rule_is_that_of_the_starts_unless_one_is_chosen(file_of):
    text = "x = 3, y = 1, rule = B3/S\n3o!\n2o$2o!"
    assert (census_of_text(file_of, text).counts(), census_of_text(file_of, text).rule) == ({}, lifelab.Rule([3], []))
    assert census_of_text(file_of, text, rule="B3/S23").counts() == {"xp2_7": 1, "xs4_33": 1}


def test_a_folder_has_patterns_in_any_format(tmp_path):
    (tmp_path / "deep").mkdir()
    for name, colony in {"2.cells": "block", "10.mc": "blinker", "deep/1.lif": "glider"}.items():
        lifelab.load(colony).save(tmp_path / name)
    (tmp_path / ".hidden").write_text("3o!")
    (tmp_path / "notes.png").write_bytes(b"\x89PNG\0")
    result = lifelab.census(starts=tmp_path)
    assert {found.name: found.sample_seed for found in result.objects} == {"block": "1", "blinker": "2", "glider": "3"}
    assert "notes.png" in result.faulty.messages[0]


def test_a_resume_counts_no_place_twice(tmp_path):
    starts = [*soups(40), "2o$2q!", *soups(260)]
    store = tmp_path / "own.db"
    for most in 5, 100, 100, None, None:
        result = lifelab.census(most, starts=iter(starts), store=store)
    whole = timeless(lifelab.census(starts=starts))
    assert timeless(result).to_dict() == timeless(lifelab.report(store)).to_dict() == whole.to_dict()
    assert timeless(lifelab.census(starts=starts, store=store, each=lambda _: None)) == whole
    for others in starts[1:] * 2, starts[:200]:
        for each in None, lambda _: None:
            with pytest.raises(lifelab.InputError, match="other starts"):
                lifelab.census(starts=others, store=store, each=each)
    assert timeless(lifelab.report(store)) == whole


def test_stores_of_several_streams_merge_without_their_earlier_saves(tmp_path):
    starts = soups(90)
    for name, own in {"a": starts[:60], "early": starts[:20], "b": starts[60:]}.items():
        lifelab.census(starts=own, store=tmp_path / name)
    assert lifelab.report(tmp_path.iterdir()).counts() == lifelab.census(starts=starts).counts()


def test_a_generator_that_fails_leaves_its_earlier_starts_in_the_store(tmp_path):
    def generator():
        yield from soups(50)
        raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        lifelab.census(starts=generator(), store=tmp_path / "own.db")
    assert lifelab.report(tmp_path / "own.db").soups == 50


def test_ctrl_c_ends_a_generator_that_never_comes_back():
    def generator():
        yield from soups(40)
        signal.raise_signal(signal.SIGINT)
        threading.Event().wait(60)
        pytest.fail("the generator was not interrupted")

    with pytest.raises(lifelab.CensusInterrupted):
        lifelab.census(starts=generator())


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs a named pipe")
def test_a_pipe_that_stays_open_is_counted_as_it_comes(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    pipe = os.open(tmp_path / "pipe", os.O_RDWR)
    os.write(pipe, (BLOCK + BLINKER + GLIDER).encode())
    assert lifelab.census(starts=tmp_path / "pipe", duration=0.3).counts() == THREE
    os.close(pipe)


def test_memory_does_not_grow_with_the_stream():
    def peak(starts):
        tracemalloc.start()
        lifelab.census(starts=(f"{number % 9 + 1}b3o{number}b!" for number in islice(count(), starts)), threads=1)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    peak(10)
    assert peak(36_000) < 1.2 * peak(12_000)


def test_the_command_reads_a_pipe_and_spares_its_input(file_of, caplog):
    status, out, _ = outcome_of("census --starts - --json --seed 1", stdin=BLOCK + "o$q!\n" + GLIDER)
    result = json.loads(out)
    assert (status, result["soups"], result["faulty"]["count"]) == (0, 2, 1)
    assert "start 2 (standard input): line 3" in caplog.text
    assert "--seed is for random starts" in caplog.text
    assert all(lifelab.Pattern.from_rle(found["sample_rle"]).population for found in result["objects"])
    path = file_of(BLOCK)
    for line in f"--csv {path}", f"--haul {path}", "--board 9x9", "--device gpu":
        assert outcome_of(f"census --starts {path} {line}")[0] == 2
    assert path.read_text() == BLOCK
    for text in "", "o$q!":
        assert outcome_of("census --starts -", stdin=text)[0] == 2


def test_each_start_has_its_record():
    records = []
    result = lifelab.census(starts=soups(40), each=records.append)
    assert [record.seed for record in records] == [str(number) for number in range(1, 41)]
    assert sum((Counter(record.census) for record in records), Counter()) == result.counts()
    assert lifelab.load(records[7].soup).population == soups(8)[7].population
