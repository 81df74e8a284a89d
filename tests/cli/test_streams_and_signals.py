"""Commands whose terminal, pipes or disk fail them, and commands that are told to end."""

import json
import os
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import lifelab

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs a shell, signals and /dev/full")

COMMAND = [sys.executable, "-m", "lifelab"]
CENSUS = [*COMMAND, "census", "--soups", "1e9", "--store", "a.db", "--each", "each", "--csv", "table"]


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def in_a_shell(line, **options):
    return subprocess.run(f"{shlex.join(COMMAND)} {line}", shell=True, stderr=subprocess.PIPE, text=True, **options)


def names():
    return sorted(path.name for path in Path().iterdir())


@pytest.mark.parametrize(
    ("line", "cause", "files"),
    [
        ("census --soups 5 --json --csv a.csv > /dev/full", "No space", ["a.csv"]),
        ("census --soups 5 --csv a.csv >&-", "closed", ["a.csv"]),
        ("analyze block --csv - --plot a.svg >&-", "closed", ["a.svg"]),
        ("run glider -o a.rle > /dev/full", "No space", ["a.rle"]),
        ("convert glider - --format png > /dev/full", "No space", []),
        ("find still-lifes 4 -o a.rle >&-", "closed", ["a.rle"]),
        ("solve queens --animate a.gif > /dev/full", "No space", ["a.gif"]),
        ("--help > /dev/full", "No space", []),
        ("--version >&-", "closed", []),
    ],
)
def test_a_failure_of_standard_output_is_named_and_costs_no_file(line, cause, files):
    done = in_a_shell(line, input="4")
    assert (done.returncode, names()) == (2, files)
    assert done.stderr.splitlines()[-1].startswith("Error: cannot write standard output: ")
    assert cause in done.stderr and "Traceback" not in done.stderr


def test_a_pipe_with_no_reader_costs_no_file():
    reader, writer = os.pipe()
    os.close(reader)
    done = in_a_shell("run glider --plot a.svg", stdout=writer)
    os.close(writer)
    assert (done.returncode, names()) == (2, ["a.svg"])
    assert "Error" not in done.stderr


@pytest.mark.parametrize("line", ["run -", "solve maze"])
def test_a_closed_input_is_named(line):
    done = in_a_shell(f"{line} <&-")
    assert (done.returncode, done.stderr) == (2, "Error: cannot read standard input: it is closed\n")


@pytest.mark.parametrize("redirection", ["2>&-", "2>/dev/full"])
def test_a_failure_of_standard_error_changes_nothing(redirection):
    done = in_a_shell(f"run glider --seed unused --json {redirection}", stdout=subprocess.PIPE)
    assert (done.returncode, json.loads(done.stdout)["population"]) == (0, 5)


def test_a_file_that_is_redirected_is_guarded_too():
    Path("a.gif").write_text("4")
    assert "read as a puzzle" in in_a_shell("solve queens --animate a.gif < a.gif").stderr
    assert "which the JSON goes to" in in_a_shell("analyze block --json --csv out > out").stderr


def wait_for_soups(process, beyond=0):
    """Gives how many bytes of --each have been written."""
    while process.poll() is None:
        size = sum(path.stat().st_size for path in Path().glob("*.part")) if Path("a.db").exists() else 0
        if size > beyond:
            return size
        time.sleep(0.02)
    pytest.fail("the census has ended")


def check_that_the_census_was_kept(process):
    assert (process.wait(60), names()) == (130, ["a.db", "each", "table"])
    assert lifelab.report("a.db").soups == len(Path("each").read_text().splitlines()) > 0


@pytest.fixture
def started():
    """Starts a process with some signals ignored, and ends it after the test."""
    processes = []

    def start(command, ignored=(), **options):
        def set_signals():
            for number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
                signal.signal(number, signal.SIG_IGN if number.name in ignored else signal.SIG_DFL)

        processes.append(subprocess.Popen(command, preexec_fn=set_signals, **options))
        return processes[-1]

    yield start
    for process in processes:
        with process:
            process.kill()


def test_sigterm_is_ctrl_c_even_if_it_comes_twice(started):
    process = started([*CENSUS, "--json"], stdout=subprocess.PIPE)
    wait_for_soups(process)
    process.terminate()
    first = os.read(process.stdout.fileno(), 1)
    process.terminate()
    result = json.loads(first + process.stdout.read())
    check_that_the_census_was_kept(process)
    assert (result["interrupted"], result["soups"]) == (True, lifelab.report("a.db").soups)


def test_a_background_job_under_nohup_ends_on_sigterm_alone(started):
    process = started(CENSUS, ignored=("SIGINT", "SIGHUP"), stdout=subprocess.DEVNULL)
    size = wait_for_soups(process)
    process.send_signal(signal.SIGINT)
    process.send_signal(signal.SIGHUP)
    wait_for_soups(process, beyond=size + 2_000_000)
    process.terminate()
    check_that_the_census_was_kept(process)


def test_a_census_outlives_its_terminal_for_long_enough_to_save(started):
    ours, its = os.openpty()
    process = started(CENSUS, stdin=its, stdout=its, stderr=its, env=os.environ | {"TERM": "xterm"})
    os.close(its)
    wait_for_soups(process)
    os.close(ours)
    process.send_signal(signal.SIGHUP)
    check_that_the_census_was_kept(process)
