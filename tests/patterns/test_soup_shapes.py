import sqlite3
from pathlib import Path

import pytest

import lifelab

HEXAGONAL = "B2/S34H"


def at_origin(pattern):
    return pattern.moved(-pattern.corner[0], -pattern.corner[1])


def test_each_shape_is_that_of_apgsearch(answers):
    for row in answers("soup-shapes.csv"):
        soup = lifelab.soup(row["seed"], symmetry=row["symmetry"], rule=row["rule"])
        assert at_origin(soup) == at_origin(lifelab.Pattern.from_rle(row["rle"], rule=row["rule"]))
        assert soup.advance(int(row["generations"])).population == int(row["population_after"])


def test_a_rule_with_no_mirror_gets_the_mirror_image():
    old, new = (lifelab.soup("a", symmetry=name, rule=HEXAGONAL) for name in ("C1-old", "C1"))
    assert set(old.cells()) == set(lifelab.soup("a").cells())
    assert at_origin(new) == at_origin(old.flipped()) != at_origin(old)


@pytest.mark.parametrize(("rule", "symmetry"), [(HEXAGONAL, "D8_1"), (HEXAGONAL, "D2_+1_gO1s0"), ("Life", "C6")])
def test_a_symmetry_that_the_rule_lacks_is_refused(rule, symmetry):
    for make in lambda **given: lifelab.soup("a", **given), lambda **given: lifelab.census(5, **given):
        with pytest.raises(lifelab.InputError, match="does not have the symmetry"):
            make(rule=rule, symmetry=symmetry)


@pytest.mark.parametrize(
    "options",
    [
        {"symmetry": "8x32"},
        {"symmetry": "iiC1"},
        {"symmetry": "D2_+1_gO1s1"},
        {"symmetry": "C1", "rule": HEXAGONAL},
        {"symmetry": "D12", "rule": HEXAGONAL},
        {"soup_size": "5x40"},
        {"density": 0.3},
        {"soup_size": "9x9", "density": 0.4, "symmetry": "D8_1"},
    ],
)
def test_each_soup_opens_as_the_census_ran_it(options):
    records = []
    lifelab.census(12, seed="shape", each=records.append, **options)
    own = {name.removeprefix("soup_"): value for name, value in options.items()}
    for record in records:
        soup = lifelab.load(record.soup)
        assert soup == lifelab.soup(record.seed, **own)
        assert soup.advance(record.lifespan).population == record.final_population
    assert records[-1].census == lifelab.analyze(records[-1].soup).final_census


def test_a_soup_of_any_size_has_the_cells_of_that_random_board():
    board = lifelab.Board.random(70, 9, density=0.2, seed="a")
    assert lifelab.soup("a", size="70x9", density=0.2) == board.to_pattern()
    assert lifelab.soup("a", size="16x16", density=0.5) == lifelab.soup("a")
    for options in {"size": "4097x1"}, {"size": "9x8", "symmetry": "D8_1"}, {"size": "9x9", "symmetry": "8x32"}:
        with pytest.raises(lifelab.InputError):
            lifelab.soup("a", **options)


@pytest.mark.parametrize("symmetry", ["C1", "D8_1"])
def test_an_old_store_keeps_its_soups(symmetry, tmp_path):
    store = tmp_path / "old.db"
    with sqlite3.connect(store) as database:
        database.executescript(Path(__file__).with_name(f"store-1-hexagonal-{symmetry}.sql").read_text())
    database.close()
    old = {"rule": HEXAGONAL, "symmetry": f"{symmetry}-old", "seed": "old_"}
    stored = lifelab.report(store)
    assert (stored.symmetry, stored.objects) == (symmetry, lifelab.census(stored.soups, **old).objects)
    rarest = stored.objects[-1]
    assert rarest.code in lifelab.analyze(rarest.sample_soup).final_census
    for soups in 60, 90:
        resumed = lifelab.census(soups, rule=HEXAGONAL, symmetry=symmetry, store=store)
        assert resumed.objects == lifelab.census(soups, **old).objects
