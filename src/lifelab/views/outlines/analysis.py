"""An analysis."""

from collections.abc import Iterable, Iterator, Sequence

from lifelab.analysis.behaviour import Growth
from lifelab.analysis.eaters import RECOVERY_LIMIT
from lifelab.analysis.field import Place
from lifelab.analysis.result import Analysis, FoundObject
from lifelab.analysis.species import Kind
from lifelab.base.language import Message, number, said, say, sentence
from lifelab.patterns.board import Board
from lifelab.settle.stable_window import definition_of_stable
from lifelab.views.outlines.outline import (
    NOTHING,
    OBJECTS,
    SYMMETRY,
    Exhibit,
    Outline,
    Sheet,
    generations,
    kind_name,
    live_cells,
    object_name,
    objects,
    setting,
    universe,
)

_PLACES = 3
_LONGEST_CODE = 400
_LONGEST_CODE_IN_TABLE = 60
_GROWTHS = {
    Growth.LINEAR: Message("growth linear"),
    Growth.QUADRATIC: Message("growth quadratic"),
    Growth.REPLICATING: Message("growth replicating"),
}
_HEADINGS = {
    "N": Message("N"),
    "NE": Message("NE"),
    "E": Message("E"),
    "SE": Message("SE"),
    "S": Message("S"),
    "SW": Message("SW"),
    "W": Message("W"),
    "NW": Message("NW"),
}
_FIGURES = (
    Message("Heat, volatility and mod"),
    Message(
        "Heat is the mean number of cells that change in a generation. The stator is the cells that are always alive, "
        "and the rotor the others that ever are. Volatility is the rotor's share of both. Mod is the fewest "
        "generations after which the pattern is back in any orientation."
    ),
)
_CLUSTERS = (
    Message("Cluster"),
    Message("A group of live cells joined through their eight neighbours, in one generation."),
)
_EATING = (
    Message("Eating"),
    Message(
        "A ship is eaten if it vanishes, and leaves the pattern exactly as it would have been, within {limit} "
        "generations of passing. Every lane and timing is tried, until something strays far from the pattern. The "
        "recovery time runs from the last generation in which neither has felt the other.",
        limit=RECOVERY_LIMIT,
    ),
)


def analysis_outline(result: Analysis, *, with_meals: bool = True) -> Outline:
    """Without its meals, it runs no collision. `meals_outline` then has the rest."""
    kind = kind_name(result.kind)
    meals = meals_outline(result) if with_meals else Outline("", [], [], [])
    sheets = _objects(result), _engines(result), _templates(result), _final_census(result), *meals.sheets
    lifespan = [(say("Lifespan"), f"{sentence(_definition(result))}.")] if result.lifespan else []
    figures = [_FIGURES] if result.heat else []
    definitions = [_CLUSTERS, OBJECTS, SYMMETRY, *lifespan, *figures, *meals.definitions]
    gallery = [
        Exhibit(found.code, _name(found, result), found.period, f"{number(found.count)} × {kind_name(found.kind)}")
        for found in result.objects
        if found.code
    ]
    title = f"{object_name(result.name, result.language)}: {kind}" if result.name else sentence(kind)
    lines = [*_field_lines(result), *_figure_lines(result), *_fate_lines(result), *meals.lines]
    return Outline(title, lines, [sheet for sheet in sheets if sheet.rows], definitions, gallery)


def analysis_outline_for_page(result: Analysis) -> Outline:
    """The page draws the pattern. If that is one object, a gallery and a table would only repeat it."""
    outline = analysis_outline(result)._replace(title=heading_of(result))
    if sum(found.count for found in result.objects) == 1:
        return outline._replace(sheets=outline.sheets[1:], gallery=())
    return outline


def heading_of(result: Analysis) -> str:
    """For a page or a plot, where the kind alone would not say what is shown."""
    kind = kind_name(result.kind)
    if result.name:
        return sentence(f"{object_name(result.name, result.language)}: {kind}")
    if isinstance(result.subject, Board):
        return say("A board: {kind}", kind=kind)
    return say("A pattern: {kind}", kind=kind)


def meals_outline(result: Analysis) -> Outline:
    if result.eats is None:
        return Outline("", [], [], [])
    if not result.eats:
        return Outline("", [say("It eats no glider or standard spaceship.")], [], [_EATING])
    return Outline("", [say("Eats: {ships}", ships=_all_called(result.eats, result))], [_meals(result)], [_EATING])


def _definition(result: Analysis) -> str:
    return definition_of_stable(None, on_board=isinstance(result.subject, Board))


def _field_lines(result: Analysis) -> Iterator[str]:
    subject = result.subject
    board: object = subject.configuration.bounds
    if isinstance(subject, Board):
        board = universe((subject.width, subject.height), subject.edges)
    yield say("{place}, generation {generation:,}", place=setting(subject.rule, board), generation=result.generation)
    known = sum(found.count for found in result.objects if found.code)
    parts = [
        live_cells(result.population),
        say("{count:,} cluster", "{count:,} clusters", count=result.clusters),
        objects(known),
    ]
    if unknown := sum(found.count for found in result.objects) - known:
        parts.append(say("and {count:,} group still changing", "and {count:,} groups still changing", count=unknown))
    yield ", ".join(parts)
    facts = [
        result.period and say("period {period}", period=result.period),
        result.speed and say("speed {speed}", speed=result.speed),
        result.growth and said(_GROWTHS[Growth(result.growth)]),
        result.symmetry and say("symmetry {symmetry}", symmetry=result.symmetry),
        result.code and say("code {code}", code=_shortened(result.code, _LONGEST_CODE)),
    ]
    if any(facts):
        yield sentence(", ".join(fact for fact in facts if fact))


def _figure_lines(result: Analysis) -> Iterator[str]:
    if result.heat is None or result.box is None:
        return
    box = "x".join(map(number, result.box))
    if result.kind is Kind.STILL_LIFE:
        yield say("Box {box}", box=box)
    else:
        yield say(
            "Population {least:,} to {most:,}, box {box}, mod {mod:,}",
            least=result.min_population,
            most=result.max_population,
            box=box,
            mod=result.mod,
        )
        heat = say("Heat {heat:,.1f}", heat=result.heat)
        if result.rotor:
            heat += ", " + say(
                "volatility {volatility:.2f}, rotor {rotor:,}, stator {stator:,}",
                volatility=result.volatility,
                rotor=result.rotor,
                stator=result.stator,
            )
        yield heat
    if result.rule_range:
        least, greatest = result.rule_range
        yield say("The same in the rules from {least} to {greatest}", least=least, greatest=greatest)


def _fate_lines(result: Analysis) -> Iterator[str]:
    if result.emits:
        yield say("Emits: {ships}", ships=_all_called(result.emits, result))
    if result.leaves:
        yield say("Leaves: {objects}", objects=_all_called(result.leaves, result))
    definition = _definition(result)
    lifespan = result.lifespan or 0
    if result.kind is Kind.DIES:
        yield say("Dies out after {time}.", time=generations(lifespan))
    elif result.kind is Kind.SETTLES and (result.settles_at is None or isinstance(result.subject, Board)):
        yield say("Settles after {time}, counted to {definition}.", time=generations(lifespan), definition=definition)
    elif result.kind is Kind.SETTLES and result.settles_at:
        yield say("Settles after {time}, from when only its final objects remain.", time=generations(result.settles_at))
        if result.settles_at != lifespan:
            yield say("Its lifespan is {time:,}, counted to {definition}.", time=lifespan, definition=definition)
    elif result.kind is Kind.SETTLES:
        yield say("It has settled: its objects never meet.")
    if result.reason:
        yield say("Not decided: {reason}.", reason=result.reason)


def _shortened(code: str, most: int) -> str:
    return code if len(code) <= most else f"{code[:most]}..."


def _all_called(codes: Iterable[str], result: Analysis) -> str:
    return ", ".join(_called(code, result) for code in codes)


def _engines(result: Analysis) -> Sheet:
    engines = result.engines if result.engines and len(result.engines) > 1 else ()
    rows = [
        [said(own.speed or Message("stays in place")), "{},{}".format(*own.displacement), number(own.period)]
        for own in engines
    ]
    return Sheet(say("Engines"), (say("Speed"), say("Moves by"), say("Period")), rows, 2)


def _called(code: str, result: Analysis) -> str:
    return object_name(result.names.get(code), result.language) or _shortened(code, _LONGEST_CODE_IN_TABLE)


def _name(found: FoundObject, result: Analysis) -> str:
    return object_name(found.name, result.language)


def _places(positions: Sequence[Place], most: int = _PLACES) -> str:
    return " ".join(f"{x},{y}" for x, y in positions[:most]) + (" ..." if len(positions) > most else "")


def _objects(result: Analysis) -> Sheet:
    def row(found: FoundObject) -> list[str]:
        motion = [f"p{found.period}"] * (found.kind in (Kind.OSCILLATOR, Kind.SPACESHIP)) + [said(found.speed or "")]
        kind = ", ".join(filter(None, [kind_name(found.kind), *motion]))
        name = _name(found, result) or _shortened(found.code or NOTHING, _LONGEST_CODE_IN_TABLE)
        return [name, kind, found.symmetry or NOTHING, _places(found.positions), number(found.count)]

    headings = say("Object"), say("Kind"), say("Symmetry"), say("At x,y"), say("Count")
    return Sheet(say("Objects"), headings, list(map(row, result.objects)), 4, is_a_list=True)


def _templates(result: Analysis) -> Sheet:
    rows = [[match.name, _places(match.positions), number(match.count)] for match in result.templates]
    return Sheet(say("Templates"), (say("Template"), say("At x,y"), say("Count")), rows, 2)


def _meals(result: Analysis) -> Sheet:
    rows = []
    for ship in result.eats or ():
        meals = [meal for meal in result.meals or () if meal.ship == ship]
        best = min(meals, key=lambda meal: meal.recovery)
        start = say(
            "from {place} heading {heading}, phase {phase}",
            place=_places([best.position]),
            heading=_HEADINGS[best.heading],
            phase=best.phase,
        )
        rows.append([_called(ship, result), start, number(best.recovery), number(len(meals))])
    headings = say("Ship"), say("Quickest meal"), say("Recovery"), say("Ways")
    return Sheet(say("What it eats"), headings, rows, 2, say("--json gives every way, as RLE."))


def _final_census(result: Analysis) -> Sheet:
    counts = (result.final_census or {}) if result.lifespan or result.settles_at else {}
    rows = [[_called(code, result), number(count)] for code, count in counts.items()]
    return Sheet(say("What it becomes"), (say("Object"), say("Count")), rows, 1, is_a_list=True)
