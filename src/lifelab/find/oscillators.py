"""Oscillators, which are sought in boxes."""

from lifelab.base import defaults
from lifelab.base.errors import InputError, whole_number
from lifelab.base.files import FilePath
from lifelab.base.language import Message
from lifelab.find import limits
from lifelab.find.boxes import Box, BoxSearch
from lifelab.find.known import known_cells
from lifelab.find.results import Finding, Findings
from lifelab.find.solving import deadline_after
from lifelab.patterns.pattern import Pattern
from lifelab.rules.rule import Rule


class _UsualRule(str):
    """The default rule, which gives way to that of a known pattern."""

    __slots__ = ()


USUAL_RULE = _UsualRule(defaults.RULE)


def oscillator(
    period: int = 2,
    *,
    box: Box | None = None,
    symmetry: str = "C1",
    known: Pattern | FilePath | None = None,
    rule: Rule | str = USUAL_RULE,
    timeout: float | None = None,
) -> Finding:
    """A pattern of exactly this period whose phases all fit in the box. With no box, ever larger ones are tried.

    `known` fixes cells in the middle of the box: the live cells of a pattern, or all but the `?` of a grid.
    The rule is that pattern's own if none is given, or else Life.
    """
    return _search(period, box, symmetry, known, rule).first(deadline_after(timeout))


def all_oscillators(
    period: int = 2,
    *,
    box: Box | None = None,
    symmetry: str = "C1",
    known: Pattern | FilePath | None = None,
    rule: Rule | str = USUAL_RULE,
    limit: int | None = None,
    timeout: float | None = None,
) -> Findings:
    """Every answer that `oscillator` could give for a box, once whatever its phase, place and orientation."""
    limit = whole_number(Message("the limit"), limits.LISTED if limit is None else limit, 1, limits.LISTED)
    return _search(period, box, symmetry, known, rule).all(limit, deadline_after(timeout))


def _search(
    period: int, box: Box | None, symmetry: str, source: Pattern | FilePath | None, rule: Rule | str
) -> BoxSearch:
    period = whole_number(Message("the period"), period, 1, limits.PERIOD)
    known = None if source is None else known_cells(source)
    if known and len(known.signs) > period:
        raise InputError(
            "the known cells are of {signs} generations, and the period is only {period}",
            signs=len(known.signs),
            period=period,
        )
    if rule is USUAL_RULE and known and known.rule:
        rule = known.rule
    return BoxSearch([(period, (0, 0))], box, symmetry, Rule.parse(rule), known)
