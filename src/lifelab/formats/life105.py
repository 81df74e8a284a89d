"""Life 1.05, and the older Life and Xlife files that it grew from.

Rows of `.` and `*` are a block, at the corner that its `#P` line gives. Lines of `x y` are a list of cells,
which is measured from the origin unless Xlife's `#R x y` comes before it.
"""

import re
from collections.abc import Iterator

import numpy as np

from lifelab.base import limits
from lifelab.base.errors import FormatError, InputError, quoted
from lifelab.base.language import Message
from lifelab.cells.strips import Strips, check_reach
from lifelab.formats.document import Document, Notes
from lifelab.formats.pairs import pairs_in
from lifelab.formats.plaintext import DOTS_AND_STARS
from lifelab.formats.scanning import scan
from lifelab.formats.spelling import whole_rows
from lifelab.formats.stated_rules import stated_rule
from lifelab.geometry.universes import split_suffix
from lifelab.rules.rule import LIFE, Rule

LIST_CORNER = re.compile(r"#R\s+[+-]?\d+[\s,]+[+-]?\d+")
_LIST_START = re.compile(rf"#[AR]|#P.*|{LIST_CORNER.pattern}")
_INCLUSION = re.compile(r"#I\s+\S+(\s+[+-]?\d+)*")
_NUMBER_STARTS = tuple("+-0123456789")
_BLOCK_WIDTH = 64  # the format allows lines of 80 characters
_LONGEST_GAP = 16  # empty rows within a block


def read_life_105(text: str) -> Document:
    lines = list(map(str.strip, text.split("\n")))
    directives = {index: line for index, line in enumerate(lines) if line[:1] == "#"}
    for index, line in directives.items():
        if _INCLUSION.fullmatch(line):
            raise InputError(
                "line {index}: Xlife's #I, which includes another pattern, is not supported", index=index + 1
            )
        lines[index] = ""
    if not any(lines):
        raise FormatError(
            text.rstrip().count("\n") + 1, Message("rows of . and *, or pairs of numbers"), Message("the end")
        )
    pairs = [line if line.startswith(_NUMBER_STARTS) and len(line) > 1 else "" for line in lines]
    rows = ["" if pair else line for line, pair in zip(lines, pairs, strict=True)]
    cells = _cells_of_blocks(rows, directives)
    if any(pairs):
        cells = Strips.union([cells, _cells_of_lists(pairs, directives)])
    check_reach(cells.box)
    return with_directives(cells, [*directives.values()])


def _cells_of_blocks(lines: list[str], directives: dict[int, str]) -> Strips:
    """All lines are scanned at once, as if each were a row, and then moved to their blocks."""
    blocks = [(index, *_corner(line, index + 1)) for index, line in directives.items() if line[:2].upper() == "#P"]
    by_line = scan("\n".join(lines), DOTS_AND_STARS).cells()
    rows_above = np.cumsum([0, *map(bool, lines)])  # an empty line is no row
    starts, lefts, tops = np.array([(0, 0, 0), *blocks], np.int64).T
    block = np.searchsorted(starts, by_line.ys, "right") - 1
    ys = (tops - rows_above[starts])[block] + rows_above[by_line.ys]
    return Strips.from_pieces(lefts[block] + by_line.xs, ys, by_line.bits)


def _cells_of_lists(lines: list[str], directives: dict[int, str]) -> Strips:
    """Every line is a pair or empty. As in Golly, `#P` does not move a list."""
    lists = [
        (index, *(_corner(line, index + 1) if LIST_CORNER.fullmatch(line) else (0, 0)))
        for index, line in directives.items()
        if _LIST_START.fullmatch(line)
    ]
    starts, lefts, tops = np.array([(0, 0, 0), *lists], np.int64).T
    text = "\n".join(lines)
    xs, ys = pairs_in(text, text, 0).T
    owner = np.searchsorted(starts, np.flatnonzero(list(map(bool, lines))), "right") - 1
    return Strips.from_points(xs + lefts[owner], ys + tops[owner])


def with_directives(cells: Strips, lines: list[str]) -> Document:
    """Both Life 1.05 and 1.06 may have `#R` for the rule and `#D` for comments. A bare `#N` means Life."""
    rule_lines = [line for line in lines if line[:2].upper() == "#R"] if "#N" in lines else lines
    rule, bounds = split_suffix(stated_rule(rule_lines))
    notes = Notes.from_comments([line[2:] for line in lines if line[:2].upper() in ("#D", "#C")])
    return Document(cells, rule, is_placed=True, notes=notes).within(bounds)


def rule_line(document: Document) -> str | None:
    """The rule to write, or None for Life on the plane. Older programs know only survival before birth."""
    rule = Rule.parse(document.rule or LIFE)
    if document.bounds or not rule.is_binary or not rule.is_totalistic:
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
        raise FormatError(
            number,
            Message("{line} and two whole numbers within ±{coordinate:,}", line=line[:2], coordinate=limits.COORDINATE),
            quoted(line),
        )
    return int(match[1] or 0), int(match[2] or 0)
