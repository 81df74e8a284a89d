"""Which spaceships a still life or an oscillator eats: every collision is tried.

Each ship starts just before it can first touch the pattern, on every lane and at every timing. A direction that
a symmetry of the pattern maps to one that has been tried is not tried again.
"""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

import numpy as np

from lifelab.analysis.collisions import STRAY_DISTANCE, recoveries_of
from lifelab.analysis.field import corner_of
from lifelab.analysis.figures import Figures, Image
from lifelab.analysis.objects.separation import species_of_cycle
from lifelab.analysis.objects.tracing import Tracer, as_shape
from lifelab.analysis.usual_names import usual_name
from lifelab.base import limits
from lifelab.cells.shapes import PLANE
from lifelab.engines.choice import check_threads
from lifelab.engines.window.cells import SIDE
from lifelab.engines.window.step import STEP
from lifelab.formats.apgcode import cells_of
from lifelab.formats.object_names import NAMES
from lifelab.formats.small_rle import write_small_rle
from lifelab.geometry.boxes import TOUCHING
from lifelab.geometry.point_sets import united
from lifelab.geometry.points import point, x_of, y_of
from lifelab.geometry.symmetry import TURNS, Transform
from lifelab.jit.scalars import Flag
from lifelab.jit.structs import Integers
from lifelab.rules.rule import Rule

SHIPS = "xq4_153", "xq4_6frc", "xq4_27dee6", "xq4_27deee6"
RECOVERY_LIMIT = 256  # generations after the ship would have passed
_SHIP_PERIOD = 4
_SHIP_ROOM = 11  # cells, for the longest ship and a gap
_WIDTH = 2 * TOUCHING + 1
_WITHIN_TOUCH = point(np.arange(_WIDTH**2) % _WIDTH - TOUCHING, np.arange(_WIDTH**2) // _WIDTH - TOUCHING)
_HEADINGS = {
    **{(0, -1): "N", (1, -1): "NE", (1, 0): "E", (1, 1): "SE"},
    **{(0, 1): "S", (-1, 1): "SW", (-1, 0): "W", (-1, -1): "NW"},
}


@dataclass(frozen=True, slots=True)
class Meal:
    """The ship starts with its corner at `position`, when the eater is `phase` generations on. `rle` has both."""

    ship: str
    heading: str
    position: tuple[int, int]
    phase: int
    recovery: int
    rle: str


class _Ship(NamedTuple):
    """One ship in one direction."""

    code: str
    cells: Integers
    footprint: Integers  # all that it covers in a period
    move: tuple[int, int]


class _Salvo(NamedTuple):
    """A ship on each of its tracks. The images of the pattern give its results for this direction and for others."""

    ship: _Ship
    starts: Integers
    images: list[Image]


class EaterTest:
    """The collisions for one pattern on the plane. Their cost is known before any is run."""

    def __init__(self, figures: Figures) -> None:
        self._figures = figures
        self._generations = _SHIP_PERIOD * (max(figures.box) + 2 * _SHIP_ROOM) + RECOVERY_LIMIT

    @property
    def is_affordable(self) -> bool:
        width, height = self._figures.box
        tiles = (1 + (width + STRAY_DISTANCE) / SIDE) * (1 + (height + STRAY_DISTANCE) / SIDE)
        work = self._figures.cycle.period * tiles * self._generations / STEP
        # There are more tracks than this, and a vast pattern must be refused before they are listed.
        if work * max(width, height) > limits.COLLISION_TILE_STEPS:
            return False
        return work * sum(len(salvo.starts) for salvo in self._salvos) <= limits.COLLISION_TILE_STEPS

    def meals(self, stop: Flag) -> tuple[Meal, ...]:
        """A raised `stop` ends it with `StoppedError`."""
        figures = self._figures
        run = partial(recoveries_of, figures.rule, figures.cycle, generations=self._generations, stop=stop)
        with ThreadPoolExecutor(check_threads(None)) as pool:
            results = pool.map(run, (salvo.starts[:, None] + salvo.ship.cells for salvo in self._salvos))
            return tuple(
                self._meal(salvo.ship, int(salvo.starts[track]), phase, int(recoveries[track, phase]), image)
                for salvo, recoveries in zip(self._salvos, results, strict=True)
                for image in salvo.images
                for track, phase in np.argwhere(recoveries).tolist()
            )

    @cached_property
    def _salvos(self) -> list[_Salvo]:
        zone = united([self._figures.envelope[:, None] + _WITHIN_TOUCH])
        images = [image for image in self._figures.images if image.transform.xx * image.transform.xy == 0]
        tried = set()
        salvos = []
        for ship in _ships_of(self._figures.rule):
            own = []
            for image in images:
                if (direction := (ship.code, image.transform(*ship.move))) not in tried:
                    tried.add(direction)
                    own.append(image)
            if own:
                salvos.append(_Salvo(ship, _starts(ship, zone), own))
        return salvos

    def _meal(self, ship: _Ship, start: int, phase: int, recovery: int, image: Image) -> Meal:
        figures = self._figures
        cells = _transformed(ship.cells + start, image.transform) + image.shift
        phase = (phase + image.phase) % figures.cycle.period
        both = figures.field.places(np.concatenate([cells, figures.cycle.phase(phase)]))
        (position,) = figures.field.places(np.array([corner_of(cells)]))
        dx, dy = image.transform(*ship.move)
        heading = _HEADINGS[(dx > 0) - (dx < 0), (dy > 0) - (dy < 0)]
        return Meal(ship.code, heading, position, phase, recovery, write_small_rle(both, str(figures.rule)))


@lru_cache(4)
def _ships_of(rule: Rule) -> list[_Ship]:
    """The standard ships that fly in a rule as they do in Life, in each direction.

    One phase of a ship is enough: any other, and its mirror image, comes to this one on some track.
    """
    return [ship for code in SHIPS for ship in _directions_of(code, rule)]


def _directions_of(code: str, rule: Rule) -> Iterator[_Ship]:
    tracer = Tracer(rule)
    for turn in TURNS:
        cycle = tracer.cycle(as_shape([turn(x, y) for x, y in cells_of(code)], PLANE), _SHIP_PERIOD)
        if cycle and cycle.moves and cycle.period == _SHIP_PERIOD:
            own_code = species_of_cycle(cycle, rule, odd=False).code
            if usual_name(own_code, rule) == NAMES[code]:
                move = int(cycle.phase(_SHIP_PERIOD)[0] - cycle.cells[0])
                yield _Ship(own_code, cycle.phase(0), united([cycle.cells]), (x_of(move), y_of(move)))


def _starts(ship: _Ship, zone: Integers) -> Integers:
    """On each track that enters the zone, the place from which the ship first does so within a period."""
    dx, dy = ship.move
    places = united([zone[:, None] - ship.footprint])
    periods = (x_of(places) * dx + y_of(places) * dy) // (dx * dx + dy * dy)
    order = np.argsort(periods, kind="stable")
    _, firsts = np.unique((places - periods * point(dx, dy))[order], return_index=True)
    return places[order[firsts]]


def _transformed(cells: Integers, transform: Transform) -> Integers:
    return point(*transform(x_of(cells), y_of(cells)))
