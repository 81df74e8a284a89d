"""A pattern or a board in motion: the one thing in lifelab that changes."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from numbers import Integral
from typing import Any, TypeVar, Unpack, cast

import numpy as np
from numpy.typing import NDArray

from lifelab.base import defaults, limits
from lifelab.base.errors import InputError, notify, whole_number
from lifelab.base.files import FilePath
from lifelab.base.interrupts import interruptibly, uninterrupted
from lifelab.base.language import Message
from lifelab.base.notebooks import Displayed
from lifelab.cells.by_state import foremost_states, populations
from lifelab.cells.configuration import counted
from lifelab.cells.interface import Cells
from lifelab.cells.quadtree.tree import Tree
from lifelab.cells.states import States
from lifelab.engines.choice import Method, check_generations, check_memory, check_method, check_threads, engine_for
from lifelab.engines.interface import Engine
from lifelab.formats.document import Document, Notes
from lifelab.formats.writing import write_document
from lifelab.geometry.rectangles import Rectangle
from lifelab.geometry.surfaces import Bounds, Edges
from lifelab.geometry.universes import suffix_of
from lifelab.jit.scalars import Flag
from lifelab.jit.status import StoppedError
from lifelab.patterns.arrays import check_array_size
from lifelab.patterns.board import Board, value_of
from lifelab.patterns.loading import LoadOptions, load_start
from lifelab.patterns.pattern import Pattern
from lifelab.rules.rule import Rule
from lifelab.settle.stable_window import check_window, window_of

Start = TypeVar("Start", bound=Pattern | Board)
Picture = TypeVar("Picture")


@dataclass(frozen=True, slots=True)
class Stability:
    """The generation at which the stable phase begins, and its period. If none was found, `reason` says why."""

    lifespan: int | None
    period: int | None
    reason: str | None = None


class Simulation(Displayed):
    """While one thread advances it, others may read it or `cancel`. Ctrl-C leaves it at a whole generation.

    `memory` is the most that HashLife may take, in megabytes.
    """

    def __init__(
        self,
        start: Pattern | Board,
        *,
        generation: int = 0,
        engine: str = "auto",
        threads: int | None = None,
        memory: int | None = None,
    ) -> None:
        if not isinstance(start, Pattern | Board):
            raise InputError("a simulation starts from a Pattern or a Board, not {type}", type=type(start).__name__)
        if not isinstance(generation, int | np.integer) or generation < 0:
            raise InputError(
                "the generation must be a whole number from 0, not {generation}", generation=repr(generation)
            )
        self._method = Method.parse(engine)
        self._threads = check_threads(threads)
        self._memory = check_memory(memory)
        check_method(self._method, start.configuration)
        self._generation = int(generation)
        self._notes = Notes()
        self._last, self._ahead = start, 0  # the last snapshot, and how far the engine has gone on from it
        self._engine: Engine | None = None
        self._stop = Flag()
        self._lock = threading.Lock()
        self._turnstile = threading.Lock()

    @classmethod
    def open(
        cls,
        source: FilePath,
        *,
        engine: str = "auto",
        threads: int | None = None,
        memory: int | None = None,
        **options: Unpack[LoadOptions],
    ) -> "Simulation":
        """Start from anything that `load` opens, with its options, at the generation that a saved state gives."""
        Method.parse(engine), check_threads(threads), check_memory(memory)  # before a large file is read
        start = load_start(source, **options)
        simulation = cls(start.field, generation=start.generation, engine=engine, threads=threads, memory=memory)
        simulation._notes = start.notes
        return simulation

    @property
    def generation(self) -> int:
        return self._generation

    @property
    def name(self) -> str | None:
        """The name that the pattern's file gives it."""
        return self._notes.name or None

    @property
    def rule(self) -> Rule:
        return self._last.rule

    @property
    def board(self) -> tuple[int, int] | None:
        """The width and the height, or None on the plane."""
        return (self._last.width, self._last.height) if isinstance(self._last, Board) else None

    @property
    def bounds(self) -> Bounds | None:
        """The bounds are for lifelab's own use. `board`, `edges` and `grid` tell the same."""
        return self._last.configuration.bounds

    @property
    def edges(self) -> Edges | None:
        return self.bounds.edges if self.bounds else None

    @property
    def grid(self) -> str | None:
        """The bounds as Golly writes them after a rule, such as `K40*,20`. None on the plane."""
        return suffix_of(self.bounds) if self.bounds else None

    @property
    def population(self) -> int:
        with self._locked():
            if self._engine and self._ahead and not self.rule.family.has_marks:
                return self._engine.population
            return counted(self._cells(), self.rule).population

    @property
    def states(self) -> dict[int, int]:
        """The number of cells in each state that occurs, without state 0."""
        with self._locked():
            return populations(self._cells())

    @property
    def box(self) -> tuple[int, int, int, int]:
        """The left, top, width and height of the least rectangle round the live cells."""
        with self._locked():
            left, top, width, height = counted(self._cells(), self.rule).box
        return left, top, width, height

    @property
    def drawn_box(self) -> Rectangle:
        """The rectangle round every cell, marks too. It is for lifelab's own use."""
        with self._locked():
            return self._cells().box

    def advance(self, generations: int = 1) -> None:
        """The first call, even for 0 generations, makes the engine ready."""
        left = check_generations(generations, self._method, self.bounds)
        self._advance(left, self._new_stop())

    def advance_until_stable(self, max_generations: int | None = None, *, window: int | None = None) -> Stability:
        """Go to the first generation of the stable phase, or else as far as was searched.

        With no limit, the search is of a million generations, and gives up sooner on a pattern that keeps growing.
        With a `window`, stable means a population unchanged for so many generations, and there is no period.
        """
        from lifelab.settle.search import settling_of

        most = defaults.MAX_GENERATIONS if max_generations is None else max_generations
        most = whole_number(Message("generations"), most, 0, limits.GENERATIONS)
        stop = self._new_stop()
        now = self.snapshot().configuration.without_marks()
        search = partial(settling_of, now, most, stop, has_own_limit=max_generations is not None)
        window = check_window(window)
        try:
            finding = interruptibly(search)
            finding = interruptibly(partial(window_of, now, window, finding, most, stop)) if window else finding
        except StoppedError:
            return Stability(None, None, Message("the search was cancelled"))
        except KeyboardInterrupt:
            stop.raised = 1
            raise
        lifespan = None if finding.reason else self._generation + finding.generations
        self._advance(finding.generations, stop)
        return Stability(lifespan, finding.period, finding.reason)

    def with_field(self, field: Pattern | Board) -> "Simulation":
        """A simulation of other cells, with the same generation, name and comments. It is for lifelab's own use."""
        simulation = Simulation(field, generation=self._generation)
        simulation._notes = self._notes
        return simulation

    def cancel(self) -> None:
        """Make the advance that is under way in another thread return early. It has no effect on a later one."""
        self._stop.raised = 1

    def snapshot(self) -> Pattern | Board:
        with self._locked():
            return self._snapshot()

    def window(self, left: int, top: int, width: int, height: int, *, scale: int = 1) -> NDArray[np.bool_]:
        """An array of this width and height, indexed [y, x]. Each element tells if any of `scale`² cells is alive."""
        area = _window_area(left, top, width, height, scale)
        with self._locked():
            return counted(self._cells_to_draw(area), self.rule).raster(area, int(scale))

    def draw_with(self, draw: Callable[[Cells, Rectangle], Picture], area: Rectangle) -> Picture:
        """Call `draw` with the live cells of an area, which it must not keep. It is for lifelab's own use."""
        with self._locked():
            return draw(counted(self._cells_to_draw(area), self.rule), area)

    def state_window(self, left: int, top: int, width: int, height: int, *, scale: int = 1) -> States:
        """As `window`, with each cell's state.

        A square of several cells shows the lowest of their states, and a live one before a mark. If the states
        after 1 are those of dying cells, it shows any of them as 2.
        """
        area = _window_area(left, top, width, height, scale)
        family = self.rule.family
        with self._locked():
            cells = self._cells_to_draw(area)
            if scale > 1 and family.colours is not None:
                return foremost_states(cells, area, int(scale), family.live_states)
            return cells.state_raster(area, int(scale))

    def save(self, path: FilePath, *, format: str | None = None, symbols: str | None = None) -> None:
        """As `Pattern.save`. RLE keeps the whole state, and `Simulation.open` goes on from it."""
        with self._locked():
            now = self._snapshot()
            generation = self._generation
        write_document(saved_state(now, generation, self._notes), path, format, symbols, as_state=True)

    def to_dict(self) -> dict[str, Any]:
        """What `run --json` prints."""
        with self._locked():
            cells = self._cells()
            generation = self._generation
            states = populations(cells)
            cells = counted(cells, self.rule)
            left, top, width, height = cells.box
            population = cells.population
        return {
            "rule": str(self.rule),
            "generation": generation,
            "population": population,
            "states": {str(state): count for state, count in states.items()},
            "width": width,
            "height": height,
            "corner": [left, top],
            "board": self.board and list(self.board),
            "edges": self.edges and str(self.edges),
        } | ({"grid": self.grid} if self.edges and not self.edges.is_plain else {})

    def __repr__(self) -> str:
        return f"<Simulation at generation {self._generation:,}: {self.population:,} cells, {self.rule}>"

    @property
    def has_live_background(self) -> bool:
        """Whether empty space is alive now, as it can be under a B0 rule."""
        if not self.rule.strobes:
            return self.rule.has_b0
        with self._locked():
            return (self._last.configuration.odd + self._ahead) % 2 == 1

    def _advance(self, left: int, stop: Flag) -> None:
        self._ready_engine()
        while left and not stop.raised:
            left -= self.work_towards(left)

    def work_towards(self, most: int) -> int:
        """Advance for some hundredths of a second, and return by how much. It is for lifelab's own use.

        The engine is chosen with the whole distance in mind.
        """
        engine = self._ready_engine()
        with self._locked(), uninterrupted():
            done = engine.advance(most)
            self._generation = self._generation + done
            self._ahead = self._ahead + done
        return done

    def _ready_engine(self) -> Engine:
        start = self._last.configuration
        self._engine = self._engine or interruptibly(
            partial(engine_for, start, self._method, self._threads, self._memory)
        )
        return self._engine

    def _new_stop(self) -> Flag:
        """A flag that is not raised. The old one is not reused, as a search that Ctrl-C left may still read it."""
        if self._stop.raised:
            self._stop = Flag()
        return self._stop

    def _snapshot(self) -> Pattern | Board:
        if self._ahead:
            self._last = value_of(self._last.configuration.after(self._ahead, self._cells()))
            self._ahead = 0
        return self._last

    def _cells(self, area: Rectangle | None = None) -> Cells:
        if self._engine and self._ahead:
            return self._engine.cells(area)
        return self._last.configuration.cells

    def _cells_to_draw(self, area: Rectangle) -> Cells:
        """The cells of an area. They are a tree if the area lies beyond 64 bits, where no other form can draw."""
        if max(map(abs, area)) <= limits.COORDINATE:
            return self._cells(area)
        return Tree.of(self._cells())

    @contextmanager
    def _locked(self) -> Iterator[None]:
        """Hold the lock. The turnstile makes it fair: a thread that advances cannot overtake one that waits."""
        with self._turnstile:
            self._lock.acquire()
        try:
            yield
        finally:
            self._lock.release()


def _window_area(left: int, top: int, width: int, height: int, scale: int) -> Rectangle:
    if not all(isinstance(value, Integral) and abs(int(value)) <= limits.VIEW for value in (left, top, scale)):
        raise InputError(
            "a window's corner and scale must be whole numbers within ±2^{bit_length}",
            bit_length=limits.VIEW.bit_length() - 1,
        )
    left = int(left)
    top = int(top)
    scale = int(scale)
    if scale < 1 or scale.bit_count() != 1:
        raise InputError("the scale must be a power of 2, not {scale}", scale=scale)
    width, height = (whole_number(Message("a window's side"), side, 0, limits.ARRAY_CELLS) for side in (width, height))
    check_array_size(width, height)
    return Rectangle(left, top, width * scale, height * scale)


def saved_state(field: Pattern | Board, generation: int, notes: Notes) -> Document:
    """A file tells by its generation whether a background that strobes is alive, so the two must agree."""
    if field.rule.strobes and generation % 2 != field.configuration.odd:
        generation += 1
        notify(
            "The state is saved as generation {generation:,}, which has the same background under {rule}.",
            generation=generation,
            rule=field.rule,
        )
    return replace(Document.of(field.configuration), generation=generation, notes=notes)


def phases_of(start: Start) -> Iterator[Start]:
    """Every generation of a pattern or a board in turn, without end."""
    simulation = Simulation(start)
    while True:
        yield cast(Start, simulation.snapshot())
        simulation.advance(1)
