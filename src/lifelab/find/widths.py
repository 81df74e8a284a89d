"""Searching widths for orthogonal ships: which row searches to run, in what order, and what to make of them."""

from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product
from time import monotonic
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifelab.base.errors import InputError, notify, whole_number
from lifelab.base.files import FilePath
from lifelab.base.language import Message
from lifelab.base.sat import OutOfTimeError
from lifelab.engines.choice import check_memory, check_threads
from lifelab.find import limits
from lifelab.find.boxes import Motion
from lifelab.find.cycles import Cycle, DistinctFinds
from lifelab.find.results import Finding, Findings, Outcome
from lifelab.find.rows.layout import Mirror, ShipCase
from lifelab.find.rows.listing import Listing
from lifelab.find.rows.search import RowSearch
from lifelab.find.rows.store import ShipStore
from lifelab.find.speeds import Displacement
from lifelab.patterns.pattern import Pattern
from lifelab.rules.rule import Rule

_SECONDS_BETWEEN_REPORTS = 0.5
_SECONDS_BETWEEN_SAVES = 10
_WORK_PER_SAVING = 20  # A large search is saved less often, so that saving takes a twentieth of the time.
_SECONDS_FOR_A_LAST_LIST = 2
_STEPS_A_TURN = 2**23
_LEAST_CELLS_WORTH_A_TRY = 16  # In a period of rows. A narrower try would save no time.


class ShipProgress(NamedTuple):
    case: str  # Such as "c/5, even width 18".
    depth: int  # All partial ships of up to so many rows have been seen.
    horizon: int  # If it is more than the depth, memory is short, and partial ships are probed to this length.
    queue: int
    partial: Pattern | None


@dataclass(frozen=True, slots=True)
class Resources:
    threads: int | None = None
    memory: int | None = None
    store: FilePath | None = None
    progress: Callable[[ShipProgress], None] | None = None


class WidthSearch:
    """With no width, ever wider ones are tried."""

    def __init__(
        self, motions: list[Motion], width: int | None, mirrors: list[Mirror], rule: Rule, resources: Resources
    ) -> None:
        self._rule = rule
        self._directions: dict[tuple[int, int], Displacement] = {}
        # The search's own direction is up, so that one is taken where there is a choice.
        for period, (dx, dy) in sorted(motions, key=lambda motion: motion[1][::-1]):
            self._directions.setdefault((period, abs(dx + dy)), (dx, dy))
        self._width = None if width is None else _checked_width(width, mirrors)
        self._mirrors = mirrors if width is None else [each for each in mirrors if _suits(each, width, mirrors)]
        self._threads = check_threads(resources.threads)
        self._memory = check_memory(resources.memory) << 20
        self._store = None if resources.store is None else ShipStore(resources.store)
        self._progress = resources.progress
        self._longest: Pattern | None = None
        self._next_report = monotonic() + _SECONDS_BETWEEN_REPORTS

    def first(self, deadline: float) -> Finding:
        try:
            return next(filter(None, self.turns(deadline)))
        except OutOfTimeError:
            return Finding(Outcome.NOT_DECIDED, self._rule, None, width=self._width, partial=self._longest)

    def turns(self, deadline: float) -> Generator[Finding | None, None, None]:
        """None after every few seconds' worth of steps, and at last the answer."""
        steps = 0
        for case in self._cases():
            search = self._new_search(case, wants_all=False)
            counted = 0
            for _ in self._batches(search, deadline):
                steps += search.steps - counted
                counted = search.steps
                if steps >= _STEPS_A_TURN:
                    steps = 0
                    yield None
            if rows := search.first_ship():
                yield replace(self._cycle(case, rows).finding(smallest_phase=True), width=self._width or case.width)
                return
        widest = limits.SHIP_COLUMNS if Mirror.NONE in self._mirrors else 2 * limits.SHIP_COLUMNS
        yield Finding(Outcome.NONE, self._rule, None, width=self._width or widest, partial=self._longest)

    def all(self, limit: int, deadline: float) -> Findings:
        if self._width is None:
            raise InputError("to list every ship, give a width or a box")
        finds = DistinctFinds(width=self._width)
        mirror = self._mirrors[-1]
        columns = mirror.columns_in(self._width)
        stopped_by = None
        for period, shift in sorted(self._directions) if columns else ():
            search = self._new_search(ShipCase(self._rule, period, shift, columns, mirror), wants_all=True)
            if stopped_by := self._list(search, finds, limit, deadline):
                break
        return Findings(self._rule, finds.first(limit), stopped_by, width=self._width)

    def _list(
        self, search: RowSearch, finds: DistinctFinds, limit: int, deadline: float
    ) -> Literal["timeout", "limit", "memory"] | None:
        listing = Listing(search)
        seen: set[tuple[int, ...]] = set()

        def collect(until: float, *, is_last: bool) -> bool:
            """Whether there are enough. While the search goes on, a longer ship must wait for those before it."""
            for rows in listing.ships(until):
                if monotonic() >= until:
                    raise OutOfTimeError
                if len(finds) > limit or (not is_last and len(rows) > search.position.depth * search.case.period):
                    break
                if rows not in seen:
                    seen.add(rows)
                    finds.add(self._cycle(search.case, list(rows)), smallest_phase=True)
            return len(finds) > limit

        try:
            steps = 0
            for _ in self._batches(search, deadline):
                # Listing goes over the whole graph, so it is done only when the search has grown by a share.
                if search.position.endings and search.position.done == 0 and search.steps > 1.5 * steps:
                    steps = search.steps
                    if collect(deadline, is_last=False):
                        return "limit"
            return "limit" if collect(deadline, is_last=True) else "memory" if search.is_out_of_memory else None
        except OutOfTimeError:
            with suppress(OutOfTimeError):
                collect(monotonic() + _SECONDS_FOR_A_LAST_LIST, is_last=False)
            return "timeout"

    def _cases(self) -> list[ShipCase]:
        """The cheapest come first. A narrower or a symmetric ship fits too, and is far quicker to find."""
        cases = []
        for (period, shift), mirror in product(sorted(self._directions), self._mirrors):
            tried = list(range(1, limits.SHIP_COLUMNS + 1))
            if self._width is not None:
                widest = mirror.columns_in(self._width)
                narrower = range(widest - 2, _LEAST_CELLS_WORTH_A_TRY // period, -2)
                tried = [widest, *narrower] if widest else []
            cases += [ShipCase(self._rule, period, shift, columns, mirror) for columns in tried]
        return sorted(cases, key=lambda case: (case.period * case.columns, case.width))

    def _new_search(self, case: ShipCase, *, wants_all: bool) -> RowSearch:
        search = RowSearch(case, memory=self._memory, threads=self._threads, wants_all=wants_all)
        if self._store:
            self._store.resume(search)
        return search

    def _batches(self, search: RowSearch, deadline: float) -> Iterator[None]:
        """The search's batches, with reports and saves between them."""
        next_save = monotonic() + _SECONDS_BETWEEN_SAVES
        try:
            for _ in search.batches(deadline):
                if self._progress and monotonic() >= self._next_report:
                    self._next_report = monotonic() + _SECONDS_BETWEEN_REPORTS
                    self._progress(_progress_of(search))
                if (now := monotonic()) >= next_save:
                    self._save(search)
                    next_save = monotonic() + max(_SECONDS_BETWEEN_SAVES, _WORK_PER_SAVING * (monotonic() - now))
                yield
        finally:
            if search.steps:
                self._save(search)
            partial = None if search.first_ship() else _progress_of(search).partial
            if partial is not None and (self._longest is None or partial.height >= self._longest.height):
                self._longest = partial

    def _save(self, search: RowSearch) -> None:
        try:
            if self._store:
                self._store.save(search)
        except InputError as error:
            notify("The search is not saved this time: {error}", error=error)

    def _cycle(self, case: ShipCase, rows: list[int]) -> Cycle:
        displacement = self._directions[case.period, case.shift]
        return Cycle(_facing(displacement, case.first_phase(rows)), self._rule, case.period, displacement)


def _checked_width(width: int, mirrors: list[Mirror]) -> int:
    if Mirror.NONE in mirrors:
        name = Message("the width (up to {ship_columns} with symmetry D2_+)", ship_columns=2 * limits.SHIP_COLUMNS)
        return whole_number(name, width, 1, limits.SHIP_COLUMNS)
    width = whole_number(Message("the width of a symmetric ship"), width, 1, 2 * limits.SHIP_COLUMNS)
    if mirrors == [Mirror.GUTTER] and width % 2 == 0:
        raise InputError("a gutter is the middle column of an odd width, and {width} is even", width=width)
    return width


def _suits(mirror: Mirror, width: int, asked: list[Mirror]) -> bool:
    """A symmetric ship must have the width's parity. One with a gutter is odd too, and needs no search of its own."""
    return len(asked) == 1 or Mirror.NONE in asked or mirror is (Mirror.ODD if width % 2 else Mirror.EVEN)


def _facing(displacement: Displacement, upwards: NDArray[np.bool_]) -> NDArray[np.bool_]:
    dx, dy = displacement
    cells = upwards[::-1] if dx + dy > 0 else upwards
    return cells.T if dx else cells


def _progress_of(search: RowSearch) -> ShipProgress:
    position = search.position
    cells = search.case.first_phase(position.longest)
    partial = Pattern.from_array(cells, rule=search.case.rule) if cells.any() else None
    return ShipProgress(str(search.case), position.depth, position.horizon, search.queue, partial)
