"""Which spaceships a still life or an oscillator eats: every collision is tried.

The collisions are laid side by side on the plane, too far apart to meet, and run as one pattern.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifelab.analysis.behaviour import phases_of
from lifelab.analysis.field import Field, corner_of
from lifelab.base import limits
from lifelab.bits.structs import Integers
from lifelab.grid.points import point, x_of, y_of
from lifelab.patterns.apgcode import cells_of
from lifelab.patterns.pattern import Pattern
from lifelab.rules.rule import Rule

SHIPS = "xq4_153", "xq4_6frc", "xq4_27dee6", "xq4_27deee6"
RECOVERY_LIMIT = 256  # generations after the ship would have passed
_SHIP_PERIOD, _SHIP_SIZE = 4, 7
_GAP = 4  # a ship that keeps this far from a box touches nothing in it
_COLLISIONS_AT_ONCE = 2048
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
    target: Integers


def meals_of(eater: Pattern, period: int) -> tuple[Meal, ...] | None:
    """None if there are too many collisions to try."""
    lanes = 16 * (eater.width + eater.height) + 400
    if lanes * period * (eater.population + 20) > limits.COLLISION_CELLS:
        return None
    targets = [Field.of(phase, eater.corner).cells for phase in phases_of(eater, period)]
    envelope = np.concatenate(targets)
    span = int(max(np.ptp(x_of(envelope)), np.ptp(y_of(envelope))))
    bench = _Bench(eater.rule, _SHIP_PERIOD * (span + 2 * (_GAP + _SHIP_SIZE)) + RECOVERY_LIMIT)
    shots = [shot for code in SHIPS for shot in _shots(code, eater.rule, envelope)]
    collisions = (_Collision(shot, phase, target) for shot in shots for phase, target in enumerate(targets))
    meals = []
    while some := list(islice(collisions, _COLLISIONS_AT_ONCE)):
        eaten = bench.eaten(some)
        for (shot, phase, target), recovery in zip(eaten, bench.recoveries(eaten), strict=True):
            both = _pattern(np.concatenate([shot.cells, target]), eater.rule).moved(*eater.corner)
            position = x_of(corner_of(shot.cells)) + eater.corner[0], y_of(corner_of(shot.cells)) + eater.corner[1]
            meals.append(Meal(shot.ship, shot.heading, position, phase, recovery, both.to_rle()))
    return tuple(meals)


def _shots(code: str, rule: Rule, envelope: Integers) -> Iterator[_Shot]:
    """The ship on every lane that passes near the envelope, from four sides.

    One phase of the ship is enough: any other, and its mirror image, comes to this one on some lane.
    """
    for turns in range(4):
        ship = Pattern.from_cells(cells_of(code), rule=rule).rotated(turns)
        later = ship.advance(_SHIP_PERIOD)
        if later.corner == ship.corner or later != ship.moved(*later.corner):
            return  # it is no spaceship in this rule
        cells, heading = Field.of(ship).cells, _HEADINGS[np.sign(later.corner[0]), np.sign(later.corner[1])]
        for x, y in _starts(later.corner, envelope):
            yield _Shot(code, heading, cells + point(x, y))


def _starts(move: tuple[int, int], envelope: Integers) -> Iterator[tuple[int, int]]:
    """Corners along a side of the envelope's box, one for each track. `move` is the ship's in one period."""
    if move[1] == 0:
        transposed = point(y_of(envelope), x_of(envelope))
        yield from ((x, y) for y, x in _starts(move[::-1], transposed))
        return
    xs, ys, (dx, dy) = x_of(envelope), y_of(envelope), move
    top, bottom = int(ys.min()) - _GAP - _SHIP_SIZE, int(ys.max()) + _GAP + 1
    drift = -dx * (bottom - top)
    for x in range(int(xs.min()) - _GAP - _SHIP_SIZE + min(drift, 0), int(xs.max()) + _GAP + 1 + max(drift, 0)):
        yield from ((x, top - back if dy > 0 else bottom + back) for back in range(abs(dy)))


def _pattern(cells: Integers, rule: Rule) -> Pattern:
    return Pattern.from_cells(np.stack([x_of(cells), y_of(cells)], axis=1), rule=rule)


class _Bench:
    def __init__(self, rule: Rule, generations: int) -> None:
        self._rule, self._generations, self._spacing = rule, generations, 4 * generations

    def eaten(self, collisions: list[_Collision]) -> list[_Collision]:
        """Those that end with the target as it would have been, and nothing else."""
        targets, ships = self._laid_out(collisions)
        ends = (targets | ships).advance(self._generations), targets.advance(self._generations)
        return [
            one for one, differs in zip(collisions, self._differ(*ends, len(collisions)), strict=True) if not differs
        ]

    def recoveries(self, eaten: list[_Collision]) -> list[int]:
        """From the last generation in which neither has felt the other, to the first with the target alone."""
        if not eaten:
            return []
        targets, ships = self._laid_out(eaten)
        both, times, has_met = targets | ships, np.zeros(len(eaten), int), np.zeros(len(eaten), bool)
        while (is_busy := self._differ(both, targets, len(eaten))).any():
            both, targets, ships = both.advance(1), targets.advance(1), ships.advance(1)
            has_met |= self._differ(both, targets | ships, len(eaten))
            times += is_busy & has_met
        return times.tolist()

    def _laid_out(self, collisions: list[_Collision]) -> tuple[Pattern, Pattern]:
        """The targets, and the ships."""
        offsets = range(0, len(collisions) * self._spacing, self._spacing)
        targets = np.concatenate([one.target + offset for one, offset in zip(collisions, offsets, strict=True)])
        ships = np.concatenate([one.shot.cells + offset for one, offset in zip(collisions, offsets, strict=True)])
        return _pattern(targets, self._rule), _pattern(ships, self._rule)

    def _differ(self, one: Pattern, other: Pattern, count: int) -> NDArray[np.bool_]:
        cells = np.setxor1d(point(*one._cells.points().T), point(*other._cells.points().T), assume_unique=True)
        return np.bincount((x_of(cells) + self._spacing // 2) // self._spacing, minlength=count) > 0
