"""`lifelab.analyze`."""

from collections import Counter, defaultdict
from dataclasses import replace
from functools import partial

import numpy as np

from lifelab.analysis.behaviour import Behaviour, behaviour_of
from lifelab.analysis.eaters import Meal, meals_of
from lifelab.analysis.field import Field, corner_of
from lifelab.analysis.naming import Names, Templates, corners_of_matches
from lifelab.analysis.result import Analysis, FoundObject, TemplateMatch
from lifelab.analysis.species import RING, Kind, Species
from lifelab.analysis.subjects import Subject, simulation_of
from lifelab.analysis.survey import Copies, ObjectFinder, Survey, count_of
from lifelab.analysis.symmetry import symmetries_of_pattern
from lifelab.base import defaults, limits
from lifelab.base.errors import whole_number
from lifelab.base.interrupts import interruptibly
from lifelab.formats.apgcode import cells_of
from lifelab.geometry.symmetry import group_name, symmetry_of
from lifelab.jit.scalars import Flag
from lifelab.jit.structs import Integers
from lifelab.patterns.board import Board
from lifelab.patterns.pattern import Pattern
from lifelab.patterns.speeds import speed_of
from lifelab.rules.rule import Rule


def analyze(
    pattern: Subject,
    generations: int = 0,
    *,
    templates: Templates | None = None,
    language: str = "en",
    max_generations: int = defaults.MAX_GENERATIONS,
) -> Analysis:
    """Say what a pattern or a board is, and what it is made of, after so many more generations.

    `templates` is a folder of pattern files, a JSON list, or a mapping from names to patterns. What is
    not decided within `max_generations` has the kind `unknown`.
    """
    most = whole_number("max generations", max_generations, 1, limits.GENERATIONS)
    stop = Flag()
    simulation = simulation_of(pattern)
    names = interruptibly(partial(Names, simulation.rule, templates, language))
    if generations != 0:  # A pattern that is too large is then refused before an engine is built.
        simulation.advance(generations)
    try:
        return interruptibly(partial(_analysis, simulation.snapshot(), simulation.generation, names, most, stop))
    finally:
        stop.raised = 1


def _analysis(subject: Pattern | Board, generation: int, names: Names, most: int, stop: Flag) -> Analysis:
    field = Field.of(subject)
    behaviour = behaviour_of(subject, most, stop)
    period = behaviour.period if behaviour.lifespan == 0 else None
    survey = Survey({}, [], field.cells[:0])
    if subject.rule.is_binary:
        survey = ObjectFinder(subject.rule, field.space, subject.configuration.odd).survey(field.cells, period)
    title = names.of_whole(behaviour.code, field) if subject.population else None
    matches = {name: corners_of_matches(field, phases, subject.rule) for name, phases in names.figures.items()}
    objects = [_entry(species, copies, field, names, subject.rule) for species, copies in survey.objects.items()]
    objects.sort(key=lambda found: (-found.count, found.code, found.symmetry))
    objects = [replace(found, name=title) if found.code == behaviour.code else found for found in objects]
    if not subject.rule.is_binary and subject.population:
        objects = [_as_a_whole(field, behaviour)]
    meals, why_no_meals = _meals(subject, behaviour)
    final_census = None if behaviour.ash is None else _by_code(behaviour.ash)
    codes = [*(behaviour.emits or ()), *(behaviour.leaves or ()), *(final_census or ()), *(m.ship for m in meals or ())]
    places = {name: field.places(corners) for name, corners in matches.items()}
    for name, code in names.codes.items():
        places[name] = tuple(place for found in objects if found.code == code for place in found.positions)
    return Analysis(
        subject=subject,
        generation=generation,
        kind=behaviour.kind,
        code=behaviour.code,
        name=title,
        period=behaviour.period,
        displacement=behaviour.displacement,
        clusters=field.count_clusters(),
        symmetry=behaviour.symmetry or _symmetry_now(subject, field),
        objects=(*objects, *_unknown_entries(survey, field, names, matches)),
        templates=tuple(TemplateMatch(name, len(places[name]), places[name]) for name in sorted(places)),
        emits=behaviour.emits,
        leaves=behaviour.leaves,
        meals=meals,
        lifespan=behaviour.lifespan,
        final_census=final_census,
        names={code: called for code in codes if (called := names.of_code(code))},
        reason=behaviour.reason or why_no_meals,
        language=names.language,
    )


def _symmetry_now(subject: Pattern | Board, field: Field) -> str | None:
    if not subject.population:
        return None
    if subject.rule.is_binary:
        return symmetry_of(field.cells)
    return group_name(symmetries_of_pattern(subject.to_pattern() if isinstance(subject, Board) else subject))


def _entry(species: Species, copies: list[Copies], field: Field, names: Names, rule: Rule) -> FoundObject:
    code, kind, period, symmetry = species
    speed = None
    if kind is Kind.SPACESHIP and period and not code.startswith(RING) and (cells := cells_of(code)):
        speed = speed_of(period, Pattern.from_cells(cells, rule=rule).advance(period).corner)
    return FoundObject(code, names.of_code(code), kind, period, speed, symmetry, *_amounts(copies, field))


def _as_a_whole(field: Field, behaviour: Behaviour) -> FoundObject:
    """Objects are told apart only in a binary rule."""
    kind = behaviour.kind if behaviour.period else Kind.UNKNOWN
    speed = speed_of(behaviour.period, behaviour.displacement)
    corner = field.places(np.array([corner_of(field.cells)]))
    return FoundObject(None, None, kind, behaviour.period, speed, behaviour.symmetry, 1, len(field.cells), corner)


def _amounts(copies: list[Copies], field: Field) -> tuple[int, int, tuple[tuple[int, int], ...]]:
    cells = sum(len(alike.corners) * alike.population for alike in copies)
    return count_of(copies), cells, field.places(np.concatenate([alike.corners for alike in copies]))


def _unknown_entries(survey: Survey, field: Field, names: Names, matches: dict[str, Integers]) -> list[FoundObject]:
    """A group that is just one of the templates gets its name."""
    sizes = {name: len(phases[0]) for name, phases in names.figures.items()}
    named = {(corner, sizes[name]): name for name, corners in matches.items() for corner in corners.tolist()}
    by_name: defaultdict[str | None, list[Copies]] = defaultdict(list)
    for corners, size, population in survey.unknown:
        for index, corner in enumerate(corners.tolist()):
            by_name[named.get((corner, population))].append(Copies(corners[index : index + 1], size, population))
    entries = [
        FoundObject(None, name, Kind.UNKNOWN, None, None, None, *_amounts(own, field)) for name, own in by_name.items()
    ]
    return sorted(entries, key=lambda found: (found.name is None, found.name))


def _meals(subject: Pattern | Board, behaviour: Behaviour) -> tuple[tuple[Meal, ...] | None, str | None]:
    """Collisions need the room of the plane."""
    is_at_rest = behaviour.kind in (Kind.STILL_LIFE, Kind.OSCILLATOR)
    if isinstance(subject, Board) or not subject.rule.is_binary or not is_at_rest:
        return None, None
    meals = meals_of(subject, behaviour.period or 1)
    limit = f"what it eats was not tried: the collisions would pass the limit of {limits.COLLISION_CELLS:,} cells"
    return meals, limit if meals is None else None


def _by_code(ash: Counter[Species]) -> dict[str, int]:
    counts: Counter[str] = Counter()
    for species, count in ash.items():
        counts[species.code] += count
    return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))
