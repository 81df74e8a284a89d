"""Telling the formats apart by their content, since a file's extension is often wrong."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from lifelab.base.errors import InputError, quoted
from lifelab.formats.codes import CODE, read_apgcode
from lifelab.formats.document import Document
from lifelab.formats.grid import read_grid
from lifelab.formats.json_grids import read_json
from lifelab.formats.life105 import read_life_105
from lifelab.formats.life106 import read_life_106
from lifelab.formats.macrocell import MARK, read_macrocell
from lifelab.formats.mcell import read_mcell
from lifelab.formats.pastes import unwrapped
from lifelab.formats.plaintext import DBLIFE_MOVE, read_plaintext
from lifelab.formats.rle import HEADER, HEADER_START, end_of_comments, read_rle, read_rles
from lifelab.formats.rule_sections import lasting, own_rule_files
from lifelab.formats.stated_rules import stated_rule
from lifelab.rules.rule import Rule

_SAMPLE = 1 << 16  # characters after the opening comments
# A line that names its format. It may follow a title.
_MARKS = {
    r"#\s*Life\s*1\.06": read_life_106,
    r"#\s*Life(\s*1\.0[0-5]|\s*$)": read_life_105,
    r"#MCell": read_mcell,
    rf"!.*$(?=\s*([!.O*]|{DBLIFE_MOVE.pattern}))|{DBLIFE_MOVE.pattern}\s*$": read_plaintext,
    r"#P\b.*\s+[.*]+\s*$": read_life_105,
    rf"{CODE.pattern}\s*$": read_apgcode,
}
_RUNS = re.compile(r"(?i)\s*(?=[\d.\s$]*[boA])[\dboAxyz.\s]*+(\$[\dboAxyz.\s$]*+(!|\Z)|!)")
_RUNS_BELOW_TITLE = re.compile(r"\s*+(?P<title>.*+)\n(?P<runs>[\dbo$\s]++)!")
_END_OF_RUNS = re.compile(r"[bo$][\s\d]*[!$]")
_JSON = re.compile(r'\s*(\[\s*[\]\[{"\dtf]|\{\s*["}/]|//.*\s*[\[{])')
_SCRIPT = re.compile(r"\bgolly\(\)|\b(import|from) (golly|glife)\b|\brequire\W+gplus")
_LIST_MARK = re.compile(r"(?m)^[^\S\n]*+#(A|R([^\S\n]+[+-]?\d+){0,2})[^\S\n]*+$")
_PAIR = re.compile(r"(?m)\s*+[+-]?\d++[ \t,]++[+-]?\d++[^\S\n]*+$")


def read_documents(text: str, symbols: str | None = None, rule: Rule | None = None) -> Sequence[Document]:
    """One pattern, unless the text has several RLEs or templates. `symbols` and `rule` are the user's."""
    if text.startswith("PK\x03\x04"):
        raise InputError("zip bundles are not supported. Unpack it, and open the pattern inside")
    with own_rule_files(unwrapped(text)) as patterns:
        return _documents(patterns, symbols, rule)


def _documents(text: str, symbols: str | None, rule: Rule | None) -> Sequence[Document]:
    if not text.strip("\n"):
        raise InputError("there is no pattern: the file is empty")
    body = end_of_comments(text, 0)
    sample = text[: body + _SAMPLE]
    if found := re.search(rf"(?im)^[^\S\n]*{MARK}", sample):
        return [_read_below_title(partial(read_macrocell, rule=rule), text, found.start())]
    if HEADER.search(sample) or _RUNS.match(sample, body):
        return read_rles(text, rule)
    if sample.lstrip().startswith("!"):
        return [read_plaintext(text)]
    if (found := _LIST_MARK.search(sample)) and _PAIR.match(sample, end_of_comments(sample, found.start())):
        return [_read_below_title(read_life_105, text, found.start())]
    for mark, reader in _MARKS.items():
        if found := re.search(rf"(?im)^[^\S\n]*+(?:{mark})", sample):
            own_reader = partial(read_apgcode, rule=rule) if reader is read_apgcode else reader
            return [_read_below_title(own_reader, text, found.start())]
    if HEADER_START.search(sample) and _END_OF_RUNS.search(sample):
        return [read_rle(text)]  # which says what is wrong with the header
    if (found := _RUNS_BELOW_TITLE.match(sample, body)) and ("$" in found["runs"] or stated_rule([found["title"]])):
        return read_rles(text, rule)
    if _JSON.match(sample):
        return read_json(text)
    _refuse_what_is_no_grid(sample, body)
    return [read_grid(text, symbols)]


def _refuse_what_is_no_grid(sample: str, body: int) -> None:
    if "\0" in sample:
        raise InputError("this is not a pattern: it is not text, or it is UTF-16 with no byte-order mark")
    if re.match(r"(?i)\s*<[!?a-z]", sample):
        raise InputError(
            "line 1: this is a web page, not a pattern: it starts with {split}", split=quoted(sample.split()[0])
        )
    if _SCRIPT.search(sample):
        raise InputError("this is not a pattern but a script. Run it in Golly, and save the pattern that it makes")
    if re.match(r"\s*#[A-Za-z]", sample) and not sample[body:].strip():
        raise InputError("there is no pattern: the text is all comments. It may have been cut off")


def _read_below_title(reader: Callable[[str], Document], text: str, start: int) -> Document:
    """Words before a format's first line are blanked, so that the other lines keep their numbers."""
    title = text[:start]
    document = reader(re.sub(r"(?m)^(?![^\S\n]*(#|[.*O]+\s*$)).*", "", title) + text[start:])
    return replace(document, rule=lasting(document.rule or stated_rule(title.split("\n"))))
