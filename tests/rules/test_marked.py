import pytest
import reference_families as slowly
from hypothesis import given, settings
from hypothesis import strategies as st
from many_states import cells_of, random_cells, value_of

import lifelab
from lifelab import InputError, Rule, Simulation

R_PENTOMINO = "x = 7, y = 5, rule = LifeHistory\n.4B$2B2AB$BCA2B.D$2BE2B$.3B!"
READINGS = {
    "LifeHistory": slowly.life_history,
    "LifeSuper": slowly.life_super,
    "LifeInvestigator": slowly.life_investigator,
}


@pytest.mark.parametrize("rule", READINGS)
@settings(max_examples=30)
@given(seed=st.integers(0, 2**32), engine=st.sampled_from(["blocks", "hashlife"]), data=st.data())
def test_marks_advance_as_the_reference_does(rule, seed, engine, data):
    states = data.draw(st.lists(st.integers(1, Rule.parse(rule).states - 1), min_size=2, max_size=6))
    cells = random_cells(seed, 12, 10, [*states, 1] if seed % 2 else states, 0.6)
    simulation = Simulation(value_of(cells, rule), engine=engine)
    simulation.advance(3)
    assert cells_of(simulation.snapshot()) == slowly.run_plane(cells, READINGS[rule], 1, 3)


@pytest.mark.parametrize(
    "given, written",
    [
        ("b3s23history", "LifeHistory"),
        ("HighLifeSuper", "B36/S23Super"),
        ("B2/S34HHistory", "B2/S34HHistory"),
        ("B3-kq4j/S2-i34qSuper", "B3-kq4j/S2-i34qSuper"),
        ("StateInvestigator", "LifeInvestigator"),
    ],
)
def test_spellings(given, written):
    assert str(Rule.parse(given)) == written


def test_a_background_that_alternates_is_refused():
    with pytest.raises(InputError, match="alternates"):
        Rule.parse("B03/S23History")


def test_only_the_live_cells_are_counted_and_measured(file_of):
    simulation = Simulation.open(file_of(R_PENTOMINO))
    found = simulation.to_dict()
    assert [found[key] for key in ("population", "width", "height")] == [5, 3, 3]
    assert found["states"] == {"1": 3, "2": 17, "3": 1, "4": 1, "5": 1}
    assert simulation.advance_until_stable().lifespan == 1103
    assert simulation.population == 116


def test_marks_are_dropped_for_a_plain_rule_or_format(file_of, tmp_path):
    plain = lifelab.load("r-pentomino").moved(1, 1)
    marked = lifelab.load(file_of(R_PENTOMINO))
    marked.save(tmp_path / "plain.106")
    assert plain == marked.without_marks() == lifelab.load(file_of(R_PENTOMINO), rule="Life")
    assert plain == lifelab.load(tmp_path / "plain.106")


def test_walls_stay_when_marks_go():
    walled = value_of(random_cells(5, 20, 20, [1, 1, 1, 2, 3, 4, 5, 1, 1, 3, 6]), "LifeHistory")
    later = walled.without_marks().advance(30)
    assert later == walled.advance(30).without_marks()
    assert (str(later.rule), later.states[3]) == ("LifeInvestigator", walled.states[6])


def test_a_pattern_is_measured_analysed_and_censused_by_its_live_cells():
    marked = lifelab.Pattern.from_rle(R_PENTOMINO)
    assert (marked.population, marked.width, marked.corner, len([*marked.cells()])) == (5, 3, (1, 1), 5)
    assert lifelab.analyze(marked).final_census == lifelab.analyze("r-pentomino").final_census
    assert lifelab.census(3, rule="LifeHistory", seed="a").objects == lifelab.census(3, seed="a").objects
    starts = [R_PENTOMINO, marked, "x = 2, y = 2, rule = LifeSuper\n2o$2o!"]
    assert lifelab.census(starts=starts).objects[0].count == 2 * 8 + 1, "blocks"
