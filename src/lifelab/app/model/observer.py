"""Live analysis: it studies the newest generation whenever it is free, and never holds the game up."""

from collections.abc import Callable
from functools import partial
from time import perf_counter
from typing import NamedTuple

import numpy as np

from lifelab.analysis.field import Field
from lifelab.analysis.system_symmetry import system_symmetry
from lifelab.app.model.editing import Cells, part_of
from lifelab.app.model.events import Event, Lane, Post
from lifelab.app.model.game import Game
from lifelab.app.model.history import Moment
from lifelab.app.model.inventory import Inventory, Stocktaker
from lifelab.app.model.player import Frame
from lifelab.app.model.series import Series
from lifelab.app.model.world import World
from lifelab.base.errors import InputError
from lifelab.cells.geometry import Rectangle

Shares = dict[str, float | None]

MOST_SURVEYED, MOST_MIRRORED = 50_000, 500_000  # live cells
_RIM = 32  # cells round the view, so that an object at its edge is whole
_REST = 3  # while the game runs, times as long as a study took


class _Findings(NamedTuple):
    inventory: Inventory | None
    symmetry: Shares | None


class Observer:
    def __init__(self, game: Game, post: Post) -> None:
        self.changed: Event[[]] = Event()
        self.inventory: Inventory | None = None
        self.is_overwhelmed = False  # by the number of cells in view
        self.highlighted: str | None = None  # the code of an object
        self.population: Series[int] = Series()
        self.symmetry: Series[Shares] = Series()
        self._game, self._lane = game, Lane(post, game.failed.emit)
        self._origin: Moment | None = None
        self._studied: object = None
        self._stocktaker: Stocktaker | None = None
        self._is_busy, self._rested_at = False, 0.0
        game.began.connect(self._forget)
        game.frame_changed.connect(self._note)
        game.controls_changed.connect(self._study)

    def highlight(self, code: str | None) -> None:
        self.highlighted = code
        self.changed.emit()

    def close(self) -> None:
        self._lane.close()

    def _forget(self) -> None:
        self.population, self.symmetry, self.inventory = Series(), Series(), None
        self._is_busy = self.is_overwhelmed = False
        self._game.read(lambda world: world.start, self._forget_other_games)
        self.changed.emit()

    def _forget_other_games(self, start: Moment) -> None:
        """Frames of the last game may have come in after this one began."""
        if self._origin is not start:
            self.population, self.symmetry = Series(), Series()

    def _note(self, frame: Frame) -> None:
        if frame.origin is not self._origin:
            self._origin = frame.origin
            self.population.forget_from(frame.origin.generation)
            self.symmetry.forget_from(frame.origin.generation)
        self.population.add(frame.generation, frame.population)
        self._study()

    def _study(self) -> None:
        frame = self._game.frame
        if not frame or self._is_busy or (self._game.is_busy and perf_counter() < self._rested_at):
            return
        subject = frame.origin, frame.generation, frame.view if frame.population > MOST_SURVEYED else None
        if subject != self._studied:
            self._studied, self._is_busy = subject, True
            seen = int(np.count_nonzero(frame.cells)) * frame.view.scale**2
            area = frame.view.area.grown(_RIM) if seen <= MOST_SURVEYED else None
            self._game.read(partial(_sample, area=area), partial(self._submit, area))

    def _submit(self, area: Rectangle | None, sample: tuple[Moment, Moment | None]) -> None:
        origin, now = sample
        finish = partial(self._finish, origin, now, perf_counter())
        self._lane.submit(partial(self._findings, now, area), finish, partial(self._fail, finish))

    def _fail(self, finish: Callable[[_Findings], None], error: BaseException) -> None:
        finish(_Findings(None, None))
        if not isinstance(error, InputError | MemoryError):  # which only mean that the field is too large
            self._game.failed.emit(error)

    def _finish(self, origin: Moment, now: Moment | None, began: float, findings: _Findings) -> None:
        self._is_busy, self._rested_at = False, perf_counter() + min(2.0, _REST * (perf_counter() - began))
        if origin is self._origin:
            self.inventory, self.is_overwhelmed = findings.inventory, findings.inventory is None
            if now and findings.symmetry:
                self.symmetry.add(now.generation, findings.symmetry)
            self.changed.emit()
        self._study()

    def _findings(self, now: Moment | None, area: Rectangle | None) -> _Findings:
        """On the lane's thread."""
        if not now:
            return _Findings(None, None)
        population = now.field.population
        symmetry = system_symmetry(Field.of(now.field)) if population <= MOST_MIRRORED else None
        if population <= MOST_SURVEYED:
            return _Findings(self._inventory(now.field, now.generation, is_whole=True), symmetry)
        return _Findings(area and self._inventory(part_of(now.field, area), now.generation, is_whole=False), symmetry)

    def _inventory(self, cells: Cells, generation: int, *, is_whole: bool) -> Inventory:
        field, known = Field.of(cells), self._stocktaker
        if not len(field.cells):
            return Inventory(generation, {}, 0, is_whole)
        if not known or (known.rule, known.space) != (cells.rule, field.space):
            known = self._stocktaker = Stocktaker(cells.rule, field.space)
        return known.inventory(field, generation, is_whole=is_whole)


def _sample(world: World, area: Rectangle | None) -> tuple[Moment, Moment | None]:
    """The timeline's origin, and the present unless it is too large to be worth copying."""
    return world.timeline.origin, world.now() if area or world.simulation.population <= MOST_MIRRORED else None
