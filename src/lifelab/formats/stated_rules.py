"""The rule that a file states on a line of its own, in any format."""

import re
from collections.abc import Iterable

from lifelab.base.errors import InputError
from lifelab.rules.rule import Rule

_LONGEST_LINE = 2000
# `#R` with two numbers or with nothing gives a position, and a word such as `#random` is a comment.
_DIRECTIVE = re.compile(r"(?i)#(?:rules?\b[\s=:]*|r(?:[\s=:]+|(?=[bsg]?[\d/]|map)))(?![\s\d,+-]*$)(.+)")
_REMARK = re.compile(r"(?i)(?:(?:#[CDN]?|!|//)?\s*rule(?:s|string|set)?(?:\s*[=:]\s*|(?P<gap>\s+))|#U\s+)(?P<rule>.+)")
_LIKE_A_RULE = re.compile(r"(?i)b\d*[/_]?s\d|[bs]?\d*/[bs]?\d|b\d+/|r\d+,")


def stated_rule(lines: Iterable[str]) -> str | None:
    """The last line such as `#r 23/36`, or failing that the first remark such as `!Rule: HighLife`."""
    short_lines = [line.strip() for line in lines if len(line) <= _LONGEST_LINE]
    directives = [found[1] for found in map(_DIRECTIVE.fullmatch, short_lines) if found]
    if directives:
        return bare_rule(directives[-1])
    return next(filter(None, map(_rule_in_remark, short_lines)), None)


def bare_rule(text: str) -> str:
    """The rule without quotation marks, a comma after it, or an aside such as `(HighLife)`."""
    return re.split(r"\s[(#]", text.strip(), maxsplit=1)[0].strip(' \t\xa0,;"') or text.strip(" \t\xa0,;")


def is_same_rule(one: str, other: str) -> bool:
    try:
        return Rule.parse(one.partition(":")[0]) == Rule.parse(other.partition(":")[0])
    except InputError:
        return one == other


def _rule_in_remark(line: str) -> str | None:
    """An unknown rule is returned too, so that it is refused later. Prose about rules is not."""
    found = _REMARK.fullmatch(line)
    if not found:
        return None
    rule = bare_rule(found["rule"]).removesuffix(".")
    is_one_word = len(rule.split()) == 1 and not found["gap"]
    return rule if is_one_word or _LIKE_A_RULE.match(rule) or _is_known(rule) else None


def _is_known(rule: str) -> bool:
    try:
        Rule.parse(rule)
    except InputError:
        return False
    return True
