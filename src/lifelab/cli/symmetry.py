"""`lifelab symmetry`."""

from functools import partial
from typing import Annotated

from typer import Argument, Context, Option

import lifelab
from lifelab.base import defaults
from lifelab.cli import numbers, options, outputs


@options.also_taking(options.opening, options.settings_file, outputs.delivering)
def symmetry(
    context: Context,
    pattern: Annotated[
        str | None, Argument(metavar="PATTERN", help=f"{options.PATTERN_HELP} Random boards if not given.")
    ] = None,
    generations: Annotated[
        int, Option("--generations", "-g", metavar="N", parser=numbers.count, help="How many to follow.")
    ] = defaults.STUDIED_GENERATIONS,
    soups: Annotated[
        int | None,
        Option(
            metavar="N",
            parser=numbers.count,
            help=f"How many random boards to average; {defaults.STUDIED_BOARDS} if not given.",
        ),
    ] = None,
    seed: options.Seed = None,
) -> None:
    """Count the objects, and measure their symmetry and the whole field's, in each generation."""
    from lifelab.views.progress import progress_bar

    outputs.check_outputs(context)
    with progress_bar(None, "generations") as progress:
        if pattern is None:
            place = {name: context.params[name] for name in ("board", "density", "edges", "rule")}
            study = partial(lifelab.symmetry, seed=seed, **place)
        else:
            study = partial(lifelab.symmetry, lifelab.Simulation.open(pattern, **options.load_options(context)))
        result = study(generations=generations, soups=soups, progress=progress)
    outputs.deliver(context, result, seed=result.seed)
