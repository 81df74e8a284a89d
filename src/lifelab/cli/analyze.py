"""`lifelab analyze`."""

from typing import Annotated

from typer import Argument, Context, Option

import lifelab
from lifelab.base import defaults
from lifelab.cli import numbers, options, outputs


@options.also_taking(options.opening, options.settings_file, outputs.delivering)
def analyze(
    context: Context,
    pattern: Annotated[str, Argument(metavar="PATTERN", help=options.PATTERN_HELP)],
    generations: Annotated[
        int, Option("--generations", "-g", metavar="N", parser=numbers.count, help="Run it this long first.")
    ] = 0,
    templates: options.Templates = None,
    language: options.Language = "en",
    max_generations: Annotated[
        int, Option(metavar="N", parser=numbers.count, help="What is not decided by then is unknown.")
    ] = defaults.MAX_GENERATIONS,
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
