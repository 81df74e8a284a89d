"""`lifelab analyze`."""

from typing import Annotated

from typer import Argument, Context, Option

import lifelab
from lifelab.base import defaults
from lifelab.cli import options, outputs


def analyze(
    context: Context,
    pattern: Annotated[str, Argument(metavar="PATTERN", help=options.PATTERN_HELP)],
    generations: Annotated[int, Option("--generations", "-g", metavar="N", help="Run it this long first.")] = 0,
    templates: options.Templates = None,
    language: options.Language = "en",
    max_generations: Annotated[
        int, Option(metavar="N", help="What is not decided by then is unknown.")
    ] = defaults.MAX_GENERATIONS,
    rule: options.RuleText = None,
    board: options.BoardSize = None,
    edges: options.EdgesName = None,
    at: options.Position = None,
    add: options.Additions = None,
    density: options.Density = None,
    symmetry: options.Symmetry = None,
    symbols: options.Symbols = None,
    settings: options.SettingsFile = None,
    as_json: options.AsJson = False,
    csv: outputs.CsvFile = None,
    plot: outputs.PlotFile = None,
    report: outputs.ReportFile = None,
) -> None:
    """Say what a pattern or a saved board is, and what it is made of."""
    from lifelab.views.progress import spinner

    outputs.check_outputs(context)
    start = lifelab.Simulation.open(pattern, **options.load_options(context))
    with spinner("Running it. A lower --max-generations gives up sooner."):
        result = lifelab.analyze(
            start, generations, templates=templates, language=language, max_generations=max_generations
        )
    outputs.deliver(context, result)
