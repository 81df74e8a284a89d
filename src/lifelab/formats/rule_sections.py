"""Rule files inside a pattern's text, where Golly puts them after an RLE."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from lifelab.base.errors import InputError, quoted
from lifelab.rules import limits
from lifelab.rules.files.search import Inside, looking_in, present_places
from lifelab.rules.rule import Rule

_START = re.compile(r"(?m)^[^\S\n]*+@RULE\b[^\S\n]*+(\S*+)")
_BODY = re.compile(r"(?m)^[^\S\n]*+@(TABLE|TREE)\b")
_NEXT_RLE = re.compile(r"(?im)^[^\S\n]*+(#CXRLE|(?-i:#N\s.*\n(?=#[OCD]\s|x\s*=))|x[^\S\n]*+=[^\S\n]*+\d+[^\S\n]*+,)")


@contextmanager
def own_rule_files(text: str) -> Iterator[str]:
    """Gives the text with its rule files blanked. Within the block, they are found by their names."""
    if "@RULE" not in text or not (starts := list(_START.finditer(text))):
        yield text
        return
    files: dict[str, Inside] = {}
    kept = [text[: starts[0].start()]]
    line = 1 + kept[0].count("\n")
    for start, limit in zip(starts, [*(later.start() for later in starts[1:]), len(text)], strict=True):
        # The words before a rule's body may show a pattern. One that comes after the body is the next in the text.
        body = _BODY.search(text, start.end(), limit)
        pattern = _NEXT_RLE.search(text, body.end() if body else start.end(), limit)
        end = pattern.start() if pattern else limit
        if end - start.start() > limits.RULE_FILE_BYTES:
            raise InputError(
                "line {line}: the rule is over the limit of {rule_file_bytes:,} bytes",
                line=line,
                rule_file_bytes=limits.RULE_FILE_BYTES,
            )
        inside = Inside(start[1], text[start.start() : end], line)
        if files.setdefault(inside.name, inside).text.split() != inside.text.split():
            raise InputError(
                "line {line}: the rule {name} is defined again, and differently", line=line, name=quoted(inside.name)
            )
        kept += ["\n" * inside.text.count("\n"), text[end:limit]]
        line += text.count("\n", start.start(), limit)
    rest = "".join(kept)
    if not re.sub(r"(?m)^[^\S\n]*+#.*", "", rest).strip():
        raise InputError("this is a rule file, not a pattern. Give it with --rule, or put it beside a pattern")
    places = present_places()
    with looking_in(places._replace(inside=(*files.values(), *places.inside))):
        yield rest


def lasting(rule: Rule | str | None, *, is_replaced: bool = False) -> Rule | str | None:
    """The rule itself if it is from a file, which its name may not find later on. Otherwise its text as it is.

    For the same reason, a fault in a rule file inside the pattern is told now, unless the user's rule replaces it.
    """
    try:
        parsed = Rule.parse(rule) if rule else None
    except InputError:
        is_inside = any(inside.name.casefold() == str(rule).casefold() for inside in present_places().inside)
        if is_inside and not is_replaced:
            raise
        return rule
    return parsed if parsed and parsed.is_named_by_file else rule
