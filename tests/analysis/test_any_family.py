"""`analyze` and `symmetry` by the general path."""

import pytest

import lifelab

BOSCO = "R5,C2,S33-57,B34-45"
# This is Life, but in a family that has only the general path.
WIDE_LIFE = "R1,C2,S2-3,B3"
SAME = """kind code period displacement symmetry emits leaves growth lifespan settles_at final_census heat volatility
mod min_population max_population box rotor stator cell_periods"""


def figures_of(analysis):
    objects = [(found.code, found.count, found.positions, found.speed) for found in analysis.objects if found.code]
    return {name: getattr(analysis, name) for name in SAME.split()}, objects if analysis.growth is None else None


@pytest.mark.parametrize(
    "source",
    ["glider", "pulsar", "pentadecathlon", "xs8_rr", "diehard", "r-pentomino", "gosper-glider-gun", "space-rake"],
)
def test_the_general_path_says_what_the_fused_one_does(source):
    assert not lifelab.Rule.parse(WIDE_LIFE).is_binary
    general, fused = (lifelab.analyze(lifelab.load(source, rule=rule, at=(3, -8))) for rule in (WIDE_LIFE, "Life"))
    assert figures_of(general) == figures_of(fused)


@pytest.mark.parametrize("edges", ["torus", "dead"])
def test_it_does_so_on_a_board(edges):
    for source, generations in ("glider", 9), ("soup:general", 0), ("soup:general", 2000):
        general, fused = (
            lifelab.analyze(lifelab.load(source, rule=rule, board="24x20", edges=edges), generations)
            for rule in (WIDE_LIFE, "Life")
        )
        assert figures_of(general)[0] == figures_of(fused)[0]


def test_the_objects_of_many_states_are_told_apart_and_named():
    ship, beacon = (lifelab.load(code, rule="23/3/3") for code in ("xq4_46bqs8_08", "xp3_318c"))
    field = ship | beacon.advance(1).moved(-40, 0) | beacon.moved(-40, -30)
    result = lifelab.analyze(field, templates={"mine": beacon})
    assert (result.kind, result.settles_at, result.final_census) == ("settles", 0, {"xp3_318c": 2, "xq4_46bqs8_08": 1})
    assert [(found.name, found.count, found.period) for found in result.objects] == [("mine", 2, 3), (None, 1, 4)]
    assert result.objects[0].positions == ((-40, -30), (-40, 0))


def test_a_cell_that_only_changes_its_state_is_in_the_rotor():
    clock = lifelab.analyze(lifelab.Pattern.from_rle(".BA$C2.C$.2C!", rule="WireWorld"))
    assert (clock.kind, clock.period, clock.mod, clock.heat, clock.volatility) == ("oscillator", 6, 3, 3, 1)
    assert (clock.rule_range, clock.min_population, set(clock.cell_periods.values())) == (None, 6, {6})


def test_a_bug_and_an_ant_are_recognised():
    bug = lifelab.analyze(lifelab.load("xq6_gsvvvvvvsgz37foggof73", rule=BOSCO).advance(2))
    assert (bug.code, bug.speed, len(bug.objects)) == ("xq6_gsvvvvvvsgz37foggof73", "5c/6 orthogonal", 1)
    ant = lifelab.analyze("langtons-ant")
    assert (ant.growth, ant.period) == ("linear", 104)


def test_symmetry_follows_any_rule():
    general, fused = (lifelab.symmetry(lifelab.load("pulsar", rule=rule), 4) for rule in (WIDE_LIFE, "Life"))
    assert general.generations == fused.generations
    last = lifelab.symmetry(generations=80, soups=3, board="30x20", rule="23/3/3", seed="a").generations[-1]
    counted = lifelab.census(3, board="30x20", rule="23/3/3", seed="a")
    assert counted.lifespan.max < 80
    assert (last.objects, last.unknown_groups) == (sum(counted.counts().values()) / 3, 0)
