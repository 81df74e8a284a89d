"""Plaintext (.cells): `!` comments, then a line for each row. It has no rule and no position."""

from collections.abc import Iterator

from lifelab.base import limits
from lifelab.base.errors import FormatError, InputError
from lifelab.cells.geometry import Rectangle
from lifelab.patterns.formats.document import Document, Notes
from lifelab.patterns.formats.scanning import Alphabet, scan
from lifelab.patterns.formats.spelling import whole_rows

DOTS_AND_STARS = Alphabet("a row of . for dead cells, and O or * for live ones", dead=".", live="O*o")


def read_plaintext(text: str) -> Document:
    """An empty line between rows is a row, and a comment is not."""
    lines = [line.strip() for line in text.split("\n")]
    numbers = [number for number, line in enumerate(lines) if not line.startswith("!")]
    drawn = [index for index, number in enumerate(numbers) if lines[number]]
    if not drawn:
        raise FormatError(text.rstrip().count("\n") + 1, "rows of cells after the comments", "the end")
    numbers = numbers[drawn[0] : drawn[-1] + 1]
    rows = [lines[number] for number in numbers]
    try:
        cells = scan("\n".join(rows), DOTS_AND_STARS, first_line=0).cells()
    except FormatError as error:
        raise FormatError(numbers[error.line] + 1, error.expected, error.found) from None
    notes = Notes.from_comments([line[1:] for line in lines if line.startswith("!")])
    return Document(cells, frame=Rectangle(0, 0, max(map(len, rows)), len(rows)), notes=notes)


def write_plaintext(document: Document) -> Iterator[str]:
    box = document.drawn_box
    if box.width > limits.PLAINTEXT_WIDTH:
        raise InputError(f"{box.width:,} cells is wider than the limit of {limits.PLAINTEXT_WIDTH:,} for plaintext")
    # Without a comment, it could not be told from a lab's grid.
    yield "\n".join([*(document.notes.lines("!Name: ", "!Author: ", "!") or ["!"]), ""])
    yield from whole_rows(document.cells, box, "O", ".")
