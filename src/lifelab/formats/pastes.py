"""Taking off what a chat, a forum or DOS has put round a pattern."""

import re
from collections.abc import Iterator

from lifelab.base.errors import InputError
from lifelab.formats.stated_rules import stated_rule

_END_OF_FILE = "\x1a"  # Ctrl-Z
# A mark that opens a block of code. A comment is matched too, so that no mark is found inside one.
_OPENING = re.compile(
    r"""^[^\S\n]*+[#!].*
    | (?P<fence> (?<![^\s:])```(?!`) | ^[^\S\n]*+~~~(?=[a-z]*$) )
      (?: (?![bo\d]+\s) [a-z]+\d? (?= [^\S\n]*+$ | [^\S\n]+(?:x[^\S\n]*=|\#) ) )?  # the name of a language
    | (?P<tag> \[code(?:=[^\]\n]{0,40})?\] )
    | (?P<tick> (?<![^\s:])` ) (?= x[^\S\n]*= | [\dbo$]++! )""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_RLE_HEADER = re.compile(r"(?im)^[^\S\n]*+x[^\S\n]*=")
_FORUM_LABEL = re.compile(r"(?im)^[^\S\n]*+Code:[^\S\n]*Select all[^\S\n]*")


def unwrapped(text: str) -> str:
    """The pattern's own text. Its lines keep their numbers."""
    before, mark, padding = text.partition(_END_OF_FILE)
    if mark and not padding.strip(f"{_END_OF_FILE}\0 \t\n"):
        text = before
    if ":" in text and ("elect all" in text or "ELECT ALL" in text):
        text = _FORUM_LABEL.sub("", text)
    if any(mark in text for mark in ("`", "~~~", "[code", "[Code", "[CODE")):
        text = _without_code_marks(text)
    return text


def _without_code_marks(text: str) -> str:
    parts = list(_prose_and_code(text))
    prose = parts[0::2]
    blocks = parts[1::2]
    if not any(map(str.strip, blocks)):
        return text
    if len(blocks) > 1 and not all("!" in block or _RLE_HEADER.search(block) for block in blocks):
        blocks = [block if _RLE_HEADER.search(block) else _blanked(block) for block in blocks]
        if not any(map(str.strip, blocks)):
            raise InputError(
                "the text has {blocks:,} blocks of code. Give only the one that is the pattern", blocks=len(blocks)
            )
    # A pattern outside the marks is the file's own, and the marks are in the notes that come with it.
    if any(map(_RLE_HEADER.search, prose)):
        return text
    parts[0::2] = map(_blanked, prose)
    parts[1::2] = blocks
    return _joined(parts)


def _prose_and_code(text: str) -> Iterator[str]:
    """Prose and code in turn, with prose first and last. A block that is never closed runs to the end."""
    start = at = 0
    while opening := _OPENING.search(text, at):
        at = opening.end()
        if not opening.lastgroup:
            continue
        mark = "[/code]" if opening["tag"] else opening[opening.lastgroup].strip()
        closing = re.compile(re.escape(mark) + r"|\Z", re.IGNORECASE).search(text, at)
        assert closing
        yield text[start : opening.start()]
        yield _without_blank_ends(text[at : closing.start()])
        start = at = closing.end()
    yield text[start:]


def _without_blank_ends(block: str) -> str:
    """Spaces beside a mark are no row of dead cells."""
    first, *others = block.split("\n")
    lines = [first if first.strip() else "", *others]
    lines[-1] = lines[-1] if lines[-1].strip() else ""
    return "\n".join(lines)


def _blanked(prose: str) -> str:
    """The prose with every line emptied, except one that states a rule."""
    return "\n".join(line if stated_rule([line]) else "" for line in prose.split("\n"))


def _joined(parts: list[str]) -> str:
    """Two parts that would share a line get one each."""
    kept = ["\n"]
    for part in filter(None, parts):
        if not (kept[-1].endswith("\n") or part.startswith("\n")):
            kept.append("\n")
        kept.append(part)
    return "".join(kept[1:])
