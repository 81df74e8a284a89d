"""Arguments and options that several commands share."""

import inspect
import io
import sys
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, cast

from typer import Context, Option

from lifelab.base import defaults
from lifelab.base.errors import InputError
from lifelab.cli import numbers

if TYPE_CHECKING:
    from lifelab.patterns.loading import LoadOptions
    from lifelab.views.destination import Destination

PATTERN_HELP = "A file, - for standard input, a name from `lifelab patterns`, an apgcode, or soup:SEED."


def _apply_settings(context: Context, path: Path | None) -> Path | None:
    """The file's values become the defaults of the options with the same names, so that a flag overrides them."""
    if path is not None:
        from lifelab.patterns.settings import load_settings

        given = load_settings(path)
        options = {
            "rule": given.rule,
            "board": given.width and f"{given.width}x{given.height}",
            "edges": given.edges,
            "density": given.density,
            "seed": given.seed,
            "delay": given.delay,
            "memory": given.memory,
            "symbols": given.symbols,
            "colours": given.colours and ",".join(given.colours),
        }
        context.default_map = {name: value for name, value in options.items() if value is not None}
    return path


SettingsFile = Annotated[
    Path | None,
    Option(
        "--settings",
        metavar="FILE",
        is_eager=True,
        callback=_apply_settings,
        help="Take options from a JSON file. A flag overrides it.",
    ),
]
AsJson = Annotated[bool, Option("--json", help="Print the result as JSON.")]

# Where a pattern comes from, and what it runs in.
RuleText = Annotated[
    str | None, Option("--rule", metavar="R", help="Such as B36/S23 or HighLife, perhaps with a grid: B3/S23:T50,20.")
]
PlainRule = Annotated[str, Option("--rule", metavar="R", help="Such as B36/S23, B3/S2-i34q or HighLife.")]
BoardSize = Annotated[str | None, Option("--board", metavar="WxH", help="A board of this size, such as 50x20.")]
EdgesName = Annotated[
    str | None,
    Option(
        "--edges", metavar="E", help="torus (if not given), dead, klein, cross-surface, sphere, or plane for no board."
    ),
]
Position = Annotated[
    str | None, Option("--at", metavar="X,Y", help="Where to put the figure's top left corner, or `centre`.")
]
Additions = Annotated[
    list[str] | None, Option("--add", metavar="PATTERN[@X,Y]", help="One more figure. May be given many times.")
]
Density = Annotated[
    float | None,
    Option(
        "--density",
        metavar="D",
        parser=numbers.share,
        help=f"The share of live cells on a random board; {defaults.DENSITY} if not given.",
    ),
]
Seed = Annotated[str | None, Option("--seed", metavar="S", help="The seed of a random board. Made up if not given.")]
Symmetry = Annotated[str | None, Option("--symmetry", metavar="Y", help="The symmetry of the census of soup:SEED.")]

# How an experiment runs, and what it calls things.
MaxGenerations = Annotated[
    int, Option(metavar="N", parser=numbers.count, help="A start that lasts longer is counted as unresolved.")
]
Threads = Annotated[int | None, Option(metavar="N", help="The most to use; one for each core if not given.")]
Memory = Annotated[
    int | None,
    Option(
        metavar="MB",
        parser=numbers.megabytes,
        help=f"The most that HashLife may take, such as 500 or 4G; {defaults.MEMORY} if not given.",
    ),
]
Device = Annotated[str, Option(metavar="cpu|gpu", help="Where to run. The result is the same.")]
StableWindow = Annotated[
    int | None, Option(metavar="N", help="Call it stable once the population is unchanged for N generations.")
]
Templates = Annotated[
    Path | None, Option(metavar="PATH", help="Your own names for figures: a folder of pattern files, or a JSON list.")
]
Language = Annotated[str, Option(metavar="en|ru", help="The language of the names of objects and kinds.")]

# What is written and shown.
Format = Annotated[
    str | None,
    Option(
        "--format",
        metavar="F",
        help="rle, mc, cells, life105, life106, apgcode, grid, csv, json, png, svg or gif. By default, the extension.",
    ),
]
Symbols = Annotated[
    str | None,
    Option("--symbols", metavar="LD", help='The characters for live and dead cells in a grid, such as "* ".'),
]
ColourNames = Annotated[
    str | None, Option("--colours", "--colors", metavar="LIVE,DEAD", help="The colours of cells, such as black,white.")
]
CellSize = Annotated[int | None, Option("--cell-size", metavar="N", help="Pixels along a cell in a picture.")]
Delay = Annotated[int, Option("--delay", metavar="MS", help="Milliseconds between frames.")]


def opening(
    rule: RuleText = None,
    board: BoardSize = None,
    edges: EdgesName = None,
    at: Position = None,
    add: Additions = None,
    density: Density = None,
    symmetry: Symmetry = None,
    symbols: Symbols = None,
) -> None:
    """The options that `load` takes."""


def saving(
    format: Format = None, colours: ColourNames = None, cell_size: CellSize = None, delay: Delay = defaults.DELAY
) -> None:
    """The options that `destination` takes."""


def settings_file(settings: SettingsFile = None) -> None:
    """It acts through the other options."""


def also_taking(*groups: Callable[..., None]) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Give a command the parameters of these functions too. It finds their values in its context's `params`."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        own = inspect.signature(command).parameters
        every = {
            name: given for part in (command, *groups) for name, given in inspect.signature(part).parameters.items()
        }

        @wraps(command)
        def with_groups(**values: Any) -> None:
            command(**{name: values[name] for name in own})

        with_groups.__dict__["__signature__"] = inspect.Signature(list(every.values()))
        with_groups.__annotations__ = {name: given.annotation for name, given in every.items()}
        return with_groups

    return decorate


def load_options(context: Context) -> "LoadOptions":
    """As the running command was given them."""
    given = {name: context.params[name] for name in inspect.signature(opening).parameters}
    if was_typed(context, "rule") and ":" in context.params["rule"]:  # a flag's suffix overrides a settings file
        given |= {name: None for name in ("board", "edges") if not was_typed(context, name)}
    return cast("LoadOptions", given)


def destination(context: Context, path: str) -> "Destination":
    """Symbols mean a grid only if they were typed. Those of a settings file must not cost a saved state its rule."""
    from lifelab.patterns.formats.writing import format_for
    from lifelab.views.destination import Destination

    given = context.params
    if path == "-" and given["as_json"]:
        raise InputError("the pattern and --json cannot both go to standard output")
    if path == "-":
        write_output_as_a_file()
    chosen = format_for(path, given["format"], given["symbols"] if was_typed(context, "symbols") else None)
    return Destination(path, chosen, given["symbols"], given["colours"], given["cell_size"], given["delay"])


def write_output_as_a_file() -> None:
    """Windows would give a pipe its own code page and line ends."""
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")


def was_typed(context: Context, option: str) -> bool:
    """Whether an option came from the command line, and not from a settings file or its default."""
    source = context.get_parameter_source(option)
    return source is not None and source.name == "COMMANDLINE"
