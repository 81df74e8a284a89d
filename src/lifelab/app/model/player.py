"""The thread that runs a world: it obeys commands, keeps the pace, and makes a frame of what is in view."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from time import perf_counter
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from lifelab.app.model.camera import View
from lifelab.app.model.endings import Ending, Lookout
from lifelab.app.model.history import Moment
from lifelab.app.model.sight import cells_in
from lifelab.app.model.speeds import SPEEDS, USUAL_SPEED
from lifelab.app.model.world import World
from lifelab.cells.geometry import Rectangle

# Seconds between frames on the way to a far generation. A short seek shows none, or a step back would flicker.
_RUNNING_GAP, _SEEKING_GAP = 1 / 40, 0.25


class Frame(NamedTuple):
    origin: Moment  # where its timeline begins
    generation: int
    furthest: int
    population: int
    view: View
    cells: NDArray[np.uint8]  # 0 for dead, 1 for alive, and more for dying
    box: Rectangle | None  # of the live cells, if it was asked for
    can_undo: bool
    can_redo: bool
    is_seeking: bool


class Audience(Protocol):
    """These are called on the player's thread."""

    def frame_made(self, frame: Frame) -> None: ...

    def run_ended(self, ending: Ending) -> None: ...

    def run_failed(self, error: Exception) -> None: ...


class Player:
    """Other threads call only `send` and `close`. The other methods are for the commands that they send."""

    def __init__(self, start: Moment, audience: Audience) -> None:
        self.world, self._audience = World(start), audience
        self.view, self.speed, self.measures_box = View(), SPEEDS[USUAL_SPEED], False
        self._is_running = self._stops_by_itself = self._has_told_ending = self._is_closed = False
        self._target = self._run_began = start.generation
        self._next_tick = self._next_glimpse = 0.0
        self._is_frame_due = True
        self._scouts = ThreadPoolExecutor(1, "lifelab")
        self._lookout = Lookout(start, self._scouts)
        self._commands: SimpleQueue[Callable[[Player], object]] = SimpleQueue()
        Thread(target=self._serve, name="lifelab", daemon=True).start()

    def send(self, command: Callable[["Player"], object]) -> None:
        self._commands.put(command)

    def close(self) -> None:
        self._is_closed = True
        self.send(Player.pause)

    def begin(self, start: Moment) -> None:
        self.pause()
        self.world = World(start)
        self._stand()

    def change(self, action: Callable[[World], object]) -> None:
        """Anything that may put the world at another generation, or on another timeline."""
        action(self.world)
        self._stand()

    def run(self) -> None:
        self._is_running, self._next_tick = True, 0.0
        self._stand()

    def pause(self) -> None:
        self._is_running = False
        self._lookout.rest()
        self._stand()

    def seek(self, generation: int) -> None:
        self._target = max(self.world.timeline.origin.generation, generation)
        self._next_glimpse, self._is_frame_due = perf_counter() + _SEEKING_GAP, True

    def step(self, generations: int) -> None:
        self.seek(self._target + generations)

    def look(self, view: View, measures_box: bool) -> None:
        self.view, self.measures_box, self._is_frame_due = view, measures_box, True

    def set_speed(self, number: int) -> None:
        self.speed = SPEEDS[number]
        self._next_tick = min(self._next_tick, perf_counter() + 1 / self.speed.rate)
        if self._is_running:
            self._target = self.world.generation

    def stop_by_itself(self, wanted: bool) -> None:
        self._stops_by_itself, self._has_told_ending, self._run_began = wanted, False, self.world.generation
        if not wanted:
            self._lookout.rest()

    def _stand(self) -> None:
        self._target = self._run_began = self.world.generation
        self._is_frame_due = True
        if (origin := self.world.timeline.origin) is not self._lookout.origin:
            self._lookout.rest()
            self._lookout, self._has_told_ending = Lookout(origin, self._scouts), False

    def _serve(self) -> None:
        has_just_failed = False
        while not self._is_closed:
            try:
                self._obey()
                self._work()
                has_just_failed = False
            except Exception as error:
                self.pause()
                self._is_frame_due, has_just_failed = not has_just_failed, True  # making a frame may be what fails
                self._audience.run_failed(error)
        self._lookout.rest()
        self._scouts.shutdown(wait=False)

    def _obey(self) -> None:
        """Wait for a command or for work, and carry out the commands that there are by then."""
        has_work = self._is_frame_due or self._target != self.world.generation
        until_tick = max(0.0, self._next_tick - perf_counter()) if self._is_running else None
        with suppress(Empty):
            self._commands.get(timeout=0 if has_work else until_tick)(self)
        for _ in range(self._commands.qsize()):
            self._commands.get()(self)

    def _work(self) -> None:
        now = perf_counter()
        if self._is_running and self._target == self.world.generation and now >= self._next_tick:
            self._target += self.speed.step
            gap = 1 / self.speed.rate
            self._next_tick = (self._next_tick if now - self._next_tick < gap else now) + gap
        if self._is_running and self._stops_by_itself:
            self._heed_ending()
        if self._target != self.world.generation:
            self.world.approach(self._target)
            self._is_frame_due = True
        may_glimpse = perf_counter() >= self._next_glimpse and self._commands.empty()
        if self._is_frame_due and (self._target == self.world.generation or may_glimpse):
            self._audience.frame_made(self._frame())
            self._is_frame_due = False
            self._next_glimpse = perf_counter() + (_RUNNING_GAP if self._is_running else _SEEKING_GAP)

    def _heed_ending(self) -> None:
        """A run that has overtaken the lookout goes back to the end. One begun after the end was told goes on."""
        ending = self._lookout.ending(self.world.generation)
        if not ending or self._target < ending.evident_at:
            return
        if self._run_began < ending.evident_at or not self._has_told_ending:
            self._is_running, self._has_told_ending = False, True
            self.seek(max(ending.evident_at, self._run_began))
            self._audience.run_ended(ending)

    def _frame(self) -> Frame:
        world, view = self.world, self.view
        simulation = world.simulation
        return Frame(
            world.timeline.origin,
            world.generation,
            world.timeline.furthest,
            simulation.population,
            view,
            cells_in(view, simulation),
            Rectangle(*simulation.box) if self.measures_box else None,
            can_undo=bool(world.edits.past),
            can_redo=bool(world.edits.future),
            is_seeking=not self._is_running and self._target != world.generation,
        )
