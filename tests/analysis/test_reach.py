"""What is large, slow, far apart or growing."""

import pytest

import lifelab
from lifelab import Board, Kind, Pattern, analyze, load
from lifelab.analysis.analyze import analysis_of
from lifelab.analysis.far_future import is_quadratic_far_ahead
from lifelab.analysis.history import population_history
from lifelab.analysis.naming import Names
from lifelab.jit.scalars import Flag
from lifelab.jit.status import StoppedError

GUN = load("gosper-glider-gun")
PUFFER_2 = "3bo$4bo$o3bo$b4o4$o$b2o$2bo$2bo$bo3$3bo$4bo$o3bo$b4o!"


def test_neither_ash_nor_ships_multiply_a_mechanisms_period():
    beside_a_pulsar = analyze(load("blinker-puffer-1") | load("pulsar").moved(60, 2))
    assert (beside_a_pulsar.kind, beside_a_pulsar.period, beside_a_pulsar.displacement) == (Kind.PUFFER, 8, (-4, 0))
    dirty = analyze(Pattern.from_rle(PUFFER_2))
    assert (dirty.kind, dirty.period, dirty.displacement, dirty.growth) == (Kind.PUFFER, 140, (70, 0), "linear")
    assert analyze(load("p22-glider-gun") | load("pentadecathlon").moved(-20, -20)).period == 22


def test_engines_of_different_speeds_are_each_given():
    both = analyze(GUN | load("blinker-puffer-1").moved(-200, -100))
    assert (both.kind, both.growth, both.emits, both.leaves) == (Kind.GROWS, "linear", ("xq4_153",), ("xp2_7",))
    assert [(engine.period, engine.displacement) for engine in both.engines] == [(8, (-4, 0)), (30, (0, 0))]


def test_a_wickstretcher_and_a_spacefiller_are_known_by_how_they_grow():
    stretcher = analyze(load("crab") | load("boat").rotated().moved(7, 12))
    assert (stretcher.kind, stretcher.period, stretcher.speed) == (Kind.WICKSTRETCHER, 4, "c/4 diagonal")
    square = analyze(Pattern.from_cells([(0, 0)], rule="B12345678/S012345678"), max_generations=512)
    assert (square.kind, square.growth) == (Kind.SPACEFILLER, "quadratic")


def test_highlifes_replicator_and_bomber_have_their_names():
    assert analyze(Pattern.from_rle("2b3o$bo2bo$o3bo$o2bo$3o!", rule="HighLife")).name == "replicator"
    bomber = analyze("bomber", 7)
    assert (bomber.name, bomber.speed, str(bomber.subject.rule)) == ("bomber", "c/6 diagonal", "B36/S23")


def test_a_gun_that_fires_at_something_far_away_is_not_called_a_gun():
    (head, *_) = GUN.advance(300).matches(load("glider"), turns=True, phases=True)[::-1]
    target = load("block").moved(head[0] + 10**5, head[1] + 10**5)
    result = analyze(GUN | target, max_generations=8000)
    assert (result.kind, result.growth, result.emits) == (Kind.UNKNOWN, None, None)
    assert "on course to hit" in result.reason
    assert analyze(GUN | target.moved(50, 0), max_generations=8000).kind is Kind.GUN


def test_a_gun_keeps_its_name_at_any_age():
    assert analyze(GUN.rotated(), 1001).name == "Gosper glider gun"


@pytest.mark.parametrize("name", ["Coe ship", "Schick engine", "ecologist", "2-engine Cordership"])
def test_a_ship_is_one_object_in_every_phase_even_beside_chaos(name):
    ship = load(name)
    chaos = load("r-pentomino").moved(-3000, 5000)
    for phase in range(0, ship.period, 1 + ship.period // 21 * 7):
        alone = analyze(ship, phase)
        assert (alone.name, alone.final_census, alone.reason) == (name, {alone.code: 1}, None)
        field = analyze(ship.advance(phase) | chaos, max_generations=1)
        assert [(found.name, found.count) for found in field.objects] == [(name, 1), (None, 1)]


def test_a_ship_with_a_loose_spark_is_one_object_across_a_toruss_seams():
    for phase in range(16):
        result = analyze(Board.empty(40, 40).place(load("coe-ship").advance(phase), (35, 36)))
        assert (result.name, result.period) == ("Coe ship", 16)


def test_a_glider_loop_is_one_object_and_a_collection_has_the_period_of_all():
    loop = load("p61 glider loop")
    settled = analyze(loop | load("diehard").moved(-200, 0))
    assert (settled.settles_at, settled.final_census) == (130, {loop.code: 1})
    others = [load(name) for name in ("p59 glider loop", "p53 glider loop", "p67 glider loop")]
    collection = analyze(
        loop | others[0].moved(300, 0) | others[1].moved(600, 0) | others[2].moved(900, 0), max_generations=5000
    )
    assert (collection.kind, collection.period, len(collection.objects)) == (Kind.OSCILLATOR, 61 * 59 * 53 * 67, 4)
    assert collection.heat is None and "not measured" in collection.reason


@pytest.mark.parametrize("seed", range(12))
def test_settles_at_is_the_first_generation_with_only_the_final_objects(seed):
    start = Board.random(5, 5, seed=seed).to_pattern()
    result = analyze(start)
    assert result.lifespan == lifelab.Simulation(start).advance_until_stable().lifespan <= result.settles_at

    def is_final(generation):
        later = analyze(start, generation)
        return later.settles_at == 0 and later.final_census == result.final_census

    assert is_final(result.settles_at)
    assert result.settles_at == 0 or not is_final(result.settles_at - 1)


def test_methuselahs_settle_at_their_published_figures():
    figures = {"thunderbird": 243, "blom": 23_314, "r-pentomino": 1103, "acorn": 5206, "rabbits": 17_331}
    assert {name: analyze(name).settles_at for name in figures} == figures


def test_objects_may_be_billions_of_cells_apart():
    far = 10**12
    glider = load("glider")
    field = glider | load("block").moved(4 * far, 9) | load("blinker").moved(-3 * far, 5 * far)
    result = analyze(field)
    assert (result.kind, result.final_census) == (Kind.SETTLES, {"xp2_7": 1, "xq4_153": 1, "xs4_33": 1})
    assert {found.name: found.positions for found in result.objects}["blinker"] == ((-3 * far, 5 * far),)
    assert lifelab.Simulation(field | load("diehard").moved(far, -far)).advance_until_stable().lifespan == 130
    doomed = analyze(glider | load("block").moved(far, far))
    assert (doomed.kind, doomed.final_census) == (Kind.UNKNOWN, None)
    assert "4e+12" in doomed.reason
    blocks = [load("block").moved(x * far, 0) for x in (0, 1, 2, 3)]
    assert analyze(blocks[0] | blocks[1] | blocks[2]).symmetry == "D4_+"
    assert analyze(blocks[0] | blocks[1] | blocks[3]).symmetry == "D2_+"


def test_large_ships_of_different_speeds_are_seen_to_settle():
    fleet = load("2-engine Cordership") | load("sir-robin").moved(0, -20_000) | load("dragon").moved(9000, 0)
    assert analyze(fleet).settles_at == 0
    assert lifelab.Simulation(fleet).advance_until_stable(3000).period == 96


def test_an_object_on_a_wide_enough_tube_is_what_it_is_on_the_plane():
    assert analyze(Pattern.from_rle("x = 3, y = 3, rule = B3/S23:T0,7\nbo$2bo$3o!")).code == "xq4_153"
    with pytest.raises(lifelab.InputError, match="tube"):
        analyze(Pattern.from_rle("x = 3, y = 3, rule = B3/S23:T0,4\nbo$2bo$3o!"))


def test_an_analysis_reports_its_progress_and_can_be_stopped():
    stop = Flag()
    ages = []

    def progress(age):
        ages.append(age)
        stop.raised = age >= 1000

    with pytest.raises(StoppedError):
        analysis_of(GUN, 0, Names(GUN.rule, None, "en"), 10**6, stop, progress)
    assert ages == [256, 512, 1024]


def test_far_ahead_only_quadratic_growth_is_taken_for_it():
    assert is_quadratic_far_ahead(Pattern.from_cells([(0, 0)], rule="B12345678/S012345678"), Flag())
    assert not is_quadratic_far_ahead(GUN, Flag())
    assert not is_quadratic_far_ahead(load("pulsar"), Flag())


def test_a_result_prints_itself_and_draws_its_rotor():
    result = analyze("pinwheel")
    assert str(result).startswith("pinwheel: oscillator\n") and f"Heat {result.heat:.1f}" in str(result)
    assert "Rotor and stator" in result._repr_html_() and f"stator: {result.stator} cells" in result._repr_html_()
    # The pinwheel's population never changes, so it has no such panel.
    assert lifelab.plot(analyze("pulsar")).axes[0].get_title("left") == "Population"
    simulation = lifelab.Simulation.open("glider")
    assert "<svg" in simulation._repr_html_() and str(simulation).startswith(".O.\n")


def test_a_long_history_is_sampled_and_true():
    history = dict(population_history(lifelab.Simulation(GUN), 100_001))
    assert 1000 < len(history) < 2100
    assert all(history[time] == GUN.advance(time).population for time in (0, 640, 99_968, 100_001))


def test_symmetry_is_the_same_on_any_number_of_threads_and_keeps_a_ship_whole():
    one, three = (lifelab.symmetry(generations=30, soups=3, board="20x14", seed="t", threads=n) for n in (1, 3))
    assert one == three
    assert {(row.objects, row.unknown_groups) for row in lifelab.symmetry("coe-ship", 16).generations} == {(1, 0)}
