"""How a run ends. The command line's exact test finds that out, on a copy that runs ahead of the game."""

from concurrent.futures import Executor, Future
from enum import Enum, auto
from typing import NamedTuple

from lifelab.app.model.history import Snapshot
from lifelab.base import limits
from lifelab.patterns.board import Board
from lifelab.patterns.simulation import Simulation

_FIRST_HORIZON = 256


class EndingKind(Enum):
    DIED = auto()
    STILL = auto()
    CYCLES = auto()
    FLIES = auto()  # it cycles, but some of it moves away


class Ending(NamedTuple):
    kind: EndingKind
    since: int
    period: int
    visible_at: int  # the generation at which someone watching would know

    @property
    def keeps_moving(self) -> bool:
        return self.kind in (EndingKind.CYCLES, EndingKind.FLIES)


class EndingSearch:
    def __init__(self, origin: Snapshot, thread: Executor) -> None:
        self.origin = origin
        self._thread = thread
        self._horizon = 0
        self._simulation = Simulation(origin.field)
        self._search: Future[Ending | None] | None = None

    def ending(self, generation: int) -> Ending | None:
        """The ending, if it is known. A longer search begins when the run nears the end of the last one."""
        if search := self._search:
            if not search.done() or search.exception():  # a field too large to search can still be run
                return None
            if ending := search.result():
                return ending
        needed = 2 * (generation - self.origin.generation)
        if self._horizon <= needed and self._horizon < limits.GENERATIONS:
            self._horizon = min(max(_FIRST_HORIZON, 2 * needed), limits.GENERATIONS)
            self._simulation = Simulation(self.origin.field, generation=self.origin.generation, threads=1)
            self._search = self._thread.submit(_ending_of, self._simulation, self._horizon)
        return None

    def cancel(self) -> None:
        """Give up a search that is under way."""
        if self._search and not self._search.done():
            self._search.cancel()
            self._simulation.cancel()
            self._search = None
            self._horizon = 0


def _ending_of(simulation: Simulation, horizon: int) -> Ending | None:
    first_step = simulation.generation + 1
    stability = simulation.advance_until_stable(horizon)
    since = stability.lifespan
    period = stability.period
    if since is None or period is None:
        return None
    if not simulation.population:
        return Ending(EndingKind.DIED, since, period, max(since, first_step))
    field = simulation.snapshot()
    if not isinstance(field, Board) and field.advance(period) != field:
        return Ending(EndingKind.FLIES, since, period, since + period)
    if period == 1:
        return Ending(EndingKind.STILL, since, period, max(since, first_step))
    return Ending(EndingKind.CYCLES, since, period, since + period)
