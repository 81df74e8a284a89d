import json

from typer.testing import CliRunner

import lifelab
from lifelab.cli.main import app


def run(*arguments):
    done = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert done.exit_code == 0
    return done.stdout


def test_a_report_shows_what_the_census_did(tmp_path):
    options = "census", "--soups", 300, "--duration", "1h", "--seed", "[/b]", "--store", tmp_path / "s"
    assert run(*options) == run("report", tmp_path / "s")
    reported = json.loads(run("report", tmp_path / "s", "--json"))
    samples = [found.pop("sample_seeds") for found in reported["objects"]]
    soups = [found.pop("sample_soups") for found in reported["objects"]]
    assert [first for first, *_ in soups] == [found["sample_soup"] for found in reported["objects"]]
    assert reported == json.loads(run(*options, "--json"))
    assert [seeds[0] for seeds in samples] == [found["sample_seed"] for found in reported["objects"]]


def test_an_object_is_looked_up_by_code_or_name(tmp_path):
    long_boat = lifelab.census(300, seed="[/b]", store=tmp_path / "s").find("xs7_25ac")
    for wanted in "xs7_25ac", "Long-Boat":
        assert run("report", tmp_path / "s", "--object", wanted).splitlines()[-10:] == list(long_boat.sample_seeds)
        (found,) = json.loads(run("report", tmp_path / "s", "--object", wanted, "--json"))["objects"]
        assert found["sample_seeds"] == list(long_boat.sample_seeds)
    assert "No object" in run("report", tmp_path / "s", "--object", "[/b]unicorn")
