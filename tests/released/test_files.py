"""Files that a release wrote, in a folder named for it. Every later release must open them whole."""

import json
import shutil
from math import inf
from pathlib import Path

import pytest
import reference
from plans import timeless

import lifelab
from lifelab.app.model.preferences import PreferenceStore
from lifelab.find.rows.layout import Mirror, ShipCase
from lifelab.find.rows.search import RowSearch
from lifelab.find.rows.store import ShipStore

FIRST = Path(__file__).with_name("0.2.0")
SECOND = Path(__file__).with_name("1.0.0")
THIRD = Path(__file__).with_name("2.0.0")


def test_a_saved_pattern_goes_on_from_its_place_and_generation():
    simulation = lifelab.Simulation.open(FIRST / "plane.rle")
    start = reference.moved(reference.cells_of_rle("b2o$2o$bo!"), -7, 1000)
    assert (simulation.generation, str(simulation.rule), simulation.name) == (5, "B36/S23", "R-pentomino")
    simulation.advance(3)
    assert set(simulation.snapshot().cells()) == reference.plane(start, "B36/S23", 8)


@pytest.mark.parametrize(
    ("name", "generation", "start"),
    [
        ("torus.rle", 61, lambda: lifelab.Board.random(37, 20, seed="kept_")),
        ("dead.rle", 7, lambda: lifelab.load("glider", board="12x9", edges="dead", at="1,2")),
    ],
)
def test_a_saved_board_keeps_its_cells_edges_and_generation(name, generation, start):
    simulation = lifelab.Simulation.open(FIRST / name)
    assert (simulation.generation, simulation.snapshot()) == (generation, start().advance(generation))


@pytest.mark.parametrize("name", ["loop.rle", "loop.mc"])
def test_a_saved_pattern_of_many_states_keeps_them(name):
    simulation = lifelab.Simulation.open(THIRD / name)
    assert (simulation.generation, simulation.snapshot()) == (200, lifelab.load("langtons-loop").advance(200))


def test_settings_keep_every_value(caplog):
    expected = lifelab.Settings("B36/S23", 30, 20, "dead", 0.25, "kept_", 40, "O ", ("gold", "navy"))
    assert lifelab.load_settings(FIRST / "settings.json") == expected
    assert caplog.text == ""


@pytest.mark.parametrize("path", [FIRST / "app.json", THIRD / "app.json"])
def test_the_apps_preferences_keep_every_value(path):
    kept = PreferenceStore(path).now
    assert kept.model_dump(mode="json").items() >= json.loads(path.read_text()).items()
    assert not kept.model_extra


@pytest.mark.parametrize(
    ("kept", "soups", "options"),
    [
        (FIRST / "plane.db", 40, {"seed": "kept_", "symmetry": "C2_4", "lifespans": True}),
        (SECOND / "plane.db", 3000, {"seed": "old_", "lifespans": True}),
        (SECOND / "board.db", 300, {"seed": "old_", "board": "20x12", "stable_window": 10, "max_generations": 150}),
        (THIRD / "plane.db", 300, {"seed": "kept_", "lifespans": True}),
        (THIRD / "board.db", 100, {"seed": "kept_", "board": "20x12", "edges": "dead", "stable_window": 10}),
        (THIRD / "generations.db", 40, {"seed": "kept_", "rule": "23/3/3", "soup_size": "20x10", "density": 0.4}),
    ],
)
def test_a_store_opens_whole_and_resumes(tmp_path, kept, soups, options):
    store = Path(shutil.copy(kept, tmp_path))
    assert timeless(lifelab.report(store)) == timeless(lifelab.census(soups, **options))
    assert store.read_bytes() == kept.read_bytes()
    resumed = lifelab.census(soups + 50, store=store, **options)
    assert timeless(resumed) == timeless(lifelab.report(store)) == timeless(lifelab.census(soups + 50, **options))


def test_a_store_of_ones_own_starts_opens_whole_and_resumes(tmp_path):
    store = Path(shutil.copy(THIRD / "starts.db", tmp_path))
    starts = [lifelab.load(name) for name in ("glider", "r-pentomino", "acorn", "rabbits")]
    assert timeless(lifelab.report(store)) == timeless(lifelab.census(starts=starts[:3]))
    assert timeless(lifelab.census(starts=starts, store=store)) == timeless(lifelab.census(starts=starts))


def test_a_ship_search_goes_on_from_its_store(tmp_path):
    case = ShipCase(lifelab.Rule.parse("B3/S23"), 3, 1, 6, Mirror("even"))
    resumed, fresh = RowSearch(case, memory=2**26), RowSearch(case, memory=2**26)
    ShipStore(shutil.copy(THIRD / "ships.db", tmp_path)).resume(resumed)
    assert (resumed.position.depth, resumed.queue) == (3, 94)
    for search in resumed, fresh:
        list(search.batches(inf))
    assert resumed.first_ship() == fresh.first_ship() is not None


def test_a_report_takes_another_section_and_keeps_its_own(tmp_path):
    page = Path(shutil.copy(THIRD / "report.html", tmp_path))
    lifelab.write_report(lifelab.analyze(lifelab.load("beehive")), page, append=True)
    text = page.read_text("utf-8")
    assert text.index("Still lifes") < text.index("Your Name") < text.index("xs4_33") < text.index("xs6_696")
