import json
import os
import signal
import subprocess
import sys
import time

import pytest
from commands import json_of, outcome_of, printed_by

import lifelab
from lifelab.censuses.threads import Threads

COMMAND = [sys.executable, "-m", "lifelab"]


def run(*arguments, python=(), **environment):
    command = [sys.executable, *python, *COMMAND[1:], *map(str, arguments)]
    environment = os.environ | {"PYTHONIOENCODING": "utf-8"} | environment
    return subprocess.run(command, capture_output=True, encoding="utf-8", env=environment)


def imported(*arguments):
    lines = run(*arguments, python=["-X", "importtime"]).stderr.splitlines()
    return {line.rpartition("|")[2].strip().partition(".")[0] for line in lines}


def test_json_and_each_say_what_python_returns(tmp_path):
    path, records = tmp_path / "each.jsonl", []
    expected = lifelab.census(50, seed="a", board="30x20", edges="dead", density=0.4, each=records.append)
    options = "--soups 50 --seed a --board 30X20 --edges Dead --density .4 --json"
    printed = printed_by("census", *options.split(), "--each", path)
    assert json.loads(printed) | {"soups_per_second": 0} == expected.to_dict() | {"soups_per_second": 0}
    assert [json.loads(line) for line in path.read_text().splitlines()] == [record.to_dict() for record in records]
    assert set(records[0].to_dict()) >= {"seed", "census", "lifespan", "final_population", "period", "rle"}


def test_json_has_the_promised_keys():
    result = json_of("census --soups 20 --seed a --lifespans")
    assert set(result) >= {"rule", "seed", "soups", "soups_per_second", "objects", "unresolved", "lifespan"}
    keys = {"code", "name", "kind", "period", "symmetry", "count", "sample_seed", "sample_soup"}
    assert set(result["objects"][0]) == keys
    assert set(result["lifespan"]) >= {"mean", "median", "max"}


@pytest.mark.parametrize(("encoding", "block"), [("utf-8", "██"), ("ascii", "OO")])
def test_the_report_draws_objects_and_shows_a_seed_as_text(encoding, block):
    done = run("census", "--soups", 500, "--seed", "[/b]:cat:\xe9", "--lifespans", PYTHONIOENCODING=encoding)
    assert done.returncode == 0
    for text in block, "beehive", "Best finds", "[/b]:cat:", "median":
        assert text in done.stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--rule B0/S2 --device gpu", "B0"),
        ("--board 50", "WIDTHxHEIGHT"),
        ("--board 0x5", "width"),
        ("--board 100000x100000", "limit"),
        ("--board 5x5 --density 50", "from 0 to 1"),
        ("--board 5x5 --density nan", "from 0 to 1"),
        ("--board 5x5 --edges klein", "torus or dead"),
        ("--board 5x5 --symmetry D8_1", "plane"),
        ("--edges dead", "--board"),
        ("--symmetry D9", "D8_4"),
        ("--soups 0", "soups"),
        ("--threads 0", "threads"),
        ("--seed \x1b[2J", "printable"),
        ("--each no/such\x1b/folder.jsonl", "cannot write"),
        ("--each .", "cannot write"),
    ],
)
def test_a_mistake_gets_one_line_before_any_work(arguments, cause, monkeypatch):
    monkeypatch.delattr(Threads, "submit")
    status, out, err = outcome_of("census", *arguments.split(" "))
    assert (status, out, len(err.splitlines())) == (2, "", 1)
    assert cause in err
    assert "\x1b" not in err


def test_a_refused_census_leaves_an_earlier_file(tmp_path):
    path = tmp_path / "each.jsonl"
    path.write_text("old")
    done = run("census", "--max-generations", 2, "--each", path)
    assert (done.returncode, "does not settle" in done.stderr) == (2, True)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


@pytest.mark.skipif(os.name == "nt", reason="sends a POSIX signal")
def test_ctrl_c_prints_the_census_so_far(tmp_path):
    path = tmp_path / "each.jsonl"
    with subprocess.Popen(
        [*COMMAND, "census", "--soups", "1000000000", "--json", "--each", path],
        stdout=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
    ) as process:
        while process.poll() is None and not any(draft.stat().st_size for draft in tmp_path.iterdir()):
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        result = json.loads(process.communicate()[0])
    assert (process.returncode, result["interrupted"]) == (130, True)
    assert result["soups"] == len(path.read_text().splitlines()) > 0


def test_heavy_libraries_load_only_when_needed():
    lifelab.census(1)  # fills the cache
    assert "typer" in imported("--help")
    assert not imported("census", "--help") & {"numpy", "numba", "llvmlite", "rich"}
    others = {"numba", "webencodings", "PIL", "jinja2", "matplotlib", "distributed", "cupy", "pysat"}
    assert not imported("census", "--soups", 1, "--json") & others


def test_every_public_name_exists():
    assert [getattr(lifelab, name).__name__ for name in lifelab.__all__] == lifelab.__all__
