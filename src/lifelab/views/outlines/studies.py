"""A sweep, and a study of symmetry."""

from dataclasses import replace
from enum import Enum

from lifelab.analysis.symmetry_study import SymmetryResult, SymmetryRow
from lifelab.base.language import Message, joined, number, said, say
from lifelab.censuses.sweep.result import SweepPoint, SweepResult
from lifelab.geometry.surfaces import Edges
from lifelab.views.outlines.outline import (
    NOTHING,
    OBJECTS,
    SYMMETRY,
    Outline,
    Sheet,
    boards,
    figure,
    generations,
    setting,
    stable_phase,
    universe,
)

_LISTED_GENERATIONS = 20
# The three-quarter turn is left out, as it equals the quarter turn.
MAP_NAMES = {
    "mirror_left_right": Message("Left-right"),
    "mirror_top_bottom": Message("Top-bottom"),
    "mirror_diagonal": Message("Diagonal"),
    "mirror_antidiagonal": Message("Antidiagonal"),
    "half_turn": Message("Half turn"),
    "quarter_turn": Message("Quarter turn"),
}
_SYSTEM = (
    Message("Symmetry of the system"),
    Message(
        "For each turn or mirror, the share of live cells that land on live cells, about the centre of the board or "
        "of the bounding box. There is none for an empty field, or where cells would land between cells."
    ),
)


class Axis(Enum):
    """What a sweep can vary: the heading of its column, its name in a title, and the label of a plot's axis."""

    RULE = Message("Rule"), Message("rule"), Message("Rule")
    BOARD = Message("Board"), Message("board size"), Message("Board size")
    DENSITY = Message("Density"), Message("density"), Message("Starting density")

    def __init__(self, heading: str, noun: str, label: str) -> None:
        self.heading = heading
        self.noun = noun
        self.label = label

    def typed(self, point: SweepPoint) -> str:
        """The point's place on this axis, as an option spells it."""
        places = {Axis.RULE: str(point.rule), Axis.BOARD: "{}x{}".format(*point.board)}
        return places.get(self, f"{point.density:g}")

    def shown(self, point: SweepPoint) -> str:
        return number(point.density, "g") if self is Axis.DENSITY else self.typed(point)


def swept_axes(result: SweepResult) -> list[Axis]:
    """Those with more than one value."""
    return [axis for axis in Axis if len(set(map(axis.typed, result.points))) > 1] or [Axis.DENSITY]


def sweep_outline(result: SweepResult) -> Outline:
    axes = swept_axes(result)
    conditions = [
        say("{boards} a point", boards=boards(max(point.boards for point in result.points))),
        *(f"{said(axis.heading).lower()} {axis.shown(result.points[0])}" for axis in Axis if axis not in axes),
        say("edges torus") if result.edges is Edges.TORUS else say("edges dead"),
        say("seed {seed}", seed=result.seed),
    ]
    refusals = (say("Not run: {cause}.", cause=point.refusal) for point in result.points if point.refusal)
    lines = [", ".join(conditions), stable_phase(result.definition), *dict.fromkeys(refusals)]
    definitions = [
        (say("Stable phase"), say("It begins at {definition}.", definition=result.definition)),
        ("± 95%", say("Half the 95% confidence interval of the mean, from Student's t.")),
        (say("Ash"), say("The final density: the mean share of live cells when the stable phase begins.")),
    ]
    title = say("Time to the stable phase against {axes}", axes=joined(Message(" and "), (axis.noun for axis in axes)))
    return Outline(title, lines, [_sweep_sheet(result, axes)], definitions)


def _sweep_sheet(result: SweepResult, axes: list[Axis]) -> Sheet:
    headings = [said(axis.heading) for axis in axes]
    headings += say("Mean"), "± 95%", say("Median"), say("Quartiles"), say("Ash"), say("Died")
    rows = [[axis.shown(point) for axis in axes] + _figures(point) for point in result.points]
    note = say("Ash is the final density.")
    if any(point.unresolved.count for point in result.points):
        headings.append(say("Unresolved"))
        rows = [[*row, number(point.unresolved.count)] for row, point in zip(rows, result.points, strict=True)]
        most = generations(result.max_generations)
        note += " " + say("Unresolved boards were not stable within {generations}.", generations=most)
    return Sheet(say("Generations"), headings, rows, len(axes), note)


def _figures(point: SweepPoint) -> list[str]:
    life = point.lifespan
    interval = point.interval
    return [
        figure(life.mean if life else None, ",.1f"),
        figure((interval[1] - interval[0]) / 2 if interval else None, ",.1f"),
        figure(life.median if life else None),
        "-".join(number(point.quantiles[percent], ",.0f") for percent in (25, 75)) if life else NOTHING,
        figure(point.final_density, ".4f"),
        figure(point.died_share, ".1%"),
    ]


def is_unchanging(result: SymmetryResult) -> bool:
    first, *others = result.generations
    return all(replace(row, generation=first.generation) == first for row in others)


def symmetry_outline(result: SymmetryResult) -> Outline:
    place = setting(result.rule, result.board and universe(result.board, result.edges))
    if result.seed is not None:
        place = say(
            "{place}: the mean of {count:,} random board, density {density:g}, seed {seed}",
            "{place}: the mean of {count:,} random boards, density {density:g}, seed {seed}",
            place=place,
            count=result.boards,
            density=result.density,
            seed=result.seed,
        )
    lines = [place]
    gap = -(-(len(result.generations) - 1) // _LISTED_GENERATIONS) or 1
    shown = [*result.generations[:-1:gap], result.generations[-1]]
    note = say("One generation in {gap} is shown, and --csv has them all.", gap=gap) if gap > 1 else ""
    if len(shown) > 1 and is_unchanging(result):
        lines.append(say("Every figure stays the same up to generation {last:,}.", last=shown[-1].generation))
        shown = shown[:1]
        note = ""
    sheets = [_objects_sheet(shown, ",.1f" if result.boards > 1 else ",", note), _system_sheet(shown)]
    return Outline(say("Symmetry against generation"), lines, sheets, [OBJECTS, SYMMETRY, _SYSTEM])


def _objects_sheet(shown: list[SymmetryRow], spelling: str, note: str) -> Sheet:
    def cells_of(row: SymmetryRow) -> list[str]:
        counts = [number(count, spelling) for count in (row.population, row.objects, row.symmetric_objects)]
        commonest = sorted((name for name in row.classes if name != "C1"), key=lambda name: -row.classes[name])[:2]
        classes = ", ".join(f"{number(row.classes[name], spelling)} {name}" for name in commonest)
        return [number(row.generation), *counts, classes]

    headings = say("Generation"), say("Population"), say("Objects"), say("Symmetric"), say("Commonest symmetries")
    return Sheet(say("Objects"), headings, list(map(cells_of, shown)), 0, note)


def _system_sheet(shown: list[SymmetryRow]) -> Sheet:
    """A map that fits no generation, as a diagonal mirror on an oblong board, has no column."""
    maps = [name for name in MAP_NAMES if any(row.system[name] is not None for row in shown)]
    rows = [[number(row.generation), *(figure(row.system[name], ".0%") for name in maps)] for row in shown]
    note = say("The share of live cells that land on live cells, in each mirror or turn.")
    return Sheet(said(_SYSTEM[0]), [say("Generation"), *(said(MAP_NAMES[name]) for name in maps)], rows, 0, note)
