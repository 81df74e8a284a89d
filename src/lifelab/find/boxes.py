"""Searching boxes for patterns that come back after a period, in place or moved."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise, product
from math import gcd, isqrt

import numpy as np

from lifelab.base.errors import InputError
from lifelab.base.language import Message
from lifelab.base.sat import OutOfTimeError
from lifelab.find import limits
from lifelab.find.backtracking import by_backtracking
from lifelab.find.cycles import Cycle, DistinctFinds
from lifelab.find.formula import DEAD, Formula, Literals
from lifelab.find.known import Known
from lifelab.find.results import Finding, Findings, Outcome
from lifelab.find.solving import Turns, all_by_sat, check_size, first_by_sat, in_turns
from lifelab.find.speeds import Displacement, prime_factors
from lifelab.find.symmetries import centred_boxes, groups_named, symmetric, transformed_group
from lifelab.geometry.rectangles import Size
from lifelab.geometry.symmetry import MIRROR_DIAGONAL, MIRROR_LEFT_RIGHT, SQUARE, Group
from lifelab.rules.rule import Rule
from lifelab.rules.tables import Table, table_where, transformed
from lifelab.rules.two_state import TwoState

Box = str | tuple[int, int]
Motion = tuple[int, Displacement]  # A motion is a period, and the displacement in that period.

# Backtracking has no chance in a larger case, and its comparisons grow with the square of the period.
_MOST_CELLS_TO_BACKTRACK = 2**12


@dataclass(frozen=True, slots=True)
class BoxCase:
    """One case of a search, in which every phase lies in the box and has the group's symmetry about its centre."""

    box: Size
    period: int
    displacement: Displacement
    group: Group
    known: Known | None = None

    @property
    def size(self) -> int:
        return self.box.area * self.period

    @property
    def can_backtrack(self) -> bool:
        return not any(self.displacement) and self.size <= _MOST_CELLS_TO_BACKTRACK

    def encode(self, formula: Formula) -> Literals:
        dx, dy = self.displacement
        boxed = self._variables(formula.unknown((self.period, *self.box[::-1])))
        phases = [np.pad(phase, [(1 + abs(dy),), (1 + abs(dx),)], constant_values=DEAD) for phase in boxed]
        for before, after in pairwise([*phases, np.roll(phases[0], (dy, dx), (0, 1))]):
            formula.require_step(before, after)
        formula.require_any(boxed[0])
        formula.require_all(self._known_literals(boxed))
        # The pattern must not come back after a fraction of the period.
        for laps in prime_factors(gcd(self.period, dx, dy)):
            early = np.roll(phases[0], (dy // laps, dx // laps), (0, 1))
            formula.require_difference(phases[self.period // laps], early)
        return boxed[0]

    def backtrack(self, rule: Rule, deadline: float) -> Turns:
        phases = self._variables(DEAD + 1 + np.arange(self.size).reshape(self.period, *self.box[::-1]))
        known = self._known_literals(phases).tolist()
        is_wide = self.box.width > self.box.height
        if is_wide:
            phases = phases.transpose(0, 2, 1)
            rule = _transposed(rule)
        is_free = len(self.group) == 1 and not known
        can_mirror = is_free and MIRROR_LEFT_RIGHT in rule.family.symmetries
        for cells in by_backtracking(phases, rule, known, deadline, is_movable=is_free, can_mirror=can_mirror):
            yield cells.T if is_wide and cells is not None else cells

    def equivalent_cases(self, rule: Rule) -> Iterator[object]:
        """A key for this case, and then one for each image of it under the rule's symmetries."""
        for transform in (SQUARE[orientation] for orientation in ((0,) if self.known else rule.symmetries)):
            box = tuple(map(abs, transform(*self.box)))
            yield self.period, box, transform(*self.displacement), transformed_group(transform, self.group)

    def _variables(self, distinct: Literals) -> Literals:
        return np.stack([symmetric(phase, self.group) for phase in distinct])

    def _known_literals(self, phases: Literals) -> Literals:
        signs = self.known.centred_in(self.box) if self.known else np.zeros((0, 1, 1), np.int8)
        literals = phases[: len(signs)] * signs
        return literals[literals != 0]


class BoxSearch:
    """With no box, ever larger ones are tried."""

    def __init__(
        self, motions: list[Motion], box: Box | None, symmetry: str, rule: Rule, known: Known | None = None
    ) -> None:
        rule.require_steady_binary(Message("a search"))
        self._rule = rule
        self._known = known
        self._kinds = [
            (period, displacement, group)
            for (period, displacement), group in product(motions, groups_named(symmetry))
            if all(member(*displacement) == displacement for member in group)
        ]
        if not self._kinds:
            raise InputError(
                "no such ship has symmetry {symmetry}: it can keep only a mirror along its course", symmetry=symmetry
            )
        longest = max(period for period, _ in motions)
        self._given = Size.parse(box) if box is not None else known.size if known and known.is_grid else None
        self._boxes = [self._given] if self._given else _growing_boxes(longest, known.size if known else None)
        check_size(*self._boxes[-1], longest)
        if known:
            known.centred_in(self._boxes[-1])
            has_square_box = self._boxes[-1].width == self._boxes[-1].height
            if not has_square_box and any(member.swaps_axes for *_, group in self._kinds for member in group):
                raise InputError(
                    "with known cells, symmetry {symmetry} needs a square box, not {boxes}",
                    symmetry=symmetry,
                    boxes=self._boxes[-1],
                )

    def first(self, deadline: float) -> Finding:
        try:
            return next(filter(None, self.turns(deadline)))
        except OutOfTimeError:
            return Finding(Outcome.NOT_DECIDED, self._rule, self._given and (*self._given,))

    def turns(self, deadline: float) -> Iterator[Finding | None]:
        """None after each turn that did not decide its case, and at last the answer."""
        for case, cells in in_turns(self._cases(), lambda case: self._first_of(case, deadline)):
            if cells is None:
                yield None
                continue
            box = self._given or (case.box if self._known else Size(max(case.box), max(case.box)))
            yield replace(Cycle(cells, self._rule, case.period, case.displacement).finding(), box=(*box,))
            return
        yield Finding(Outcome.NONE, self._rule, (*self._boxes[-1],))

    def all(self, limit: int, deadline: float) -> Findings:
        if not self._given:
            raise InputError("to list every answer, give a box")
        box = self._given.width, self._given.height
        finds = DistinctFinds(box=box)
        try:
            for case, cells in in_turns(self._cases(), lambda case: self._all_of(case, deadline)):
                if cells is not None:
                    finds.add(Cycle(cells, self._rule, case.period, case.displacement), smallest_phase=not self._known)
                if len(finds) > limit:
                    return Findings(self._rule, _smallest_first(finds.first(limit)), "limit", box)
        except OutOfTimeError:
            return Findings(self._rule, _smallest_first(finds.first(limit)), "timeout", box)
        return Findings(self._rule, _smallest_first(finds.first(limit)), None, box)

    def _first_of(self, case: BoxCase, deadline: float) -> Turns:
        sat = first_by_sat(case, self._rule, deadline)
        if not case.can_backtrack:
            yield from sat
            return
        for cells in _until_one_ends(case.backtrack(self._rule, deadline), sat):
            if cells is None:
                yield None
            else:
                # Backtracking leaves needless cells in, and SAT takes them out.
                yield from first_by_sat(case, self._rule, deadline, within=cells)

    def _all_of(self, case: BoxCase, deadline: float) -> Turns:
        sat = all_by_sat(case, self._rule, deadline)
        return _until_one_ends(case.backtrack(self._rule, deadline), sat) if case.can_backtrack else sat

    def _cases(self) -> Iterator[BoxCase]:
        """The cases to solve, without those that are a rotation or reflection of an earlier one."""
        seen: set[object] = set()
        for box, (period, (dx, dy), group) in product(self._boxes, self._kinds):
            if abs(dx) > box.width or abs(dy) > box.height:
                continue
            # Known cells cannot be moved, so their symmetry is about the middle of the box.
            for centred in [box] if self._known else centred_boxes(box, group):
                case = BoxCase(centred, period, (dx, dy), group, self._known)
                if next(case.equivalent_cases(self._rule)) not in seen:
                    seen.update(case.equivalent_cases(self._rule))
                    yield case


def _growing_boxes(period: int, core: Size | None) -> list[Size]:
    """Squares, or a known pattern's own box with ever wider margins."""
    largest = min(limits.GROWING_BOX_SIDE, isqrt(limits.CELL_GENERATIONS // period))
    if core is None:
        return [Size(side, side) for side in range(1, largest + 1)]
    margins = range(max((largest - max(core)) // 2, 1) + 1)
    return [Size(core.width + 2 * margin, core.height + 2 * margin) for margin in margins]


def _until_one_ends(quick: Turns, other: Turns) -> Turns:
    """Two attempts at one case take turns. For the first, a solution does not end its turn."""
    for cells in quick:
        yield cells
        if cells is None:
            try:
                yield next(other)
            except StopIteration:
                return


def _smallest_first(finds: Iterable[Finding]) -> tuple[Finding, ...]:
    return tuple(sorted(finds, key=lambda find: (find.pattern.population if find.pattern else 0, find.code)))


def _transposed(rule: Rule) -> Rule:
    if MIRROR_DIAGONAL in rule.family.symmetries:
        return rule
    lives = rule.table.transitions()
    return Rule.of(TwoState(Table(table_where(lambda cells: lives[transformed(cells, MIRROR_DIAGONAL)]))))
