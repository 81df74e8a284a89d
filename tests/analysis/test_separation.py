from itertools import combinations

import numpy as np
import pytest
import reference
from ash import census_of_board, codes, fate_on_plane
from reference import cells_of_rle, moved, turned

import lifelab
from lifelab.analysis.objects.separation import Separator
from lifelab.cells.shapes import PLANE, Shape, Space
from lifelab.formats.apgcode import body_of, cells_of
from lifelab.formats.object_names import NAMES
from lifelab.geometry.points import point

PULSAR = "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"
GLIDER, BLOCK, BEEHIVE = (cells_of_rle(rle) for rle in ("bo$2bo$3o!", "2o$2o!", "b2o$o2bo$b2o!"))
# No two-way split of this still life is stable, but one into more parts is.
TRIPLE_PSEUDO = "6b2o$2bobo2bo$bob2obo$bo4b2o$2ob2o$3b2ob2o$2o4bo$bob2obo$o2bobo$2o!"


def species_in(cells, rule="B3/S23"):
    shape = Shape.of(sorted(point(x, y) for x, y in cells), PLANE)
    return Separator(lifelab.Rule.parse(rule)).objects(shape)


@pytest.mark.parametrize("orientation", range(8))
@pytest.mark.parametrize(
    ("rle", "census"),
    [
        ("2ob2o$2ob2o!", {"xs4_33": 2}),
        ("2b3o2$o5bo$o5bo$o5bo2$2b3o!", {"xp2_7": 4}),
        ("2o$o2bo$2b2o!", {"xs6_39c": 1}),
        ("o2bo$4o2$2o$2o!", {"xs10_32qr": 1}),
        ("2o$2o2$2o$o$3bo$2b2o!", {"xs4_33": 1, "xp2_318c": 1}),
        ("bo5bo$2bo5bo$3o3b3o!", {"xq4_153": 2}),
        ("2ob2o$2ob2o2$2ob2o$2ob2o!", {"xs4_33": 4}),
    ],
)
def test_clusters_come_apart_as_on_catagolue(rle, census, orientation):
    assert codes(fate_on_plane(turned(cells_of_rle(rle), orientation))) == census


def test_a_cluster_may_need_three_parts():
    cells = cells_of_rle(TRIPLE_PSEUDO)
    assert reference.step_plane(cells, "B3/S23") == cells
    parts = species_in(cells)
    assert len(parts) >= 3
    assert sum(len(cells_of(part.code)) for part in parts) == len(cells)


@pytest.mark.parametrize(
    ("code", "kind", "period", "symmetry"),
    [
        ("xs7_178c", "still_life", 1, "C1"),
        ("xp2_7e", "oscillator", 2, "C2"),
        ("xs9_4aar", "still_life", 1, "D2_+"),
        ("xs5_253", "still_life", 1, "D2_x"),
        ("xp2_7", "oscillator", 2, "D4_+"),
        ("xp2_318c", "oscillator", 2, "D4_x"),
        (PULSAR, "oscillator", 3, "D8"),
        ("xp46_033y133zzzckgsxsgkczz0cc", "oscillator", 46, "C1"),
        ("xq4_153", "spaceship", 4, "C1"),
        ("xq4_27dee6z4eb776", "spaceship", 4, "D2_+"),
    ],
)
def test_every_phase_and_orientation_gives_one_species(code, kind, period, symmetry):
    for orientation in range(8):
        cells = reference.plane(turned(cells_of(code), orientation), "B3/S23", orientation)
        assert species_in(cells) == ((code, kind, period, symmetry),)


def test_a_pinwheel_of_cells_is_c4():
    cells = cells_of_rle("bo$b3o$3o$2bo!")
    assert [species.symmetry for species in species_in(cells, "B/S012345678")] == ["C4"]


def test_a_body_spells_its_cells():
    random = np.random.default_rng(1)
    for density in 0.002, 0.02, 0.5:
        cells = reference.at_origin(np.argwhere(random.random((200, 23)) < density).tolist())
        assert set(cells_of("xs1_" + body_of(list(cells)))) == cells


def test_the_reference_objects(answers):
    for row in answers("objects.csv"):
        ((code, kind, period, _),) = species_in(turned(cells_of_rle(row["rle"]), len(row["name"]) % 8))
        assert (code, kind, period) == (row["code"], row["kind"], int(row["period"]))
        assert NAMES[code] == row["name"]


def test_no_object_could_be_split_further():
    """Brute force, in a rule with many still lifes of several islands."""
    rule, checked = "B36/S125", 0
    for found in lifelab.census(300, seed="split", board=(24, 24), rule=rule, lifespans=True).objects:
        if found.code.startswith("xs"):
            cells = set(cells_of(found.code))
            assert reference.step_plane(cells, rule) == cells
            labels = lifelab.grid.label_regions(reference.grid_of(cells, 30, 30), connectivity=8)
            for size in range(1, labels.max()):
                for chosen in combinations(range(1, labels.max() + 1), size):
                    part = {(x, y) for x, y in cells if labels[y, x] in chosen}
                    assert any(reference.step_plane(half, rule) != half for half in (part, cells - part))
                    checked += 1
    assert checked > 5


@pytest.mark.parametrize("corner", [(-1, 5), (5, -1), (-2, -1), (-6, -6)])
@pytest.mark.parametrize("code", ["xs6_696", "xs6_39c", PULSAR, "xq4_153"])
def test_an_object_across_a_seam_is_one_object(code, corner):
    record, _ = census_of_board(moved(cells_of(code), *corner), 24, 20, "torus")
    assert (record.census, record.lifespan) == ({code: 1}, 0)


def test_a_glider_laps_the_torus_past_a_block():
    record, _ = census_of_board(GLIDER | moved(BLOCK, 13, 7), 20, 20, "torus")
    assert (record.census, record.lifespan, record.period) == ({"xq4_153": 1, "xs4_33": 1}, 0, 80)


@pytest.mark.parametrize("orientation", range(8))
def test_ash_that_leans_on_a_wall_has_its_own_code(orientation):
    table, corners = cells_of_rle("5b4o$5bo2bo!"), moved(BLOCK, 0, 0) | moved(BEEHIVE, 10, 11)
    record, objects = census_of_board(turned(table | corners, orientation), 14, 14, "dead")
    assert record.census == {"wall_xs6_9f": 1, "xs4_33": 1, "xs6_696": 1}
    assert (objects[0].kind, objects[0].period, objects[0].symmetry) == ("still_life", 1, "D2_+")


def test_a_ring_has_one_code_wherever_it_lies():
    stripes = {(x, y) for x in range(6) for y in (0, 2, 4, 6)}
    found = [census_of_board(moved(stripes, 0, dy), 6, 8, "torus")[0].census for dy in range(2)]
    turned_over = census_of_board({(y, x) for x, y in stripes}, 8, 6, "torus")[0].census
    assert found == [turned_over] * 2 == [{"ring_xs24_llllllz222222": 1}] * 2


def test_a_ring_that_travels_is_a_spaceship():
    _, objects = census_of_board({(0, 0), (0, 3)}, 1, 50, "torus")
    assert [(found.code, found.kind, found.period) for found in objects] == [("ring_xq126_9", "spaceship", 126)]


def test_ash_too_large_to_spell_keeps_its_period():
    stripes = {(x, y) for x in range(100) for y in range(0, 100, 2)}
    _, (found,) = census_of_board(stripes, 100, 100, "torus")
    assert (found.code, found.kind, found.period) == ("ring_ov_s5000", "still_life", 1)


def test_an_oscillator_beside_a_gliders_track_is_no_ring_though_its_widest_gap_is_inside_it():
    shuttle = lifelab.load("queen-bee-shuttle")
    shuttle, separator = shuttle.rotated(int(shuttle.height > shuttle.width)), Separator(shuttle.rule)
    for phase in range(30):
        cells = sorted(point(x % 26, y) for x, y in reference.at_origin(set(shuttle.advance(phase).cells())))
        (species,) = separator.objects(Shape.of(cells, Space(26, 40, wraps=True)))
        assert species.code.startswith("xp30_")
