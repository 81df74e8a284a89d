"""The end of a run, and the wait for it, for a terminal."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from time import monotonic

import numpy as np
from rich.console import Console, RenderableType
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from lifelab.base.errors import printable
from lifelab.base.language import number, say
from lifelab.base.numerals import brief
from lifelab.formats.rle import STATE_PREFIXES
from lifelab.formats.scanning import state_symbols
from lifelab.geometry.rectangles import Rectangle
from lifelab.patterns.simulation import Simulation, Stability
from lifelab.rules.family import Lattice
from lifelab.rules.rule import Rule
from lifelab.views.outlines.outline import live_cells, setting, stable_phase
from lifelab.views.pictures import SQUARES, Glyphs, glyphs_that_fit
from lifelab.views.shades import css, palette_of, shades_in

_MOST_ROWS = 30
_QUIET_SECONDS = 0.3
_SHADED_SQUARES = Glyphs.of_symbols(["██", "  "], dying="▒▒")
_MOST_LISTED_STATES = 12


def print_run(
    simulation: Simulation, stability: Stability | None, definition: str, seed: str | None, symbols: str | None
) -> None:
    console = Console()
    box = Rectangle(*simulation.box)
    bounds = simulation.bounds
    population = simulation.population
    rule = simulation.rule
    is_dying_counted = len(rule.family.live_states) < rule.states - 1 and not rule.family.has_marks
    cells = live_cells(population)
    if is_dying_counted:
        cells = say("{count:,} live or dying cell", "{count:,} live or dying cells", count=population)
    cells = say("{cells} in {width:,}x{height:,}", cells=cells, width=box.width, height=box.height)
    place = setting(rule, bounds)
    lines = [
        *picture_of(simulation, simulation.drawn_box, console, symbols),
        Text.assemble(
            (_generation(simulation.generation), "bold"), ": ", cells if population else say("no live cells")
        ),
        Text(place if seed is None else f"{place}, " + say("seed {seed}", seed=seed)),
    ]
    if rule.is_multistate and rule.family.colours is not None and (states := simulation.states):
        lines.append(_legend(rule, states))
    if simulation.has_live_background:
        lines.append(
            Text(say("The background is alive. The cells shown and counted are those that differ from it."), "dim")
        )
    if stability:
        lines.append(_verdict(stability, population))
        lines.append(Text(stable_phase(definition), "dim"))
    for line in lines:
        console.print(line, soft_wrap=True)


def picture_of(simulation: Simulation, box: Rectangle, console: Console, symbols: str | None = None) -> list[Text]:
    """The board, or else the box of the live cells. Nothing if neither fits."""
    board = simulation.board
    ascii_only = console.options.ascii_only
    for area in filter(None, [board and Rectangle(0, 0, *board), box]):
        glyphs = glyphs_that_fit(
            area.width, area.height, console.width, _MOST_ROWS, ascii_only=ascii_only or bool(symbols)
        )
        if glyphs and box.width:
            if not (symbols or console.color_system) and (lines := _lettered(simulation, area, console.width)):
                return lines
            glyphs = Glyphs.of_symbols(symbols) if symbols else glyphs
            has_room = not (ascii_only or symbols) and area.height <= _MOST_ROWS
            return _lines(simulation, area, glyphs, console.width - 2 * area.width if has_room else -1)
    return []


def _lettered(simulation: Simulation, area: Rectangle, columns: int) -> list[Text]:
    """Where there are no colours to tell a rule's own states apart, they get the letters that they have in RLE."""
    rule = simulation.rule
    if rule.family.colours is None or not rule.is_multistate or area.height > _MOST_ROWS:
        return []
    states = simulation.state_window(*area)
    letters = np.array(state_symbols(int(states.max()) + 1, STATE_PREFIXES))
    width = len(letters[-1])
    if width * area.width > columns:
        return []
    return [Text("".join(row)) for row in np.char.rjust(letters, width)[states]]


def _lines(simulation: Simulation, area: Rectangle, glyphs: Glyphs, spare_columns: int) -> list[Text]:
    """If there are columns to spare at two a cell, states are told apart, and rows of hexagons are staggered."""
    rule = simulation.rule
    is_staggered = rule.family.lattice is Lattice.HEXAGONAL and spare_columns >= area.height
    if is_staggered or (rule.is_multistate and spare_columns >= 0):
        glyphs = _SHADED_SQUARES
    # Marks would pass for live cells, if the symbols are the user's.
    if not rule.is_multistate or (rule.family.has_marks and glyphs.down == 1 and not glyphs.dying):
        lines = [Text(line, "green") for line in glyphs.lines(simulation.window(*area))]
    else:
        colours = [*map(css, palette_of(rule))]
        if rule.family.colours is None:
            colours[0] = ""
        elif glyphs is _SHADED_SQUARES and not rule.family.has_marks:
            glyphs = SQUARES
        lines = glyphs.shaded_lines(shades_in(simulation, *area), colours, paints_behind=True)
        if colours[0]:  # A rule's own colours may not show on the terminal's background.
            lines = [Text.assemble(line, style=f"on {colours[0]}") for line in lines]
    if is_staggered:
        return [Text.assemble(" " * (area.height - 1 - y), line) for y, line in enumerate(lines)]
    return lines


def _legend(rule: Rule, states: dict[int, int]) -> Text:
    """The commonest states, in their order."""
    names = rule.state_names
    palette = palette_of(rule)
    listed = sorted(sorted(states, key=lambda state: -states[state])[:_MOST_LISTED_STATES])
    entries = [
        Text.assemble(
            (str(state), f"{css(palette[state])} on {css(palette[0])}"),
            f" {printable(names[state])}" if state in names else "",
            f": {number(states[state])}",
        )
        for state in listed
    ]
    rest = [Text(say("and {others} more", others=len(states) - len(listed)))] if len(states) > len(listed) else []
    return Text.assemble(say("By state:"), " ", Text(", ").join(entries + rest))


@contextmanager
def generation_counter(simulation: Simulation, goal: int | None) -> Iterator[None]:
    """Shows on a terminal how far a run has come. With no goal, it is a search for the stable phase."""
    console = Console(stderr=True)
    start = simulation.generation
    began = monotonic()

    def state() -> RenderableType:
        now = simulation.generation
        seconds = monotonic() - began
        if goal is None:
            return Text(_generation(now) if now > start else say("Looking for the stable phase..."), "dim")
        if seconds < _QUIET_SECONDS:
            return Text()
        line = Table.grid(padding=(0, 1))
        words = say(
            "Generation {now} of {goal}, after {time}",
            now=brief(now),
            goal=brief(goal),
            time=timedelta(seconds=int(seconds)),
        )
        line.add_row(ProgressBar(1, (now - start) / (goal - start or 1), width=24), Text(words, "dim"))
        return line

    if console.is_interactive:
        with Live(get_renderable=state, console=console, transient=True, redirect_stdout=False):
            yield
    else:
        yield


def _verdict(stability: Stability, population: int) -> Text:
    if stability.lifespan is None:
        return Text(say("No stable phase was found: {reason}", reason=stability.reason), "yellow")
    if not population:
        return Text(say("Died out at generation {generation:,}", generation=stability.lifespan), "bold")
    since = say("Stable from generation {generation:,}", generation=stability.lifespan)
    period = say(", with period {period:,}", period=stability.period) if stability.period else ""
    return Text(since + period, "bold")


def _generation(generation: int) -> str:
    return say("Generation {generation:,}", generation=generation)
