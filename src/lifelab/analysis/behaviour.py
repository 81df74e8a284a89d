"""What a whole pattern or board does, found by running it."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import islice

from lifelab.analysis.field import Field
from lifelab.analysis.mechanisms import mechanism_of
from lifelab.analysis.objects.tracing import as_pairs
from lifelab.analysis.species import Kind, Species, coded_phases, kind_of, oversized_species, upright_species
from lifelab.analysis.survey import ObjectFinder, count_of
from lifelab.analysis.symmetry import symmetries_of_pattern
from lifelab.base import defaults, limits
from lifelab.geometry.symmetry import SQUARE, group_name
from lifelab.jit.scalars import Flag
from lifelab.patterns.board import Board
from lifelab.patterns.pattern import Pattern
from lifelab.patterns.simulation import phases_of
from lifelab.settle.finding import Finding
from lifelab.settle.recurrence import period_of
from lifelab.settle.search import settling_of

_QUICK_PERIOD = 200
_FIRST_SEARCH = 1 << 13  # generations
_MOST_CODED_CELLS, _MOST_CODED_AREA = 1 << 17, 1 << 20  # over a period, and of the bounding box


@dataclass(frozen=True, slots=True)
class Behaviour:
    kind: Kind
    code: str | None = None
    period: int | None = None
    displacement: tuple[int, int] | None = None
    symmetry: str | None = None  # of every phase
    emits: tuple[str, ...] | None = None
    leaves: tuple[str, ...] | None = None
    lifespan: int | None = None
    ash: Counter[Species] | None = None
    reason: str | None = None  # why the kind is unknown, or the ash incomplete


def behaviour_of(subject: Pattern | Board, most: int, stop: Flag) -> Behaviour:
    if not subject.population:
        return Behaviour(Kind.DIES, lifespan=0, ash=Counter())
    return _on_board(subject, most, stop) if isinstance(subject, Board) else _on_plane(subject, most, stop)


def _on_board(board: Board, most: int, stop: Flag) -> Behaviour:
    finding = settling_of(board.configuration, most, stop)
    if finding.period is None:
        return Behaviour(Kind.UNKNOWN, reason=finding.reason)
    settled = _settled(board.advance(finding.generations), finding)
    if finding.generations or settled.kind is Kind.DIES:
        return settled
    if settled.ash and settled.ash.total() == 1 and not settled.reason:
        ((code, kind, period, symmetry),) = settled.ash
        displacement = _displacement_on(board, period or 0) if kind is Kind.SPACESHIP else (0, 0)
        return replace(settled, kind=kind, code=code, period=period, displacement=displacement, symmetry=symmetry)
    return replace(settled, kind=kind_of(finding.period, moves=False), period=finding.period, displacement=(0, 0))


def _displacement_on(torus: Board, period: int) -> tuple[int, int]:
    """The shortest move that takes the cells to where they are a period later."""
    shifts = as_pairs(Field.of(torus.advance(period)).shifts_of(Field.of(torus).cells))
    width, height = torus.width, torus.height
    moves = [((x + width // 2) % width - width // 2, (y + height // 2) % height - height // 2) for x, y in shifts]
    return min(moves, key=lambda move: abs(move[0]) + abs(move[1]))


def _on_plane(pattern: Pattern, most: int, stop: Flag) -> Behaviour:
    """The search for a stable phase and the search for growth take turns, ever later."""
    # The search is slow to prove that a large spaceship is one, and this is quick.
    period = period_of(pattern.configuration, min(_QUICK_PERIOD, most))
    if period and (whole := _repeating(pattern, Finding(0, period))):
        return whole
    # A stream of ships must have had time to cross the pattern, as something may stop it.
    age = max(_FIRST_SEARCH, 4 * max(pattern.width, pattern.height))
    searches_longer = most > defaults.MAX_GENERATIONS
    has_objects = pattern.rule.is_binary
    age = age if has_objects else most  # growth is told by the objects that it makes
    while True:
        finding = settling_of(pattern.configuration, min(age, most), stop, has_own_limit=searches_longer)
        if finding.period:
            return _repeating(pattern, finding) or _settled(pattern.advance(finding.proved_at), finding)
        if not has_objects:
            return Behaviour(Kind.UNKNOWN, reason=finding.reason)
        has_given_up = finding.generations < min(age, most)
        half = (finding.generations if has_given_up else min(2 * age, most)) // 2
        grown = (younger := pattern.advance(half)).advance(half)
        if grown.population > limits.GROWING_POPULATION:
            reason = f"it grows past the limit of {limits.GROWING_POPULATION:,} live cells by generation {2 * half:,}"
            return Behaviour(Kind.UNKNOWN, reason=reason)
        if grown.population > younger.population and (mechanism := mechanism_of(grown)):
            return Behaviour(mechanism.kind, **mechanism._asdict())
        if has_given_up or age >= most:
            return Behaviour(Kind.UNKNOWN, reason=f"it is not seen to be a gun, puffer or rake, and {finding.reason}")
        age *= 4


def _settled(end: Pattern | Board, finding: Finding) -> Behaviour:
    kind = Kind.SETTLES if end.population else Kind.DIES
    if not end.rule.is_binary:
        return Behaviour(kind, lifespan=finding.generations, ash=None if end.population else Counter())
    field = Field.of(end)
    survey = ObjectFinder(end.rule, field.space, end.configuration.odd).survey(field.cells, finding.period)
    reason = f"{count_of(survey.unknown):,} groups of its ash are too large, or too slow, to name"
    return Behaviour(kind, lifespan=finding.generations, ash=survey.counts(), reason=reason if survey.unknown else None)


def _repeating(pattern: Pattern, finding: Finding) -> Behaviour | None:
    """The behaviour of a pattern that comes back as it is now, or else None."""
    period = finding.period or 0
    later = pattern.advance(period)
    dx, dy = later.corner[0] - pattern.corner[0], later.corner[1] - pattern.corner[1]
    if finding.generations or later != pattern.moved(dx, dy):
        return None
    moves = bool(dx or dy)
    whole = replace(_settled(pattern, finding), kind=kind_of(period, moves), period=period, displacement=(dx, dy))
    if not pattern.rule.is_binary:
        return replace(whole, symmetry=_symmetry_of_cycle(pattern, period))
    species = _as_one_object(pattern, period, moves)
    return replace(whole, code=species.code, symmetry=species.symmetry)


def _as_one_object(pattern: Pattern, period: int, moves: bool) -> Species:
    if pattern.population * period <= _MOST_CODED_CELLS and pattern.width * pattern.height <= _MOST_CODED_AREA:
        phases = [list(phase.cells()) for phase in islice(phases_of(pattern), period)]
        return upright_species(coded_phases(phases, pattern.rule, pattern.configuration.odd), moves, pattern.rule)
    species = oversized_species(Field.of(pattern).cells, period, "", moves)
    return species._replace(symmetry=_symmetry_of_cycle(pattern, period))


def _symmetry_of_cycle(pattern: Pattern, period: int) -> str:
    symmetries = set(SQUARE)
    phases = islice(phases_of(pattern), period)
    while len(symmetries) > 1 and (phase := next(phases, None)):
        symmetries &= symmetries_of_pattern(phase)
    return group_name(symmetries)
