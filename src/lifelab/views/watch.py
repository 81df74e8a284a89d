"""`run --watch`: a simulation in the terminal, under the user's keys."""

import logging
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from functools import partial

from rich.console import Console
from rich.style import Style
from rich.text import Text

from lifelab.base import limits
from lifelab.base.errors import InputError, printable, whole_number
from lifelab.base.interrupts import in_background
from lifelab.base.language import Message, number, said, say
from lifelab.base.numerals import brief
from lifelab.geometry.universes import with_suffix
from lifelab.patterns.languages import local_name
from lifelab.patterns.simulation import Simulation
from lifelab.views.camera import Camera
from lifelab.views.shades import css, palette_of
from lifelab.views.terminal import KeyReader, Screen, keyboard

_FRAME = 1 / 60  # seconds, at least, from one step to the next
_POLL = 0.05  # keys are read, and a slow step is drawn as far as it has come, at least this often
_IDLE = 0.25  # a change of the window's size is seen at least this often
_MESSAGE_SECONDS = 5
_KEYS = Message("q quit  space pause  n step  +/- speed  arrows pan  [ ] zoom  f fit  s save")
_MOVES = {"left": (-1, 0), "down": (0, 1), "up": (0, -1), "right": (1, 0)}
_SYNONYMS = {"\n": " ", "p": " ", ".": "n", "=": "+", "_": "-", "\x1b": "q"} | dict(zip("hjkl", _MOVES, strict=True))
# The same keys under a Russian layout.
_RUSSIAN = dict(zip("\u0437\u0442\u0430\u044b\u0439\u0445\u044a\u0440\u043e\u043b\u0434", "pnfsq[]hjkl", strict=True))


class Pace:
    """Going faster halves the delay down to that of one frame, and then doubles the generations of a step."""

    def __init__(self, delay: int) -> None:
        self._seconds = max(_FRAME, whole_number(Message("delay"), delay, 0, limits.DELAY) / 1000)  # for one generation

    @property
    def pause(self) -> float:
        return max(_FRAME, self._seconds)

    @property
    def step(self) -> int:
        return max(1, round(_FRAME / self._seconds))

    def change(self, factor: float) -> None:
        self._seconds = max(_FRAME / 2**40, min(limits.DELAY / 1000, self._seconds / factor))

    def __str__(self) -> str:
        if self.step > 1:
            return say("{step:,} a frame", step=self.step)
        return say("{rate}/s", rate=number(1 / self.pause, ".3g"))


class Watch:
    """Steps run on another thread, so that keys are answered however slow they are."""

    def __init__(
        self,
        simulation: Simulation,
        console: Console,
        *,
        delay: int,
        symbols: str | None,
        colours: str | None,
        save: Callable[[], object],
    ) -> None:
        """`save` returns the file's name."""
        self._simulation = simulation
        self._console = console
        self._save = save
        self._camera = Camera(simulation, symbols or ("O." if console.options.ascii_only else None))
        self._pace = Pace(delay)
        self._screen = Screen(console)
        self._colours = [*map(css, palette_of(simulation.rule, colours or None))]
        self._style = Style(color=self._colours[1], bgcolor=self._colours[0])
        self._is_paused = self._is_over = False
        self._stepping: Future[None] | None = None
        self._message = ""
        self._message_ends = 0.0

    def run(self, until: int | None) -> None:
        """Run until that generation, or until the user quits."""
        self._simulation.advance(0)
        with keyboard() as read_keys, self._console.screen(), self._notices_as_messages():
            try:
                self.follow(read_keys, until)
            finally:
                self._halt()

    def follow(self, read_keys: KeyReader, until: int | None) -> None:
        self._measure()
        self._camera.take_first_view()
        last_step = time.monotonic()
        while not (self._is_over or self._simulation.generation == until):
            self._draw()
            wait_for_step = 0 if self._stepping else last_step + self._pace.pause - time.monotonic()
            for key in read_keys(_IDLE if self._is_paused else max(0, min(_IDLE, wait_for_step))):
                self._press(key, until)
            is_due = time.monotonic() >= last_step + self._pace.pause
            if is_due and not (self._stepping or self._is_paused or self._is_over):
                last_step = time.monotonic()
                step = self._within(until, self._pace.step)
                self._stepping = in_background(partial(self._simulation.advance, step))
            if self._stepping and wait([self._stepping], _POLL).done:
                self._halt()

    def _within(self, until: int | None, generations: int) -> int:
        return generations if until is None else min(generations, until - self._simulation.generation)

    def _halt(self) -> None:
        """End the step that is under way, if any, and raise its error."""
        stepping = self._stepping
        self._stepping = None
        while stepping and not stepping.done():
            self._simulation.cancel()
            wait([stepping], _POLL)
        if stepping:
            stepping.result()

    def _press(self, key: str, until: int | None) -> None:
        key = _RUSSIAN.get(key.lower(), key.lower())
        match key := _SYNONYMS.get(key, key):
            case "q":
                self._is_over = True
            case " ":
                self._halt()
                self._is_paused = not self._is_paused
            case "n":
                self._halt()
                self._is_paused = True
                self._simulation.advance(self._within(until, 1))
            case "+":
                self._pace.change(2)
            case "-":
                self._pace.change(1 / 2)
                self._halt()  # the step that is under way may be a very long one
            case "[" | "]":
                self._camera.zoom(1 if key == "[" else -1)
            case "f":
                self._camera.fit()
            case "s":
                self._save_now()
            case _ if key in _MOVES:
                self._camera.pan(*_MOVES[key])

    def _save_now(self) -> None:
        self._halt()
        self._message = ""
        try:
            path = self._save()
            saved = say("Saved generation {generation:,} to {path}", generation=self._simulation.generation, path=path)
            self._tell(f"{saved}. {self._message}")
        except InputError as error:
            self._tell(say("Not saved: {error}", error=error))

    def _tell(self, message: str) -> None:
        self._message = printable(message)
        self._message_ends = time.monotonic() + _MESSAGE_SECONDS

    def _measure(self) -> None:
        self._camera.columns = self._console.width
        self._camera.rows = max(1, self._console.height - 2)

    def _draw(self) -> None:
        self._measure()
        rows = self._camera.picture(self._colours)
        cells = [Text.assemble(" " * indent, Text.assemble(line, style=self._style)) for indent, line in rows]
        has_message = time.monotonic() < self._message_ends
        self._screen.show(
            [self._status(), *cells, Text(self._message, "bold") if has_message else Text(said(_KEYS), "dim")]
        )

    def _status(self) -> Text:
        simulation = self._simulation
        camera = self._camera
        bounds = self._simulation.bounds
        parts = [
            say("Generation {brief}", brief=brief(simulation.generation)),
            say("Population {brief}", brief=brief(simulation.population)),
            say("Paused") if self._is_paused else str(self._pace),
            f"1:{brief(camera.scale)}" if camera.scale > 1 else "",
            say("at {x},{y}", x=camera.x, y=camera.y),
            with_suffix(str(simulation.rule), bounds if bounds and not bounds.edges.is_plain else None),
            printable(local_name(simulation.name or "")),
        ]
        return Text(" " + "   ".join(filter(None, parts)), "reverse")

    @contextmanager
    def _notices_as_messages(self) -> Iterator[None]:
        """Show notices in the status line. On standard error they would be written across the picture."""

        def take(record: logging.LogRecord) -> bool:
            self._tell(record.getMessage())
            return False

        logger = logging.getLogger("lifelab")
        logger.addFilter(take)
        try:
            yield
        finally:
            logger.removeFilter(take)
