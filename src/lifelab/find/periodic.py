"""Oscillators and spaceships: patterns that come back after a period, in place or moved."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, pairwise, product
from math import gcd, isqrt

import numpy as np

from lifelab.base import defaults
from lifelab.base.errors import InputError, whole_number
from lifelab.cells.geometry import Size
from lifelab.find import limits
from lifelab.find.formula import DEAD, Formula, Literals, OutOfTimeError
from lifelab.find.results import Finding, Outcome, code_of, confirm
from lifelab.find.solving import check_size, deadline_after, first_solved
from lifelab.find.speeds import Displacement, Speed, every_displacement
from lifelab.find.symmetries import ALL_MAPS, Group, centred_boxes, groups_named, mapped, symmetric
from lifelab.patterns.pattern import Pattern
from lifelab.rules.rule import Rule

Box = str | tuple[int, int]

_GLIDERS_PERIOD = 4


@dataclass(frozen=True, slots=True)
class _Cycle:
    """Every phase lies in the box, and has the group's symmetry about its centre."""

    box: Size
    period: int
    displacement: Displacement
    group: Group

    @property
    def size(self) -> int:
        return self.box.area * self.period

    def state(self, formula: Formula) -> Literals:
        dx, dy = self.displacement
        boxed = [symmetric(formula.unknown(self.box[::-1]), self.group) for _ in range(self.period)]
        phases = [np.pad(phase, [(1 + abs(dy),), (1 + abs(dx),)], constant_values=DEAD) for phase in boxed]
        for before, after in pairwise([*phases, np.roll(phases[0], (dy, dx), (0, 1))]):
            formula.require_step(before, after)
        formula.require_any(boxed[0])
        for laps in _prime_factors(gcd(self.period, dx, dy)):  # it must not come back sooner
            formula.require_difference(
                phases[self.period // laps], np.roll(phases[0], (dy // laps, dx // laps), (0, 1))
            )
        return boxed[0]

    def likenesses(self) -> Iterator[object]:
        """How the case looks when turned or mirrored. A group is told by what it does to a lopsided vector."""
        for matrix in ALL_MAPS:
            action = frozenset(
                (mapped(matrix, vector), mapped(matrix, mapped(member, vector)))
                for member, vector in product(self.group, [mapped(turn, (1, 2)) for turn in ALL_MAPS])
            )
            yield tuple(map(abs, mapped(matrix, self.box))), mapped(matrix, self.displacement), action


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
    return _search(period, [(0, 0)], box, symmetry, rule, timeout)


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

    The period is the speed's denominator if it is not given, or else 4. With no speed, any will do.
    With no box, ever larger squares are tried.
    """
    parsed = None if speed is None else Speed.parse(speed)
    if period is None:
        period = parsed.generations if parsed else _GLIDERS_PERIOD
    period = whole_number("the period", period, 1, limits.PERIOD)
    return _search(period, parsed.over(period) if parsed else every_displacement(period), box, symmetry, rule, timeout)


def _search(
    period: int,
    displacements: list[Displacement],
    box: Box | None,
    symmetry: str,
    rule: Rule | str,
    timeout: float | None,
) -> Finding:
    rule, deadline = Rule.parse(rule), deadline_after(timeout)
    motions = [
        (displacement, group)
        for displacement, group in product(displacements, groups_named(symmetry))
        if all(mapped(member, displacement) == displacement for member in group)
    ]
    if not motions:
        raise InputError(
            f"no such ship has symmetry {symmetry}: only a mirror along its course can keep it, D2_+ or D2_x"
        )
    largest = min(limits.GROWING_BOX_SIDE, isqrt(limits.CELL_GENERATIONS // period))
    boxes = [Size(side, side) for side in range(1, largest + 1)] if box is None else [Size.parse(box)]
    check_size(*boxes[-1], period)
    size = boxes[-1].width, boxes[-1].height
    try:
        solved = first_solved(_cases(boxes, period, motions), rule, deadline)
    except OutOfTimeError:
        return Finding(Outcome.NOT_DECIDED, rule, None if box is None else size, period=period)
    if solved is None:
        return Finding(Outcome.NONE, rule, size, period=period)
    case, cells = solved
    found = Pattern.from_array(Pattern.from_array(cells).to_array(), rule=rule)
    size = (max(case.box),) * 2 if box is None else size
    return Finding(Outcome.FOUND, rule, size, found, period, case.displacement, _checked_code(found, case))


def _cases(boxes: list[Size], period: int, motions: list[tuple[Displacement, Group]]) -> Iterator[_Cycle]:
    """Without those that are only another case turned round."""
    seen: set[object] = set()
    for box, ((dx, dy), group) in product(boxes, motions):
        for centred in centred_boxes(box, group) if abs(dx) <= box.width and abs(dy) <= box.height else ():
            case = _Cycle(centred, period, (dx, dy), group)
            if next(case.likenesses()) not in seen:
                seen.update(case.likenesses())
                yield case


def _checked_code(found: Pattern, case: _Cycle) -> str:
    *phases, last = accumulate(range(case.period), lambda phase, _: phase.advance(), initial=found)
    dx, dy = case.displacement
    confirm(list(last.cells()) == [(x + dx, y + dy) for x, y in found.cells()], found)
    confirm(not any(np.array_equal(phase.to_array(), found.to_array()) for phase in phases[1:]), found)
    return code_of([list(phase.cells()) for phase in phases], moves=bool(dx or dy))


def _prime_factors(number: int) -> list[int]:
    return [p for p in range(2, number + 1) if number % p == 0 and all(p % smaller for smaller in range(2, p))]
