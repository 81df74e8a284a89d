"""`lifelab.analyze`."""

from collections import Counter, defaultdict
from dataclasses import replace
from functools import partial

import numpy as np

from lifelab.analysis.behaviour import Behaviour, OnProgress, behaviour_of
from lifelab.analysis.contents import contents_of
from lifelab.analysis.details import Details
from lifelab.analysis.field import Field
from lifelab.analysis.figures import Figures
from lifelab.analysis.general.study import GeneralStudy
from lifelab.analysis.naming import Names, Templates, corners_of_matches
from lifelab.analysis.result import Analysis, FoundEngine, FoundObject, TemplateMatch, deferred
from lifelab.analysis.species import RING, Kind, Species
from lifelab.analysis.subjects import Subject, simulation_of
from lifelab.analysis.survey import Copies, ObjectFinder, Survey, count_of
from lifelab.analysis.symmetry import symmetries_of_pattern
from lifelab.analysis.titles import title_of
from lifelab.base import defaults, limits
from lifelab.base.errors import whole_number
from lifelab.base.interrupts import interruptibly
from lifelab.base.language import Message
from lifelab.cells.configuration import Configuration
from lifelab.formats.layered_codes import strips_of_code
from lifelab.geometry.boxes import TOUCHING
from lifelab.geometry.surfaces import Edges
from lifelab.geometry.symmetry import group_name, symmetry_of
from lifelab.jit.scalars import Flag
from lifelab.jit.structs import Integers
from lifelab.patterns.board import Board
from lifelab.patterns.pattern import Pattern
from lifelab.patterns.speeds import speed_of
from lifelab.rules.rule import Rule
from lifelab.settle.recurrence import whole_motion_of
from lifelab.settle.tracker import Motion


def analyze(
    pattern: Subject,
    generations: int = 0,
    *,
    templates: Templates | None = None,
    language: str = "en",
    max_generations: int = defaults.MAX_GENERATIONS,
    progress: OnProgress | None = None,
) -> Analysis:
    """Say what a pattern or a board is, and what it is made of, after so many more generations.

    `templates` is a folder of pattern files, a JSON list, or a mapping from names to patterns. What is
    not decided within `max_generations` has the kind `unknown`. `progress` is called now and then, on another
    thread, with the generations for which the pattern has been followed.
    """
    most = whole_number(Message("max generations"), max_generations, 1, limits.GENERATIONS)
    stop = Flag()
    simulation = simulation_of(pattern)
    make_names = partial(Names, simulation.rule, templates, language)
    names = make_names() if templates is None else interruptibly(make_names)
    if generations != 0:  # A pattern that is too large is then refused before an engine is built.
        simulation.advance(generations)
    job = partial(analysis_of, simulation.snapshot(), simulation.generation, names, most, stop, progress)
    try:
        return interruptibly(job)
    finally:
        stop.raised = 1


def analysis_of(
    subject: Pattern | Board, generation: int, names: Names, most: int, stop: Flag, progress: OnProgress | None = None
) -> Analysis:
    """`analyze`, on the caller's thread. Another thread may raise `stop`, which ends it with `StoppedError`."""
    given = subject
    subject = _off_its_tube(given, stop)
    field = Field.of(subject, narrows=True)
    behaviour, survey = _studied(subject, field, most, stop, progress)
    mechanism = behaviour.mechanism
    title = title_of(subject, field, behaviour, names, stop)
    matches = {name: corners_of_matches(field, phases, subject.rule) for name, phases in names.figures.items()}
    objects = _objects(subject, field, behaviour, survey, names)
    objects = [replace(found, name=title) if found.code == behaviour.code and title else found for found in objects]
    places = {name: field.places(corners) for name, corners in matches.items()}
    for name, code in names.codes.items():
        places[name] = tuple(place for found in objects if found.code == code for place in found.positions)
    details = Details(given, field, behaviour, names)
    return Analysis(
        subject=given,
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
        emits=mechanism and mechanism.emits,
        leaves=mechanism and mechanism.leaves,
        meals=deferred(details.meals),
        lifespan=behaviour.lifespan,
        final_census=None if behaviour.ash is None else _by_code(behaviour.ash),
        names=deferred(details.names),
        reason=deferred(details.reason),
        language=names.language,
        settles_at=behaviour.settles_at,
        growth=behaviour.growth,
        engines=mechanism and tuple(_engine(engine.motion) for engine in mechanism.engines),
        measure=details.figures,
    )


def _off_its_tube(subject: Pattern | Board, stop: Flag) -> Pattern | Board:
    """An object that never reaches round its tube is what it is on the plane."""
    bounds = subject.configuration.bounds
    if not (bounds and bounds.edges is Edges.TUBE and subject.rule.is_binary):
        return subject
    free = Pattern(subject.configuration.on_plane())
    motion = whole_motion_of(free.configuration, stop)
    figures = motion and Figures.of(Field.of(free), free.rule, free.configuration.odd, motion.period)
    across = 0 if bounds.size.width else 1
    return free if figures and figures.box[across] + TOUCHING <= bounds.size[across] else subject


def _studied(
    subject: Pattern | Board, field: Field, most: int, stop: Flag, progress: OnProgress | None
) -> tuple[Behaviour, Survey]:
    """What it does, and its objects as they are now."""
    if not subject.rule.is_binary:
        study = GeneralStudy(subject, field, stop)
        behaviour = study.behaviour(most, progress)
        return behaviour, behaviour.objects or study.survey()
    behaviour = behaviour_of(subject, most, stop, progress)
    finder = partial(ObjectFinder, subject.rule, field.space, subject.configuration.odd, stop)
    return behaviour, behaviour.objects or contents_of(field, finder())


def _objects(
    subject: Pattern | Board, field: Field, behaviour: Behaviour, survey: Survey, names: Names
) -> list[FoundObject]:
    objects = [_entry(species, copies, field, names, subject.rule) for species, copies in survey.objects.items()]
    if behaviour.kind is Kind.SPACESHIP and len(objects) == 1:  # A code may be too large to tell the speed.
        return [replace(objects[0], speed=speed_of(behaviour.period, behaviour.displacement))]
    return sorted(objects, key=lambda found: (-found.count, found.code, found.symmetry))


def _engine(motion: Motion) -> FoundEngine:
    displacement = motion.dx, motion.dy
    return FoundEngine(motion.period, displacement, speed_of(motion.period, displacement))


def _symmetry_now(subject: Pattern | Board, field: Field) -> str | None:
    if not subject.population:
        return None
    if subject.rule.is_binary:
        return symmetry_of(field.cells)
    return group_name(symmetries_of_pattern(subject.to_pattern() if isinstance(subject, Board) else subject))


def _entry(species: Species, copies: list[Copies], field: Field, names: Names, rule: Rule) -> FoundObject:
    code, kind, period, symmetry = species
    speed = None
    if kind is Kind.SPACESHIP and period and not code.startswith(RING) and (cells := strips_of_code(code, rule)):
        left, top = Pattern(Configuration(cells, rule)).advance(period).corner
        speed = speed_of(period, (left - cells.box.left, top - cells.box.top))
    return FoundObject(code, names.of_code(code), kind, period, speed, symmetry, *_amounts(copies, field))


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


def _by_code(ash: Counter[Species]) -> dict[str, int]:
    counts: Counter[str] = Counter()
    for species, count in ash.items():
        counts[species.code] += count
    return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))
