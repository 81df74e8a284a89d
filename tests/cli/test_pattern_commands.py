import json
import os
import select
import signal
import subprocess
import sys

import pytest
from PIL import Image
from typer.testing import CliRunner

import lifelab
from lifelab import Board, InputError
from lifelab.cli.main import app


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def say(line, stdin=None):
    result = CliRunner().invoke(app, line, input=stdin, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def result_of(line, stdin=None):
    return json.loads(say(f"{line} --json", stdin))


def test_run_has_the_promised_keys():
    assert result_of("run r-pentomino --until-stable") == {
        "rule": "B3/S23",
        "generation": 1103,
        "population": 116,
        "states": {"1": 116},
        "width": 501,
        "height": 525,
        "corner": [-240, -258],
        "board": None,
        "edges": None,
        "seed": None,
        "lifespan": 1103,
        "period": 4,
        "reason": None,
        "definition": "the first generation from which the population repeats for ever",
    }


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("run toad --until-stable", "Stable from generation 0, with period 2"),
        ("run diehard --until-stable", "Died out at generation 130"),
        ("run acorn --until-stable -g 50", "No stable phase"),
        ("run blinker --board 5x3 --edges dead --symbols '#-'", "-----\n-###-\n-----\n"),
        ("run --seed [/b]", "50x20 torus, seed [/b]"),
        ("patterns", "gosper-glider-gun"),
        ("patterns guns", "p120"),
        ("patterns LWSS", "c/2 orthogonal"),
    ],
)
def test_results_are_told_in_words(line, words):
    assert words in say(line)


def test_a_made_up_seed_gives_the_same_board_again():
    first = result_of("run -g 9")
    assert first == result_of(f"run -g 9 --seed {first['seed']}")
    assert first["population"] == Board.random(50, 20, seed=first["seed"]).advance(9).population


def test_an_option_with_no_effect_gets_a_notice(caplog):
    say("run glider --density 0.3")
    assert "--density is for a random start" in caplog.text


def test_a_run_is_saved_and_goes_on(tmp_path):
    say("settings s.json --board 30x20 --edges dead --seed a --symbols '* '")
    say("run --settings s.json -g 10 -o state.txt")
    say("run state.txt -g 5 -o state.txt --engine simd --threads 1")
    assert result_of("run state.txt -g 5") == result_of("run --settings s.json -g 20") | {"seed": None}
    assert lifelab.load(tmp_path / "state.txt") == Board.random(30, 20, seed="a", edges="dead").advance(15)


def test_a_flag_overrides_the_settings(file_of):
    file_of(
        '{"Width": 64, "Height": 48, "CellSize": 2, "LiveDensity": 1, "rule": "HighLife", "edges": "dead"}', "s.json"
    )
    assert [result_of("run --settings s.json")[key] for key in ("board", "population", "rule")] == [
        [32, 24],
        768,
        "B36/S23",
    ]
    assert result_of("run --board 5x4 --settings s.json")["population"] == 20
    assert result_of("run --rule Life:T6,5 --settings s.json") | {"seed": "a"} == result_of(
        "run --board 6x5 --density 1 --seed a"
    )
    assert json.loads(say("settings --settings s.json"))["width"] == 32


def test_commands_can_be_piped():
    cells = say("convert glider - --format cells")
    assert say("run - -g 4 -o - --symbols 10", stdin=cells) == "010\n001\n111\n"
    assert say("convert - - --format apgcode", stdin=cells) == "xq4_153\n"


def test_pictures_are_of_the_end_and_animations_of_the_run():
    say("run blinker -g 1 -o end.png --cell-size 1")
    say("run glider -g 6 -o run.gif")
    assert (Image.open("end.png").size, Image.open("run.gif").n_frames) == ((3, 5), 7)
    assert result_of("convert glider g.svg")["format"] == "svg"


def test_the_library_as_json():
    glider = result_of("patterns glider")
    assert glider in result_of("patterns")["patterns"]
    assert (glider["period"], glider["displacement"], glider["discoverer"]) == (4, [1, 1], "Richard Guy, 1970")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("run cut.rle -o kept", "cut.rle: line 2"),
        ("convert cut.rle kept", "cut.rle: line 2"),
        ("run glider -g -1 -o kept", "generations"),
        ("run glider -g 999999999999 -o no/folder.rle", "cannot write"),
        ("run glider -g 999999999999 -o kept --format png --colours blurple", "colour"),
        ("run glider --symbols abc", "symbols"),
        ("run glider --json -o -", "standard output"),
        ("run glider --watch", "terminal"),
        ("run --settings cut.rle", "not valid JSON"),
        ("patterns glidr", "Did you mean"),
        ("settings kept", "--force"),
    ],
)
def test_a_mistake_is_found_first_and_loses_nothing(line, cause, file_of, monkeypatch):
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    file_of("x = 3, y = 3\nbo$2b", "cut.rle")
    kept = file_of("old", "kept")
    with pytest.raises(InputError, match=cause):
        say(line)
    assert kept.read_text() == "old"


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("ending", ["q", "Ctrl-C"])
def test_watching_in_a_real_terminal(ending, tmp_path):
    import termios

    say("run glider -g 1 -o -")  # fills the cache
    ours, its = os.openpty()
    usual, shown = termios.tcgetattr(its), b""

    def wait_for(words):
        nonlocal shown
        while words not in shown:
            assert select.select([ours], [], [], 60)[0], shown
            shown += os.read(ours, 1 << 16)

    with subprocess.Popen(
        [sys.executable, "-m", "lifelab", "run", "glider", "--watch", "--delay", "60000", "--json"],
        stdin=its,
        stdout=subprocess.PIPE,
        stderr=its,
        env=os.environ | {"TERM": "xterm", "COLUMNS": "80", "LINES": "24"},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
    ) as process:
        try:
            wait_for(b"Generation 0")
            os.write(ours, b"nns")
            wait_for(b"Saved")
            os.write(ours, b"q") if ending == "q" else process.send_signal(signal.SIGINT)
            wait_for(b"\x1b[?1049l")  # the usual screen is back
            result = json.loads(process.communicate(timeout=60)[0])
        finally:
            process.kill()
    assert (process.returncode, result["generation"]) == (0 if ending == "q" else 130, 2)
    assert termios.tcgetattr(its) == usual
    assert lifelab.Simulation.open(tmp_path / "lifelab-2.rle").generation == 2
