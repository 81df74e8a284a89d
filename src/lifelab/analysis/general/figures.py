"""Heat, volatility and the like, in any rule. A cell changes whenever its state does."""

from functools import cached_property
from typing import final

import numpy as np

from lifelab.analysis.field import Field, Place
from lifelab.analysis.figures import is_measurable
from lifelab.analysis.general.cells import STATE_BITS, STATE_MASK, place_of
from lifelab.analysis.general.naming import image_of
from lifelab.analysis.general.nearness import box_of
from lifelab.analysis.general.run import Run
from lifelab.analysis.general.separation import phases_in
from lifelab.analysis.general.study import cells_in
from lifelab.analysis.objects.rings import cuts
from lifelab.geometry.points import point, x_of, y_of
from lifelab.geometry.symmetry import IDENTITY
from lifelab.jit.scalars import Flag
from lifelab.jit.structs import Integers
from lifelab.patterns.board import Board
from lifelab.patterns.pattern import Pattern


@final
class StateFigures:
    """It has the figures of `Figures`. No other rule does the same as one of these, so there is no range of rules."""

    rule_range = None

    def __init__(self, subject: Pattern | Board, field: Field, period: int) -> None:
        self._rule = subject.rule
        self._field = field
        self._period = period
        cells = cells_in(subject, field)
        self._nudge = int(place_of(cells[0]) - field.cells[0])
        *self._phases, last = phases_in(
            Run(subject.rule, Flag(), field.space), cells, period, subject.configuration.odd
        )
        self._moves = not np.array_equal(last, cells)
        pairs = zip(self._phases, [*self._phases[1:], last], strict=True)
        self.heat = sum(len(np.unique(place_of(np.setxor1d(now, later)))) for now, later in pairs) / period
        self.min_population = min(map(len, self._phases))
        self.max_population = max(map(len, self._phases))
        self._envelope = np.unique(place_of(np.concatenate(self._phases)))

    @classmethod
    def of(cls, subject: Pattern | Board, field: Field, period: int) -> "StateFigures | None":
        """None if the cycle is too large to hold."""
        return cls(subject, field, period) if is_measurable(len(field.cells), period) else None

    @cached_property
    def stator(self) -> int:
        """The cells that are always in one state, other than 0."""
        times = np.unique(np.concatenate(self._phases), return_counts=True)[1]
        return 0 if self._moves else int(np.count_nonzero(times == self._period))

    @property
    def rotor(self) -> int:
        return len(self._envelope) - self.stator

    @property
    def volatility(self) -> float:
        return self.rotor / len(self._envelope)

    @cached_property
    def box(self) -> tuple[int, int]:
        phases = self._phases if self._moves else [self._envelope << STATE_BITS]
        width, height = np.max([box_of(self._unwrapped(cells))[2:] for cells in phases], axis=0).tolist()
        return width, height

    @cached_property
    def mod(self) -> int:
        """The fewest generations after which it is back in any orientation."""
        first = self._unwrapped(self._phases[0])
        images = {image_of(first, transform).tobytes() for transform in self._rule.family.symmetries}
        stride = 1 + self._rule.strobes
        alike = (phase for phase in range(stride, self._period, stride) if len(self._phases[phase]) == len(first))
        back = (
            phase for phase in alike if image_of(self._unwrapped(self._phases[phase]), IDENTITY).tobytes() in images
        )
        return next(back, self._period)

    @cached_property
    def cell_periods(self) -> dict[Place, int]:
        """Of each cell that is ever in a state other than 0, in a pattern that stays in place."""
        periods = np.full(len(self._envelope), self._period)
        for divisor in (number for number in range(self._period // 2, 0, -1) if self._period % number == 0):
            pairs = zip(self._phases, self._phases[divisor:], strict=False)
            changing = place_of(np.concatenate([np.setxor1d(now, later) for now, later in pairs]))
            periods[~np.isin(self._envelope, changing)] = divisor
        return dict(zip(self._field.places(self._envelope - self._nudge), periods.tolist(), strict=True))

    def _unwrapped(self, cells: Integers) -> Integers:
        """A torus is cut open at its widest gaps."""
        space = self._field.space
        if not space.wraps:
            return cells
        xs = x_of(place_of(cells))
        ys = y_of(place_of(cells))
        xs = (xs - cuts(np.unique(xs).tolist(), space.width)[0]) % space.width
        ys = (ys - cuts(np.unique(ys).tolist(), space.height)[0]) % space.height
        return (point(xs, ys) << STATE_BITS) | (cells & STATE_MASK)
