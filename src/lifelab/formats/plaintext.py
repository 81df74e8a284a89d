"""Plaintext (.cells): `!` comments, then a line for each row. It has no position, and only a comment can give a rule.

David Bell's dblife is the same, but for a line that moves the cursor, and counts in the rows.
"""

import re
from collections.abc import Iterator

from lifelab.base import limits
from lifelab.base.errors import FormatError, InputError
from lifelab.base.language import Message
from lifelab.cells.strips import Strips
from lifelab.formats.document import Document, Notes
from lifelab.formats.scanning import Alphabet, scan
from lifelab.formats.spelling import whole_rows
from lifelab.formats.stated_rules import stated_rule
from lifelab.geometry.rectangles import Rectangle

DOTS_AND_STARS = Alphabet(Message("a row of . for dead cells, and O or * for live ones"), dead=".", live="O*o")
DBLIFE_MOVE = re.compile(r"[\dhjkl]*+@!")
_COUNTED = Alphabet(
    Message("a row of . and O, each perhaps after a count"), dead=".", live="O*o", row_end="$", blank="\n"
)


def read_plaintext(text: str) -> Document:
    """An empty line between rows is a row, and a comment is not."""
    lines = [line.strip() for line in text.split("\n")]
    numbers = [number for number, line in enumerate(lines) if not line.startswith("!")]
    drawn = [index for index, number in enumerate(numbers) if lines[number]]
    is_dblife = bool(drawn and DBLIFE_MOVE.fullmatch(lines[numbers[drawn[0]]]))
    if is_dblife:
        del drawn[0]
    if not drawn:
        raise FormatError(
            text.rstrip().count("\n") + 1, Message("rows of cells after the comments"), Message("the end")
        )
    numbers = numbers[drawn[0] : drawn[-1] + 1]
    rows = [lines[number] for number in numbers]
    try:
        cells = _counted_cells(rows) if is_dblife else scan("\n".join(rows), DOTS_AND_STARS, first_line=0).cells()
    except FormatError as error:
        raise FormatError(numbers[error.line] + 1, error.expected, error.found) from None
    width = cells.box.right if is_dblife else max(map(len, rows))
    comments = [line for line in lines if line.startswith("!")]
    notes = Notes.from_comments([line[1:] for line in comments if not stated_rule([line])])
    return Document(cells, stated_rule(comments), frame=Rectangle(0, 0, width, len(rows)), notes=notes)


def _counted_cells(rows: list[str]) -> Strips:
    """The line number in an error is counted from 0."""
    for index, row in enumerate(rows):
        if row[-1:].isdigit():
            raise FormatError(index, Message(". or O after a count"), Message("the end of the line"))
    return scan("$\n".join(rows), _COUNTED, first_line=0).cells()


def write_plaintext(document: Document) -> Iterator[str]:
    box = document.drawn_box
    if box.width > limits.PLAINTEXT_WIDTH:
        raise InputError(
            "{width:,} cells is wider than the limit of {plaintext_width:,} for plaintext",
            width=box.width,
            plaintext_width=limits.PLAINTEXT_WIDTH,
        )
    # Without a comment, the file could not be told from a lab's grid.
    yield "\n".join([*(document.notes.lines("!Name: ", "!Author: ", "!") or ["!"]), ""])
    yield from whole_rows(document.cells, box, "O", ".")
