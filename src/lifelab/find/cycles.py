"""Running a find that is said to repeat, and telling such finds apart."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from lifelab.find.results import Finding, Outcome, code_of, wrong_find
from lifelab.find.speeds import Displacement
from lifelab.formats.apgcode import Cells, canonical_body, image_of
from lifelab.geometry.symmetry import IDENTITY
from lifelab.patterns.pattern import Pattern
from lifelab.rules.rule import Rule


class Cycle:
    """The phases of a find, which has been run and has just the period and the displacement that were asked for."""

    def __init__(self, cells: NDArray[np.bool_], rule: Rule, period: int, displacement: Displacement) -> None:
        self._rule = rule
        self._displacement = displacement
        generations = [_live_cells(cells, 0, 0)]
        while len(generations) <= period and generations[-1]:
            generations.append(next_generation(generations[-1], rule))
        first, *later = generations
        dx, dy = displacement
        self.phases = [image_of(phase, IDENTITY) for phase in generations[:-1]]
        is_back = bool(first) and later[-1] == [(x + dx, y + dy) for x, y in first]
        if not is_back or self.phases[0] in self.phases[1:]:
            raise wrong_find(Pattern.from_cells(first, rule=rule))

    def finding(self, *, smallest_phase: bool = False) -> Finding:
        phase = min(self.phases, key=len) if smallest_phase else self.phases[0]
        pattern = Pattern.from_cells(phase, rule=self._rule)
        code = code_of(self.phases, self._rule, moves=any(self._displacement))
        return Finding(Outcome.FOUND, self._rule, None, pattern, len(self.phases), self._displacement, code)


class DistinctFinds:
    """One of each find, whatever its phase, place and orientation."""

    def __init__(self, *, box: tuple[int, int] | None = None, width: int | None = None) -> None:
        self._box = box
        self._width = width
        self._by_code: dict[str, Finding] = {}

    def add(self, cycle: Cycle, *, smallest_phase: bool = False) -> None:
        finding = cycle.finding(smallest_phase=smallest_phase)
        code = str(finding.code)
        if code.startswith("ov_"):  # Every large pattern has this code.
            code += canonical_body(cycle.phases, finding.rule.family.symmetries)
        self._by_code.setdefault(code, replace(finding, box=self._box, width=self._width))

    def __len__(self) -> int:
        return len(self._by_code)

    def first(self, count: int) -> tuple[Finding, ...]:
        return tuple(self._by_code.values())[:count]


def next_generation(cells: Cells, rule: Rule) -> Cells:
    """The rule's plain step, which shares nothing with the searches and needs no compiling."""
    xs, ys = np.array(cells).T
    left, top = int(xs.min()), int(ys.min())
    grid = np.zeros((ys.max() - top + 5, xs.max() - left + 5), np.bool_)
    grid[ys - top + 2, xs - left + 2] = True
    return _live_cells(rule.table.step(grid, odd=False), left - 1, top - 1)


def _live_cells(grid: NDArray[np.bool_], left: int, top: int) -> Cells:
    ys, xs = grid.nonzero()
    return list(zip((xs + left).tolist(), (ys + top).tolist(), strict=True))
