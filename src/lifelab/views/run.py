"""The end of a run, and the wait for it, for a terminal."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from time import monotonic

from rich.console import Console, RenderableType
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from lifelab.base.numerals import brief
from lifelab.cells.states import DYING
from lifelab.geometry.rectangles import Rectangle
from lifelab.patterns.simulation import Simulation, Stability
from lifelab.views.outlines.outline import many
from lifelab.views.pictures import Glyphs, glyphs_that_fit

_MOST_ROWS = 30
_QUIET_SECONDS = 0.3
_SHADED_SQUARES = Glyphs.of_symbols(["██", "  "], dying="▒▒")
_COLOURS = "", "green", "dim green"  # dead, live and dying


def print_run(
    simulation: Simulation, stability: Stability | None, definition: str, seed: str | None, symbols: str | None
) -> None:
    console = Console()
    box = Rectangle(*simulation.box)
    bounds = simulation.bounds
    population = simulation.population
    rule = simulation.rule
    kind = "live" if len(rule.family.live_states) == rule.states - 1 else "live or dying"
    cells = f"{many(population, f'{kind} cell')} in {box.width:,}x{box.height:,}"
    lines = [
        *picture_of(simulation, box, console, symbols),
        Text.assemble(
            (f"Generation {simulation.generation:,}", "bold"), f": {cells if population else 'no live cells'}"
        ),
        Text(
            f"{simulation.rule} on {f'a {bounds}' if bounds else 'the plane'}{'' if seed is None else f', seed {seed}'}"
        ),
    ]
    if simulation.has_live_background:
        lines.append(Text("The background is alive. The cells shown and counted are those that differ from it.", "dim"))
    if stability:
        lines.append(_verdict(stability, population))
        lines.append(Text(f"The stable phase begins at {definition}.", "dim"))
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
            glyphs = Glyphs.of_symbols(symbols) if symbols else glyphs
            if not simulation.rule.is_multistate:
                return [Text(line, "green") for line in glyphs.lines(simulation.window(*area))]
            if not (ascii_only or symbols) and 2 * area.width <= console.width and area.height <= _MOST_ROWS:
                glyphs = _SHADED_SQUARES
            return glyphs.shaded_lines(simulation.state_window(*area).clip(max=DYING), _COLOURS)
    return []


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
            return Text(f"Generation {now:,}" if now > start else "Looking for the stable phase...", "dim")
        if seconds < _QUIET_SECONDS:
            return Text()
        line = Table.grid(padding=(0, 1))
        words = f"Generation {brief(now)} of {brief(goal)}, after {timedelta(seconds=int(seconds))}"
        line.add_row(ProgressBar(1, (now - start) / (goal - start or 1), width=24), Text(words, "dim"))
        return line

    if console.is_interactive:
        with Live(get_renderable=state, console=console, transient=True, redirect_stdout=False):
            yield
    else:
        yield


def _verdict(stability: Stability, population: int) -> Text:
    if stability.lifespan is None:
        return Text(f"No stable phase was found: {stability.reason}", "yellow")
    if not population:
        return Text(f"Died out at generation {stability.lifespan:,}", "bold")
    period = f", with period {stability.period:,}" if stability.period else ""
    return Text(f"Stable from generation {stability.lifespan:,}{period}", "bold")
