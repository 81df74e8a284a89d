"""Any result: its outline, in a terminal, and as CSV."""

import csv
import sys
from contextlib import nullcontext

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from lifelab.analysis.result import Analysis
from lifelab.analysis.symmetry_study import SymmetryResult
from lifelab.base.errors import InputError, printable
from lifelab.base.files import STANDARD_STREAM, Content, FilePath, atomic_writer
from lifelab.censuses.result import CensusResult
from lifelab.censuses.sweep.result import SweepResult
from lifelab.views.outlines.analysis import analysis_outline
from lifelab.views.outlines.census import census_outline
from lifelab.views.outlines.outline import Outline, Sheet
from lifelab.views.outlines.studies import sweep_outline, symmetry_outline

Result = CensusResult | Analysis | SweepResult | SymmetryResult


def outline_of(result: Result) -> Outline:
    match result:
        case CensusResult():
            return census_outline(result)
        case Analysis():
            return analysis_outline(result)
        case SweepResult():
            return sweep_outline(result)
        case SymmetryResult():
            return symmetry_outline(result)
    raise InputError(f"expected the result of a census, an analysis, a sweep or symmetry, not {type(result).__name__}")


def print_outline(result: Result) -> None:
    """Everything goes through `Text`, so that no name is ever read as markup."""
    console = Console()
    outline = outline_of(result)
    console.print(Text(printable(outline.title), "bold"), soft_wrap=True)
    for line in outline.lines:
        console.print(Text(printable(line)), soft_wrap=True)
    for sheet in outline.sheets:
        console.print(Text(f"\n{sheet.title}", "bold"), _table(sheet))
        if sheet.note:
            console.print(Text(sheet.note, "dim"), soft_wrap=True)


def _table(sheet: Sheet) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, padding=(0, 1, 0, 0), pad_edge=False)
    for number, heading in enumerate(sheet.headings):
        table.add_column(Text(heading), justify="left" if number < sheet.text_columns else "right", overflow="fold")
    for row in sheet.rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    return table


def write_csv(result: Result, path: FilePath) -> None:
    """A row for each of the result's records."""
    records = result.to_records()
    with nullcontext(sys.stdout) if path == STANDARD_STREAM else atomic_writer(path, Content.RESULT) as stream:
        rows = csv.writer(stream, lineterminator="\n")
        rows.writerows([list(records[0])] if records else [])
        rows.writerows(map(_as_cell, record.values()) for record in records)


def _as_cell(value: object) -> object:
    """A spreadsheet would run text that begins like a formula, unless it has an apostrophe first."""
    if not isinstance(value, str):
        return value
    return "'" * value.lstrip().startswith(("=", "+", "-", "@")) + printable(value)
