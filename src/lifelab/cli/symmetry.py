"""`lifelab symmetry`."""

from functools import partial
from typing import Annotated

from typer import Argument, Context, Option

import lifelab
from lifelab.base import defaults
from lifelab.cli import options, outputs


def symmetry(
    context: Context,
    pattern: Annotated[
        str | None, Argument(metavar="[PATTERN]", help=f"{options.PATTERN_HELP} Random boards if not given.")
    ] = None,
    generations: Annotated[
        int, Option("--generations", "-g", metavar="N", help="How many to follow.")
    ] = defaults.STUDIED_GENERATIONS,
    soups: Annotated[
        int | None,
        Option(metavar="N", help=f"How many random boards to average; {defaults.STUDIED_BOARDS} if not given."),
    ] = None,
    rule: options.RuleText = None,
    board: options.BoardSize = None,
    edges: options.EdgesName = None,
    at: options.Position = None,
    add: options.Additions = None,
    density: options.Density = None,
    seed: options.Seed = None,
    symmetry: options.Symmetry = None,
    symbols: options.Symbols = None,
    settings: options.SettingsFile = None,
    as_json: options.AsJson = False,
    csv: outputs.CsvFile = None,
    plot: outputs.PlotFile = None,
    report: outputs.ReportFile = None,
) -> None:
    """Count the objects, and measure their symmetry and the whole field's, in each generation."""
    from lifelab.views.progress import progress_bar

    outputs.check_outputs(context)
    with progress_bar(None, "generations") as progress:
        if pattern is None:
            study = partial(lifelab.symmetry, board=board, density=density, edges=edges, rule=rule, seed=seed)
        else:
            study = partial(lifelab.symmetry, lifelab.Simulation.open(pattern, **options.load_options(context)))
        result = study(generations=generations, soups=soups, progress=progress)
    outputs.deliver(context, result, seed=result.seed)
