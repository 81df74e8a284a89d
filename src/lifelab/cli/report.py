"""`lifelab report`."""

from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

import lifelab
from lifelab.cli import options, outputs


@options.also_taking(outputs.delivering)
def report(
    context: Context,
    stores: Annotated[list[Path], Argument(metavar="STORE...", help="Files written by census --store.")],
    wanted: Annotated[
        str | None, Option("--object", metavar="CODE|NAME", help="Show one object, with up to ten sample soups.")
    ] = None,
    templates: options.Templates = None,
    language: options.Language = "en",
) -> None:
    """Show the census in a store, or in several together. They may still be running."""
    from lifelab.views.census import print_census, print_samples, report_as_dict

    outputs.check_outputs(context)
    result = lifelab.report(stores, templates=templates, language=language)
    show = partial(print_census, result) if wanted is None else partial(print_samples, result, wanted)
    outputs.deliver(context, result, show, partial(report_as_dict, result, wanted))
