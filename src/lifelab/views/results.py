"""Any result: its outline, in a terminal, and as CSV."""

import csv
import io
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
from lifelab.base.language import ENGLISH, current_language, say, speaking
from lifelab.censuses.explore.result import ExploreResult
from lifelab.censuses.result import CensusResult
from lifelab.censuses.sweep.result import SweepResult
from lifelab.patterns.simulation import Simulation
from lifelab.views.outlines.analysis import analysis_outline, meals_outline
from lifelab.views.outlines.census import census_outline
from lifelab.views.outlines.explore import explore_outline
from lifelab.views.outlines.outline import Outline, Sheet
from lifelab.views.outlines.studies import sweep_outline, symmetry_outline
from lifelab.views.progress import spinner

_TEXT_WIDTH = 100

Result = ExploreResult | CensusResult | Analysis | SweepResult | SymmetryResult


def outline_of(result: Result) -> Outline:
    match result:
        case CensusResult():
            return census_outline(result)
        case ExploreResult():
            return explore_outline(result)
        case Analysis():
            return analysis_outline(result)
        case SweepResult():
            return sweep_outline(result)
        case SymmetryResult():
            return symmetry_outline(result)
    raise InputError(
        "expected the result of a census, an analysis, a sweep or symmetry, not {type}", type=type(result).__name__
    )


def language_of(subject: object) -> str:
    """The language that a result was asked for in, or else the current one."""
    own = getattr(subject, "language", ENGLISH)
    return current_language() if own == ENGLISH else own


def print_outline(result: Result) -> None:
    """The collisions of an analysis may take a moment, so the rest is shown first."""
    console = Console()
    if not isinstance(result, Analysis):
        print_in(outline_of(result), console)
        return
    print_in(analysis_outline(result, with_meals=False), console)
    with spinner(say("Trying what it eats")):
        meals = meals_outline(result)
    if meals.lines:
        console.print()
        print_in(meals, console)


def text_of(value: Result | Simulation) -> str:
    """What `print` shows."""
    if isinstance(value, Simulation):
        now = value.snapshot()
        return repr(value) if str(now) == repr(now) else f"{now}\n{value!r}"
    text = io.StringIO()
    with speaking(language_of(value)):
        outline = outline_of(value)
    print_in(outline, Console(file=text, width=_TEXT_WIDTH, color_system=None, force_jupyter=False))
    return "\n".join(line.rstrip() for line in text.getvalue().splitlines())


def print_in(outline: Outline, console: Console) -> None:
    """Everything goes through `Text`, so that no name is ever read as markup."""
    if outline.title:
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
        rows.writerows(map(as_cell, record.values()) for record in records)


def as_cell(value: object) -> object:
    """A spreadsheet would run text that begins like a formula, unless it has an apostrophe first."""
    if not isinstance(value, str):
        return value
    return "'" * value.lstrip().startswith(("=", "+", "-", "@")) + printable(value)
