"""The word that opens a census's start with no options."""

import csv
import json
import shlex

import pytest
from commands import json_of, printed_by

import lifelab
from lifelab import Board, InputError, Rule
from lifelab.geometry.rectangles import Size
from lifelab.geometry.surfaces import Edges
from lifelab.patterns.soup_specs import SoupSpec

SEEDS = ["a7", "", " two words ", "a:b/c@1,2#3", "50%25", "$(x)'\"`;*", "\u0441\u0443\u043f", "l_1", "x" * 1000 + "12"]
RULES = ["B3/S23", "B36/S23", "B3/S2-i34q", "B2/S34H", "MAPL+0P/w"]


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("seed", SEEDS, ids=range(len(SEEDS)))
def test_a_spec_is_one_word_that_opens_its_start(seed, rule):
    starts = {
        SoupSpec(seed, Rule.parse(rule), symmetry): lifelab.soup(seed, symmetry=symmetry, rule=rule)
        for symmetry in ("C1", "4x64", "C2_2-old", "D4_+2-old")
    }
    for edges, density in (Edges.TORUS, 1 / 3), (Edges.DEAD, 1e-05), (Edges.TORUS, 0.0):
        spec = SoupSpec(seed, Rule.parse(rule), size=Size(12, 9), edges=edges, density=density)
        starts[spec] = Board.random(12, 9, seed=seed, rule=rule, edges=edges, density=density)
    for spec, start in starts.items():
        assert shlex.quote(str(spec)) == str(spec)
        assert lifelab.load(str(spec)) == start


@pytest.mark.parametrize("seed", ["a%20b", "D8_1/B36/S23:a", "a?rule=B36/S23"])
def test_all_that_follows_the_short_prefix_is_the_seed(seed):
    assert lifelab.load(f"soup:{seed}") == lifelab.soup(seed)


def test_options_override_a_spec():
    board = Board.random(12, 9, seed="a", density=0.3, edges="dead", rule="B36/S23")
    assert lifelab.load("soup/12x9/torus/0.3/B3/S23:a", edges="dead", rule="HighLife") == board
    assert lifelab.load("soup/5x5/dead/0.9/B36/S23:a", board="12x9", density=0.3) == board


def test_a_spec_may_be_added_to_a_pattern():
    added = lifelab.load("soup:b", add=["soup/D8_1/B3/S23:a@100,100"])
    assert added.population == lifelab.soup("b").population + lifelab.soup("a", symmetry="D8_1").population


@pytest.mark.parametrize(
    ("text", "cause"),
    [("soup/B3/S23:a", "expected soup/"), ("soup/C9/B3/S23:a", "symmetry"), ("soup/C1/B3/S23:%ff", "printable")],
)
def test_a_bad_spec_gets_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        lifelab.load(text)


@pytest.mark.parametrize(
    ("options", "start_of"),
    [
        ("--symmetry D2_+1", lambda seed: lifelab.soup(seed, symmetry="D2_+1")),
        (
            "--board 20x15 --density 0.3 --edges dead",
            lambda seed: Board.random(20, 15, density=0.3, edges="dead", seed=seed),
        ),
    ],
)
def test_every_seed_of_a_census_comes_with_its_soup(options, start_of, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    command = f"census --soups 200 --seed 'my seed' --lifespans --max-generations 200 {options}"
    shown = printed_by(f"{command} --csv a.csv --report a.html --store a.db")
    result = json_of(command)
    first, life, unresolved = result["objects"][0], result["lifespan"], result["unresolved"]
    reported = json_of(f"report a.db --object {first['code']}")["objects"][0]
    pairs = [
        *((found["sample_seed"], found["sample_soup"]) for found in result["objects"]),
        *zip(unresolved["seeds"], unresolved["soups"], strict=True),
        *zip(reported["sample_seeds"], reported["sample_soups"], strict=True),
        (life["max_seed"], life["max_soup"]),
    ]
    assert all(lifelab.load(soup) == start_of(seed) for seed, soup in pairs)
    assert {result["objects"][-1]["sample_soup"], life["max_soup"], unresolved["soups"][0]} <= set(shown.split())
    assert set(reported["sample_soups"]) <= set(printed_by(f"report a.db --object {first['code']}").split())
    assert f"<code>{first['sample_soup']}</code>" in (tmp_path / "a.html").read_text("utf-8")
    assert next(csv.DictReader((tmp_path / "a.csv").read_text().splitlines()))["sample_soup"] == first["sample_soup"]
    assert json_of(f"run {life['max_soup']} --until-stable")["lifespan"] == life["max"]


def test_each_line_and_a_sweep_give_soups_too(tmp_path):
    lifelab.census(5, seed="a b", board="20x15", density=0.3, each=tmp_path / "each")
    lines = list(map(json.loads, (tmp_path / "each").read_text().splitlines()))
    (point,) = json_of("sweep --board 20x15 --densities 0.3 --soups 5 --seed 'a b'")["points"]
    pairs = [(line["seed"], line["soup"]) for line in lines]
    for seed, soup in [*pairs, (point["lifespan"]["max_seed"], point["lifespan"]["max_soup"])]:
        assert lifelab.load(soup) == Board.random(20, 15, density=0.3, seed=seed)
