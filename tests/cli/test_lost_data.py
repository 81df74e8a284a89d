"""No command writes over a store, one of its inputs, or another of its outputs."""

import json
from pathlib import Path

import pytest
from commands import json_of, outcome_of, printed_by

import lifelab
from lifelab.censuses.threads import Threads

ENDLESS = "--board 50x50 -g 1e15"


@pytest.fixture(autouse=True)
def users_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lifelab.census(5, seed="a", store="a.db")
    for name in "b.db", "db.png", "db.gif":
        Path(name).write_bytes(Path("a.db").read_bytes())
    for name in "a.rle", "rle.png":
        lifelab.load("glider").save(name, format="rle")
    Path("figures").mkdir()
    lifelab.load("block").save("figures/block.csv")
    Path("s.json").write_text('{"seed": "a"}')
    Path("t.json").write_text(json.dumps([{"name": "one", "cells": ["**", "**"]}, {"name": "two", "cells": ["***"]}]))
    Path("many.rle").write_text("x = 2, y = 1\n2o!\nx = 3, y = 1\n3o!\n")
    Path("maze.gif").write_text("1 1\n1\n")


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "line",
    [
        "report --csv a.db b.db",
        "report a.db --report a.db",
        "census --each a.db",
        "census --csv a.db-journal",
        f"run glider {ENDLESS} -o a.db",
        f"run glider {ENDLESS} --plot db.png",
        "convert glider a.db",
        "find still-lifes 40 -o a.db",
        "settings a.db --force",
        "solve maze maze.gif --animate db.gif",
        "run --settings s.json -o s.json",
        "census --settings s.json --each s.json",
        "sweep --settings s.json --csv s.json",
        "find still-lifes 40 --settings s.json -o s.json",
        "census --templates t.json --each t.json",
        "report a.db --templates t.json --csv t.json",
        "analyze glider --templates figures --csv figures/block.csv",
        "analyze t.json#one --csv t.json",
        "symmetry block --add a.rle@9,9 --report a.rle",
        "run t.json#one -o t.json",
        "run glider --add t.json#two@9,9 -o t.json",
        "run many.rle -o many.rle",
        "convert many.rle#2 many.rle",
        "find predecessor many.rle#2 -o many.rle",
        "convert rle.png rle.png",
        f"run rle.png {ENDLESS} --plot rle.png",
        "find predecessor rle.png -o rle.png",
        "solve maze maze.gif --animate maze.gif",
        "census --csv new --report figures/../new",
        "census --store new --each new-journal",
        f"run glider {ENDLESS} -o new.png --plot new.png",
    ],
)
def test_a_slip_is_refused_before_the_work_and_changes_nothing(line, monkeypatch):
    monkeypatch.delattr(Threads, "submit")
    monkeypatch.delattr(lifelab.Simulation, "advance")
    before = files()
    status, out, err = outcome_of(line)
    assert (status, out, files()) == (2, "", before)
    assert "Name another file" in err


def test_a_file_may_be_rewritten_as_the_same_kind_of_thing():
    printed_by("run a.rle -g 4 -o a.rle")
    printed_by("convert a.rle a.rle --rule HighLife")
    assert json_of("run a.rle").items() >= {"generation": 4, "rule": "B36/S23"}.items()
    printed_by("settings s.json --settings s.json --delay 7 --force")
    assert json_of("settings --settings s.json").items() >= {"seed": "a", "delay": 7}.items()


def test_a_store_resumes_with_or_without_a_report():
    assert json_of("census --soups 9 --store a.db --report a.html")["soups"] == 9
    assert "--lifespans" not in Path("a.html").read_text("utf-8")
    printed_by("census --soups 5 --store new.db --report new.html")
    assert json_of("census --soups 9 --store new.db")["lifespan"]


def test_a_file_that_was_not_taken_as_a_template_is_no_input():
    for _ in range(2):
        printed_by("analyze block --templates figures --report figures/page.html")
    assert "block" in Path("figures/page.html").read_text("utf-8")
