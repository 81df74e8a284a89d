"""An analysis."""

from collections.abc import Iterable, Iterator, Sequence

from lifelab.analysis.eaters import RECOVERY_LIMIT
from lifelab.analysis.field import Place
from lifelab.analysis.result import Analysis, FoundObject
from lifelab.analysis.species import Kind
from lifelab.patterns.board import Board
from lifelab.settle.stable_window import definition_of_stable
from lifelab.views.outlines.outline import (
    NOTHING,
    OBJECTS,
    SYMMETRY,
    Exhibit,
    Outline,
    Sheet,
    kind_name,
    many,
    universe,
)

_PLACES = 3
_CLUSTERS = "Cluster", "A group of live cells joined through their eight neighbours, in one generation."
_EATING = (
    "Eating",
    "A ship is eaten if it vanishes, and leaves the pattern exactly as it would have been, within "
    f"{RECOVERY_LIMIT} generations of passing. Every lane and timing is tried. The recovery time runs from the last "
    "generation in which neither has felt the other.",
)


def analysis_outline(result: Analysis) -> Outline:
    kind = kind_name(result.kind, result.language)
    board = isinstance(result.subject, Board)
    sheets = _objects(result), _templates(result), _meals(result), _final_census(result)
    lifespan = "Lifespan", f"{definition_of_stable(None, on_board=board).capitalize()}."
    definitions = [_CLUSTERS, OBJECTS, SYMMETRY, lifespan, *[_EATING] * (result.meals is not None)]
    gallery = [
        Exhibit(found.code, found.name, found.period, f"{found.count:,} × {kind_name(found.kind, result.language)}")
        for found in result.objects
        if found.code
    ]
    title = f"{result.name}: {kind}" if result.name else kind.capitalize()
    return Outline(title, list(_lines(result)), [sheet for sheet in sheets if sheet.rows], definitions, gallery)


def _lines(result: Analysis) -> Iterator[str]:
    subject = result.subject
    board = subject if isinstance(subject, Board) else None
    place = f"a {universe((board.width, board.height), board.edges)}" if board else "the plane"
    yield f"{subject.rule} on {place}, generation {result.generation:,}"
    objects = sum(found.count for found in result.objects if found.code)
    unknown = sum(found.count for found in result.objects) - objects
    parts = f"{many(result.population, 'live cell')}, {many(result.clusters, 'cluster')}"
    if not subject.rule.is_binary:
        yield f"{parts}. Under {subject.rule.family.description}, they are analysed as a whole."
    else:
        changing = f", and {many(unknown, 'group')} still changing" if unknown else ""
        yield f"{parts}, {many(objects, 'object')}{changing}"
    facts = {"period": result.period, "speed": result.speed, "symmetry": result.symmetry, "code": result.code}
    if known := ", ".join(f"{name} {value}" for name, value in facts.items() if value):
        yield known[0].upper() + known[1:]
    for verb, codes in ("Emits", result.emits), ("Leaves", result.leaves), ("Eats", result.eats):
        if codes:
            yield f"{verb}: {', '.join(_called(code, result) for code in codes)}"
    if result.eats == ():
        yield "It eats no glider or standard spaceship."
    if result.kind in (Kind.SETTLES, Kind.DIES):
        verb = "Dies out" if result.kind is Kind.DIES else "Settles"
        definition = definition_of_stable(None, on_board=board is not None)
        yield f"{verb} after {many(result.lifespan or 0, 'generation')}, counted to {definition}."
    if result.reason:
        yield f"Not decided: {result.reason}."


def _called(code: str, result: Analysis) -> str:
    return result.names.get(code, code)


def _places(positions: Sequence[Place], most: int = _PLACES) -> str:
    return " ".join(f"{x},{y}" for x, y in positions[:most]) + (" ..." if len(positions) > most else "")


def _objects(result: Analysis) -> Sheet:
    def row(found: FoundObject) -> list[str]:
        motion = [f"p{found.period}"] * (found.kind in (Kind.OSCILLATOR, Kind.SPACESHIP)) + [found.speed or ""]
        kind = ", ".join(filter(None, [kind_name(found.kind, result.language), *motion]))
        name = found.name or found.code or NOTHING
        return [name, kind, found.symmetry or NOTHING, _places(found.positions), f"{found.count:,}"]

    return Sheet("Objects", ("Object", "Kind", "Symmetry", "At x,y", "Count"), list(map(row, result.objects)), 4)


def _templates(result: Analysis) -> Sheet:
    rows = [[match.name, _places(match.positions), f"{match.count:,}"] for match in result.templates]
    return Sheet("Templates", ("Template", "At x,y", "Count"), rows, 2)


def _meals(result: Analysis) -> Sheet:
    rows = []
    for ship in result.eats or ():
        meals = [meal for meal in result.meals or () if meal.ship == ship]
        best = min(meals, key=lambda meal: meal.recovery)
        start = f"from {_places([best.position])} heading {best.heading}, phase {best.phase}"
        rows.append([_called(ship, result), start, f"{best.recovery:,}", f"{len(meals):,}"])
    headings = "Ship", "Quickest meal", "Recovery", "Ways"
    return Sheet("What it eats", headings, rows, 2, "--json gives every way, as RLE.")


def _final_census(result: Analysis) -> Sheet:
    counts: Iterable[tuple[str, int]] = (result.final_census or {}).items() if result.lifespan else ()
    return Sheet("What it becomes", ("Object", "Count"), [[_called(code, result), f"{n:,}"] for code, n in counts], 1)
