from math import hypot

import numpy as np
import pytest
import reference

import lifelab
from lifelab.censuses.statistics import student_95
from lifelab.censuses.sweep.axes import densities_in

LIFE = "B3/S23"


def reference_ending(start, edges, window):
    """The lifespan and the population then, or None if the window is never met."""
    lifespan, period, end = reference.stable_phase(start, LIFE, edges, 10_000)
    if window is None:
        return lifespan, end.sum()
    populations = []
    for _ in range(lifespan + period + window + 1):
        populations.append(start.sum())
        start = reference.step_board(start, LIFE, edges)
    times = (time for time in range(lifespan + period) if len(set(populations[time : time + window + 1])) == 1)
    return next(((time, populations[time]) for time in times), None)


@pytest.mark.parametrize(("edges", "window"), [("torus", None), ("torus", 1), ("dead", 5), ("dead", 200)])
def test_a_sweep_a_census_and_a_run_agree_with_the_reference(edges, window):
    options, seeds = {"edges": edges, "stable_window": window, "seed": "w"}, [f"w{number}" for number in range(60)]
    starts = [lifelab.Board.random(12, 9, density=0.4, seed=seed, edges=edges) for seed in seeds]
    endings = [reference_ending(start.to_array(), edges, window) for start in starts]
    times, populations = np.array([ending for ending in endings if ending]).T
    (point,) = lifelab.sweep("12x9", [0.4], soups=60, **options).points
    assert (point.lifespan.mean, point.lifespan.median) == pytest.approx((times.mean(), np.median(times)))
    assert point.quantiles == pytest.approx({percent: np.percentile(times, percent) for percent in (5, 25, 75, 95)})
    reach = 2.0 * times.std(ddof=1) / len(times) ** 0.5
    assert point.interval == pytest.approx((times.mean() - reach, times.mean() + reach), abs=0.01 * reach)
    assert point.final_density == pytest.approx(populations.mean() / 108)
    assert point.died_share == np.sum(populations == 0) / 60
    assert point.unresolved.seeds == tuple(seed for seed, ending in zip(seeds, endings, strict=True) if not ending)
    records = []
    census = lifelab.census(60, board="12x9", density=0.4, each=records.append, **options)
    assert [(record.lifespan, record.final_population) for record in records] == [e or (None, None) for e in endings]
    assert (census.lifespan, census.never_stable) == (point.lifespan, point.unresolved.count)
    assert (window or 0) < 5 or census.never_stable > 0
    runs = [lifelab.Simulation(start).advance_until_stable(window=window).lifespan for start in starts]
    assert runs == [ending and ending[0] for ending in endings]


def test_a_sweep_agrees_with_the_reference_answers(answers):
    rows = [row for row in answers("stable-phase.csv") if row["width"] == "50"]
    for row, point in zip(rows, lifelab.sweep("50x20", soups=2000, seed="test").points, strict=True):
        assert point.density == float(row["density"])
        error = hypot(point.standard_error, float(row["lifespan_se"]))
        assert abs(point.lifespan.mean - float(row["lifespan_mean"])) < 4 * error
        error = float(row["final_density_se"]) * hypot(1, (int(row["boards"]) / 2000) ** 0.5)
        assert abs(point.final_density - float(row["final_density"])) < 4 * error


def test_sizes_and_rules_are_swept_and_an_explosive_rule_spoils_no_other():
    result = lifelab.sweep(boards="20x20, 30x20", rules=[LIFE, "B2/S"], soups=1, seed="test")
    places = [(str(point.rule), point.board, point.density, point.boards) for point in result.points]
    assert places == [
        (LIFE, (20, 20), 0.5, 1),
        (LIFE, (30, 20), 0.5, 1),
        ("B2/S", (20, 20), 0.5, 0),
        ("B2/S", (30, 20), 0.5, 0),
    ]
    assert "does not settle" in result.points[2].refusal
    (point,) = lifelab.sweep(rules="B2/S", soups=40, max_generations=100).points
    assert (point.unresolved.count, point.lifespan, point.interval, point.final_density) == (40, None, None, None)


@pytest.mark.parametrize(
    ("text", "densities"),
    [
        ("0.1:0.3:0.1", [0.1, 0.2, 0.3]),
        ("0,1:0,35:0,1", [0.1, 0.2, 0.3]),
        ("0.3:0.1:-0.1", [0.3, 0.2, 0.1]),
        ("0.2, .5,1", [0.2, 0.5, 1]),
        ("0,2; 0,5", [0.2, 0.5]),
    ],
)
def test_densities_are_read_as_people_type_them(text, densities):
    assert densities_in(text) == densities


@pytest.mark.parametrize(
    "text", ["0.1:0.9", "0.1:0.9:0", "0.9:0.1:0.1", "0:1:1e-9", "a", "", "10:90:10", "nan:1:1", "0:1e400009:1"]
)
def test_other_densities_are_refused(text):
    with pytest.raises(lifelab.InputError, match=r"densit|points"):
        lifelab.sweep(densities=text)


def test_intervals_use_students_t():
    assert [student_95(degrees) for degrees in (1, 5, 10, 1000)] == pytest.approx(
        [12.71, 2.571, 2.228, 1.962], abs=0.005
    )
