"""The tsp task."""

import numpy as np
from numpy.typing import NDArray

from lifelab import puzzles
from lifelab.base.language import Message
from lifelab.jit.structs import Indexes
from lifelab.puzzles import limits
from lifelab.puzzles.reading.grids import Reader
from lifelab.puzzles.tasks.tsp import improvements
from lifelab.views.puzzles.options import Options
from lifelab.views.puzzles.pictures import Map
from lifelab.views.puzzles.reports import Answer

Positions = NDArray[np.float64] | None


def tsp(text: str, options: Options) -> Answer:
    if text.lstrip()[:1].isalpha():
        cities = puzzles.read_tsplib(text)
        return _round_trip(cities.distances, cities.positions, options)
    with Reader(text) as reader:
        count = reader.number(Message("the number of cities"), limits.CITIES)
        distances = reader.rows(count, count, may_omit_spaces=False)
        reader.end()
        return _round_trip(distances, None, options)


def _round_trip(distances: Indexes, positions: Positions, options: Options) -> Answer:
    tour = puzzles.tsp(distances, timeout=options.timeout)
    numbers = [city + 1 for city in tour.cities]
    points = _points(positions, tour)
    return Answer(
        f"{tour.length}\n{' '.join(map(str, numbers))}\n{'optimal' if tour.optimal else 'not proven'}\n".encode(),
        lambda: {"answer": tour.length, "cities": numbers, "optimal": tour.optimal},
        lambda: Map(points, np.array(tour.cities)),
        lambda: (Map(points, cities) for cities in improvements(distances)),
    )


def _points(positions: Positions, tour: puzzles.Tour) -> NDArray[np.float64]:
    """Cities with no positions stand in a circle, in the order of the tour."""
    if positions is None:
        angles = 2 * np.pi * np.argsort(tour.cities) / len(tour.cities)
        positions = np.stack([np.sin(angles), np.cos(angles)], axis=1)
    points = positions * (1, -1)
    points -= points.min(axis=0)
    return points / (points.max() or 1)
