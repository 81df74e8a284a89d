"""`lifelab.symmetry`: objects and their symmetry in each generation."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import lru_cache, partial
from itertools import chain
from typing import Any

import numpy as np

from lifelab.analysis.field import Field
from lifelab.analysis.subjects import Subject, simulation_of
from lifelab.analysis.survey import ObjectFinder, count_of
from lifelab.analysis.symmetry import system_symmetry
from lifelab.base import defaults, limits
from lifelab.base.errors import InputError, whole_number
from lifelab.base.interrupts import interruptibly
from lifelab.base.notebooks import Displayed
from lifelab.geometry.rectangles import Size
from lifelab.geometry.surfaces import Edges
from lifelab.geometry.symmetry import SUBGROUPS, TRANSFORMS_BY_NAME
from lifelab.jit.scalars import Flag
from lifelab.patterns.board import Board
from lifelab.patterns.pattern import Pattern
from lifelab.patterns.simulation import Simulation
from lifelab.patterns.soups import check_seed
from lifelab.rules.rule import Rule
from lifelab.settle.recurrence import period_of

OnProgress = Callable[[int, int], object]

CLASSES = tuple(SUBGROUPS)
_REMEMBERED_FIELDS = 32


@dataclass(frozen=True, slots=True)
class SymmetryRow:
    """One generation. Over several boards each figure is a mean, and a share is over the boards that have one."""

    generation: int
    population: float
    objects: float
    symmetric_objects: float
    unknown_groups: float
    classes: Mapping[str, float]
    system: Mapping[str, float | None]


@dataclass(frozen=True, slots=True)
class SymmetryResult(Displayed):
    """`seed` and `density` are those of random boards, and None for one pattern."""

    rule: Rule
    board: tuple[int, int] | None
    edges: Edges | None
    boards: int
    seed: str | None
    density: float | None
    generations: tuple[SymmetryRow, ...]

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        rows = [{column.name: getattr(row, column.name) for column in fields(row)} for row in self.generations]
        universe = {"board": self.board and list(self.board), "edges": self.edges and self.edges.value}
        starts = {"boards": self.boards, "seed": self.seed, "density": self.density}
        return {"rule": str(self.rule), **universe, **starts, "generations": rows}

    def to_records(self) -> list[dict[str, Any]]:
        """A flat row for each generation, as pandas takes them."""
        records = self.to_dict()["generations"]
        for record in records:
            record |= dict.fromkeys(CLASSES, 0) | record.pop("classes") | record.pop("system")
        return records

    def __repr__(self) -> str:
        return f"<SymmetryResult: {len(self.generations):,} generations, {self.rule}>"


@dataclass(slots=True)
class _Sums:
    """The sums of one generation's figures, over the boards so far."""

    counts: Counter[str] = field(default_factory=Counter)  # by class, and the population and the unknown groups
    # For each transform: the sum of the shares, and the number of boards that have one.
    shares: dict[str, list[float]] = field(default_factory=lambda: {name: [0, 0] for name in TRANSFORMS_BY_NAME})

    def add(self, counts: Counter[str], shares: dict[str, float | None]) -> None:
        self.counts.update(counts)
        for name, share in shares.items():
            if share is not None:
                self.shares[name][0] += share
                self.shares[name][1] += 1

    def row(self, generation: int, boards: int) -> SymmetryRow:
        def mean(*names: str) -> float:
            total = sum(self.counts[name] for name in names)
            return total / boards if boards > 1 else total

        figures = mean("population"), mean(*CLASSES), mean(*CLASSES[1:]), mean("unknown")
        system = {name: total / count if count else None for name, (total, count) in self.shares.items()}
        return SymmetryRow(generation, *figures, {name: mean(name) for name in CLASSES if self.counts[name]}, system)


def symmetry(
    pattern: Subject | None = None,
    generations: int = defaults.STUDIED_GENERATIONS,
    *,
    soups: int | None = None,
    board: str | tuple[int, int] | None = None,
    density: float | None = None,
    edges: str | None = None,
    rule: Rule | str | None = None,
    seed: str | int | None = None,
    progress: OnProgress | None = None,
) -> SymmetryResult:
    """Follow one pattern for so many generations or, with no pattern, the mean of `soups` random boards.

    `progress` is called with the generations done, and in all.
    """
    rows = 1 + whole_number("generations", generations, 0, limits.STUDIED_GENERATIONS)
    if pattern is not None:
        if any(option is not None for option in (soups, board, density, edges, rule, seed)):
            raise InputError("soups, board, density, edges, rule and seed are for random boards, not for a pattern")
        return _study(iter([simulation_of(pattern)]), 1, rows, progress)
    count = whole_number("the number of boards", defaults.STUDIED_BOARDS if soups is None else soups, 1, limits.SOUPS)
    size = Size.parse(board or defaults.BOARD)
    seed = check_seed(seed)
    density = defaults.DENSITY if density is None else density
    random = partial(Board.random, *size, density=density, edges=edges or Edges.TORUS, rule=rule or defaults.RULE)
    starts = (Simulation(random(seed=f"{seed}{number}")) for number in range(count))
    return replace(_study(starts, count, rows, progress), seed=seed, density=density)


def _study(starts: Iterator[Simulation], count: int, rows: int, progress: OnProgress | None) -> SymmetryResult:
    first = next(starts)
    stop = Flag()
    generations = range(first.generation, first.generation + rows)
    report = (lambda done: progress(done, count * rows)) if progress else (lambda _: None)
    try:
        sums = interruptibly(partial(_add_up, first, starts, rows, stop, report))
    finally:
        stop.raised = 1
    means = tuple(own.row(generation, count) for generation, own in zip(generations, sums, strict=True))
    return SymmetryResult(first.rule, first.board, first.edges, count, None, None, means)


def _add_up(
    first: Simulation, others: Iterator[Simulation], rows: int, stop: Flag, report: Callable[[int], object]
) -> list[_Sums]:
    start = first.snapshot()
    space = Field.of(start).space
    sums = [_Sums() for _ in range(rows)]
    finders = [ObjectFinder(first.rule, space, odd) for odd in (False, True)[: 1 + first.rule.strobes]]
    period = period_of(start.configuration) if isinstance(start, Pattern) else None

    @lru_cache(_REMEMBERED_FIELDS)  # most of a board's time is spent settled
    def measure(points: bytes, odd: bool) -> tuple[Counter[str], dict[str, float | None]]:
        cells = np.frombuffer(points, np.int64)
        survey = finders[odd].survey(cells, period)
        counts = Counter(population=len(cells), unknown=count_of(survey.unknown))
        for species, count in survey.counts().items():
            counts[species.symmetry] += count
        return counts, system_symmetry(Field(space, cells, (0, 0)))

    for number, simulation in enumerate(chain([first], others)):
        for row, own in enumerate(sums):
            if stop.raised:
                return sums
            simulation.advance(1 if row else 0)
            now = simulation.snapshot()
            own.add(*measure(Field.of(now).cells.tobytes(), now.configuration.odd))
            report(number * rows + row + 1)
    return sums
