"""`lifelab convert`."""

import json
from typing import Annotated

from typer import Argument, Context

import lifelab
from lifelab.cli import options


@options.also_taking(options.opening, options.saving, options.settings_file)
def convert(
    context: Context,
    pattern: Annotated[str, Argument(metavar="IN", help=options.PATTERN_HELP)],
    output: Annotated[str, Argument(metavar="OUT", help="A file, or - for standard output. Add .gz to compress it.")],
    as_json: options.AsJson = False,
) -> None:
    """Write a pattern in another format, or as a picture."""
    destination = options.destination(context, output)
    simulation = lifelab.Simulation.open(pattern, **options.load_options(context))
    destination.write(simulation)
    if as_json:
        print(json.dumps(simulation.to_dict() | {"format": destination.format}, indent=2))
