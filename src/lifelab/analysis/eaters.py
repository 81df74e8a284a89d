"""Which spaceships a still life or an oscillator eats: every collision is tried.

The collisions are laid side by side on the plane, too far apart to meet, and run as one pattern.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import compress, islice
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from lifelab.analysis.field import Field
from lifelab.analysis.species import upright_species
from lifelab.analysis.usual_names import usual_name
from lifelab.base import limits
from lifelab.engines.choice import check_threads
from lifelab.formats.apgcode import cells_of
from lifelab.formats.object_names import NAMES
from lifelab.geometry.points import point, x_of, y_of
from lifelab.jit.structs import Integers
from lifelab.patterns.pattern import Pattern
from lifelab.patterns.simulation import phases_of
from lifelab.rules.rule import Rule

Outcome = TypeVar("Outcome")

SHIPS = "xq4_153", "xq4_6frc", "xq4_27dee6", "xq4_27deee6"
RECOVERY_LIMIT = 256  # generations after the ship would have passed
_SHIP_PERIOD = 4
_SHIP_SIZE = 7
_GAP = 4  # a ship that keeps this far from a box touches nothing in it
_COLLISIONS_AT_ONCE = 512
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


class _Shot(NamedTuple):
    ship: str
    heading: str
    cells: Integers


class _Collision(NamedTuple):
    shot: _Shot
    phase: int


def meals_of(eater: Pattern, period: int) -> tuple[Meal, ...] | None:
    """None if there are too many collisions to try."""
    lanes = 16 * (eater.width + eater.height) + 400
    if lanes * period * (eater.population + 20) > limits.COLLISION_CELLS:
        return None
    targets = [Field.of(phase, eater.corner).cells for phase in islice(phases_of(eater), period)]
    envelope = np.concatenate(targets)
    span = int(max(np.ptp(x_of(envelope)), np.ptp(y_of(envelope))))
    bench = _Bench(eater.rule, targets, _SHIP_PERIOD * (span + 2 * (_GAP + _SHIP_SIZE)) + RECOVERY_LIMIT)
    shots = [shot for code in SHIPS for shot in _shots(code, eater.rule, envelope)]
    collisions = [_Collision(shot, phase) for shot in shots for phase in range(period)]
    eaten = _in_parallel(bench.eaten, collisions)
    meals = []
    for (shot, phase), recovery in zip(eaten, _in_parallel(bench.recoveries, eaten), strict=True):
        both = _pattern(np.concatenate([shot.cells, targets[phase]]), eater.rule).moved(*eater.corner)
        position = _pattern(shot.cells, eater.rule).moved(*eater.corner).corner
        meals.append(Meal(shot.ship, shot.heading, position, phase, recovery, both.to_rle()))
    return tuple(meals)


def _in_parallel(job: Callable[[list[_Collision]], list[Outcome]], collisions: list[_Collision]) -> list[Outcome]:
    groups = (collisions[at : at + _COLLISIONS_AT_ONCE] for at in range(0, len(collisions), _COLLISIONS_AT_ONCE))
    with ThreadPoolExecutor(check_threads(None)) as pool:
        return [outcome for outcomes in pool.map(job, groups) for outcome in outcomes]


def _shots(code: str, rule: Rule, envelope: Integers) -> Iterator[_Shot]:
    """The ship on every lane that passes near the envelope, from four sides.

    One phase of the ship is enough: any other, and its mirror image, comes to this one on some lane.
    """
    for turns in range(4):
        ship = Pattern.from_cells(cells_of(code), rule=rule).rotated(turns)
        *phases, later = islice(phases_of(ship), _SHIP_PERIOD + 1)
        if later.corner == ship.corner or later != ship.moved(*later.corner):
            continue  # it is no spaceship in this rule
        own_code = upright_species([list(phase.cells()) for phase in phases], True, rule).code
        if usual_name(own_code, rule) != NAMES[code]:
            continue
        cells = Field.of(ship).cells
        heading = _HEADINGS[np.sign(later.corner[0]), np.sign(later.corner[1])]
        for x, y in _starts(later.corner, envelope):
            yield _Shot(own_code, heading, cells + point(x, y))


def _starts(move: tuple[int, int], envelope: Integers) -> Iterator[tuple[int, int]]:
    """Corners along a side of the envelope's box, one for each track. `move` is the ship's in one period."""
    if move[1] == 0:
        transposed = point(y_of(envelope), x_of(envelope))
        yield from ((x, y) for y, x in _starts(move[::-1], transposed))
        return
    xs = x_of(envelope)
    ys = y_of(envelope)
    (dx, dy) = move
    top, bottom = int(ys.min()) - _GAP - _SHIP_SIZE, int(ys.max()) + _GAP + 1
    drift = -dx * (bottom - top)
    for x in range(int(xs.min()) - _GAP - _SHIP_SIZE + min(drift, 0), int(xs.max()) + _GAP + 1 + max(drift, 0)):
        yield from ((x, top - back if dy > 0 else bottom + back) for back in range(abs(dy)))


def _points(pattern: Pattern) -> Integers:
    return point(*pattern.configuration.cells.strips().points().T)


def _pattern(cells: Integers, rule: Rule) -> Pattern:
    return Pattern.from_cells(np.stack([x_of(cells), y_of(cells)], axis=1), rule=rule)


class _Bench:
    def __init__(self, rule: Rule, targets: list[Integers], generations: int) -> None:
        self._rule = rule
        self._targets = targets
        self._generations = generations
        self._spacing = 4 * generations

    def eaten(self, collisions: list[_Collision]) -> list[_Collision]:
        """Those that end with the target as it would have been, and nothing else."""
        start = np.concatenate([self._targets_at(0, collisions), self._ships(collisions)])
        end = _points(_pattern(start, self._rule).advance(self._generations))
        is_spoilt = self._differ(end, self._targets_at(self._generations, collisions), len(collisions))
        return list(compress(collisions, ~is_spoilt))

    def recoveries(self, eaten: list[_Collision]) -> list[int]:
        """From the last generation in which neither has felt the other, to the first with the target alone."""
        ships = self._ships(eaten)
        count = len(eaten)
        starts = np.concatenate([self._targets_at(0, eaten), ships]), ships
        times = np.zeros(count, int)
        has_met = np.zeros(count, bool)
        was_busy = np.ones(count, bool)
        runs = (map(_points, phases_of(_pattern(start, self._rule))) for start in starts)
        for generation, (both, ships) in enumerate(zip(*runs, strict=True)):
            targets = self._targets_at(generation, eaten)
            has_met |= self._differ(both, np.concatenate([targets, ships]), count)
            times += was_busy & has_met
            if not (was_busy := self._differ(both, targets, count)).any():
                break
        return times.tolist()

    def _ships(self, collisions: list[_Collision]) -> Integers:
        return self._side_by_side([shot.cells for shot, _ in collisions])

    def _targets_at(self, generation: int, collisions: list[_Collision]) -> Integers:
        """As they would be with no ship."""
        return self._side_by_side([self._targets[(phase + generation) % len(self._targets)] for _, phase in collisions])

    def _side_by_side(self, figures: list[Integers]) -> Integers:
        return np.concatenate(figures) + np.repeat(np.arange(len(figures)) * self._spacing, list(map(len, figures)))

    def _differ(self, one: Integers, other: Integers, count: int) -> NDArray[np.bool_]:
        """For each collision."""
        cells = np.setxor1d(one, other, assume_unique=True)
        return np.bincount((x_of(cells) + self._spacing // 2) // self._spacing, minlength=count) > 0
