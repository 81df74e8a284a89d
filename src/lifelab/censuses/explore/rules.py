"""The rules to explore: those of a file, and those one change away from a rule."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from lifelab.base.errors import InputError, blaming
from lifelab.base.files import Content, FilePath, read_text
from lifelab.base.language import Message
from lifelab.patterns.sources import label_of
from lifelab.rules.generations import Generations
from lifelab.rules.rule import Rule
from lifelab.rules.tables import CENTRE, NEIGHBOURHOODS, Table, transformed
from lifelab.rules.two_state import TwoState

_COMMENT = re.compile(r"(?:^|\s)(?:#|//).*")
_SEPARATORS = re.compile(r'[\t;"]|,\s|\s+')
_LIKE_A_RULE = re.compile(r"(?i)\d.*/|/.*\d|^[br]\d|^map")


def read_rules(path: FilePath) -> list[Rule]:
    """One a line, or several with spaces or commas between. Comments, a title line and remarks are passed over."""
    lines = [_COMMENT.sub("", line).strip() for line in read_text(path, content=Content.COLLECTION).split("\n")]
    rules = []
    for place, (number, line) in enumerate((number, line) for number, line in enumerate(lines, 1) if line.strip(",;")):
        with blaming(Message("{path}, line {number}", path=label_of(path), number=number)):
            rules += rules_in(line, may_be_title=place == 0)
    if not rules:
        raise InputError("{path} holds no rules", path=label_of(path))
    return rules


def rules_in(line: str, *, may_be_title: bool = False) -> list[Rule]:
    """A line that has rules may also have other words, such as their names. A name is a rule only if it is alone."""
    if rule := _rule_or_none(line):
        return [rule]
    words = [word.strip(",") for word in _SEPARATORS.split(line)]
    words = [part for word in words for part in ([word] if _rule_or_none(word) else word.split(",")) if part]
    if spelled := [word for word in words if _LIKE_A_RULE.search(word)]:
        return [Rule.parse(word) for word in spelled]
    named = list(map(_rule_or_none, words))
    if words and all(named):
        return list(filter(None, named))
    return [] if may_be_title else [Rule.parse(line)]


def _rule_or_none(text: str) -> Rule | None:
    with suppress(InputError):
        return Rule.parse(text)
    return None


def neighbours_of(rule: Rule) -> list[Rule]:
    """Each has one birth or survival more or less, in every orientation that the rule has. None gains or loses B0."""
    family = rule.family
    if not isinstance(family, TwoState | Generations):
        raise InputError(
            "only a rule of births and survivals among 3x3 cells has neighbours, and {rule} is not one", rule=rule
        )
    tables = (Table(rule.table.bits ^ change) for change in _changes(rule.table))
    return [Rule.of(replace(family, live_table=table)) for table in tables if table.has_b0 == rule.has_b0]


def _changes(table: Table) -> Iterator[int]:
    """Each is a truth table of the neighbourhoods that the rule cannot tell apart. Births come first."""
    seen = table.neighbours | (1 << CENTRE)
    alike: dict[tuple[int, int, int], int] = {}
    for cells in NEIGHBOURHOODS:
        least = min(transformed(cells & seen, transform) for transform in table.symmetries)
        key = (cells >> CENTRE) & 1, least.bit_count(), least
        alike[key] = alike.get(key, 0) | (1 << cells)
    return (alike[key] for key in sorted(alike))
