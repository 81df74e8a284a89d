"""Tables for a spreadsheet, in which text stays text."""

import csv
import io
from collections.abc import Sequence
from pathlib import Path

from lifelab.base.files import Content, atomic_writer
from lifelab.views.results import as_cell

Rows = Sequence[Sequence[object]]  # the headings come first


def as_text(rows: Rows, separator: str = "\t") -> str:
    """With tabs, it pastes into a spreadsheet as cells."""
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\n").writerows(map(as_cell, row) for row in rows)
    return text.getvalue()


def write_table(rows: Rows, path: Path) -> None:
    """The byte order mark makes Excel read it as UTF-8."""
    with atomic_writer(path, Content.RESULT) as stream:
        stream.write("\N{BYTE ORDER MARK}" + as_text(rows, ","))


def rows_of(records: list[dict[str, object]]) -> Rows:
    return [list(records[0]), *(list(record.values()) for record in records)] if records else []


def write_picture(png: bytes, path: Path) -> None:
    with atomic_writer(path, Content.PICTURE) as stream:
        stream.buffer.write(png)
