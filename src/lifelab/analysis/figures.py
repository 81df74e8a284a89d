"""The figures that people quote for a still life, an oscillator or a spaceship, measured over one period."""

from functools import cached_property
from typing import NamedTuple, final

import numpy as np

from lifelab.analysis.field import Field, Place, wrapped
from lifelab.analysis.objects.rings import cuts
from lifelab.analysis.objects.tracing import Cycle, Tracer
from lifelab.base import limits
from lifelab.cells.shapes import Shape
from lifelab.engines.sparse import Trace, begin_scan, next_site, table_for
from lifelab.geometry.point_sets import united
from lifelab.geometry.points import point, x_of, y_of
from lifelab.geometry.symmetry import SQUARE, Transform
from lifelab.jit.cache import compiled
from lifelab.jit.decorators import kernel
from lifelab.jit.structs import Indexes, Integers, Struct
from lifelab.rules.hensel import write_hensel
from lifelab.rules.rule import Rule
from lifelab.rules.tables import CENTRE, MOORE, NEIGHBOURHOODS, transformed

_HISTORIES_AT_ONCE = 1 << 24  # cells of the rotor, times the period


class Image(NamedTuple):
    """The first phase, transformed about point 0 and then shifted, is another phase."""

    transform: Transform
    shift: int
    phase: int


class _Tally(Struct):
    trace: Trace
    period: int
    seen: Indexes  # for each neighbourhood, whether it occurs


@kernel
def count_changes(tally: _Tally) -> int:
    """Over the phases of the trace. It also notes each neighbourhood that has a live cell."""
    trace = tally.trace
    scan = tally.trace.scan
    changes = 0
    for phase in range(tally.period):
        begin_scan(scan, trace.cells, trace.starts[phase], trace.starts[phase + 1])
        while next_site(scan):
            tally.seen[scan.window] = 1
            changes += trace.table[table_for(phase) + scan.window] != (scan.window >> CENTRE) & 1
    return changes


@final
class Figures:
    """Each is worked out when it is first read."""

    def __init__(self, field: Field, rule: Rule, cycle: Cycle, changes: int, seen: list[int]) -> None:
        self.field = field
        self.rule = rule
        self.cycle = cycle
        self.heat = changes / cycle.period
        self._seen = seen
        self._cells = cycle.cells[: cycle.starts[cycle.period]]
        self._populations = np.diff(cycle.starts[:-1])

    @classmethod
    def of(cls, field: Field, rule: Rule, odd: bool, period: int) -> "Figures | None":
        """None if the cycle is too large to hold."""
        tracer = Tracer(rule, odd)
        if not is_measurable(len(field.cells), period):
            return None
        # The limit is on the first phase, so that it is known beforehand. The others may well be larger.
        cycle = tracer.phases(Shape(field.space, field.cells.tobytes()), period, 4 * limits.MEASURED_CYCLE)
        if cycle is None:
            return None
        tally = _Tally()
        tally.trace = tracer.trace
        tally.period = period
        tally.reserve(seen=len(NEIGHBOURHOODS))
        changes = compiled(count_changes)(tally)
        return cls(field, rule, cycle, changes, [0, *np.flatnonzero(tally.seen).tolist()])

    @property
    def min_population(self) -> int:
        return int(self._populations.min())

    @property
    def max_population(self) -> int:
        return int(self._populations.max())

    @cached_property
    def envelope(self) -> Integers:
        return united([self._cells])

    @cached_property
    def stator(self) -> int:
        """The cells that are always alive. A spaceship has none, as it leaves every cell behind."""
        if self.cycle.moves:
            return 0
        return int(np.count_nonzero(self._lives == self.cycle.period))

    @property
    def rotor(self) -> int:
        return len(self.envelope) - self.stator

    @property
    def volatility(self) -> float:
        return self.rotor / len(self.envelope)

    @cached_property
    def box(self) -> tuple[int, int]:
        """The width and height that hold every phase: where it stands, or each from its own corner if it moves."""
        phases = map(self.cycle.phase, range(self.cycle.period)) if self.cycle.moves else [self.envelope]
        width, height = np.max([self._size_of(cells) for cells in phases], axis=0).tolist()
        return width, height

    @cached_property
    def mod(self) -> int:
        """The fewest generations after which it is back in any orientation."""
        return min((image.phase for image in self.images if image.phase), default=self.cycle.period)

    @cached_property
    def images(self) -> list[Image]:
        """For each turn and mirror that the rule has, the first phase that it gives, if any."""
        return [image for transform in self.rule.family.symmetries if (image := self._image_under(transform))]

    @cached_property
    def rule_range(self) -> tuple[str, str] | None:
        """The least and the greatest isotropic rule in which it does the same."""
        if self.rule.has_b0 or len(self.rule.symmetries) < len(SQUARE):
            return None
        table = self.rule.table.transitions()
        met = {transformed(cells, transform) for cells in self._seen for transform in SQUARE}
        least = {cells for cells in met if table[cells]}
        return _spelled(least), _spelled(least | (set(NEIGHBOURHOODS) - met))

    @cached_property
    def cell_periods(self) -> dict[Place, int]:
        """Of each cell that is ever alive, in a pattern that stays in place. Those of the stator have period 1."""
        period = self.cycle.period
        rows = np.searchsorted(self.envelope, self._cells)
        phases = np.repeat(np.arange(period), self._populations)
        periods = np.full(len(self.envelope), period)
        batch = max(1, _HISTORIES_AT_ONCE // period)
        for first in range(0, len(self.envelope), batch):
            own = periods[first : first + batch]
            is_own = (rows >= first) & (rows < first + batch)
            histories = np.zeros((len(own), period), np.bool_)
            histories[rows[is_own] - first, phases[is_own]] = True
            for divisor in (number for number in range(period // 2, 0, -1) if period % number == 0):
                own[(histories[:, divisor:] == histories[:, :-divisor]).all(axis=1)] = divisor
        return dict(zip(self.field.places(self.envelope), periods.tolist(), strict=True))

    @property
    def _lives(self) -> Integers:
        """For each cell of the envelope, the number of phases in which it is alive."""
        return np.bincount(np.searchsorted(self.envelope, self._cells))

    def _size_of(self, cells: Integers) -> list[int]:
        """On a torus the box may cross a seam."""
        frame = self.field.frame
        sizes = []
        for coordinate, line, length in zip(
            (x_of, y_of), (frame.across, frame.down), self.field.space[:2], strict=True
        ):
            values = np.unique(coordinate(cells))
            if self.field.space.wraps:
                sizes.append(length + 1 - int(np.diff(values, append=values[0] + length).max()))
            else:
                first, last = line.true(values[[0, -1]])
                sizes.append(last - first + 1)
        return sizes

    def _image_under(self, transform: Transform) -> Image | None:
        cycle = self.cycle
        space = self.field.space
        first = cycle.phase(0)
        xs = x_of(first)
        ys = y_of(first)
        if space.wraps:  # It is cut open at its widest gaps, so that it can turn on a torus that is not square.
            xs = (xs - cuts(np.unique(xs).tolist(), space.width)[0]) % space.width
            ys = (ys - cuts(np.unique(ys).tolist(), space.height)[0]) % space.height
        image = np.sort(point(*transform(xs, ys)))
        # A transform that is done at most six times comes to nothing, so the phase is such a fraction of the period.
        fractions = {cycle.period * turn // order for order in (4, 6) for turn in range(order)}
        for phase in sorted(fractions):
            cells = cycle.phase(phase)
            if len(cells) == len(first) and not (self.rule.strobes and phase % 2):
                shifts = Field(space, cells).shifts_of(image) if space.wraps else cells[:1] - image[0]
                if len(shifts) and np.array_equal(np.sort(wrapped(image + shifts[0], space)), cells):
                    return Image(transform, int(shifts[0]), phase)
        return None


def is_measurable(population: int, period: int) -> bool:
    return population * period <= limits.MEASURED_CYCLE


def _spelled(living: set[int]) -> str:
    """The rule in which just these neighbourhoods make a cell alive."""
    birth, survival = ({cells & MOORE for cells in living if (cells >> CENTRE) & 1 == state} for state in (0, 1))
    return f"B{write_hensel(birth, MOORE)}/S{write_hensel(survival, MOORE)}"
