import json
import os
import signal
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image
from puzzle_answers import shared_text
from typer.testing import CliRunner

from lifelab import InputError
from lifelab.cli.main import app

COMMAND = [sys.executable, "-m", "lifelab", "solve"]
MAZE = "3 3\n110\n011\n101\n"
SUDOKUS = f"{'.' * 81}\n# none\n11{'.' * 79}\n"
SMALLEST = "123456789456789123789123456214365897365897214897214365531642978642978531978531642"
# For each task: an input, its answer, and a line of its drawing.
EXAMPLES = {
    "maze": (MAZE, "da\n", "██└─┐ "),
    "regions": ("2 3\n010\n110\n", "2\n", "A ██B "),
    "largest-region": ("2 3\n101\n001\n", "2\n", "· ██B "),
    "minesweeper": ("2 4\n0 0 0 0\n0 0 0 -1\n0 0\n", "..1x\n..1x\n", "· · 1 ░░"),
    "safe-path": ("2 3\n11 2 3\n4 5 0\n", "-1\n", " 4 ░░░ * "),
    "colour-path": ("2 2\n43\n12\n", "da\n", "1─2 "),
    "falling-ball": ("2 2\n01\n10\n", "ne\n", "· ██"),
    "sudoku": ("....\n" * 4, "1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1\n", "────┼─────"),
    "latin": ("2\n00\n00\n", "1 2\n2 1\n\n2 1\n1 2\n\n", "2 1 "),
    "knight": ("1 1", " 1 \n\n", "1 "),
    "queens": ("4", "1 3 0 2\n2 0 3 1\n", "· Q · ░░"),
    "tsp": ("4\n0 3 9 4\n3 0 5 8\n9 5 0 2\n4 8 2 0\n", "14\n1 2 3 4\noptimal\n", "⢀1⡀"),
}


@pytest.fixture
def solved(tmp_path, monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")  # so that it is put back

    def run(task, text, **options):
        (tmp_path / "puzzle.txt").write_bytes(text.encode())
        flags = [f"--{name.removeprefix('as_')}" + f"={value}" * (value is not True) for name, value in options.items()]
        return (
            CliRunner()
            .invoke(app, ["solve", task, str(tmp_path / "puzzle.txt"), *flags], catch_exceptions=False)
            .stdout
        )

    return run


def test_every_reference_case(solved):
    for case in map(json.loads, shared_text("cases.jsonl").splitlines()):
        assert solved(case["task"], case["input"]) == case["output"], case


@pytest.mark.parametrize("task", EXAMPLES)
def test_each_task_answers_draws_and_animates(solved, tmp_path, task):
    text, answer, drawn = EXAMPLES[task]
    assert solved(task, text, animate=tmp_path / "search.gif") == answer
    assert drawn in solved(task, text, show=True).removeprefix(answer.rstrip("\n"))
    assert json.loads(solved(task, text, as_json=True))["task"] == task
    with Image.open(tmp_path / "search.gif") as film:
        assert film.n_frames > (task != "tsp")


def test_the_two_methods_give_different_films_of_one_answer(solved, tmp_path):
    frames = {}
    for method in "dfs", "BFS":
        assert solved("regions", "3 3\n000\n000\n000\n", method=method, animate=tmp_path / "search.gif") == "1\n"
        with Image.open(tmp_path / "search.gif") as film:
            film.seek(3)
            frames[method] = np.array(film.convert("RGB"))[50:180:60, 50:180:60].min(axis=2) < 240
    assert np.argwhere(frames["dfs"]).tolist() == [[0, 0], [0, 1], [0, 2]]
    assert np.argwhere(frames["BFS"]).tolist() == [[0, 0], [0, 1], [1, 0]]


@pytest.mark.parametrize(
    ("task", "text", "options", "output"),
    [
        ("queens", "8", {"limit": 1}, "0 4 7 5 2 6 1 3\n"),
        ("queens", "8", {"limit": 0}, ""),
        ("queens", "8", {"count": True}, "92\n"),
        ("queens", "30", {"count": True, "limit": 0}, "0\n"),
        ("queens", "3", {"as_json": True}, '{"task": "queens", "answers": []}\n'),
        ("Color_Path", "1 1\n1", {"as_json": True}, '{"task": "colour-path", "answer": true, "path": [[0, 0]]}\n'),
        ("regions", MAZE, {"value": 1}, "2\n"),
        ("largest-region", MAZE, {"value": 0}, "1\n"),
        ("minesweeper", "1 1\n-1\n0 0", {}, "boom\n"),
        ("sudoku", SUDOKUS, {}, f"{SMALLEST}\n-\n"),
        ("sudoku", SUDOKUS + SMALLEST, {"unique": True}, "multiple\nnone\nunique\n"),
        ("sudoku", "11..\n" * 4, {"as_json": True}, '{"task": "sudoku", "answer": null}\n'),
    ],
)
def test_options(solved, task, text, options, output):
    assert solved(task, text, **options) == output


@pytest.mark.parametrize(("side", "gap"), [(4, ""), (16, " ")])
def test_several_grids_of_any_size_get_a_line_each(solved, side, gap):
    row = "0 " * side + "\n"
    empty, impossible = row * side, row.replace("0", "1", 2) + row * (side - 1)
    solution = gap.join(solved("sudoku", empty).split())
    assert solved("sudoku", f"{empty}\n{impossible}") == f"{solution}\n-\n"


def test_numbers_of_a_large_tour_are_as_wide_as_the_last(solved):
    lines = solved("knight", "10 10", limit=1).split("\n")
    assert lines[0].startswith("  1 ") and [len(line) for line in lines] == [40] * 10 + [0, 0]
    assert "100" in solved("knight", "10 10", limit=1, show=True).partition("\n\n")[2]
    assert "1000" in solved("knight", "112 9", limit=1, show=True).partition("\n\n")[2]


@pytest.mark.parametrize(
    ("task", "options", "cause"),
    [
        ("mace", {}, "unknown task 'mace'"),
        ("maze", {"limit": 0}, "--limit is not for maze"),
        ("maze", {"method": "a*"}, "dfs or bfs"),
        ("queens", {"limit": -1}, "the limit"),
        ("queens", {"count": True, "show": True}, "--count"),
        ("maze", {"show": True}, r"puzzle\.txt: a grid of 1,001 by 1 is too large to draw"),
    ],
)
def test_wrong_options_are_refused(solved, task, options, cause):
    with pytest.raises(InputError, match=cause):
        solved(task, "1001 1\n", **options)


def test_a_small_puzzle_loads_no_compiler_and_a_fault_prints_only_its_message():
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], "maze", "--method", "dfs"]
    done = subprocess.run(command, input=MAZE.encode("utf-16"), capture_output=True)
    assert done.stdout == b"da\n"
    assert not any(name in done.stderr for name in (b"numba", b"llvmlite.binding", b"PIL", b"pydantic"))
    done = subprocess.run([*COMMAND, "maze"], input=b"1 1\n7\n", capture_output=True)
    assert (done.returncode, done.stdout) == (2, b"")
    assert done.stderr.splitlines() == [b"Error: line 2: expected 0 or 1, found '7' in column 0"]


def test_a_drawing_keeps_to_ascii_where_it_must():
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run([*COMMAND, "maze", "--show"], input=MAZE, capture_output=True, text=True, env=environment)
    assert done.stdout == "da\n\no-+ ##\n##+-+ \n  ##o \n"


@pytest.mark.skipif(sys.platform == "win32", reason="signals")
@pytest.mark.parametrize(("is_interrupted", "status", "message"), [(False, 0, b""), (True, 130, b"Interrupted.")])
def test_an_endless_enumeration_streams_and_stops(is_interrupted, status, message):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([*COMMAND, "latin"], **pipes) as process:
        process.stdin.write(b"9\n" + b"000000000\n" * 9)
        process.stdin.close()
        assert process.stdout.readline() == b"1 2 3 4 5 6 7 8 9\n"
        if is_interrupted:
            process.send_signal(signal.SIGINT)
            process.stdout.read()
        process.stdout.close()
        assert process.wait(60) == status
        assert b"".join(line for line in process.stderr if not line.startswith(b"Compiling")).strip() == message
