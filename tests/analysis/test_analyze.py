import json
import random
from collections import Counter
from functools import cache

import numpy as np
import pytest
import reference
from hypothesis import given
from hypothesis import strategies as st

import lifelab
from lifelab import Board, Kind, Pattern, analyze, load
from lifelab.analysis.behaviour import behaviour_of
from lifelab.grid import label_regions
from lifelab.jit.scalars import Flag

LIFE = "B3/S23"


def turned(pattern, orientation):
    return (pattern.flipped() if orientation & 4 else pattern).rotated(orientation)


@cache
def behaviour_of_colony(name):
    return behaviour_of(load(name), 10**6, Flag())


@pytest.mark.parametrize(
    "colony", [own for own in lifelab.library() if own.group != "other rule"], ids=lambda colony: colony.name
)
def test_each_colony_of_the_library_behaves_as_stated(colony):
    found = behaviour_of_colony(colony.name)
    kinds = {"eater": {"still_life"}, "methuselah": {"settles", "dies"}}.get(colony.group)
    assert found.kind in (kinds or {colony.group.replace(" ", "_")})
    assert (found.period, found.displacement) == (colony.period, colony.displacement)
    assert colony.lifespan in (None, found.lifespan)


def test_the_reference_objects_are_classified_in_any_orientation_and_phase(answers):
    for number, row in enumerate(answers("objects.csv")):
        result = analyze(turned(Pattern.from_rle(row["rle"]), number), number % 5)
        assert (result.name, result.code, result.kind) == (row["name"], row["code"], row["kind"])
        assert [(found.code, found.period) for found in result.objects] == [(row["code"], int(row["period"]))]


def test_the_reference_behaviours_are_found_in_any_orientation(answers):
    colonies = {colony.title: colony.name for colony in lifelab.library()}
    for number, row in enumerate(answers("behaviours.csv")):
        # What grows takes a second. Most are colonies, which the test above has run, so only a few are run turned.
        is_known = row["kind"] in ("gun", "puffer", "rake") and row["name"] in colonies and number % 4 != 1
        pattern = turned(Pattern.from_rle(row["rle"]), number)
        result = behaviour_of_colony(colonies[row["name"]]) if is_known else analyze(pattern)
        figures = [str(value if value is not None else "") for value in (result.kind, result.period, result.lifespan)]
        assert figures == [row["kind"], row["period"], row["lifespan"]]
        assert sorted(map(abs, result.displacement or ())) == sorted(abs(int(n)) for n in row["displacement"].split())
        for column in "emits", "leaves", "eats":
            assert set(getattr(getattr(result, "mechanism", result), column, None) or ()) == set(row[column].split())


def test_a_gun_is_found_by_running_it_and_not_by_its_looks():
    gun = load("gosper-glider-gun")
    with_ash = analyze(gun | load("pulsar").moved(-300, 50))
    assert (with_ash.kind, with_ash.period, with_ash.emits, with_ash.leaves) == (Kind.GUN, 30, ("xq4_153",), ())
    assert analyze(gun | load("simkin-glider-gun").moved(0, -500)).period == 120
    assert analyze(Pattern.from_cells(list(gun.cells())[:-1])).kind is Kind.SETTLES


def test_what_is_not_decided_is_unknown_with_the_limit_named():
    for subject in load("acorn"), Board.random(50, 50, seed=1):
        result = analyze(subject, max_generations=100)
        assert (result.kind, result.lifespan, result.final_census) == (Kind.UNKNOWN, None, None)
        assert "within 100 generations" in result.reason


def test_each_meal_is_as_the_reference_runs_it():
    eater = turned(load("eater-1"), 5).moved(-40, 17)
    result, alone = analyze(eater), set(eater.cells())
    assert result.eats == ("xq4_153", "xq4_6frc", "xq4_27dee6")
    for meal in result.meals:
        both, disturbed = set(Pattern.from_rle(meal.rle).cells()), 0
        ship = both - alone
        assert Pattern.from_cells(ship).corner == meal.position
        while both != alone and disturbed < 50:
            both, ship = reference.step_plane(both, LIFE), reference.step_plane(ship, LIFE)
            disturbed += both != alone | ship
        assert disturbed == meal.recovery
    assert (analyze(load("block")).eats, analyze(load("glider")).eats) == ((), None)


@given(st.integers(1, 40), st.integers(1, 25), st.sampled_from(["torus", "dead"]), st.integers(0, 60), st.integers())
def test_each_live_cell_is_in_one_entry_and_one_cluster(width, height, edges, generations, seed):
    board = Board.random(width, height, edges=edges, seed=seed, density=0.35).advance(generations)
    result = analyze(board, max_generations=50)
    assert sum(found.cells for found in result.objects) == result.population == board.to_array().sum()
    assert all(found.count == len(found.positions) for found in result.objects)
    assert result.clusters == label_regions(board.to_array(), connectivity=8, wrap=edges == "torus").max()


@pytest.mark.parametrize("place", [{}, {"board": "50x20"}, {"board": "30x20", "edges": "dead"}, {"board": "9x7"}])
def test_the_final_census_is_the_censuss(place):
    records = []
    lifelab.census(40, seed="test", each=records.append, **place)
    for record in records:
        result = analyze(load(f"soup:{record.seed}", **place))
        assert (result.lifespan, result.final_census) == (record.lifespan, record.census)


@pytest.mark.parametrize("seed", range(4))
def test_objects_are_found_where_they_were_put_across_seams_and_beside_chaos(seed):
    chance, board, expected = random.Random(seed), Board.empty(120, 60), {}
    names = ["block", "pulsar", "glider", "pentadecathlon", "lightweight-spaceship", "beacon", "toad", "r-pentomino"]
    left, top = chance.randrange(120), chance.randrange(60)
    for slot, name in enumerate(names):
        figure = turned(load(name).advance(chance.randrange(15) * (name != "r-pentomino")), chance.randrange(8))
        at = (left + slot % 4 * 30) % 120, (top + slot // 4 * 30) % 60
        board = board.place(figure, at)
        expected[None if name == "r-pentomino" else name.replace("-", " ")] = (at,)
    result = analyze(board, max_generations=10)
    assert {found.name: found.positions for found in result.objects} == expected
    assert {found.speed for found in result.objects} == {None, "c/4 diagonal", "c/2 orthogonal"}


def test_a_lone_glider_on_a_torus_is_a_spaceship():
    result = analyze(Board.empty(20, 12).place(load("glider"), (19, 11)))
    assert (result.kind, result.period, result.lifespan, result.speed) == (Kind.SPACESHIP, 4, 0, "c/4 diagonal")


def test_templates_match_in_any_orientation_and_phase_and_across_seams(tmp_path, caplog):
    lights = Pattern.from_rle("2b3o2$o5bo$o5bo$o5bo2$2b3o!")
    for name, figure in {"frog": load("toad"), "lights": lights, "seed": Pattern.from_rle("b2o$2o$bo!")}.items():
        figure.save(tmp_path / f"{name}.rle")
    (tmp_path / "README.md").write_text("These are my figures.")
    board = Board.empty(60, 30).place(turned(load("toad").advance(1), 5), (58, 28)).place(lights.advance(1), (20, 27))
    board = board.place(turned(load("r-pentomino"), 3), (40, 10)).place(Pattern.from_rle("b3o$2o$bo!"), (5, 12))
    result = analyze(board, templates=tmp_path, language="ru", max_generations=10)
    matches = {match.name: match.positions for match in result.templates}
    assert matches == {"frog": ((58, 28),), "lights": ((20, 27),), "seed": ((40, 10),)}
    assert {found.name: found.count for found in result.objects} == {"мигалка": 4, "frog": 1, "seed": 1, None: 1}
    assert "README.md" in caplog.text
    assert analyze(lights.advance(1), templates=tmp_path).name == "lights"
    census = lifelab.census(500, seed="test", templates=tmp_path, language="ru")
    assert (census.find("xp2_7e").name, census.objects[0].name) == ("frog", "блок")


def test_the_json_has_the_promised_keys_and_far_places():
    result = analyze(load("blinker").moved(2**60, -(2**60)))
    summary = result.to_dict()
    assert json.loads(json.dumps(summary)) == summary
    promised = "kind code name period displacement population clusters symmetry emits leaves eats lifespan final_census"
    assert summary.keys() >= set(promised.split())
    assert summary["objects"][0]["positions"] == [list(result.subject.corner)]
    assert analyze(Pattern.from_cells([])).kind is Kind.DIES


MAPS = {
    "mirror_left_right": np.fliplr,
    "mirror_top_bottom": np.flipud,
    "half_turn": lambda grid: np.rot90(grid, 2),
    "quarter_turn": lambda grid: np.rot90(grid, -1),
    "three_quarter_turn": np.rot90,
    "mirror_diagonal": np.transpose,
    "mirror_antidiagonal": lambda grid: np.rot90(grid, 2).T,
}


@given(st.integers(1, 9), st.integers(1, 9), st.integers(), st.booleans())
def test_the_symmetry_of_a_system_is_as_arrays_give_it(width, height, seed, on_plane):
    subject = Board.random(width, height, seed=seed)
    subject = subject.to_pattern() if on_plane else subject
    grid = subject.to_array()
    extra = [(max(grid.shape) - side) // 2 for side in grid.shape]
    square = np.pad(grid, [(extra[0],) * 2, (extra[1],) * 2])
    expected = {
        name: (square & move(square)).sum() / grid.sum() if grid.any() and move(square).shape == square.shape else None
        for name, move in MAPS.items()
    }
    assert lifelab.symmetry(subject, 0).generations[0].system == pytest.approx(expected)


def test_a_study_of_symmetry_is_the_mean_of_its_boards_analyses():
    result = lifelab.symmetry(generations=60, soups=3, board="24x16", seed="test")
    for row in result.generations[::12]:
        boards = [Board.random(24, 16, seed=f"test{number}") for number in range(3)]
        analyses = [analyze(board, row.generation, max_generations=1) for board in boards]
        classes = Counter(record["symmetry"] for one in analyses for record in one.to_records() if record["code"])
        assert row.classes == pytest.approx({name: number / 3 for name, number in classes.items()})
        assert row.population == pytest.approx(np.mean([one.population for one in analyses]))
        assert 3 * row.objects == pytest.approx(classes.total())
        assert 3 * row.symmetric_objects == pytest.approx(classes.total() - classes["C1"])
    assert result.generations[-1].objects > 0
    assert [row.generation for row in result.generations] == list(range(61))
