import json

import pytest
from commands import printed_by
from typer.testing import CliRunner

import lifelab
from lifelab.cli.find import find


def run(*arguments):
    return CliRunner().invoke(find, list(map(str, arguments)), catch_exceptions=False).stdout


def test_a_find_is_printed_as_rle_and_saved(tmp_path):
    printed = run("ship", "--speed", "c/4", "-o", tmp_path / "ship.rle")
    ship = lifelab.load(tmp_path / "ship.rle")
    assert "glider, xq4_153" in printed and lifelab.Pattern.from_rle(printed) == ship
    assert lifelab.Pattern.from_rle(run("predecessor", tmp_path / "ship.rle", "-g", 2)).advance(2) == ship


@pytest.mark.parametrize(
    ("arguments", "start"),
    [
        (
            "oscillator --period 3 --box 4x4",
            "none: it is proven that there is no oscillator (period 3) in B3/S23 within",
        ),
        ("oscillator --period 3 --box 4x4 --timeout 0", "not decided"),
        ("still-lifes 5", "1 strict still life of 5 cells in B3/S23\nxs5_253  boat\n"),
        ("still-lifes 8 --count", "9\n"),
        ("still-lifes 30 --count --timeout 0", "not decided\n"),
    ],
)
def test_answers(arguments, start):
    assert run(*arguments.split()).startswith(start)


def test_json(tmp_path):
    found = json.loads(run("oscillator", "--json"))
    expected = {"outcome": "found", "box": [3, 3], "period": 2, "code": "xp2_7", "name": "blinker", "population": 3}
    assert found.items() >= expected.items()
    listed = json.loads(run("still-lifes", 6, "--json", "-o", tmp_path / "all.rle"))
    assert listed["count"] == len(listed["still_lifes"]) == 5
    assert lifelab.load(tmp_path / "all.rle").advance().population == 30


def test_a_find_can_be_drawn(tmp_path):
    printed_by("find", "still-lifes", 4, "-o", tmp_path / "all.svg")
    assert "<svg" in (tmp_path / "all.svg").read_text()
