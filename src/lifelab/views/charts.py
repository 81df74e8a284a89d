"""What is drawn on the axes of each result's plot."""

from collections import defaultdict
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from lifelab.analysis.history import population_history
from lifelab.analysis.symmetry_study import CLASSES, SymmetryResult
from lifelab.base.errors import InputError, printable
from lifelab.base.language import current_language, number, said, say, speaking
from lifelab.censuses.result import CensusResult, Lifespans
from lifelab.censuses.sweep.result import SweepPoint, SweepResult
from lifelab.engines.choice import Method, check_generations
from lifelab.patterns.simulation import Simulation
from lifelab.views import look
from lifelab.views.outlines.census import name_of
from lifelab.views.outlines.studies import MAP_NAMES, Axis, swept_axes

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

History = tuple[list[float], list[float]]  # generations, and their populations
_Columns = dict[str, NDArray[np.float64]]

_FURTHEST = 1e150  # a float holds its square
_BARS = 12
_LABEL = 28
_BINS = 60
_SHADING = 0.12  # the opacity under a line
_MOST_LEVEL_LABELS = 4


def history_of(simulation: Simulation, generations: int) -> History:
    if check_generations(generations, Method.AUTO, simulation.bounds) + simulation.generation > _FURTHEST:
        raise InputError("a plot reaches no further than the limit of generation {furthest:g}", furthest=_FURTHEST)
    start = simulation.generation
    times, counts = zip(*population_history(simulation, generations), strict=True)
    return [float(start + time) for time in times], [float(min(count, _FURTHEST**2)) for count in counts]


def draw_population(history: History, axes: "Axes") -> None:
    times, populations = history
    axes.plot(times, populations, linewidth=1.3, marker="o" if len(times) < 3 else "")
    axes.fill_between(times, populations, alpha=_SHADING, linewidth=0)
    _label_generations(axes, say("Population"))
    axes.locator_params("y", integer=True)


def draw_census(result: CensusResult, figure: "Figure") -> None:
    has_bars = bool(result.objects) or not result.lifespan
    panels = figure.subplots(1, has_bars + bool(result.lifespan), squeeze=False)[0]
    if has_bars:
        _draw_commonest(result, panels[0])
    if result.lifespan:
        _draw_lifespans(result.lifespan, panels[-1])


def _draw_commonest(result: CensusResult, bars: "Axes") -> None:
    objects = result.objects[:_BARS][::-1]
    names = [printable(name_of(found, result) or found.code) for found in objects]
    counts = [found.count for found in objects]
    drawn = bars.barh(range(len(objects)), counts, height=0.68)
    bars.bar_label(drawn, list(map(number, counts)), padding=4, color=look.MUTED, fontsize="small")
    labels = [name if len(name) <= _LABEL else name[: _LABEL - 1] + "…" for name in names]
    bars.set_yticks(range(len(objects)), labels, color=look.TEXT)
    bars.set(title=say("Commonest objects"), xticks=[], ylim=(len(objects) - max(len(objects), 6) - 0.5, None))
    bars.margins(x=0.18, y=0.02)
    bars.grid(False)
    bars.spines["bottom"].set_visible(False)


def _draw_lifespans(life: Lifespans, axes: "Axes") -> None:
    """The scale is logarithmic, or the few long lives would not show."""
    lifespans, counts = zip(*life.histogram, strict=True)
    width = life.max // _BINS + 1
    axes.hist(lifespans, np.arange(0, life.max + width + 1, width).tolist(), weights=counts, log=True, rwidth=0.85)
    axes.axvline(life.mean, color=look.MARK, label=say("mean {mean:,.1f}", mean=life.mean))
    axes.set(title=say("Lifespans"), xlabel=say("Generations"), ylabel=say("Starts, on a log scale"), ylim=(0.6, None))
    _tick(axes, is_x_whole=True)
    axes.minorticks_off()
    axes.legend()


def draw_sweep(result: SweepResult, figure: "Figure") -> None:
    """Against the last axis that varies, with a line for each value of the others."""
    *others, across = swept_axes(result)
    lines: defaultdict[str, list[SweepPoint]] = defaultdict(list)
    for point in result.points:
        lines[", ".join(axis.shown(point) for axis in others)].append(point)
    times, densities = figure.subplots(1, 2)
    joint = "" if across is Axis.RULE else "-"  # Rules have no order, so no line joins them.
    for label, points in lines.items():
        points.sort(key=lambda point: point.density)
        xs = [point.density if across is Axis.DENSITY else across.typed(point) for point in points]
        means = np.array([point.lifespan and point.lifespan.mean for point in points], float)
        errors = np.array([point.interval and point.interval[1] for point in points], float) - means
        times.errorbar(xs, means, errors, fmt="o" + joint, capsize=3, label=label or say("mean, with its 95% interval"))
        densities.plot(xs, np.array([point.final_density for point in points], float), "o" + joint)
        if not others:
            medians = np.array([point.lifespan and point.lifespan.median for point in points], float)
            times.plot(xs, medians, "s" + joint * 2, markersize=3.5, linewidth=1.2, label=say("median"))
    is_crowded = across is not Axis.DENSITY and len(times.get_xticks()) > _MOST_LEVEL_LABELS
    for axes, title in (times, say("Generations to the stable phase")), (densities, say("Final density")):
        axes.set(title=title, xlabel=said(across.label), ylim=(0, axes.get_ylim()[1] * 1.08))
        _tick(axes, has_numbers_across=across is Axis.DENSITY)
        axes.tick_params("x", labelrotation=45 if is_crowded else 0)
    if is_crowded:  # Slanted labels take the room below.
        times.legend()
    else:
        _legend_below(times)


def draw_symmetry(result: SymmetryResult, figure: "Figure") -> None:
    """A population or a count of objects that never changes gets no panel."""
    records = result.to_records()
    columns = {key: np.array([record[key] for record in records], float) for key in records[0]}
    has_cells = bool(np.ptp(columns["population"]))
    has_objects = any(np.ptp(columns[name]) for name in CLASSES)
    panels = figure.subplots(1, 1 + has_cells + has_objects, squeeze=False)[0]
    if has_cells:
        draw_population((columns["generation"].tolist(), columns["population"].tolist()), panels[0])
    if has_objects:
        _draw_classes(columns, panels[-2])
    _draw_system(columns, panels[-1])


def _draw_classes(columns: _Columns, axes: "Axes") -> None:
    classes = [name for name in reversed(CLASSES) if columns[name].any()]
    colours = [look.LINE if name == "C1" else f"C{CLASSES[::-1].index(name)}" for name in classes]
    counts = [columns[name] for name in classes]
    axes.stackplot(columns["generation"], *counts, labels=classes, colors=colours, linewidth=0)
    _label_generations(axes, say("Objects, by symmetry"))
    _legend_below(axes, columns=3)


def _draw_system(columns: _Columns, axes: "Axes") -> None:
    for name, label in MAP_NAMES.items():
        shares = columns[name]
        if not np.isnan(shares).all():
            # A map may fit only some generations, and a lone point makes no line.
            marker = "." if np.isnan(shares).any() or len(shares) == 1 else ""
            axes.plot(columns["generation"], 100 * shares, label=said(label), linewidth=1.2, marker=marker)
    _label_generations(axes, say("Symmetry of the system, %"))
    _legend_below(axes)


def _label_generations(axes: "Axes", title: str) -> None:
    axes.set(title=title, xlabel=say("Generation"), ylim=(0, None), xmargin=0)
    _tick(axes, is_x_whole=True)


def _legend_below(axes: "Axes", columns: int = 2) -> None:
    """There it never hides a line."""
    if axes.get_legend_handles_labels()[0]:
        axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.2), ncols=columns)


def _tick(axes: "Axes", *, has_numbers_across: bool = True, is_x_whole: bool = False) -> None:
    """A figure may be drawn later, in another language, so the separators are fixed now."""
    language = current_language()

    def label(value: float, _: float) -> str:
        with speaking(language):
            return number(value, ",.9g")

    axes.yaxis.set_major_formatter(label)
    if has_numbers_across:
        axes.xaxis.set_major_formatter(label)
    if is_x_whole:
        axes.locator_params("x", integer=True, nbins=6)
