"""Where a result goes: standard output, and the files that options ask for."""

import json
import os
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from typer import Context

import lifelab
from lifelab.base.errors import InputError, notify
from lifelab.base.files import STANDARD_STREAM, Content, check_distinct, check_writable
from lifelab.base.language import joined
from lifelab.cli.parsing import chosen_language
from lifelab.cli.streams import write_output_as_a_file

if TYPE_CHECKING:
    from lifelab.views.results import Result

_FILE_OPTIONS = "csv", "plot", "report", "haul", "each", "store", "settings"
_NO_PART_OF_A_RESULT = *_FILE_OPTIONS, "as_json", "threads", "device", "cluster", "duration", "wanted"
_REPORT_OPTIONS = "append", "title", "author"


@dataclass(frozen=True, slots=True)
class ReportOptions:
    path: str | None = None
    append: bool = False
    title: str | None = None
    author: str | None = None

    def check(self) -> None:
        if self.path is None:
            if self.append or self.title is not None or self.author is not None:
                raise InputError("--append, --title and --author are for a report: add --report FILE.html")
        elif self.path.lower().endswith(".pdf"):
            raise InputError("--report writes HTML. For a PDF, print the page from a browser")
        else:
            check_writable(self.path, Content.RESULT)
            if self.append:
                from lifelab.views.reports import read_report

                read_report(self.path)

    def write(self, path: str, result: "Result", context: Context, used: Mapping[str, object]) -> None:
        """If no language is asked for, a report that is added to keeps its own."""
        lifelab.write_report(
            result,
            path,
            title=self.title,
            author=self.author,
            language=chosen_language(context),
            append=self.append,
            command=_command_line(context, used),
        )


@dataclass(frozen=True, slots=True)
class Outputs:
    """What is to become of an experiment's result."""

    as_json: bool
    csv: str | None = None
    plot: str | None = None
    report: ReportOptions = field(default_factory=ReportOptions)
    haul: str | None = None

    def check(self, other_files: Mapping[str, str | None] | None = None) -> None:
        """Call it after the inputs are read and before the work, so that a slip loses neither."""
        files = {**(other_files or {}), "--plot": self.plot, "--report": self.report.path, "--haul": self.haul}
        if self.csv != STANDARD_STREAM:
            files["--csv"] = self.csv
        elif self.as_json:
            raise InputError("--csv and --json cannot both go to standard output")
        else:
            write_output_as_a_file()
        check_file_names(files, prints_json=self.as_json)
        self.report.check()
        for path in self.csv, self.haul:
            if path is not None and path != STANDARD_STREAM:
                check_writable(path, Content.RESULT)
        if self.plot is not None:
            check_plot(self.plot)

    def deliver(
        self,
        context: Context,
        result: "Result",
        show: Callable[[], object] | None = None,
        as_dict: Callable[[], object] | None = None,
        **used: object,
    ) -> None:
        """Print the result, and write its files. `used` are the options that the run filled in, such as its seed."""
        from lifelab.views.results import print_outline, write_csv

        steps: list[Callable[[], object]] = []
        if self.as_json:
            steps.append(partial(print_json, (as_dict or result.to_dict)()))
        elif self.csv != STANDARD_STREAM:
            steps.append(show or partial(print_outline, result))
        if self.csv:
            steps.append(partial(write_csv, result, self.csv))
        if self.plot:
            steps.append(partial(lifelab.plot, result, self.plot))
        if self.report.path:
            steps.append(partial(self.report.write, self.report.path, result, context, used))
        if self.haul and isinstance(result, lifelab.CensusResult):
            steps.append(partial(lifelab.write_haul, result, self.haul))
        write_all(*steps)


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2))


def write_all(*steps: Callable[[], object]) -> None:
    """Try every output, so that one that fails does not cost the others."""
    failures = []
    for step in steps:
        try:
            step()
        except InputError as error:
            failures.append(error)
    if failures:
        raise failures[0] if len(failures) == 1 else InputError(joined("; ", failures))


@contextmanager
def despite_failures() -> Iterator[None]:
    """For the outputs of an interrupted command, whose terminal may be gone. It still ends as interrupted."""
    try:
        yield
    except InputError as error:
        notify("Error: {error}", error=error)


def check_file_names(files: Mapping[str, str | None], *, prints_json: bool) -> None:
    """Each of these options that is given must name a file of its own."""
    given = {option: path for option, path in files.items() if path is not None}
    for option, path in given.items():
        if path == STANDARD_STREAM:
            raise InputError("{option} cannot go to standard output: name a file", option=option)
        if prints_json and _is_redirected_to(path):
            raise InputError(
                "{option} would overwrite {path}, which the JSON goes to. Name another file", option=option, path=path
            )
    check_distinct(given)


def _is_redirected_to(path: str) -> bool:
    with suppress(OSError):
        return Path(path).is_file() and os.path.samestat(Path(path).stat(), os.fstat(sys.stdout.fileno()))
    return False


def check_plot(path: str) -> None:
    from lifelab.views.plots import plot_format

    check_writable(path, Content.PICTURE)
    plot_format(path)


def _command_line(context: Context, used: Mapping[str, object]) -> str:
    """The command that gives the result again, with what a settings file gave spelled out."""
    from lifelab.views.commands import command_line

    usual = {parameter.name: parameter.default for parameter in context.command.params}
    chosen = {
        name: value
        for name, value in context.params.items()
        if value != usual[name] and name not in _NO_PART_OF_A_RESULT + _REPORT_OPTIONS
    }
    arguments = filter(None, [chosen.pop("pattern", None), *chosen.pop("stores", ()), *chosen.pop("given", ())])
    return command_line(context.command.name or "", chosen | dict(used), arguments)
