"""What some rules are like."""

from collections import Counter

from lifelab.censuses.explore.result import ExploredRule, ExploreResult
from lifelab.censuses.result import ObjectCount
from lifelab.views.outlines.census import kind_of
from lifelab.views.outlines.outline import NOTHING, OBJECTS, Exhibit, Outline, Sheet, figure, many

_ROWS_OF_FINDS = 360  # which the rules share
_LEAST_FINDS = 3
_PERIODS = 6
_VERDICTS = (
    "Verdict",
    "A rule explodes if a census would refuse it, dies if no soup left anything, grows if some soup grew for ever, "
    "and otherwise settles. A rare object may need more soups than were run.",
)


def explore_outline(result: ExploreResult) -> Outline:
    verdicts = Counter(explored.verdict.value for explored in result.rules)
    lines = [
        f"Seed {result.seed}, symmetry {result.symmetry}",
        "Verdicts: " + ", ".join(f"{verdict} {count:,}" for verdict, count in verdicts.most_common()),
    ]
    headings = "Rule", "Verdict", "Periods", "Ships", "Oscillators", "Growing", "Soups"
    sheets = [Sheet("Rules", headings, [*map(_row_of, result.rules)], 3, "Objects are counted by type.")]
    finds = shown_finds(result)
    rows = [
        [
            str(explored.rule),
            found.name or found.code,
            kind_of(found, result.language),
            figure(found.period),
            f"{found.count:,}",
        ]
        for explored, found in finds
    ]
    if rows:
        soups = [found.sample_soup for _, found in finds]
        sheets.append(Sheet("Finds", ("Rule", "Object", "Kind", "Period", "Count"), rows, 3, "", soups))
    gallery = [
        Exhibit(found.code, found.name, found.period, f"{_described(found, result)} in {explored.rule}", explored.rule)
        for explored, found in finds
    ]
    title = f"Exploration of {many(len(result.rules), 'rule')}"
    return Outline(title, lines, sheets, (_VERDICTS, OBJECTS), gallery, leading_sheets=1)


def shown_finds(result: ExploreResult, rows: int = _ROWS_OF_FINDS) -> list[tuple[ExploredRule, ObjectCount]]:
    """Each rule's growing objects, ships and oscillators, the most remarkable first."""
    most = max(_LEAST_FINDS, rows // len(result.rules))
    return [(explored, found) for explored in result.rules for found in _finds_of(explored)[:most]]


def _finds_of(explored: ExploredRule) -> list[ObjectCount]:
    oscillators = sorted(explored.oscillators, key=lambda found: -(found.period or 0))
    return [*explored.growing, *reversed(explored.ships), *oscillators]


def _described(found: ObjectCount, result: ExploreResult) -> str:
    return f"p{found.period} " * bool(found.period) + kind_of(found, result.language)


def _row_of(explored: ExploredRule) -> list[str]:
    if not explored.census:
        return [str(explored.rule), explored.verdict, *[NOTHING] * 5]
    periods = sorted({found.period or 0 for found in explored.oscillators})
    listed = " ".join(["..."] * (len(periods) > _PERIODS) + list(map(str, periods[-_PERIODS:])))
    counts = len(explored.ships), len(explored.oscillators), len(explored.growing), explored.soups
    return [str(explored.rule), explored.verdict, listed or NOTHING, *map(figure, counts)]
