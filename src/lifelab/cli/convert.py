"""`lifelab convert`."""

import json
from typing import Annotated

from typer import Argument, Context

import lifelab
from lifelab.base import defaults
from lifelab.cli import options


def convert(
    context: Context,
    pattern: Annotated[str, Argument(metavar="IN", help=options.PATTERN_HELP)],
    output: Annotated[str, Argument(metavar="OUT", help="A file, or - for standard output. Add .gz to compress it.")],
    format: options.Format = None,
    rule: options.RuleText = None,
    board: options.BoardSize = None,
    edges: options.EdgesName = None,
    at: options.Position = None,
    add: options.Additions = None,
    density: options.Density = None,
    symmetry: options.Symmetry = None,
    symbols: options.Symbols = None,
    colours: options.ColourNames = None,
    cell_size: options.CellSize = None,
    delay: options.Delay = defaults.DELAY,
    settings: options.SettingsFile = None,
    as_json: options.AsJson = False,
) -> None:
    """Write a pattern in another format, or as a picture."""
    destination = options.destination(context, output)
    simulation = lifelab.Simulation.open(pattern, **options.load_options(context))
    destination.write(simulation)
    if as_json:
        print(json.dumps(simulation.to_dict() | {"format": destination.format}, indent=2))
