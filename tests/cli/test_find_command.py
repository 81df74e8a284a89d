import json
import re

import pytest
from commands import json_of, outcome_of, printed_by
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


def test_a_search_by_width(tmp_path):
    line = f"find ship --speed c/3 --symmetry D2_+ --store {tmp_path / 'ships.db'} --width"
    found = json_of(f"{line} 12 -o {tmp_path / 'ship.rle'}")
    assert (found["width"], found["box"], found["displacement"]) == (12, None, [0, -1])
    assert lifelab.load(tmp_path / "ship.rle").population == found["population"]
    none = printed_by(f"{line} 13").splitlines()
    assert none[0].endswith("(period 3, speed c/3, symmetry D2_+, odd) in B3/S23 within a width of 13")
    assert none[1].startswith("The longest partial ship: ")
    assert "--store" in outcome_of(f"{line} 12 -o {tmp_path / 'ships.db'}").err


def test_a_log_shows_how_a_long_search_goes(monkeypatch):
    monkeypatch.setattr("lifelab.find.widths._SECONDS_BETWEEN_REPORTS", 0)
    monkeypatch.setattr("lifelab.views.find._SECONDS_BETWEEN_LINES", 0)
    log = outcome_of("find ship --speed c/3 --width 6").err
    assert re.search(r"c/3, asymmetric width 6: depth 2, queue \d+, longest partial ship [\dbo$]+!", log)


def test_a_list_is_a_collection_of_patterns(tmp_path):
    (tmp_path / "known.txt").write_text("?????\n?????\n??O??\n?????\n?????\n")
    (tmp_path / "all.rle").write_text(printed_by(f"find oscillator --known {tmp_path / 'known.txt'} --all"))
    assert lifelab.load(f"{tmp_path / 'all.rle'}#1").population == 3
    listed = json_of(f"find ship --speed c/2 --width 6 --all -o {tmp_path / 'ships.rle'}")
    assert (listed["count"], listed["complete"]) == (len(listed["finds"]), True)
    ships = lifelab.load(tmp_path / "ships.rle")
    assert ships.advance(4) == ships.moved(0, -2)


def test_collisions_can_be_piped_to_a_census():
    printed = printed_by("find collisions --making pond")
    assert printed.startswith("#C found 2 collisions of 2 gliders in B3/S23 leaving just pond\n#C leaves pond;")
    (pond,) = json_of("census --starts -", stdin=printed)["objects"]
    assert (pond["name"], pond["count"]) == ("pond", 2)


@pytest.mark.parametrize("line", ["ship --box 4x4 --threads 2", "oscillator --limit 3", "collisions --within 9"])
def test_an_option_without_effect_is_named(line, caplog):
    assert f"{line.split()[-2]} is for" in outcome_of(f"find {line}").err + caplog.text
