"""The options that several commands share."""

from typing import Annotated

from typer import Context, Option

from lifelab.base import defaults
from lifelab.base.language import current_language, languages
from lifelab.cli import parsing

PATTERN_HELP = "A file, FILE#2, - for standard input, a name from `lifelab patterns`, an apgcode, or soup:SEED."


def _apply_settings(context: Context, path: str | None) -> str | None:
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


# A command never reads this parameter, as the file acts through the other options.
SettingsFile = Annotated[
    str | None,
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
        parser=parsing.share,
        help=f"The share of live cells on a random board; {defaults.DENSITY} if not given.",
    ),
]
Seed = Annotated[str | None, Option("--seed", metavar="S", help="The seed of a random board. Made up if not given.")]
Symmetry = Annotated[str | None, Option("--symmetry", metavar="Y", help="The symmetry of the census of soup:SEED.")]

# How an experiment runs, and what it calls things.
MaxGenerations = Annotated[
    int, Option(metavar="N", parser=parsing.count, help="A start that lasts longer is counted as unresolved.")
]
KeepGoing = Annotated[
    bool, Option("--keep-going", help="Go on in a rule that seems not to settle, and count what does.")
]
Threads = Annotated[
    int | None, Option(metavar="N", parser=parsing.count, help="The most to use; one for each core if not given.")
]
Memory = Annotated[
    int | None,
    Option(
        metavar="MB",
        parser=parsing.megabytes,
        help=f"The most that HashLife may take, such as 500 or 4G; {defaults.MEMORY} if not given.",
    ),
]
Device = Annotated[str, Option(metavar="cpu|gpu", help="Where to run. The result is the same.")]
StableWindow = Annotated[
    int | None,
    Option(
        metavar="N", parser=parsing.count, help="Call it stable once the population is unchanged for N generations."
    ),
]
Templates = Annotated[
    str | None, Option(metavar="PATH", help="Your own names for figures: a folder of pattern files, or a JSON list.")
]
# The option has been read by now, wherever it stands among the words.
Language = Annotated[
    str,
    Option(
        metavar="|".join(languages()), callback=current_language, help="The language of everything but JSON and CSV."
    ),
]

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
CellSize = Annotated[
    int | None, Option("--cell-size", metavar="N", parser=parsing.count, help="Pixels along a cell in a picture.")
]
Delay = Annotated[int, Option("--delay", metavar="MS", parser=parsing.count, help="Milliseconds between frames.")]
CsvFile = Annotated[
    str | None, Option("--csv", metavar="FILE", help="Also write the table as CSV; - for standard output.")
]
PlotFile = Annotated[str | None, Option("--plot", metavar="FILE", help="Also draw a plot, as .png or .svg.")]
HaulFile = Annotated[str | None, Option("--haul", metavar="FILE", help="Also write it as apgsearch writes its logs.")]
ReportFile = Annotated[str | None, Option("--report", metavar="FILE.html", help="Also write a page with all of it.")]
Append = Annotated[bool, Option("--append", help="Add the result to that report, after those that it has.")]
Title = Annotated[str | None, Option("--title", metavar="TEXT", help="The title of the report.")]
Author = Annotated[str | None, Option("--author", metavar="NAME", help="The author of the report.")]
