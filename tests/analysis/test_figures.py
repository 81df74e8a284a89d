import pickle

import pytest
import reference

from lifelab import Board, Pattern, analyze, load
from lifelab.analysis import eaters

LIFE = "B3/S23"
NAMES = "block", "blinker", "pulsar", "mold", "tumbler", "pentadecathlon", "glider", "loafer", "coe-ship", "pinwheel"


def phases_of(pattern, count, rule=LIFE):
    phases = [set(pattern.cells())]
    while len(phases) < count:
        phases.append(reference.step_plane(phases[-1], rule))
    return phases


@pytest.mark.parametrize("name", NAMES)
def test_the_figures_are_as_their_definitions_give_them(name):
    result = analyze(load(name).moved(-7, 90), 3)
    period = result.period
    phases = phases_of(result.subject, period + 1)
    ever = set.union(*phases)
    always = set() if result.speed else set.intersection(*phases)
    images = [reference.at_origin(reference.turned(phases[0], orientation)) for orientation in range(8)]
    assert result.heat == sum(len(phases[time] ^ phases[time + 1]) for time in range(period)) / period
    assert result.volatility == pytest.approx(1 - len(always) / len(ever))
    assert result.mod == next(time for time in range(1, period + 1) if reference.at_origin(phases[time]) in images)
    assert (result.min_population, result.max_population) == (min(map(len, phases)), max(map(len, phases)))
    if result.speed:
        assert (result.rotor, result.stator, result.cell_periods) == (None, None, None)
        return
    whole = Pattern.from_cells(ever)
    assert (result.rotor, result.stator, result.box) == (len(ever - always), len(always), (whole.width, whole.height))
    for cell in ever:
        history = [cell in phase for phase in phases[:period]]
        least = next(time for time in range(1, period + 1) if history[time:] + history[:time] == history)
        assert result.cell_periods[cell] == least


@pytest.mark.parametrize("name", ["toad", "glider", "loafer"])
def test_a_pattern_does_the_same_at_both_ends_of_its_range_of_rules(name):
    result = analyze(name)
    for rule in result.rule_range:
        assert phases_of(result.subject, 8, rule) == phases_of(result.subject, 8)


def test_the_gliders_figures_are_the_published_ones_on_the_plane_and_across_a_seam():
    for subject in load("glider"), Board.empty(9, 12).place(load("glider"), (8, 11)):
        result = analyze(subject)
        assert (result.heat, result.mod, result.box) == (4, 2, (3, 3))
        assert result.rule_range == ("B3aijn/S2ae3jnr", "B2ikn34-r5-n678/S0234-k5678")


def test_collisions_are_run_only_when_what_it_eats_is_read(monkeypatch):
    batches = []
    run = eaters.recoveries_of
    monkeypatch.setattr(eaters, "recoveries_of", lambda *given, **more: batches.append(1) or run(*given, **more))
    result = analyze("eater-1")
    assert (result.code, result.reason, result.heat, batches) == ("xs7_178c", None, 0, [])
    copy = pickle.loads(pickle.dumps(result))
    assert len(result.eats) == 3 and batches
    assert copy == result


def test_past_the_budget_what_it_eats_is_null_with_a_reason():
    result = analyze(load("pulsar") | load("block").moved(5000, 5000))
    assert (result.kind, result.eats, result.mod) == ("oscillator", None, 3)
    assert "what it eats was not tried" in result.reason


@pytest.mark.parametrize("name", ["eater-2", "queen-bee-shuttle", "pentadecathlon"])
def test_symmetry_saves_collisions_but_loses_no_meal(name):
    pattern = load(name)
    result = analyze(pattern)
    # A far block takes the symmetry away. It lies on no lane that meets the pattern.
    lopsided = analyze(pattern | load("block").moved(70, -29 - pattern.height))

    def ways(meals):
        return sorted((meal.ship, meal.heading, meal.recovery) for meal in meals)

    assert ways(result.meals) == ways(lopsided.meals)
    for meal in result.meals[::7]:
        assert Pattern.from_rle(meal.rle).advance(400) == pattern.advance(meal.phase + 400)
        assert Pattern.from_rle(meal.rle).to_rle().replace("\n", "") == meal.rle.replace("\n", "")
