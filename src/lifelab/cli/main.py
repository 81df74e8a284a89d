"""The `lifelab` command, and the one place where errors become messages."""

import io
import os
import sys
from typing import Annotated, NoReturn

import typer

import lifelab
from lifelab.base.errors import InputError, printable
from lifelab.cli.analyze import analyze
from lifelab.cli.app import open_app
from lifelab.cli.census import census
from lifelab.cli.convert import convert
from lifelab.cli.find import find
from lifelab.cli.patterns import patterns
from lifelab.cli.report import report
from lifelab.cli.run import run
from lifelab.cli.settings import settings
from lifelab.cli.solve import solve, solve_if_plain
from lifelab.cli.sweep import sweep
from lifelab.cli.symmetry import symmetry

_USERS_MISTAKE, _INTERRUPTED = 2, 130

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,  # the boxed help takes twice as long to appear
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in census, report, run, analyze, sweep, symmetry, convert, patterns, settings, solve:
    app.command(short_help=command.__doc__)(command)  # which would otherwise be cut short
app.command("app")(open_app)
app.add_typer(find, short_help=find.info.help)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"lifelab {lifelab.__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Show the version.")] = False,
) -> None:
    """A laboratory for Conway's Life and its relatives."""


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a seed that the console cannot show must not lose a census
    try:
        if not solve_if_plain(sys.argv[1:]):
            app(prog_name="lifelab")
    except KeyboardInterrupt:
        _tell("Interrupted.")
        _leave(_INTERRUPTED)
    except InputError as error:
        _tell(f"Error: {error}")
        _leave(_USERS_MISTAKE)
    except MemoryError:
        _tell("Error: there is not enough memory. Try a smaller board, or fewer --threads")
        _leave(_USERS_MISTAKE)
    except SystemExit as leaving:
        if leaving.code == _INTERRUPTED:  # what Typer makes of Ctrl-C
            _tell("Interrupted.")
            _leave(_INTERRUPTED)
        raise


def _tell(message: str) -> None:
    """A path in a message may hold anything, so control characters are spelled out."""
    print(printable(message), file=sys.stderr, flush=True)


def _leave(status: int) -> NoReturn:
    """Without waiting for a thread that is still compiling, or in the middle of a huge board."""
    sys.stdout.flush()
    os._exit(status)
