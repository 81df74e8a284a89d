"""`lifelab settings`."""

import os
from typing import Annotated

from typer import Argument, Context, Option

import lifelab
from lifelab.base import defaults
from lifelab.base.errors import InputError
from lifelab.base.files import STANDARD_STREAM
from lifelab.base.language import say
from lifelab.cli import options
from lifelab.cli.parsing import warn_unused


def settings(
    context: Context,
    output: Annotated[str | None, Argument(metavar="FILE", help="Standard output if not given.")] = None,
    rule: options.RuleText = defaults.RULE,
    board: options.BoardSize = None,
    edges: options.EdgesName = None,
    density: options.Density = defaults.DENSITY,
    seed: options.Seed = None,
    delay: options.Delay = defaults.DELAY,
    symbols: options.Symbols = None,
    colours: options.ColourNames = None,
    memory: options.Memory = None,
    settings: options.SettingsFile = None,
    force: Annotated[bool, Option("--force", help="Replace the file if it exists.")] = False,
    as_json: Annotated[bool, Option("--json", help="Print them even if they go to a FILE.")] = False,
    language: options.Language = "en",
) -> None:
    """Write a settings file to start from. With --settings, it shows how another one is understood."""
    from lifelab.base.colours import DEFAULT_COLOURS, check_colours
    from lifelab.geometry.rectangles import Size
    from lifelab.geometry.surfaces import Edges

    if ":" not in (rule or ""):  # a suffix would give the board
        board, edges = board or defaults.BOARD, edges or Edges.TORUS
    width, height = Size.parse(board) if board else (None, None)
    pair = check_colours(colours or DEFAULT_COLOURS)
    chosen = lifelab.Settings(rule, width, height, edges, density, seed, delay, symbols, pair, memory)
    if output is None or output == STANDARD_STREAM:
        warn_unused(context, "force", purpose=say("replacing a FILE"))
        print(chosen.to_json(), end="")
    elif os.path.isfile(output) and not force:  # noqa: PTH113 - pathlib raises for a name that is too long
        raise InputError("{output} exists. Give --force to replace it", output=output)
    else:
        chosen.save(output)
        if as_json:
            print(chosen.to_json(), end="")
