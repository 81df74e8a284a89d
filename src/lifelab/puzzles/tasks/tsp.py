"""The travelling salesman: the shortest round trip through all the cities."""

from dataclasses import dataclass
from time import monotonic

import numpy as np
from numpy.typing import ArrayLike

from lifelab.base.language import Message
from lifelab.grid.arguments import seconds
from lifelab.jit.slices import machine_code, slices, snapshots
from lifelab.jit.structs import Indexes
from lifelab.puzzles import limits
from lifelab.puzzles.checks import checked_grid, square_grid
from lifelab.puzzles.kernels.held_karp import shortest_tour
from lifelab.puzzles.kernels.local_search import LocalSearch, improve_tour
from lifelab.puzzles.kernels.one_trees import prove, raise_bound

_ALWAYS_PROVEN = 20
_KICKS_A_CITY_BEFORE_PROVING = 20


@dataclass(frozen=True, slots=True)
class Tour:
    length: int
    cities: tuple[int, ...]  # These are rows of the distance matrix, starting with 0.
    optimal: bool  # It is true if no tour can be shorter, and that is proven.


def tsp(distances: ArrayLike, *, timeout: float = limits.TSP_SECONDS) -> Tour:
    """`distances[i][j]` is from city i to city j. Past 20 cities, this is the best tour found in `timeout` seconds."""
    matrix = _checked(distances)
    timeout = seconds(Message("the timeout"), timeout)
    cities, optimal = (shortest_tour(matrix), True) if len(matrix) <= _ALWAYS_PROVEN else _search(matrix, timeout)
    cities = np.roll(cities, -int(cities.argmin()))
    return Tour(int(matrix[cities, np.roll(cities, -1)].sum(dtype=np.int64)), tuple(cities.tolist()), optimal)


def _checked(distances: ArrayLike) -> Indexes:
    array = square_grid(distances, limits.CITIES).copy()
    np.fill_diagonal(array, 0)
    return checked_grid(array, 0, limits.DISTANCE)


def improvements(distances: ArrayLike) -> list[Indexes]:
    """The tours that the local search goes through at its start."""
    matrix = _checked(distances)
    if len(matrix) < 4:
        return []
    local = LocalSearch(matrix, deadline=0)

    def look() -> Indexes:
        return (local.best_tour if local.kicks else local.ring.tour).copy()

    return snapshots(improve_tour, local, look, steps=50 * len(matrix))


def _search(matrix: Indexes, timeout: float) -> tuple[Indexes, bool]:
    """Improve a tour and try to prove it the best, in turns. With more cities, the proof gets less time."""
    for function in improve_tour, raise_bound:
        machine_code(function)  # Compiling must not count against the timeout.
    start = monotonic()
    local = LocalSearch(matrix, deadline=start + timeout / 2)
    improving = slices(improve_tour, local)
    proving = prove(local)
    share_for_proof = min(0.75, 100 / len(matrix))
    spent_on_proof = 0.0
    while (now := monotonic()) < start + timeout:
        if local.kicks < _KICKS_A_CITY_BEFORE_PROVING * len(matrix) or spent_on_proof > share_for_proof * (now - start):
            next(improving)
        elif next(proving, True):
            return local.best_tour, True
        else:
            spent_on_proof += monotonic() - now
    return local.best_tour, False
