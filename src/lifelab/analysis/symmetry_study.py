"""`lifelab.symmetry`: objects and their symmetry in each generation."""

import threading
from collections import Counter, deque
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field, fields, replace
from functools import lru_cache, partial
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from lifelab.analysis.contents import contents_of, groups_in_cycle
from lifelab.analysis.field import Field
from lifelab.analysis.general.study import cells_in, survey_of
from lifelab.analysis.general.survey import Surveyor
from lifelab.analysis.subjects import Subject, simulation_of
from lifelab.analysis.survey import ObjectFinder, Survey, count_of
from lifelab.analysis.symmetry import system_symmetry
from lifelab.base import defaults, limits
from lifelab.base.errors import InputError, whole_number
from lifelab.base.interrupts import interruptibly
from lifelab.base.language import Message
from lifelab.base.notebooks import Displayed
from lifelab.engines.choice import check_threads
from lifelab.geometry.rectangles import Size
from lifelab.geometry.surfaces import Edges
from lifelab.geometry.symmetry import SUBGROUPS, TRANSFORMS_BY_NAME
from lifelab.jit.scalars import Flag
from lifelab.jit.status import StoppedError
from lifelab.patterns.board import Board
from lifelab.patterns.pattern import Pattern
from lifelab.patterns.simulation import Simulation
from lifelab.patterns.soups import check_seed
from lifelab.rules.rule import Rule
from lifelab.settle.recurrence import whole_motion_of

OnProgress = Callable[[int, int], object]

CLASSES = tuple(SUBGROUPS)
_REMEMBERED_FIELDS = 32
_MOMENTS_AHEAD = 4  # for each thread

# The counts by class, with the population and the unknown groups, and the share for each transform.
_Measures = tuple[Counter[str], dict[str, float | None]]


class _Moment(NamedTuple):
    """One generation of one start."""

    points: bytes
    odd: bool
    with_states: bytes  # in a rule that is not binary, the cells as the general path takes them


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
    threads: int | None = None,
) -> SymmetryResult:
    """Follow one pattern for so many generations or, with no pattern, the mean of `soups` random boards.

    `progress` is called with the generations done, and in all. The result is the same for any number of threads.
    """
    rows = 1 + whole_number(Message("generations"), generations, 0, limits.STUDIED_GENERATIONS)
    study = partial(_study, rows=rows, progress=progress, threads=check_threads(threads))
    if pattern is not None:
        if any(option is not None for option in (soups, board, density, edges, rule, seed)):
            raise InputError("soups, board, density, edges, rule and seed are for random boards, not for a pattern")
        return study(iter([simulation_of(pattern)]), 1, is_random=False)
    count = whole_number(
        Message("the number of boards"), defaults.STUDIED_BOARDS if soups is None else soups, 1, limits.SOUPS
    )
    size = Size.parse(board or defaults.BOARD)
    seed = check_seed(seed)
    density = defaults.DENSITY if density is None else density
    random = partial(Board.random, *size, density=density, edges=edges or Edges.TORUS, rule=rule or defaults.RULE)
    starts = (Simulation(random(seed=f"{seed}{number}")) for number in range(count))
    return replace(study(starts, count, is_random=True), seed=seed, density=density)


def _study(
    starts: Iterator[Simulation], count: int, *, is_random: bool, rows: int, progress: OnProgress | None, threads: int
) -> SymmetryResult:
    first = next(starts)
    stop = Flag()
    generations = range(first.generation, first.generation + rows)
    sums = [_Sums() for _ in range(rows)]

    def add_up() -> None:
        measurer = _Measurer(first.snapshot(), stop, is_random=is_random)
        moments = (moment for start in chain([first], starts) for moment in _moments(start, rows))
        for done, measures in enumerate(_in_order(measurer.measures, moments, threads)):
            sums[done % rows].add(*measures)
            if progress:
                progress(done + 1, count * rows)

    try:
        interruptibly(add_up)
    finally:
        stop.raised = 1
    means = tuple(own.row(generation, count) for generation, own in zip(generations, sums, strict=True))
    return SymmetryResult(first.rule, first.board, first.edges, count, None, None, means)


def _moments(simulation: Simulation, rows: int) -> Iterator[_Moment]:
    for row in range(rows):
        simulation.advance(1 if row else 0)
        now = simulation.snapshot()
        field = Field.of(now)
        with_states = b"" if now.rule.is_binary else cells_in(now, field).tobytes()
        yield _Moment(field.cells.tobytes(), now.configuration.odd, with_states)


def _in_order(measure: Callable[[_Moment], _Measures], moments: Iterator[_Moment], threads: int) -> Iterator[_Measures]:
    """The threads work a little ahead. A moment that comes again, as on a settled board, is measured once."""
    with ThreadPoolExecutor(threads) as pool:
        submit = lru_cache(_REMEMBERED_FIELDS)(lambda moment: pool.submit(measure, moment))
        waiting: deque[Future[_Measures]] = deque()
        for moment in moments:
            waiting.append(submit(moment))
            if len(waiting) > _MOMENTS_AHEAD * threads:
                yield waiting.popleft().result()
        yield from (future.result() for future in waiting)


class _Measurer:
    """Measures the generations of a study, on any thread."""

    def __init__(self, start: Pattern | Board, stop: Flag, *, is_random: bool) -> None:
        self._rule = start.rule
        self._space = Field.of(start).space
        self._stop = stop
        self._is_random = is_random
        self._motion = whole_motion_of(start.configuration, stop) if isinstance(start, Pattern) else None
        self._finders: dict[tuple[int, bool], ObjectFinder] = {}
        self._surveyors: dict[int, Surveyor] = {}

    def measures(self, moment: _Moment) -> _Measures:
        field = Field(self._space, np.frombuffer(moment.points, np.int64))
        survey = self._survey(field, moment.odd) if self._rule.is_binary else self._survey_in_any_rule(moment)
        counts = Counter(population=len(field.cells), unknown=count_of(survey.unknown))
        for species, count in survey.counts().items():
            counts[species.symmetry] += count
        return counts, system_symmetry(field)

    def _survey_in_any_rule(self, moment: _Moment) -> Survey:
        if (key := threading.get_ident()) not in self._surveyors:
            self._surveyors[key] = Surveyor(self._rule, self._stop, self._space)
        cells = np.frombuffer(moment.with_states, np.int64)
        period = self._motion.period if self._motion else None
        return survey_of(self._surveyors[key].survey(cells, moment.odd, period), self._space)

    def _survey(self, field: Field, odd: bool) -> Survey:
        if self._stop.raised:
            raise StoppedError
        if (key := (threading.get_ident(), odd)) not in self._finders:
            self._finders[key] = ObjectFinder(self._rule, self._space, odd, self._stop)
        finder = self._finders[key]
        if self._motion and len(field.cells) * self._motion.period <= limits.CLUSTER_CELLS:
            return finder.survey_groups(groups_in_cycle(field.cells, self._motion, finder))
        # A random board hardly ever holds what the quick survey misses.
        return finder.survey(field.cells) if self._is_random else contents_of(field, finder, is_brief=True)
