"""Plots of results, as PNG or SVG: their look, their titles and their files."""

import io
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path
from textwrap import fill
from typing import TYPE_CHECKING, overload

from lifelab.analysis.history import EVERY_GENERATION
from lifelab.analysis.result import Analysis
from lifelab.analysis.species import Kind
from lifelab.analysis.subjects import simulation_of
from lifelab.analysis.symmetry_study import SymmetryResult
from lifelab.base.errors import InputError, check_language, printable
from lifelab.base.files import Content, FilePath, atomic_writer, check_writable
from lifelab.base.language import say, speaking
from lifelab.censuses.explore.result import ExploreResult
from lifelab.censuses.result import CensusResult
from lifelab.censuses.sweep.result import SweepResult
from lifelab.patterns.board import Board
from lifelab.patterns.pattern import Pattern
from lifelab.patterns.simulation import Simulation
from lifelab.views import charts, look
from lifelab.views.outlines.analysis import heading_of
from lifelab.views.outlines.outline import stable_phase
from lifelab.views.outlines.studies import is_unchanging
from lifelab.views.results import Result, language_of, outline_of

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_STYLE = {
    "font.size": 10.5,
    "font.sans-serif": ["Segoe UI", "Helvetica Neue", "DejaVu Sans"],
    "text.color": look.TEXT,
    "text.parse_math": False,  # A name may have dollar signs.
    "axes.prop_cycle": f"cycler('color', {list(look.SERIES)})".replace("#", ""),
    "axes.edgecolor": look.LINE,
    "axes.labelcolor": look.MUTED,
    "axes.titlelocation": "left",
    "axes.titlesize": 11,
    "axes.titleweight": "bold",
    "axes.titlepad": 10,
    "axes.grid": True,
    "axes.grid.axis": "y",
    "axes.axisbelow": True,
    "axes.spines.left": False,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "grid.color": look.FAINT_LINE,
    "xtick.color": look.LINE,
    "xtick.labelcolor": look.MUTED,
    "ytick.labelcolor": look.MUTED,
    "ytick.left": False,
    "lines.linewidth": 1.8,
    "lines.markersize": 4.5,
    "legend.fontsize": "small",
    "legend.frameon": False,
    "legend.columnspacing": 1.2,
    "legend.handlelength": 1.4,
    "figure.constrained_layout.h_pad": 0.08,
    "figure.constrained_layout.w_pad": 0.08,
    "figure.constrained_layout.wspace": 0.05,
    "svg.fonttype": "none",  # The words stay text, which can be searched and copied.
    "svg.hashsalt": "lifelab",  # The same result gives the same file.
}
_INCHES = 10, 4.6
_INCHES_IN_PAGE = 10, 3.7
_TITLE_COLUMNS = 85
_GENERATIONS = 100
_PERIODS = 4
_LARGEST_PORTRAIT = 512

Subject = Result | Pattern | Board | Simulation


@overload
def plot(
    subject: Subject, path: None = None, *, generations: int | None = None, language: str | None = None
) -> "Figure": ...
@overload
def plot(subject: Subject, path: FilePath, *, generations: int | None = None, language: str | None = None) -> None: ...
def plot(
    subject: Subject, path: FilePath | None = None, *, generations: int | None = None, language: str | None = None
) -> "Figure | None":
    """Draw a result, or the population of a pattern over so many generations.

    The extension of the path chooses PNG or SVG. With no path, it returns a Matplotlib figure.
    """
    if path is not None:
        check_writable(path, Content.PICTURE)
        plot_format(path)
    with speaking(language_of(subject) if language is None else check_language(language)), _style():
        figure = _new_figure(_INCHES)
        _draw_with_titles(subject, figure, generations)
    if path is None:
        # A notebook draws a figure by itself only after pyplot has been used.
        vars(figure)["_repr_png_"] = partial(_saved, figure, "png")
        return figure
    picture = _saved(figure, plot_format(path))
    with atomic_writer(path, Content.PICTURE) as stream:
        stream.buffer.write(picture)
    return None


def plot_format(path: FilePath) -> str:
    if (suffix := Path(path).suffix.lower()) not in (".png", ".svg"):
        raise InputError("a plot's file must end in .png or .svg, unlike {path}", path=path)
    return suffix[1:]


def plot_for_page(result: Result) -> bytes | None:
    """An SVG without the title and the note that the page has already. None if it would show nothing that varies."""
    if isinstance(result, ExploreResult) or _is_flat(result):
        return None
    with _style():
        figure = _new_figure(_INCHES_IN_PAGE)
        is_drawn = _draw(result, figure, None)
    return _saved(figure, "svg") if is_drawn else None


def _is_flat(result: Result) -> bool:
    if isinstance(result, CensusResult):
        return not (result.objects or (result.lifespan and result.lifespan.max))
    if isinstance(result, SweepResult):
        return len(result.points) == 1
    return isinstance(result, SymmetryResult) and is_unchanging(result)


def _style() -> AbstractContextManager[None]:
    import matplotlib.style

    return matplotlib.style.context(["default", _STYLE])


def _new_figure(inches: tuple[float, float]) -> "Figure":
    from matplotlib.figure import Figure

    return Figure(figsize=inches, layout="constrained")


def _saved(figure: "Figure", format: str) -> bytes:
    picture = io.BytesIO()
    with _style():
        figure.savefig(picture, format=format, dpi=150, metadata={"Date": None} if format == "svg" else None)
    return picture.getvalue()


def _draw_with_titles(subject: Subject, figure: "Figure", generations: int | None) -> None:
    if isinstance(subject, Pattern | Board | Simulation):
        history = charts.history_of(simulation_of(subject), _GENERATIONS if generations is None else generations)
        charts.draw_population(history, figure.subplots())
        return
    title = heading_of(subject) if isinstance(subject, Analysis) else outline_of(subject).title
    figure.suptitle(
        fill(printable(title), _TITLE_COLUMNS), x=0.008, horizontalalignment="left", fontsize=13, fontweight="bold"
    )
    is_drawn = _draw(subject, figure, generations)
    note = ""
    if isinstance(subject, SweepResult):
        note = stable_phase(subject.definition)
    elif isinstance(subject, CensusResult) and subject.lifespan:
        note = say("A lifespan is {definition}.", definition=subject.definition)
    elif isinstance(subject, Analysis) and not is_drawn:
        note = say("The population stays at {population:,}.", population=subject.population)
        _draw_cells(Simulation(subject.subject), figure)
    if note:
        figure.supxlabel(note, fontsize="small", color=look.MUTED)


def _draw(result: Result, figure: "Figure", generations: int | None) -> bool:
    """False for a population that never changes, which is not worth a line."""
    match result:
        case CensusResult():
            charts.draw_census(result, figure)
        case SweepResult():
            charts.draw_sweep(result, figure)
        case SymmetryResult():
            charts.draw_symmetry(result, figure)
        case Analysis():
            simulation = Simulation(result.subject, generation=result.generation)
            history = charts.history_of(simulation, _span_of(result) if generations is None else generations)
            # The usual span shows all that a pattern does, unless that is unknown or takes too long.
            is_whole = result.kind is not Kind.UNKNOWN and (result.period or 0) <= EVERY_GENERATION
            if generations is None and is_whole and len(set(history[1])) == 1:
                return False
            charts.draw_population(history, figure.subplots())
        case _:
            raise InputError("an exploration has no plot. Write a report of it")
    return True


def _span_of(result: Analysis) -> int:
    """A few periods of what repeats, and a little more than the life of what settles."""
    periods = min(_PERIODS * (result.period or 0), EVERY_GENERATION)
    if periods and result.heat is not None:
        return periods
    return max(_GENERATIONS, periods, (result.lifespan or 0) * 6 // 5)


def _draw_cells(simulation: Simulation, figure: "Figure") -> None:
    from matplotlib.colors import ListedColormap

    left, top, width, height = simulation.box
    if 0 < max(width, height) <= _LARGEST_PORTRAIT:
        cells = simulation.window(left - 1, top - 1, width + 2, height + 2)
        axes = figure.subplots()
        axes.pcolormesh(
            cells[::-1],
            cmap=ListedColormap([look.WASH, look.ACCENT]),
            edgecolors=look.PAPER,
            linewidth=12 / max(cells.shape),
        )
        axes.set_aspect("equal")
        axes.set_axis_off()
