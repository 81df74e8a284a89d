"""The options that send a result to files, shared by every command that has a result."""

import json
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Context, Option

import lifelab
from lifelab.base.errors import InputError
from lifelab.base.files import STANDARD_STREAM, check_writable
from lifelab.cli.options import AsJson, write_output_as_a_file

if TYPE_CHECKING:
    from lifelab.views.results import Result

CsvFile = Annotated[
    str | None, Option("--csv", metavar="FILE", help="Also write the table as CSV; - for standard output.")
]
PlotFile = Annotated[Path | None, Option("--plot", metavar="FILE", help="Also draw a plot, as .png or .svg.")]
ReportFile = Annotated[Path | None, Option("--report", metavar="FILE.html", help="Also write a page with all of it.")]

_WRITTEN, _READ = ("csv", "plot", "report", "output", "each", "store"), ("pattern", "templates", "settings", "stores")
_NO_PART_OF_A_RESULT = *_WRITTEN, "settings", "as_json", "threads", "device", "cluster", "duration", "wanted"


def delivering(as_json: AsJson = False, csv: CsvFile = None, plot: PlotFile = None, report: ReportFile = None) -> None:
    """The options that `deliver` takes."""


def check_outputs(context: Context) -> None:
    """Before the work, so that none of it is lost to a slip, and nor is any other file of the command."""
    given = context.params
    if given.get("csv") == STANDARD_STREAM:
        if given["as_json"]:
            raise InputError("--csv and --json cannot both go to standard output")
        write_output_as_a_file()
    for option in "report", "each", "store":
        refuse_standard_output(option, given.get(option))
    if str(given.get("report")).lower().endswith(".pdf"):
        raise InputError("--report writes HTML. For a PDF, print the page from a browser")
    for option in "csv", "plot", "report":
        if (path := given.get(option)) not in (None, STANDARD_STREAM):
            others = [other for name in _WRITTEN + _READ if name != option for other in _paths(given.get(name))]
            if Path(path).resolve() in others:
                raise InputError(f"--{option} would overwrite {path}, which this command uses for something else")
            check_writable(path)
    if given.get("plot"):
        from lifelab.views.plots import plot_format

        plot_format(given["plot"])


def refuse_standard_output(option: str, path: object) -> None:
    if str(path) == STANDARD_STREAM:
        raise InputError(f"--{option} cannot go to standard output: name a file")


def _paths(value: Any) -> list[Path]:
    values = value if isinstance(value, list | tuple) else [value]
    return [Path(path).resolve() for path in values if path]


def deliver(
    context: Context,
    result: "Result",
    show: Callable[[], object] | None = None,
    as_dict: Callable[[], object] | None = None,
    **used: object,
) -> None:
    """Print the result, and then write its files. `used` are the options that the run filled in, such as its seed."""
    from lifelab.views.results import print_outline

    try:
        if context.params["as_json"]:
            print(json.dumps((as_dict or result.to_dict)(), indent=2))
        elif context.params["csv"] != STANDARD_STREAM:
            (show or partial(print_outline, result))()
    finally:  # the reader of a pipe may have gone
        _write_files(context, result, used)


def _write_files(context: Context, result: "Result", used: Mapping[str, object]) -> None:
    from lifelab.views.results import write_csv

    given = context.params
    if given["csv"]:
        write_csv(result, given["csv"])
    if given["plot"]:
        lifelab.plot(result, given["plot"])
    if given["report"]:
        lifelab.write_report(result, given["report"], command=_command(context, used))


def _command(context: Context, used: Mapping[str, object]) -> str:
    """With what a settings file gave spelled out."""
    from lifelab.views.commands import command_line

    given = context.params
    usual = {parameter.name: parameter.default for parameter in context.command.params}
    chosen = {name: value for name, value in given.items() if value != usual[name] and name not in _NO_PART_OF_A_RESULT}
    arguments = filter(None, [chosen.pop("pattern", None), *chosen.pop("stores", ())])
    return command_line(context.command.name or "", chosen | dict(used), arguments)
