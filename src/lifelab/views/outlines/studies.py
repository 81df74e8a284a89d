"""A sweep, and a study of symmetry."""

from lifelab.analysis.symmetry_study import SymmetryResult, SymmetryRow
from lifelab.censuses.sweep.result import SweepPoint, SweepResult
from lifelab.views.outlines.outline import NOTHING, OBJECTS, SYMMETRY, Outline, Sheet, figure, many, universe

_LISTED_GENERATIONS = 50
_MAP_SIGNS = {
    "|": "mirror_left_right",
    "-": "mirror_top_bottom",
    "\\": "mirror_diagonal",
    "/": "mirror_antidiagonal",
    "180": "half_turn",
    "90": "quarter_turn",
}
_SYSTEM = (
    "Symmetry of the system",
    "For each turn or mirror, the share of live cells that land on live cells, about the centre of the board or of "
    "the bounding box. There is none for an empty field, or where cells would land between cells.",
)


def coordinates_of(point: SweepPoint) -> dict[str, str]:
    return {"Rule": str(point.rule), "Board": "{}x{}".format(*point.board), "Density": f"{point.density:g}"}


def swept_axes(result: SweepResult) -> list[str]:
    """Those with more than one value."""
    places = list(map(coordinates_of, result.points))
    return [axis for axis in places[0] if len({place[axis] for place in places}) > 1] or ["Density"]


def sweep_outline(result: SweepResult) -> Outline:
    axes = swept_axes(result)
    first = coordinates_of(result.points[0])
    fixed = [f"{axis.lower()} {value}" for axis, value in first.items() if axis not in axes]
    boards = many(max(point.boards for point in result.points), "board")
    lines = [
        ", ".join([f"{boards} a point", *fixed, f"edges {result.edges}", f"seed {result.seed}"]),
        f"The stable phase begins at {result.definition}.",
        *dict.fromkeys(f"Not run: {point.refusal}." for point in result.points if point.refusal),
    ]
    has_unresolved = any(point.unresolved.count for point in result.points)
    headings = [*axes, "Mean", "± 95%", "Median", "Quartiles", "Ash", "Died"]
    rows = [
        [coordinates_of(point)[axis] for axis in axes]
        + _figures(point)
        + [f"{point.unresolved.count:,}"] * has_unresolved
        for point in result.points
    ]
    note = "Ash is the final density."
    note += f" Unresolved boards were not stable within {result.max_generations:,} generations." * has_unresolved
    sheet = Sheet("Generations", headings + ["Unresolved"] * has_unresolved, rows, len(axes), note)
    definitions = [
        ("Stable phase", f"It begins at {result.definition}."),
        ("± 95%", "Half the 95% confidence interval of the mean, from Student's t."),
        ("Ash", "The final density: the mean share of live cells when the stable phase begins."),
    ]
    title = f"Time to the stable phase against {' and '.join(axes).lower().replace('board', 'board size')}"
    return Outline(title, lines, [sheet], definitions)


def _figures(point: SweepPoint) -> list[str]:
    life = point.lifespan
    interval = point.interval
    quantiles = point.quantiles
    return [
        figure(life.mean if life else None, ",.1f"),
        f"{(interval[1] - interval[0]) / 2:,.1f}" if interval else NOTHING,
        figure(life.median if life else None),
        f"{quantiles[25]:,.0f}-{quantiles[75]:,.0f}" if life else NOTHING,
        figure(point.final_density, ".4f"),
        figure(point.died_share, ".1%"),
    ]


def symmetry_outline(result: SymmetryResult) -> Outline:
    place = f"{result.rule} on {'a ' * bool(result.board)}{universe(result.board, result.edges)}"
    starts = f": the mean of {many(result.boards, 'random board')}, density {result.density}, seed {result.seed}"
    gap = -(-(len(result.generations) - 1) // _LISTED_GENERATIONS) or 1
    shown = [*result.generations[:-1:gap], result.generations[-1]]
    headings = "Gen", "Cells", "Objects", "Symmetric", "Mostly", *_MAP_SIGNS
    note = "The last six columns are the system's symmetry, in percent: four mirrors, a half and a quarter turn."
    note += f" One generation in {gap} is shown, and --csv has them all." * (gap > 1)
    rows = [_symmetry_row(row, ",.1f" if result.boards > 1 else ",") for row in shown]
    sheet = Sheet("Each generation", headings, rows, 0, note)
    lines = [place + starts * (result.seed is not None)]
    return Outline("Symmetry against generation", lines, [sheet], [OBJECTS, SYMMETRY, _SYSTEM])


def _symmetry_row(row: SymmetryRow, spelling: str) -> list[str]:
    counts = [format(count, spelling) for count in (row.population, row.objects, row.symmetric_objects)]
    commonest = sorted((name for name in row.classes if name != "C1"), key=lambda name: -row.classes[name])[:2]
    classes = ", ".join(f"{row.classes[name]:{spelling}} {name}" for name in commonest)
    shares = [row.system[name] for name in _MAP_SIGNS.values()]
    return [f"{row.generation:,}", *counts, classes, *(figure(share and 100 * share, ".0f") for share in shares)]
