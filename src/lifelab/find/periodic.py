"""Oscillators and spaceships: patterns that come back after a period, in place or moved."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, pairwise, product
from math import gcd, isqrt

import numpy as np

from lifelab.base import defaults
from lifelab.base.errors import InputError, whole_number
from lifelab.base.sat import OutOfTimeError
from lifelab.find import limits
from lifelab.find.formula import DEAD, Formula, Literals
from lifelab.find.results import Finding, Outcome, code_of, confirm
from lifelab.find.solving import check_size, deadline_after, first_solved
from lifelab.find.speeds import Displacement, Speed, every_displacement
from lifelab.find.symmetries import centred_boxes, groups_named, symmetric, transformed_group
from lifelab.geometry.rectangles import Size
from lifelab.geometry.symmetry import SQUARE, Group
from lifelab.patterns.pattern import Pattern
from lifelab.rules.rule import Rule

Box = str | tuple[int, int]
Motion = tuple[int, Displacement]  # A motion is a period, and the displacement in that period.

_USUAL_PERIOD = 4  # The glider has this period, as have the other ships that turn up in soups.


@dataclass(frozen=True, slots=True)
class _Cycle:
    """One case of a search, in which every phase lies in the box and has the group's symmetry about its centre."""

    box: Size
    period: int
    displacement: Displacement
    group: Group

    @property
    def size(self) -> int:
        return self.box.area * self.period

    def encode(self, formula: Formula) -> Literals:
        dx, dy = self.displacement
        boxed = [symmetric(formula.unknown(self.box[::-1]), self.group) for _ in range(self.period)]
        phases = [np.pad(phase, [(1 + abs(dy),), (1 + abs(dx),)], constant_values=DEAD) for phase in boxed]
        for before, after in pairwise([*phases, np.roll(phases[0], (dy, dx), (0, 1))]):
            formula.require_step(before, after)
        formula.require_any(boxed[0])
        # The pattern must not come back after a fraction of the period.
        for laps in _prime_factors(gcd(self.period, dx, dy)):
            early = np.roll(phases[0], (dy // laps, dx // laps), (0, 1))
            formula.require_difference(phases[self.period // laps], early)
        return boxed[0]

    def equivalent_cases(self, rule: Rule) -> Iterator[object]:
        """A key for this case, and then one for each image of it under the rule's symmetries."""
        for transform in (SQUARE[orientation] for orientation in rule.symmetries):
            box = tuple(map(abs, transform(*self.box)))
            yield self.period, box, transform(*self.displacement), transformed_group(transform, self.group)


def oscillator(
    period: int = 2,
    *,
    box: Box | None = None,
    symmetry: str = "C1",
    rule: Rule | str = defaults.RULE,
    timeout: float | None = None,
) -> Finding:
    """A pattern of exactly this period whose phases all fit in the box. With no box, ever larger squares are tried."""
    period = whole_number("the period", period, 1, limits.PERIOD)
    return _search([(period, (0, 0))], box, symmetry, rule, timeout)


def ship(
    period: int | None = None,
    *,
    speed: str | None = None,
    box: Box | None = None,
    symmetry: str = "C1",
    rule: Rule | str = defaults.RULE,
    timeout: float | None = None,
) -> Finding:
    """A spaceship of exactly this period, which stays in the box for its first `period` generations.

    With no speed, any will do. With no period, those that `ship_periods` gives are tried.
    With no box, ever larger squares are tried.
    """
    periods = ship_periods(speed) if period is None else [period]
    motions = [
        (each, displacement)
        for each in (whole_number("the period", each, 1, limits.PERIOD) for each in periods)
        for displacement in (
            every_displacement(each) if speed is None else Speed.parse(speed).all_directions_over(each)
        )
    ]
    return _search(motions, box, symmetry, rule, timeout)


def ship_periods(speed: str | None) -> list[int]:
    """The speed's denominator, and its multiples up to 4. So `c/2` finds the lightweight spaceship."""
    shortest = 1 if speed is None else Speed.parse(speed).generations
    return list(range(shortest, max(shortest, _USUAL_PERIOD) + 1, shortest))


def _search(motions: list[Motion], box: Box | None, symmetry: str, rule: Rule | str, timeout: float | None) -> Finding:
    rule = Rule.parse(rule)
    deadline = deadline_after(timeout)
    longest = max(period for period, _ in motions)
    kinds = [
        (period, displacement, group)
        for (period, displacement), group in product(motions, groups_named(symmetry))
        if all(member(*displacement) == displacement for member in group)
    ]
    if not kinds:
        raise InputError(f"no such ship has symmetry {symmetry}: it can keep only a mirror along its course")
    largest = min(limits.GROWING_BOX_SIDE, isqrt(limits.CELL_GENERATIONS // longest))
    boxes = [Size(side, side) for side in range(1, largest + 1)] if box is None else [Size.parse(box)]
    size = boxes[-1].width, boxes[-1].height
    check_size(*size, longest)
    try:
        solved = first_solved(_cases(boxes, kinds, rule), rule, deadline)
    except OutOfTimeError:
        return Finding(Outcome.NOT_DECIDED, rule, None if box is None else size)
    if solved is None:
        return Finding(Outcome.NONE, rule, size)
    case, cells = solved
    cropped = Pattern.from_array(cells).to_array()
    found = Pattern.from_array(cropped, rule=rule)
    size = (max(case.box), max(case.box)) if box is None else size
    return Finding(Outcome.FOUND, rule, size, found, case.period, case.displacement, _checked_code(found, case))


def _cases(boxes: list[Size], kinds: list[tuple[int, Displacement, Group]], rule: Rule) -> Iterator[_Cycle]:
    """The cases to solve, without those that are a rotation or reflection of an earlier one."""
    seen: set[object] = set()
    for box, (period, (dx, dy), group) in product(boxes, kinds):
        if abs(dx) > box.width or abs(dy) > box.height:
            continue
        for centred in centred_boxes(box, group):
            case = _Cycle(centred, period, (dx, dy), group)
            if next(case.equivalent_cases(rule)) not in seen:
                seen.update(case.equivalent_cases(rule))
                yield case


def _checked_code(found: Pattern, case: _Cycle) -> str:
    *phases, last = accumulate(range(case.period), lambda phase, _: phase.advance(), initial=found)
    dx, dy = case.displacement
    confirm(list(last.cells()) == [(x + dx, y + dy) for x, y in found.cells()], found)
    confirm(not any(np.array_equal(phase.to_array(), found.to_array()) for phase in phases[1:]), found)
    return code_of([list(phase.cells()) for phase in phases], found.rule, moves=bool(dx or dy))


def _prime_factors(number: int) -> list[int]:
    return [p for p in range(2, number + 1) if number % p == 0 and all(p % smaller for smaller in range(2, p))]
