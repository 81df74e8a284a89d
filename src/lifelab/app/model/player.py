"""The thread that runs a world: it obeys commands, keeps the speed, and makes a frame of what is in view."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from threading import Thread
from time import perf_counter
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from lifelab.app.model.density import brightness_of
from lifelab.app.model.endings import Ending, EndingKind, EndingSearch
from lifelab.app.model.history import Snapshot
from lifelab.app.model.world import World
from lifelab.geometry.rectangles import Rectangle
from lifelab.views.camera import View


class Speed(NamedTuple):
    rate: int  # frames a second
    step: int  # generations a frame

    @property
    def big_step(self) -> int:
        return max(10, self.step)


SPEEDS = (
    *(Speed(rate, 1) for rate in (1, 2, 5, 10, 20, 30, 60)),
    *(Speed(60, 2**exponent) for exponent in (1, 2, 3, 4, 6, 8, 10, 12, 16, 20, 24)),
)
USUAL_SPEED = SPEEDS.index(Speed(10, 1))


# Seconds between frames on the way to a far generation. A short seek shows none, or a step back would flicker.
_RUNNING_GAP = 1 / 40
_SEEKING_GAP = 0.25


class Frame(NamedTuple):
    origin: Snapshot  # where its timeline begins
    generation: int
    furthest: int
    population: int
    view: View
    cells: NDArray[np.uint8]  # as `views.shades` numbers them
    box: Rectangle | None  # of the live cells, if it was asked for
    can_undo: bool
    can_redo: bool
    is_seeking: bool
    brightness: NDArray[np.uint8] | None = None  # by density, where a square is several cells of two states


class PlayerListener(Protocol):
    """These are called on the player's thread."""

    def frame_made(self, frame: Frame) -> None: ...

    def run_ended(self, ending: Ending) -> None: ...

    def cycle_found(self, ending: Ending) -> None: ...

    def run_failed(self, error: Exception) -> None: ...


class Player:
    """Other threads call only `send` and `close`. The other methods are for the commands that they send."""

    def __init__(self, world: World, listener: PlayerListener) -> None:
        self.world = world
        self._listener = listener
        self.view = View()
        self.speed = SPEEDS[USUAL_SPEED]
        self.measures_box = False
        self._is_running = False
        self._stops_by_itself = False
        self._stops_at_cycles = False
        self._has_reported_ending = False
        self._is_closed = False
        self._target = self._run_began = world.generation
        self._next_tick = 0.0
        self._next_progress_frame = 0.0
        self._is_frame_due = True
        self._search_thread = ThreadPoolExecutor(1, "lifelab")
        self._ending_search = EndingSearch(world.timeline.origin, self._search_thread)
        self._commands: SimpleQueue[Callable[[Player], object]] = SimpleQueue()
        Thread(target=self._serve, name="lifelab", daemon=True).start()

    def send(self, command: Callable[["Player"], object]) -> None:
        self._commands.put(command)

    def close(self) -> None:
        self._is_closed = True
        self.send(Player.pause)

    def change(self, action: Callable[[World], object]) -> None:
        """Do something that may put the world at another generation, or on another timeline."""
        action(self.world)
        self._drop_target()

    def run(self) -> None:
        self._is_running = True
        self._next_tick = 0.0
        self._drop_target()

    def pause(self) -> None:
        self._is_running = False
        self._ending_search.cancel()
        self._drop_target()

    def seek(self, generation: int) -> None:
        self._target = max(self.world.timeline.origin.generation, generation)
        self._next_progress_frame = perf_counter() + _SEEKING_GAP
        self._is_frame_due = True

    def step(self, generations: int) -> None:
        self.seek(self._target + generations)

    def set_view(self, view: View, measures_box: bool) -> None:
        self.view = view
        self.measures_box = measures_box
        self._is_frame_due = True

    def set_speed(self, number: int) -> None:
        self.speed = SPEEDS[number]
        self._next_tick = min(self._next_tick, perf_counter() + 1 / self.speed.rate)
        if self._is_running:
            self._target = self.world.generation

    def stop_by_itself(self, wanted: bool, at_cycles: bool) -> None:
        self._stops_by_itself = wanted
        self._stops_at_cycles = at_cycles
        self._has_reported_ending = False
        self._run_began = self.world.generation
        if not wanted:
            self._ending_search.cancel()

    def _drop_target(self) -> None:
        self._target = self._run_began = self.world.generation
        self._is_frame_due = True
        if (origin := self.world.timeline.origin) is not self._ending_search.origin:
            self._ending_search.cancel()
            self._ending_search = EndingSearch(origin, self._search_thread)
            self._has_reported_ending = False

    def _serve(self) -> None:
        has_just_failed = False
        while not self._is_closed:
            try:
                self._run_commands()
                self._work()
                has_just_failed = False
            except Exception as error:
                self.pause()
                # Making a frame may be what fails, so it is tried only once more.
                self._is_frame_due = not has_just_failed
                has_just_failed = True
                self._listener.run_failed(error)
        self._ending_search.cancel()
        self._search_thread.shutdown(wait=False)

    def _run_commands(self) -> None:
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
            is_on_time = now - self._next_tick < gap  # a late run does not hurry to catch up
            self._next_tick = (self._next_tick if is_on_time else now) + gap
        if self._is_running and self._stops_by_itself:
            self._stop_at_ending()
        if self._target != self.world.generation:
            self.world.approach(self._target)
            self._is_frame_due = True
        may_show_progress = perf_counter() >= self._next_progress_frame and self._commands.empty()
        if self._is_frame_due and (self._target == self.world.generation or may_show_progress):
            self._listener.frame_made(self._frame())
            self._is_frame_due = False
            self._next_progress_frame = perf_counter() + (_RUNNING_GAP if self._is_running else _SEEKING_GAP)

    def _stop_at_ending(self) -> None:
        """Stop a run at its ending, going back if it has passed it. A run that is resumed after that goes on."""
        ending = self._ending_search.ending(self.world.generation) or self._plain_ending()
        if not ending or self._target < ending.visible_at:
            return
        if ending.keeps_moving and not self._stops_at_cycles:
            if not self._has_reported_ending:
                self._has_reported_ending = True
                self._listener.cycle_found(ending)
        elif self._run_began < ending.visible_at or not self._has_reported_ending:
            self._is_running = False
            self._has_reported_ending = True
            self.seek(max(ending.visible_at, self._run_began))
            self._listener.run_ended(ending)

    def _plain_ending(self) -> Ending | None:
        """The exact test has to be compiled too, and a dead field should not run on meanwhile."""
        timeline = self.world.timeline
        if (since := timeline.still_since) is None or self.world.generation < since:
            return None
        kind = EndingKind.STILL if self.world.simulation.population else EndingKind.DIED
        return Ending(kind, since, 1, max(since, timeline.origin.generation + 1))

    def _frame(self) -> Frame:
        world = self.world
        view = self.view
        simulation = world.simulation
        if view.scale > 1 and not simulation.rule.is_multistate:
            brightness = simulation.draw_with(partial(brightness_of, scale=view.scale), view.area)
            cells = (brightness != 0).view(np.uint8)
        else:
            brightness = None
            cells = view.shades(simulation)
        return Frame(
            world.timeline.origin,
            world.generation,
            world.timeline.furthest,
            simulation.population,
            view,
            cells,
            Rectangle(*simulation.box) if self.measures_box else None,
            can_undo=bool(world.edits.past),
            can_redo=bool(world.edits.future),
            is_seeking=not self._is_running and self._target != world.generation,
            brightness=brightness,
        )
