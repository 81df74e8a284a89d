from itertools import islice

import numpy as np
import puzzle_answers as slow
import pytest
from modes import both_modes, compiled_mode  # noqa: F401

from lifelab import InputError, puzzles
from lifelab.jit.slices import slices
from lifelab.puzzles.kernels.local_search import LocalSearch, improve_tour
from lifelab.puzzles.kernels.one_trees import prove


def random_distances(cities, most, is_symmetric, seed):
    distances = np.random.default_rng(seed).integers(0, most + 1, (cities, cities), np.int32)
    np.fill_diagonal(distances, 0)
    return np.minimum(distances, distances.T) if is_symmetric else distances


@pytest.mark.usefixtures("both_modes")
@pytest.mark.parametrize("most", [2, 10**9])
def test_a_small_tour_is_the_smallest_of_the_shortest(most):
    for cities in range(1, 8):
        distances = random_distances(cities, most, cities % 2, cities) - np.eye(cities, dtype=int)
        assert puzzles.tsp(distances) == puzzles.Tour(*slow.tsp(distances), optimal=True)


@pytest.mark.parametrize("is_symmetric", [True, False])
@pytest.mark.parametrize("most", [3, 1000, 10**9])
def test_branch_and_bound_alone_reaches_the_optimum(both_modes, most, is_symmetric):  # noqa: F811
    for seed in range(30 if both_modes == "compiled" else 2):
        distances = random_distances(12 if both_modes == "compiled" else 7, most, is_symmetric, seed)
        local = LocalSearch(distances)
        assert not any(prove(local))
        assert sorted(local.best_tour) == list(range(len(distances)))
        assert slow.tour_length(distances, local.best_tour) == puzzles.tsp(distances).length


@pytest.mark.parametrize("is_symmetric", [True, False])
@pytest.mark.parametrize("cities", [4, 5, 40])
def test_local_search_keeps_a_tour_and_knows_its_length(both_modes, cities, is_symmetric):  # noqa: F811
    local = LocalSearch(random_distances(cities, 100, is_symmetric, 0))
    distances, ring = local.ring.distance.reshape(cities, cities), local.ring
    for _ in islice(slices(improve_tour, local), 16 if both_modes == "compiled" else 10):
        assert ring.tour[ring.position].tolist() == list(range(cities))
        assert slow.tour_length(distances, ring.tour) == local.length
        assert slow.tour_length(distances, local.best_tour) == local.best_length
    assert local.kicks


@pytest.mark.usefixtures("compiled_mode")
@pytest.mark.parametrize(
    ("name", "length"), [("burma14", 3323), ("ulysses22", 7013), ("gr24", 1272), ("berlin52", 7542)]
)
def test_tsplib_optima_are_found_and_proven(name, length):
    tour = puzzles.tsp(puzzles.read_tsplib(slow.shared_text(f"tsp/{name}.tsp")).distances, timeout=60)
    assert (tour.length, tour.optimal) == (length, True)


@pytest.mark.usefixtures("compiled_mode")
@pytest.mark.parametrize("is_symmetric", [True, False])
def test_a_tour_that_time_cut_short_is_not_called_optimal(is_symmetric):
    distances = random_distances(300, 10**9, is_symmetric, 0)
    tour = puzzles.tsp(distances, timeout=0)
    assert not tour.optimal and tour.cities[0] == 0 and sorted(tour.cities) == list(range(300))
    assert tour.length == slow.tour_length(distances, tour.cities)


@pytest.mark.parametrize("timeout", [-1, float("nan"), "1"])
def test_a_timeout_is_seconds(timeout):
    with pytest.raises(InputError, match="timeout"):
        puzzles.tsp([[0]], timeout=timeout)
