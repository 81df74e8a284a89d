"""Objects in rules that lack some of Life's symmetries, or neighbours, or whose background is alive."""

from collections import Counter
from itertools import combinations

import numpy as np
import pytest
import reference
from reference import HEXAGONAL, LOPSIDED, STROBING, TLIFE, cells_of_rle, turned

import lifelab
from lifelab import Rule
from lifelab.analysis.survey import ObjectFinder
from lifelab.analysis.usual_names import usual_name
from lifelab.cells.shapes import PLANE
from lifelab.formats.apgcode import cells_of
from lifelab.geometry.points import point


def codes_in(cells, rule, odd=False):
    survey = ObjectFinder(Rule.parse(rule), PLANE, odd).survey(np.array(sorted(point(x, y) for x, y in cells)))
    assert not survey.unknown
    return Counter(species.code for species in survey.counts().elements())


def comes_back(code, period, rule):
    cells = set(cells_of(code))
    later = reference.plane(cells, rule, period)
    return reference.at_origin(later) == cells and (later != cells) == code.startswith("xq")


def test_a_rule_with_no_symmetry_tells_orientations_apart():
    boats = [turned(cells_of("xs5_253"), orientation) for orientation in range(8)]
    found = {code for boat in boats for code in codes_in(boat, LOPSIDED)}
    assert {frozenset(cells_of(code)) for code in found} == set(map(frozenset, boats))
    assert {usual_name(code, Rule.parse(LOPSIDED)) for code in found} == {"boat"}


def test_a_hexagonal_rule_has_the_twelve_symmetries_of_its_lattice():
    rule, cells, found = "B/S123456H", cells_of_rle("4o$o!"), Counter()
    for _ in range(6):
        cells = {(x - y, x) for x, y in cells}
        found += codes_in(cells, rule) + codes_in({(y, x) for x, y in cells}, rule)
    assert list(found.values()) == [12]
    assert codes_in(cells_of_rle("4o$3bo!"), rule).keys() != found.keys()


@pytest.mark.parametrize(("rule", "objects"), [("B4/S01", 1), ("B4/S01H", 2), ("B4/S01V", 2)])
def test_cells_touch_only_if_they_are_neighbours(rule, objects):
    assert codes_in(cells_of_rle("bo$o!"), rule).total() == objects


@pytest.mark.parametrize(
    ("code", "rule", "name"),
    [
        ("xq4_153", TLIFE, "glider"),
        ("xq4_153", "B0123478/S01234678", "glider"),
        ("xs4_33", "B36/S23", "block"),
        ("xp2_7", "B3i4/S1e", None),  # its other phase is no blinker
        ("xs4_33", "B/S23H", None),
        ("xp2_7", STROBING, None),
    ],
)
def test_lifes_names_are_for_lifes_objects(code, rule, name):
    assert usual_name(code, Rule.parse(rule)) == name


@pytest.mark.parametrize("rule", [LOPSIDED, TLIFE, HEXAGONAL, "B2/S013V", "B2-a/S12", "B026/S1"])
def test_ash_is_cut_into_objects_that_repeat_alone(rule):
    random, found = np.random.default_rng(3), Counter()
    for _ in range(40):
        start = set(map(tuple, np.argwhere(random.random((5, 5)) < 0.4).tolist()))
        cells = reference.plane(start, rule, 20)
        later = reference.plane(cells, rule, 12) if len(cells) < 40 else None
        if cells and later == cells:
            codes = codes_in(cells, rule)
            assert codes_in(reference.step_plane(cells, rule), rule, odd=True) == codes
            found += codes
    assert len(found) >= 2
    for code in found:
        assert comes_back(code, 12, rule)
    for cells in (set(cells_of(code)) for code in found if code.startswith("xs") and int(code[2:].split("_")[0]) < 8):
        for part in (set(some) for size in range(1, len(cells)) for some in combinations(cells, size)):
            is_apart = all(max(abs(x - u), abs(y - v)) > 1 for x, y in part for u, v in cells - part)
            assert not (is_apart and all(reference.step_plane(half, rule) == half for half in (part, cells - part)))


def test_a_plane_census_with_no_symmetry_is_the_references_and_is_stored(tmp_path):
    records, store = [], tmp_path / "lopsided.db"
    result = lifelab.census(60, seed="lop", rule=LOPSIDED, each=records.append, store=store)
    for record in [record for record in records if record.lifespan < 200][:5]:
        assert codes_in(reference.plane(lifelab.load(record.soup).cells(), LOPSIDED, 300), LOPSIDED) == record.census
    assert all(comes_back(found.code, found.period, LOPSIDED) for found in result.objects)
    assert sum(found.name == "glider" for found in result.objects) > 1
    stored = lifelab.report(store)
    assert (stored.rule, stored.objects) == (Rule.parse(LOPSIDED), result.objects)


def test_a_strobing_census_spells_objects_on_a_dead_background():
    records = []
    options = {"board": "14x14", "density": 0.1, "rule": STROBING, "max_generations": 300}
    result = lifelab.census(60, seed="b0", each=records.append, **options)
    free = [found for found in result.objects if found.code.startswith("x")]
    assert free
    assert all(found.period % 2 == 0 and comes_back(found.code, found.period, STROBING) for found in free)
    for record in records[:10]:
        start = lifelab.Board.random(14, 14, density=0.1, seed=record.seed).to_array()
        expected = reference.stable_phase(start, STROBING, "torus", 300) or (None, None)
        assert (record.lifespan, record.period) == expected[:2]


def test_a_strobing_ship_is_the_same_in_odd_generations():
    ship = lifelab.Pattern.from_cells(cells_of("xq168_ajg6z3"), rule=STROBING)
    found = [lifelab.analyze(ship, generations) for generations in (0, 1)]
    assert [(each.kind, each.code, each.period) for each in found] == [("spaceship", "xq168_ajg6z3", 168)] * 2
    assert found[0].displacement == found[1].displacement


@pytest.mark.parametrize(
    ("rle", "kind", "period", "displacement", "lifespan", "symmetry"),
    [
        ("2A$2B!", "spaceship", 1, (0, -1), 0, "D2_+"),
        ("2.A$A2B$.2BA$.A!", "oscillator", 3, (0, 0), 0, "C4"),
        ("A!", "dies", None, None, 2, "D8"),
        ("2A$2B9$2B$2A!", "settles", None, None, 0, "D4_+"),
    ],
)
def test_a_generations_pattern_has_its_kind_code_and_objects(rle, kind, period, displacement, lifespan, symmetry):
    found = lifelab.analyze(lifelab.Pattern.from_rle(rle, rule="/2/3"))
    assert (found.kind, found.period, found.displacement) == (kind, period, displacement)
    assert (found.lifespan, found.symmetry, found.code is None) == (lifespan, symmetry, period is None)
    assert sum(entry.cells for entry in found.objects) == found.population


def test_life_on_a_live_background_has_lifes_still_lifes():
    assert lifelab.find.still_lifes(7, rule="B0123478/S01234678").codes == lifelab.find.still_lifes(7).codes


def test_a_search_finds_ships_that_go_one_way_only():
    west = "MAPMzMzMw"  # each cell takes the state of its eastern neighbour
    assert reference.step_plane({(0, 0)}, west) == {(-1, 0)}
    assert lifelab.find.ship(1, rule=west, box="2x2").displacement == (-1, 0)


@pytest.mark.parametrize(
    ("job", "cause"),
    [
        (lambda: lifelab.census(1, board="8x8", rule="/2/3", device="gpu"), "Generations"),
        (lambda: lifelab.census(1, board="8x8", rule=STROBING, device="gpu"), "alternates"),
        (lambda: lifelab.find.still_lifes(4, rule=TLIFE), "outer-totalistic"),
        (lambda: lifelab.find.oscillator(2, rule=STROBING), "alternates"),
        (lambda: lifelab.find.ship(4, rule="/2/3"), "Generations"),
    ],
)
def test_what_cannot_be_done_is_refused_by_name(job, cause):
    with pytest.raises(lifelab.InputError, match=cause):
        job()
