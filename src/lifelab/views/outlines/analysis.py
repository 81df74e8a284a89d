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
_LONGEST_CODE = 400
_LONGEST_CODE_IN_TABLE = 60
_FIGURES = (
    "Heat, volatility and mod",
    "Heat is the mean number of cells that change in a generation. The stator is the cells that are always alive, and "
    "the rotor the others that ever are. Volatility is the rotor's share of both. Mod is the fewest generations after "
    "which the pattern is back in any orientation.",
)
_CLUSTERS = "Cluster", "A group of live cells joined through their eight neighbours, in one generation."
_EATING = (
    "Eating",
    "A ship is eaten if it vanishes, and leaves the pattern exactly as it would have been, within "
    f"{RECOVERY_LIMIT} generations of passing. Every lane and timing is tried, until something strays far from the "
    "pattern. The recovery time runs from the last generation in which neither has felt the other.",
)


def analysis_outline(result: Analysis, *, with_meals: bool = True) -> Outline:
    """Without its meals, it runs no collision. `meals_outline` then has the rest."""
    kind = kind_name(result.kind, result.language)
    board = isinstance(result.subject, Board)
    meals = meals_outline(result) if with_meals else Outline("", [], [], [])
    sheets = _objects(result), _engines(result), _templates(result), _final_census(result), *meals.sheets
    lifespan = "Lifespan", f"{definition_of_stable(None, on_board=board).capitalize()}."
    figures = [_FIGURES] if result.heat is not None else []
    definitions = [_CLUSTERS, OBJECTS, SYMMETRY, lifespan, *figures, *meals.definitions]
    gallery = [
        Exhibit(found.code, found.name, found.period, f"{found.count:,} × {kind_name(found.kind, result.language)}")
        for found in result.objects
        if found.code
    ]
    title = f"{result.name}: {kind}" if result.name else kind.capitalize()
    lines = [*_field_lines(result), *_figure_lines(result), *_fate_lines(result), *meals.lines]
    return Outline(title, lines, [sheet for sheet in sheets if sheet.rows], definitions, gallery)


def meals_outline(result: Analysis) -> Outline:
    if result.eats is None:
        return Outline("", [], [], [])
    if not result.eats:
        return Outline("", ["It eats no glider or standard spaceship."], [], [_EATING])
    return Outline("", [f"Eats: {_all_called(result.eats, result)}"], [_meals(result)], [_EATING])


def _field_lines(result: Analysis) -> Iterator[str]:
    subject = result.subject
    bounds = subject.configuration.bounds
    place = f"a {bounds}" if bounds else "the plane"
    if isinstance(subject, Board):
        place = f"a {universe((subject.width, subject.height), subject.edges)}"
    yield f"{subject.rule} on {place}, generation {result.generation:,}"
    objects = sum(found.count for found in result.objects if found.code)
    unknown = sum(found.count for found in result.objects) - objects
    parts = f"{many(result.population, 'live cell')}, {many(result.clusters, 'cluster')}"
    changing = f", and {many(unknown, 'group')} still changing" if unknown else ""
    yield f"{parts}, {many(objects, 'object')}{changing}"
    facts = {
        "period": result.period,
        "speed": result.speed,
        "growth": result.growth,
        "symmetry": result.symmetry,
        "code": result.code and _shortened(result.code, _LONGEST_CODE),
    }
    if known := ", ".join(f"{name} {value}" for name, value in facts.items() if value):
        yield known[0].upper() + known[1:]


def _figure_lines(result: Analysis) -> Iterator[str]:
    if result.heat is None or result.box is None:
        return
    box = "{:,}x{:,}".format(*result.box)
    if result.kind is Kind.STILL_LIFE:
        yield f"Box {box}"
    else:
        yield f"Population {result.min_population:,} to {result.max_population:,}, box {box}, mod {result.mod:,}"
        rotor = (
            f", volatility {result.volatility:.2f}, rotor {result.rotor:,}, stator {result.stator:,}"
            if result.rotor
            else ""
        )
        yield f"Heat {result.heat:,.1f}{rotor}"
    if result.rule_range:
        yield "The same in the rules from {} to {}".format(*result.rule_range)


def _fate_lines(result: Analysis) -> Iterator[str]:
    for verb, codes in ("Emits", result.emits), ("Leaves", result.leaves):
        if codes:
            yield f"{verb}: {_all_called(codes, result)}"
    definition = definition_of_stable(None, on_board=isinstance(result.subject, Board))
    lifespan = result.lifespan or 0
    if result.kind is Kind.DIES:
        yield f"Dies out after {many(lifespan, 'generation')}."
    elif result.kind is Kind.SETTLES and (result.settles_at is None or isinstance(result.subject, Board)):
        yield f"Settles after {many(lifespan, 'generation')}, counted to {definition}."
    elif result.kind is Kind.SETTLES and result.settles_at:
        yield f"Settles after {many(result.settles_at, 'generation')}, from when only its final objects remain."
        if result.settles_at != lifespan:
            yield f"Its lifespan is {lifespan:,}, counted to {definition}."
    elif result.kind is Kind.SETTLES:
        yield "It has settled: its objects never meet."
    if result.reason:
        yield f"Not decided: {result.reason}."


def _shortened(code: str, most: int) -> str:
    return code if len(code) <= most else f"{code[:most]}..."


def _all_called(codes: Iterable[str], result: Analysis) -> str:
    return ", ".join(_called(code, result) for code in codes)


def _engines(result: Analysis) -> Sheet:
    engines = result.engines if result.engines and len(result.engines) > 1 else ()
    rows = [[own.speed or "stays in place", "{},{}".format(*own.displacement), f"{own.period:,}"] for own in engines]
    return Sheet("Engines", ("Speed", "Moves by", "Period"), rows, 2)


def _called(code: str, result: Analysis) -> str:
    return result.names.get(code) or _shortened(code, _LONGEST_CODE_IN_TABLE)


def _places(positions: Sequence[Place], most: int = _PLACES) -> str:
    return " ".join(f"{x},{y}" for x, y in positions[:most]) + (" ..." if len(positions) > most else "")


def _objects(result: Analysis) -> Sheet:
    def row(found: FoundObject) -> list[str]:
        motion = [f"p{found.period}"] * (found.kind in (Kind.OSCILLATOR, Kind.SPACESHIP)) + [found.speed or ""]
        kind = ", ".join(filter(None, [kind_name(found.kind, result.language), *motion]))
        name = found.name or _shortened(found.code or NOTHING, _LONGEST_CODE_IN_TABLE)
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
    counts: Iterable[tuple[str, int]] = (
        (result.final_census or {}).items() if result.lifespan or result.settles_at else ()
    )
    return Sheet("What it becomes", ("Object", "Count"), [[_called(code, result), f"{n:,}"] for code, n in counts], 1)
