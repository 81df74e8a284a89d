"""Live analysis: it studies the newest generation whenever it is free, and never holds the game up."""

from bisect import bisect_left
from collections.abc import Callable
from functools import lru_cache, partial
from time import perf_counter
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from lifelab.analysis.field import Field
from lifelab.analysis.symmetry import system_symmetry
from lifelab.app.model.editing import PatternOrBoard, part_of
from lifelab.app.model.events import Event, Post, TaskQueue
from lifelab.app.model.game import Game
from lifelab.app.model.history import Snapshot
from lifelab.app.model.inventory import Inventory, InventoryMaker
from lifelab.app.model.player import Frame
from lifelab.app.model.preferences import PreferenceStore
from lifelab.app.model.world import World
from lifelab.base.errors import InputError
from lifelab.geometry.rectangles import Rectangle
from lifelab.jit.scalars import Flag
from lifelab.jit.status import StoppedError

Value = TypeVar("Value")

_MOST_POINTS = 1000


class Series(Generic[Value]):
    """A measure against generation, in bounded memory."""

    def __init__(self) -> None:
        self.generations: list[int] = []
        self.values: list[Value] = []

    def add(self, generation: int, value: Value) -> None:
        if len(self.values) == _MOST_POINTS:
            self._thin()
        first, stop = (bisect_left(self.generations, edge) for edge in (generation, generation + 1))
        self.generations[first:stop] = [generation]
        self.values[first:stop] = [value]

    def forget_from(self, generation: int) -> None:
        first = bisect_left(self.generations, generation)
        del self.generations[first:], self.values[first:]

    def _thin(self) -> None:
        """Keep one point in each of some equal spans, so that early generations stay as dense as late ones."""
        span = (self.generations[-1] - self.generations[0]) // (_MOST_POINTS // 2) + 1
        firsts = {generation // span: index for index, generation in reversed(list(enumerate(self.generations)))}
        kept = sorted(firsts.values())
        self.generations = [self.generations[at] for at in kept]
        self.values = [self.values[at] for at in kept]


Shares = dict[str, float | None]

MOST_SURVEYED = 50_000  # live cells in which objects are looked for
MOST_MIRRORED = 500_000  # live cells whose symmetry is measured
_VIEW_MARGIN = 32  # cells round the view, so that an object at its edge is whole
_IDLE_FACTOR = 3  # while the game runs, analysis rests this many times as long as it worked


class _Findings(NamedTuple):
    inventory: Inventory | None
    symmetry: Shares | None


class LiveAnalysis:
    def __init__(self, game: Game, preferences: PreferenceStore, post: Post) -> None:
        self.changed: Event[[]] = Event()
        self.inventory: Inventory | None = None
        self.has_too_many_cells = False
        self.highlighted: str | None = None  # the code of an object
        self.population: Series[int] = Series()
        self.symmetry: Series[Shares] = Series()
        self._game = game
        self._tasks = TaskQueue(post, game.failed.emit)
        self._origin: Snapshot | None = None
        self._analysed: object = None
        self._preferences = preferences
        self._begin_surveys()
        self._is_busy = False
        self._idle_until = 0.0
        game.began.connect(self._forget)
        game.frame_changed.connect(self._record_frame)
        game.controls_changed.connect(self._analyse)
        preferences.changed.connect(self._analyse)

    def highlight(self, code: str | None) -> None:
        self.highlighted = code
        self.changed.emit()

    def close(self) -> None:
        self._stop.raised = 1
        self._tasks.close()

    def _begin_surveys(self) -> None:
        """Each game has its own flag, so that a new game does not wait for a slow survey of the last one."""
        self._stop = Flag()
        self._maker = lru_cache(1)(partial(InventoryMaker, stop=self._stop))

    def _forget(self) -> None:
        self._stop.raised = 1
        self._begin_surveys()
        self._analysed = None
        self.population = Series()
        self.symmetry = Series()
        self.inventory = None
        self._is_busy = False
        self.has_too_many_cells = False
        self._game.read(lambda world: world.work.last_edit, self._forget_other_games)
        self.changed.emit()

    def _forget_other_games(self, start: Snapshot) -> None:
        """Frames of the last game may have come in after this one began."""
        if self._origin is not start:
            self.population = Series()
            self.symmetry = Series()

    def _record_frame(self, frame: Frame) -> None:
        if frame.origin is not self._origin:
            self._origin = frame.origin
            self.population.forget_from(frame.origin.generation)
            self.symmetry.forget_from(frame.origin.generation)
        self.population.add(frame.generation, frame.population)
        self._analyse()

    def _analyse(self) -> None:
        frame = self._game.frame
        if not frame or self._is_busy or (self._game.is_busy and perf_counter() < self._idle_until):
            return
        view = frame.view if frame.population > MOST_SURVEYED else None  # a small field is analysed whole
        subject = frame.origin, frame.generation, view, self._preferences.now.templates
        if subject != self._analysed:
            self._analysed = subject
            self._is_busy = True
            seen = int(np.count_nonzero(frame.cells)) * frame.view.scale**2
            area = frame.view.area.grown(_VIEW_MARGIN) if seen <= MOST_SURVEYED else None
            self._game.read(partial(_sample, area=area), partial(self._submit, area))

    def _submit(self, area: Rectangle | None, sample: tuple[Snapshot, Snapshot | None]) -> None:
        origin, now = sample
        finish = partial(self._finish, origin, now, perf_counter())
        self._tasks.submit(partial(self._findings, now, area), finish, partial(self._fail, finish))

    def _fail(self, finish: Callable[[_Findings], None], error: BaseException) -> None:
        if isinstance(error, StoppedError):
            return
        finish(_Findings(None, None))
        if not isinstance(error, InputError | MemoryError):  # these only mean that the field is too large
            self._game.failed.emit(error)

    def _finish(self, origin: Snapshot, now: Snapshot | None, began: float, findings: _Findings) -> None:
        self._is_busy = False
        self._idle_until = perf_counter() + min(2.0, _IDLE_FACTOR * (perf_counter() - began))
        if origin is self._origin:
            self.inventory = findings.inventory
            self.has_too_many_cells = findings.inventory is None
            if now and findings.symmetry:
                self.symmetry.add(now.generation, findings.symmetry)
            self.changed.emit()
        self._analyse()

    def _findings(self, now: Snapshot | None, area: Rectangle | None) -> _Findings:
        """This runs on the task queue's thread."""
        if not now:
            return _Findings(None, None)
        population = now.field.population
        symmetry = system_symmetry(Field.of(now.field)) if population <= MOST_MIRRORED else None
        if population <= MOST_SURVEYED:
            return _Findings(self._inventory(now.field, now.generation, is_whole=True), symmetry)
        if area is None:
            return _Findings(None, symmetry)
        return _Findings(self._inventory(part_of(now.field, area), now.generation, is_whole=False), symmetry)

    def _inventory(self, cells: PatternOrBoard, generation: int, *, is_whole: bool) -> Inventory:
        field = Field.of(cells)
        if not len(field.cells):
            return Inventory(generation, {}, 0, is_whole, {})
        maker = self._maker(cells.rule, field.space, self._preferences.now.templates)
        return maker.inventory(cells, field, generation, is_whole=is_whole)


def _sample(world: World, area: Rectangle | None) -> tuple[Snapshot, Snapshot | None]:
    """The timeline's origin, and the present unless it is too large to be worth copying."""
    is_worth_copying = area or world.simulation.population <= MOST_MIRRORED
    return world.timeline.origin, (world.now() if is_worth_copying else None)
