"""What a whole pattern is called. A template comes first, then the name of its code, then a colony of the library."""

from functools import cache

from lifelab.analysis.behaviour import Behaviour, behaviour_of
from lifelab.analysis.field import Field
from lifelab.analysis.naming import Names, forms_of, is_all_of
from lifelab.base import defaults
from lifelab.cells.shapes import PLANE
from lifelab.jit.scalars import Flag
from lifelab.patterns.board import Board
from lifelab.patterns.languages import translated
from lifelab.patterns.library import library
from lifelab.patterns.pattern import Pattern
from lifelab.settle.tracker import Tracker


def title_of(subject: Pattern | Board, field: Field, behaviour: Behaviour, names: Names, stop: Flag) -> str | None:
    if not subject.population:
        return None
    own = next((name for name, phases in names.figures.items() if is_all_of(field, phases, subject.rule)), None)
    if own or behaviour.repeats:
        return own or names.of_code(behaviour.code)
    # Patterns with one growth code differ in their start, so a colony with just these cells comes before the code.
    return (
        translated(_by_cells(subject, field), names.language)
        or names.of_code(behaviour.code)
        or translated(_by_engine(subject, behaviour, stop), names.language)
    )


def _by_cells(subject: Pattern | Board, field: Field) -> str | None:
    alike = (own for own in library() if (own.pattern.rule, own.pattern.population) == (subject.rule, len(field.cells)))
    return next((own.title for own in alike if is_all_of(field, [Field.of(own.pattern).cells], subject.rule)), None)


def _by_engine(subject: Pattern | Board, behaviour: Behaviour, stop: Flag) -> str | None:
    """A gun, puffer or rake of the library, at any age, has its growth code and its engine in some phase."""
    if not (behaviour.mechanism and behaviour.code and len(behaviour.mechanism.engines) == 1):
        return None
    for colony in library():
        if (colony.pattern.rule, colony.group, colony.period) == (subject.rule, behaviour.kind, behaviour.period):
            known = _behaviour_of_colony(colony.pattern)
            if known.code == behaviour.code and known.mechanism:
                forms = forms_of([known.mechanism.engines[0].cells], subject.rule)
                tracker = Tracker(subject.rule, stop)
                tracker.begin(behaviour.mechanism.engines[0].surroundings)
                for phase in range(1, 1 + (colony.period or 0)):
                    tracker.run(phase)
                    field = Field(PLANE, tracker.cells())
                    if len(field.cells) and any(len(field.shifts_of(form)) for form in forms):
                        return colony.title
    return None


@cache
def _behaviour_of_colony(pattern: Pattern) -> Behaviour:
    return behaviour_of(pattern, defaults.MAX_GENERATIONS, Flag())
