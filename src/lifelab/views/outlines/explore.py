"""What some rules are like."""

from collections import Counter

from lifelab.base.language import Message, number, said, say
from lifelab.censuses.explore.result import ExploredRule, ExploreResult, Verdict
from lifelab.censuses.result import ObjectCount
from lifelab.views.outlines.census import kind_of
from lifelab.views.outlines.outline import NOTHING, OBJECTS, Exhibit, Outline, Sheet, figure, object_name

_ROWS_OF_FINDS = 360  # which the rules share
_LEAST_FINDS = 3
_PERIODS = 6
_VERDICTS = {
    Verdict.EXPLODES: Message("explodes"),
    Verdict.DIES: Message("dies"),
    Verdict.GROWS: Message("grows"),
    Verdict.SETTLES: Message("settles"),
}
_VERDICT = (
    Message("Verdict"),
    Message(
        "A rule explodes if a census would refuse it, dies if no soup left anything, grows if some soup grew for ever, "
        "and otherwise settles. A rare object may need more soups than were run."
    ),
)


def explore_outline(result: ExploreResult) -> Outline:
    verdicts = Counter(explored.verdict for explored in result.rules).most_common()
    counts = ", ".join(f"{said(_VERDICTS[verdict])} {number(count)}" for verdict, count in verdicts)
    lines = [
        say("Seed {seed}, symmetry {symmetry}", seed=result.seed, symmetry=result.symmetry),
        say("Verdicts: {counts}", counts=counts),
    ]
    words = say("Rule"), say("Verdict"), say("Periods")
    figures = say("Ships"), say("Oscillators"), say("Growing"), say("Soups")
    note = say("Objects are counted by type.")
    sheets = [Sheet(say("Rules"), words + figures, [*map(_row_of, result.rules)], len(words), note)]
    rows = []
    soups = []
    gallery = []
    for explored, found in shown_finds(result):
        name = object_name(found.name, result.language)
        rows.append([str(explored.rule), name or found.code, kind_of(found), figure(found.period), number(found.count)])
        soups.append(found.sample_soup)
        caption = say("{kind} in {rule}", kind=described(found), rule=explored.rule)
        gallery.append(Exhibit(found.code, name, found.period, caption, explored.rule))
    if rows:
        headings = say("Rule"), say("Object"), say("Kind"), say("Period"), say("Count")
        sheets.append(Sheet(say("Finds"), headings, rows, 3, "", soups, is_a_list=True))
    title = say("Exploration of {count:,} rule", "Exploration of {count:,} rules", count=len(result.rules))
    return Outline(title, lines, sheets, (_VERDICT, OBJECTS), gallery, leading_sheets=1)


def shown_finds(result: ExploreResult, rows: int = _ROWS_OF_FINDS) -> list[tuple[ExploredRule, ObjectCount]]:
    """Each rule's growing objects, ships and oscillators, the most remarkable first."""
    most = max(_LEAST_FINDS, rows // len(result.rules))
    return [(explored, found) for explored in result.rules for found in _finds_of(explored)[:most]]


def _finds_of(explored: ExploredRule) -> list[ObjectCount]:
    oscillators = sorted(explored.oscillators, key=lambda found: -(found.period or 0))
    return [*explored.growing, *reversed(explored.ships), *oscillators]


def described(found: ObjectCount) -> str:
    return f"p{found.period} " * bool(found.period) + kind_of(found)


def _row_of(explored: ExploredRule) -> list[str]:
    if not explored.census:
        return [str(explored.rule), said(_VERDICTS[explored.verdict]), *[NOTHING] * 5]
    periods = sorted({found.period or 0 for found in explored.oscillators})
    listed = " ".join(["..."] * (len(periods) > _PERIODS) + list(map(str, periods[-_PERIODS:])))
    counts = len(explored.ships), len(explored.oscillators), len(explored.growing), explored.soups
    return [str(explored.rule), said(_VERDICTS[explored.verdict]), listed or NOTHING, *map(figure, counts)]
