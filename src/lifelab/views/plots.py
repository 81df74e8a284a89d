"""Plots of results, as PNG or SVG."""

import io
from collections import defaultdict
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, overload

import numpy as np

from lifelab.analysis.history import EVERY_GENERATION, population_history
from lifelab.analysis.result import Analysis
from lifelab.analysis.subjects import simulation_of
from lifelab.analysis.symmetry_study import CLASSES, SymmetryResult
from lifelab.base.errors import InputError, printable
from lifelab.base.files import Content, FilePath, atomic_writer, check_writable
from lifelab.censuses.result import CensusResult
from lifelab.censuses.sweep.result import SweepPoint, SweepResult
from lifelab.engines.choice import Method, check_generations
from lifelab.geometry.symmetry import TRANSFORMS_BY_NAME
from lifelab.patterns.board import Board
from lifelab.patterns.pattern import Pattern
from lifelab.patterns.simulation import Simulation
from lifelab.views.outlines.studies import coordinates_of, swept_axes
from lifelab.views.results import Result, outline_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_FURTHEST = 1e150  # a float holds its square
_STYLE = {
    "axes.grid": True,
    "axes.axisbelow": True,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "grid.alpha": 0.3,
    "legend.fontsize": "small",
    "svg.hashsalt": "lifelab",  # the same result gives the same file
}
_BARS = 12
_LABEL = 28
_GENERATIONS = 100

Subject = Result | Pattern | Board | Simulation


@overload
def plot(subject: Subject, path: None = None, *, generations: int | None = None) -> "Figure": ...
@overload
def plot(subject: Subject, path: FilePath, *, generations: int | None = None) -> None: ...
def plot(subject: Subject, path: FilePath | None = None, *, generations: int | None = None) -> "Figure | None":
    """Draw a result, or the population of a pattern over so many generations.

    The extension of the path chooses PNG or SVG. With no path, it returns a Matplotlib figure.
    """
    if path is None:
        return _figure_of(subject, generations)
    check_writable(path, Content.PICTURE)
    picture = picture_of_plot(subject, plot_format(path), generations)
    with atomic_writer(path, Content.PICTURE) as stream:
        stream.buffer.write(picture)
    return None


def plot_format(path: FilePath) -> str:
    if (suffix := Path(path).suffix.lower()) not in (".png", ".svg"):
        raise InputError(f"a plot's file must end in .png or .svg, unlike {path}")
    return suffix[1:]


def picture_of_plot(subject: Subject, format: str, generations: int | None = None) -> bytes:
    return _saved(_figure_of(subject, generations), format)


def _figure_of(subject: Subject, generations: int | None) -> "Figure":
    import matplotlib.style
    from matplotlib.figure import Figure

    with matplotlib.style.context(["default", _STYLE]):
        figure = Figure(figsize=(10, 4.2), layout="constrained")
        _draw(subject, figure, generations)
    # A notebook draws a figure by itself only after pyplot has been used.
    vars(figure)["_repr_png_"] = partial(_saved, figure, "png")
    return figure


def _saved(figure: "Figure", format: str) -> bytes:
    import matplotlib.style

    picture = io.BytesIO()
    with matplotlib.style.context(["default", _STYLE]):
        figure.savefig(picture, format=format, dpi=130, metadata={"Date": None} if format == "svg" else None)
    return picture.getvalue()


def _draw(subject: Subject, figure: "Figure", generations: int | None) -> None:
    if isinstance(subject, Pattern | Board | Simulation):
        return _population(
            simulation_of(subject), _GENERATIONS if generations is None else generations, figure.subplots()
        )
    figure.suptitle(printable(outline_of(subject).title), parse_math=False)  # a name may have dollar signs
    match subject:
        case CensusResult():
            _census(subject, figure)
        case SweepResult():
            _sweep(subject, figure)
        case SymmetryResult():
            _symmetry(subject, figure)
        case Analysis():
            periods = min(4 * (subject.period or 0), EVERY_GENERATION)
            span = max(_GENERATIONS, periods, (subject.lifespan or 0) * 6 // 5)
            simulation = Simulation(subject.subject, generation=subject.generation)
            _population(simulation, span if generations is None else generations, figure.subplots())


def _population(simulation: Simulation, generations: int, axes: "Axes") -> None:
    if check_generations(generations, Method.AUTO, simulation.bounds) + simulation.generation > _FURTHEST:
        raise InputError(f"a plot reaches no further than the limit of generation {_FURTHEST:g}")
    start = simulation.generation
    times, counts = zip(*population_history(simulation, generations), strict=True)
    populations = [float(min(count, _FURTHEST**2)) for count in counts]
    axes.plot([float(start + time) for time in times], populations, linewidth=1, marker="o" if len(times) < 3 else "")
    axes.set(xlabel="Generation", ylabel="Population", ylim=(0, None))


def _census(result: CensusResult, figure: "Figure") -> None:
    bars, *others = figure.subplots(1, 2 if result.lifespan else 1, squeeze=False)[0]
    objects = result.objects[:_BARS][::-1]
    labels = [printable(found.name or found.code)[:_LABEL] for found in objects]
    bars.barh(range(len(objects)), [found.count for found in objects], log=bool(objects))
    bars.set_yticks(range(len(objects)), labels, parse_math=False)
    bars.set(xlabel="Count", title="Commonest objects")
    if life := result.lifespan:
        lifespans, counts = zip(*life.histogram, strict=True)
        width = life.max // 60 + 1
        others[0].hist(lifespans, np.arange(0, life.max + width + 1, width), weights=counts, log=True)
        others[0].axvline(life.mean, color="C1", label=f"mean {life.mean:,.1f}")
        others[0].set(xlabel="Generations", ylabel="Starts", title="Lifespans")
        others[0].legend()
        figure.supxlabel(f"A lifespan is {result.definition}.", fontsize="small")


def _sweep(result: SweepResult, figure: "Figure") -> None:
    """Against the last axis that varies, with a line for each value of the others."""
    *others, across = swept_axes(result)
    lines: defaultdict[str, list[SweepPoint]] = defaultdict(list)
    for point in result.points:
        lines[", ".join(coordinates_of(point)[axis] for axis in others)].append(point)
    times, densities = figure.subplots(1, 2)
    for label, points in lines.items():
        points = sorted(points, key=lambda point: point.density)
        xs = [point.density if across == "Density" else coordinates_of(point)[across] for point in points]
        means = np.array([point.lifespan and point.lifespan.mean for point in points], float)
        errors = np.array([point.interval and point.interval[1] for point in points], float) - means
        marks = "o" if across == "Rule" else "o-"
        times.errorbar(
            xs, means, errors, fmt=marks, capsize=3, markersize=4, label=label or "mean, with its 95% interval"
        )
        densities.plot(xs, np.array([point.final_density for point in points], float), marks, markersize=4)
        if not others:
            medians = np.array([point.lifespan and point.lifespan.median for point in points], float)
            times.plot(xs, medians, marks.replace("o", "s").replace("-", "--"), markersize=3, label="median")
    axis = {"Density": "Starting density", "Board": "Board size", "Rule": "Rule"}[across]
    times.set(xlabel=axis, ylabel="Generations to the stable phase", ylim=(0, None))
    densities.set(xlabel=axis, ylabel="Final density", ylim=(0, None))
    times.legend()
    figure.supxlabel(f"The stable phase begins at {result.definition}.", fontsize="small")


def _symmetry(result: SymmetryResult, figure: "Figure") -> None:
    records = result.to_records()
    columns = {key: np.array([record[key] for record in records], float) for key in records[0]}
    times = columns["generation"]
    (cells, objects, system) = figure.subplots(1, 3)
    cells.plot(times, columns["population"])
    classes = [name for name in reversed(CLASSES) if columns[name].any()]
    if classes:
        colours = ["lightgray" if name == "C1" else f"C{CLASSES[::-1].index(name)}" for name in classes]
        objects.stackplot(times, *(columns[name] for name in classes), labels=classes, colors=colours)
    for name in TRANSFORMS_BY_NAME:
        if name != "three_quarter_turn" and not np.isnan(columns[name]).all():  # it equals the quarter turn
            system.plot(times, columns[name], label=name.replace("_", " "), linewidth=1)
    titles = "Population", "Objects, by symmetry", "Symmetry of the system"
    for axes, title in zip((cells, objects, system), titles, strict=True):
        axes.set(xlabel="Generation", title=title, ylim=(0, None))
        if axes.get_legend_handles_labels()[0]:
            axes.legend()
