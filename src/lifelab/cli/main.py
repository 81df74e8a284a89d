"""The `lifelab` command, and the one place where errors become messages."""

import gc
import os
import sys
from contextlib import suppress
from typing import Annotated, NoReturn

import typer

import lifelab
from lifelab.base.errors import InputError, printable
from lifelab.base.files import remove_temporary_files
from lifelab.base.interrupts import termination_as_ctrl_c
from lifelab.base.language import say
from lifelab.cli.app import open_app
from lifelab.cli.census import census, report
from lifelab.cli.explore import explore
from lifelab.cli.find import find
from lifelab.cli.laboratory import analyze, sweep, symmetry
from lifelab.cli.options import Language
from lifelab.cli.parsing import Command, Group
from lifelab.cli.patterns import convert, patterns, run
from lifelab.cli.settings import settings
from lifelab.cli.solve import solve
from lifelab.cli.streams import ClosedPipeError, OutputError, guard_standard_streams
from lifelab.cli.wildcards import typed_words

_FAILED = 2
_INTERRUPTED = 130
_OBJECTS_BETWEEN_COLLECTIONS = 50_000

app = typer.Typer(
    cls=Group,
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,  # the boxed help takes twice as long to appear
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in census, report, explore, run, analyze, sweep, symmetry, convert, patterns, settings, solve:
    app.command(cls=Command, short_help=command.__doc__)(command)  # Typer would cut the help short
app.command("app", cls=Command)(open_app)
app.add_typer(find, short_help=find.info.help)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"lifelab {lifelab.__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Show the version.")] = False,
    language: Language = "en",
) -> None:
    """A laboratory for Conway's Life and its relatives."""


def main() -> None:
    # Each of these saves about a tenth of the time to start. Imports make no garbage, and no command needs BLAS.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    guard_standard_streams()
    with termination_as_ctrl_c():
        try:
            _run_command()
        except KeyboardInterrupt:
            _stop(_INTERRUPTED, say("Interrupted."))
        except ClosedPipeError:  # A reader such as `head` has all that it wants, and the user needs no message.
            _leave(_FAILED)
        except InputError as error:
            _stop(_FAILED, say("Error: {error}", error=error))
        except MemoryError:
            _stop(_FAILED, say("Error: there is not enough memory. Try a smaller board, or fewer --threads"))


def _run_command() -> None:
    try:
        app(typed_words(), prog_name="lifelab")
    except SystemExit as leaving:
        if leaving.code == _INTERRUPTED:  # Typer turns Ctrl-C into this
            raise KeyboardInterrupt from None
        sys.stdout.flush()  # a short result meets a full disk only now
        gc.freeze()  # After a compile, Python would spend half a second looking for garbage as it exits.
        raise


def _stop(status: int, message: str) -> NoReturn:
    with suppress(KeyboardInterrupt):
        try:
            sys.stdout.flush()
        except OutputError as error:
            print(say("Error: {error}", error=error), file=sys.stderr)
        # A path in a message may hold anything, so control characters are spelled out.
        print(printable(message), file=sys.stderr, flush=True)
    _leave(status)


def _leave(status: int) -> NoReturn:
    """Exit without waiting for a thread that is still compiling, or in the middle of a huge board."""
    remove_temporary_files()
    os._exit(status)
