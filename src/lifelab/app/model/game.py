"""A game as the interface sees it. No method waits: each sends a command to the player's thread."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from lifelab.app.model.editing import Edit, bounds_of
from lifelab.app.model.endings import Ending
from lifelab.app.model.events import Event, Post
from lifelab.app.model.history import Snapshot, Source, Work
from lifelab.app.model.player import SPEEDS, USUAL_SPEED, Frame, Player
from lifelab.app.model.world import World
from lifelab.base import limits
from lifelab.geometry.rectangles import Rectangle
from lifelab.geometry.surfaces import Bounds
from lifelab.patterns.pattern import Pattern
from lifelab.rules.rule import Rule
from lifelab.views.camera import Viewport

Reading = TypeVar("Reading")

_ROOM_TO_GROW = 8  # cells


class ObservableViewport(Viewport):
    def __init__(self) -> None:
        super().__init__()
        self.changed: Event[[]] = Event()
        self.moved_by_user: Event[[]] = Event()

    def on_change(self) -> None:
        self.changed.emit()

    def on_user_move(self) -> None:
        self.moved_by_user.emit()


class Game:
    def __init__(self, post: Post) -> None:
        self.began: Event[[]] = Event()  # another game has taken the field, perhaps by an undo
        self.universe_changed: Event[[]] = Event()  # of the same game
        self.work_changed: Event[[]] = Event()
        self.user_acted: Event[[]] = Event()  # the user began, ran, stepped or edited
        self.frame_changed: Event[[Frame]] = Event()
        self.controls_changed: Event[[]] = Event()
        self.ended: Event[[Ending]] = Event()
        self.cycled: Event[[Ending]] = Event()  # it has begun to repeat, and runs on
        self.failed: Event[[BaseException]] = Event()
        blank = Snapshot(Pattern.from_cells([]))
        world = World(blank, Source(expendable=[blank]))
        self.work = world.work
        self.camera = ObservableViewport()
        self.frame: Frame | None = None
        self.speed = USUAL_SPEED
        self.is_running = False
        self.is_following = False
        self._is_closed = False
        self._post = post
        self._pending_changes = 0  # that were sent to the player, and are not yet in `work`
        self._pending_frame: deque[Frame] = deque(maxlen=1)  # a slow screen skips frames, and never falls behind
        self._player = Player(world, self)
        self.camera.changed.connect(self._send_view)
        self.camera.moved_by_user.connect(partial(self.follow, False))

    @property
    def rule(self) -> Rule:
        return self.work.last_edit.field.rule

    @property
    def bounds(self) -> Bounds | None:
        """The bounds of a board."""
        return bounds_of(self.work.last_edit.field)

    @property
    def universe(self) -> Bounds | None:
        """The bounds of a board, a tube or a strip."""
        return self.work.last_edit.field.configuration.bounds

    @property
    def reachable_generations(self) -> range:
        """They begin at the last edit. Only HashLife goes beyond 64 bits, and it runs only on the plane."""
        first = self.work.last_edit.generation
        return range(first, first + (limits.COORDINATE if self.universe else limits.LEAP) + 1)

    @property
    def has_pending_changes(self) -> bool:
        return self._pending_changes > 0

    @property
    def is_busy(self) -> bool:
        """Whether it is running, or on its way to a far generation."""
        return self.is_running or bool(self.frame and self.frame.is_seeking)

    @property
    def has_objects(self) -> bool:
        """Whether objects can be named in its universe."""
        return not self.universe or self.universe.edges.is_plain

    def begin(self, work: Work) -> None:
        self.pause()
        self.drop_jumps()
        self._change(lambda world: world.replace(work))
        self._set_work(work)

    def run(self) -> None:
        self._send_action(Player.run)
        self._set_running(True)

    def pause(self) -> None:
        self._player.send(Player.pause)
        self._set_running(False)

    def toggle(self) -> None:
        if self.is_busy:
            self.pause()
        else:
            self.run()

    def step(self, generations: int = 1) -> None:
        """A negative number goes back."""
        self._stop_running()
        self._send_action(lambda player: player.step(generations))

    def go_to(self, generation: int) -> None:
        self._stop_running()
        self._send_action(lambda player: player.seek(generation))

    def reset(self) -> None:
        self.pause()
        self._change(World.reset)

    def edit(self, change: Edit, gesture: object = None) -> None:
        self._change(lambda world: world.edit(change, gesture))

    def undo(self) -> None:
        self.pause()
        self._change(World.undo)

    def redo(self) -> None:
        self.pause()
        self._change(World.redo)

    def read(self, measure: Callable[[World], Reading], then: Callable[[Reading], object]) -> None:
        """Measure the world as it is after the commands so far, and pass the result to the interface thread."""
        self._player.send(lambda player: self._post_if_open(partial(then, measure(player.world))))

    def after_changes(self, then: Callable[[], object]) -> None:
        """Call `then` once `work` has every edit so far. That is at once if none is pending."""
        if self.has_pending_changes:
            self.read(lambda _: None, lambda _: self.after_changes(then))
        else:
            then()

    def set_speed(self, number: int) -> None:
        self.speed = speed = max(0, min(len(SPEEDS) - 1, number))
        self._player.send(lambda player: player.set_speed(speed))
        self.controls_changed.emit()

    def drop_jumps(self) -> None:
        """A speed that leaps over generations suits one pattern, and would hide the next one's whole life."""
        if SPEEDS[self.speed].step > 1:
            self.set_speed(USUAL_SPEED)

    def stop_by_itself(self, wanted: bool, *, at_cycles: bool) -> None:
        self._player.send(lambda player: player.stop_by_itself(wanted, at_cycles))

    def follow(self, wanted: bool) -> None:
        if wanted != self.is_following:
            self.is_following = wanted
            self._send_view()
            self.controls_changed.emit()

    def fit(self) -> None:
        if self.bounds:
            self.camera.fit(Rectangle(0, 0, *self.bounds.size), is_board=True)
        else:
            self.read(live_box, self._fit_pattern)

    def close(self) -> None:
        self._is_closed = True
        self._player.close()

    def frame_made(self, frame: Frame) -> None:
        self._pending_frame.append(frame)
        self._post_if_open(self._show_frame)

    def run_ended(self, ending: Ending) -> None:
        self._post_if_open(partial(self._set_running, False))
        self._post_if_open(partial(self.ended.emit, ending))

    def cycle_found(self, ending: Ending) -> None:
        self._post_if_open(partial(self.cycled.emit, ending))

    def run_failed(self, error: Exception) -> None:
        self._post_if_open(partial(self._set_running, False))
        self._post_if_open(partial(self.failed.emit, error))

    def _fit_pattern(self, box: Rectangle) -> None:
        if not self.bounds:  # a board may have been opened meanwhile
            self.camera.fit(box.grown(_ROOM_TO_GROW))

    def _post_if_open(self, callback: Callable[[], object]) -> None:
        self._post(lambda: self._is_closed or callback())

    def _show_frame(self) -> None:
        if not self._pending_frame:
            return
        was_busy = self.is_busy
        frame = self._pending_frame.pop()
        self.frame = frame
        if self.is_following and frame.box:
            self.camera.follow(frame.box)
        self.frame_changed.emit(frame)
        if self.is_busy != was_busy:
            self.controls_changed.emit()

    def _change(self, action: Callable[[World], object]) -> None:
        """The player reports the outcome, so an edit that it refuses changes nothing here."""

        def command(player: Player) -> None:
            try:
                player.change(action)
            finally:
                self._post_if_open(partial(self._finish_change, player.world.work))

        self._pending_changes += 1
        self._send_action(command)

    def _finish_change(self, work: Work) -> None:
        self._pending_changes -= 1
        if not self._pending_changes and work != self.work:
            self._set_work(work)

    def _set_work(self, work: Work) -> None:
        is_another_game = work.source is not self.work.source
        universe = self.universe
        self.work = work
        if is_another_game:
            self.fit()
            self.began.emit()
        elif self.universe != universe:
            self.fit()
            self.universe_changed.emit()
        self.work_changed.emit()

    def _send_action(self, command: Callable[[Player], object]) -> None:
        self._player.send(command)
        self.user_acted.emit()

    def _send_view(self) -> None:
        self._player.send(partial(Player.set_view, view=self.camera.view, measures_box=self.is_following))

    def _stop_running(self) -> None:
        if self.is_running:
            self.pause()

    def _set_running(self, is_running: bool) -> None:
        self.is_running = is_running
        self.controls_changed.emit()


def live_box(world: World) -> Rectangle:
    return Rectangle(*world.simulation.box)
