"""Life 1.05: blocks of `.` and `*`, each at the corner that its `#P` line gives."""

import re
from collections.abc import Iterator

import numpy as np

from lifelab.base import limits
from lifelab.base.errors import FormatError, quoted
from lifelab.cells.strips import Strips, check_reach
from lifelab.patterns.formats.document import Document, Notes
from lifelab.patterns.formats.plaintext import DOTS_AND_STARS
from lifelab.patterns.formats.scanning import scan
from lifelab.patterns.formats.spelling import whole_rows
from lifelab.patterns.universes import split_suffix
from lifelab.rules.rule import LIFE, Rule

_BLOCK_WIDTH = 64  # the format allows lines of 80 characters
_LONGEST_GAP = 16  # empty rows within a block


def read_life_105(text: str) -> Document:
    """All lines are scanned at once, as if each were a row, and then moved to their blocks."""
    lines = list(map(str.strip, text.split("\n")))
    directives = {index: line for index, line in enumerate(lines) if line[:1] == "#"}
    blocks = [(index, *_corner(line, index + 1)) for index, line in directives.items() if line[:2].upper() == "#P"]
    for index in directives:
        lines[index] = ""
    if not any(lines):
        raise FormatError(text.rstrip().count("\n") + 1, "rows of . and *", "the end")
    by_line = scan("\n".join(lines), DOTS_AND_STARS).cells()
    rows_above = np.cumsum([0, *map(bool, lines)])  # an empty line is no row
    starts, lefts, tops = np.array([(0, 0, 0), *blocks], np.int64).T
    block = np.searchsorted(starts, by_line.ys, "right") - 1
    ys = (tops - rows_above[starts])[block] + rows_above[by_line.ys]
    cells = Strips.from_pieces(lefts[block] + by_line.xs, ys, by_line.bits)
    check_reach(cells.box)
    return with_directives(cells, [*directives.values()])


def with_directives(cells: Strips, lines: list[str]) -> Document:
    """Both Life 1.05 and 1.06 may have `#R` for the rule and `#D` for comments."""
    rules = [line[2:].strip() for line in lines if line[:2].upper() == "#R"]
    rule, bounds = split_suffix(rules[-1] if rules else None)
    notes = Notes.from_comments([line[2:] for line in lines if line[:2].upper() in ("#D", "#C")])
    return Document(cells, rule, is_placed=True, notes=notes).within(bounds)


def rule_line(document: Document) -> str | None:
    """None for Life on the plane. Older programs know only the spelling with survival first."""
    rule = Rule.parse(document.rule or LIFE)
    if document.bounds or rule.states > 2 or not rule.is_totalistic:
        return f"#R {document.written_rule}"
    return None if rule == LIFE else "#R {1}/{0}".format(*re.findall(r"[BS](\d*)", str(rule)))


def write_life_105(document: Document) -> Iterator[str]:
    comments = document.notes.lines("#D Name: ", "#D Author: ", "#D ")
    yield "\n".join(["#Life 1.05", *comments, rule_line(document) or "#N", ""])
    if not document.cells:
        yield "#P 0 0\n.\n"
    box = document.cells.box
    for block in _blocks(document.cells.at_origin()):
        area = block.box
        yield f"#P {box.left + area.left} {box.top + area.top}\n"
        for piece in whole_rows(block, area, "*", "."):
            yield "".join([(row.rstrip(".") or ".") + "\n" for row in piece.splitlines()])


def _blocks(cells: Strips) -> Iterator[Strips]:
    """Columns of the pattern, cut where many rows are empty."""
    order = np.argsort(cells.xs // _BLOCK_WIDTH, kind="stable")
    columns = Strips(cells.xs[order], cells.ys[order], cells.bits[order])
    cuts = (np.diff(columns.xs // _BLOCK_WIDTH) != 0) | (np.diff(columns.ys) > _LONGEST_GAP)
    ends = [*(np.flatnonzero(cuts) + 1).tolist(), len(cells)]
    return (columns[start:end] for start, end in zip([0, *ends], ends, strict=False) if start < end)


def _corner(line: str, number: int) -> tuple[int, int]:
    match = re.fullmatch(r"\s*(?:([+-]?\d{1,19})[\s,]+([+-]?\d{1,19}))?", line[2:])
    if not match or max(abs(int(value or 0)) for value in match.groups()) > limits.COORDINATE:
        raise FormatError(number, f"#P and two whole numbers within ±{limits.COORDINATE:,}", quoted(line))
    return int(match[1] or 0), int(match[2] or 0)
