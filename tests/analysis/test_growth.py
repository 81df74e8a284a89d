from unittest.mock import patch

import numpy as np
import pytest
from ash import codes, fate_on_plane
from reference import cells_of_rle, moved, turned

import lifelab
from lifelab.analysis.growth import linear_growth
from lifelab.censuses.plane.growth import FIRST_LOOK
from lifelab.censuses.plane.leaps import Leaps
from lifelab.censuses.plane.single_soup import SingleSoup

BLOCK_LAYER = "yl144_1_16_afb5f3db909e60548f086e22ee3353ac"
GLIDER_MAKER = "yl384_1_59_7aeb1999980c43b4945fb7fcdb023326"
TEN_CELLS = cells_of_rle("6bo$4bob2o$4bobo$4bo$2bo$obo!")
GOSPER_GUN = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!"
SPACE_RAKE = (
    "11b2o5b4o$9b2ob2o3bo3bo$9b4o8bo$10b2o5bo2bo2$8bo$7b2o8b2o$6bo9bo2bo$7b5o4bo2bo$8b4o3b2ob2o$11bo4b2o4$"
    "18b4o$o2bo13bo3bo$4bo16bo$o3bo12bo2bo$b4o!"
)


def growers(fate):
    assert (fate.lifespan, fate.final_population) == (None, None)
    return [(species.code, species.kind) for species in fate.objects.elements() if species.code[0] != "x"]


def test_switch_engines_have_catagolues_codes():
    assert growers(fate_on_plane(TEN_CELLS)) == [(BLOCK_LAYER, "puffer")]
    time_bomb = cells_of_rle("bo11b2o$obo4bo6bo$7bo4bo$2bo2bo3bo2bo$2b2o6bo$3bo!")
    assert growers(fate_on_plane(time_bomb)) == [(GLIDER_MAKER, "puffer")]


def test_two_engines_count_as_two():
    fate = fate_on_plane(TEN_CELLS | moved(turned(TEN_CELLS, 3), 2000, 1000))
    assert codes(fate)[BLOCK_LAYER] == 2


@pytest.mark.parametrize(
    ("rle", "kind", "prefix"), [(GOSPER_GUN, "gun", "yl30_"), (SPACE_RAKE, "rake", "yl20_")], ids=["gun", "rake"]
)
def test_a_source_of_ships_counts_once(rle, kind, prefix):
    ((code, found_kind),) = growers(fate_on_plane(cells_of_rle(rle)))
    assert (found_kind, code[: len(prefix)]) == (kind, prefix)


def test_a_replicator_is_recognised():
    fate = fate_on_plane(cells_of_rle("2b3o$bo2bo$o3bo$o2bo$3o!"), "B36/S23")
    assert growers(fate) == [("zz_REPLICATOR", "unknown")]


def test_growth_that_is_not_proved_within_the_limit_is_not_guessed():
    assert fate_on_plane(TEN_CELLS, max_generations=5000) is None


def test_only_steady_gain_is_linear_growth():
    times = np.arange(3000)
    assert linear_growth(5 * (times // 30)).period == 30
    assert linear_growth(times % 7) is None
    assert linear_growth(times**2) is None
    assert linear_growth(5 * (times // 30) + (times == 1000)) is None


@pytest.mark.parametrize("seed", ["cmp610", "cmp10386"])
def test_a_leap_gives_the_census_that_a_full_run_gives(seed):
    cells = set(lifelab.soup(seed).moved(4, 4).cells())
    with patch.object(SingleSoup, "settle", autospec=True, side_effect=SingleSoup.settle) as settle:
        leapt = fate_on_plane(cells, "B36/S23")
    assert max(call.args[1] for call in settle.call_args_list) < FIRST_LOOK
    with patch.object(Leaps, "census", return_value=None):
        assert fate_on_plane(cells, "B36/S23") == leapt
    assert growers(leapt) == [("zz_REPLICATOR", "unknown")]


def test_a_wide_group_of_replicators_is_recognised_in_the_end():
    fate = fate_on_plane(set(lifelab.soup("cmp5571").moved(4, 4).cells()), "B36/S23")
    assert growers(fate) == [("zz_REPLICATOR", "unknown")]


def test_a_replicator_that_is_destroyed_after_thousands_of_generations_is_not_counted():
    fate = fate_on_plane(set(lifelab.soup("b248695").moved(4, 4).cells()), "B36/S238")
    assert fate.lifespan == 6774
    assert all(code.startswith("x") for code in codes(fate))


@pytest.mark.parametrize("rle", [GOSPER_GUN, SPACE_RAKE], ids=["gun", "rake"])
def test_steady_growth_is_counted_early_as_what_a_full_run_finds(rle):
    # Eight neighbours never occur here, so the rule runs these as Life does.
    with patch.object(SingleSoup, "settle", autospec=True, side_effect=SingleSoup.settle) as settle:
        early = fate_on_plane(cells_of_rle(rle), "B3/S238")
    assert max(call.args[1] for call in settle.call_args_list) < FIRST_LOOK
    assert growers(early) == growers(fate_on_plane(cells_of_rle(rle)))


def test_a_gun_that_a_far_ship_destroys_is_not_counted_early():
    gun_and_ship = cells_of_rle(GOSPER_GUN) | moved(cells_of_rle("bo2bo$o$o3bo$4o!"), 2500, -2)
    assert fate_on_plane(gun_and_ship, "B3/S238").lifespan == 5010
