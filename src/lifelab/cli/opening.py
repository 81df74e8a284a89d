"""What the options say about a command's inputs: its pattern and its templates."""

import os
from typing import TYPE_CHECKING, Unpack

from typer import Context

import lifelab
from lifelab.base.files import STANDARD_STREAM
from lifelab.base.language import say
from lifelab.cli.parsing import warn_unused, was_typed

if TYPE_CHECKING:
    from lifelab.patterns.loading import LoadOptions


def load_options(
    context: Context, source: str, *, draws_symbols: bool = False, **given: "Unpack[LoadOptions]"
) -> "LoadOptions":
    """The options to open `source` with. Each that was typed, but cannot apply to it, gets a notice."""
    from lifelab.geometry.universes import parse_universe, split_suffix
    from lifelab.patterns.soup_specs import SoupSpec, is_soup

    rule = str(given["rule"] or "")
    if was_typed(context, "rule") and ":" in rule:  # a typed suffix overrides the board of a settings file
        given["board"] = given["board"] if was_typed(context, "board") else None
        given["edges"] = given["edges"] if was_typed(context, "edges") else None
    is_plane = given["edges"] is not None and not parse_universe(given["edges"])
    if is_soup(source):
        _, bounds = split_suffix(rule)
        is_board = given["board"] or (not bounds.is_endless if bounds else SoupSpec.parse(source).size)
        if is_board and not is_plane:
            warn_unused(context, "at", purpose=say("a figure, not a random board"))
    else:
        warn_unused(context, "density", "symmetry", purpose=say("a random start"))
        if is_plane:
            warn_unused(context, "board", purpose=say("a board, not the plane"))
    if not (draws_symbols or any(map(_is_file, [source, *given["add"]]))):
        warn_unused(context, "symbols", purpose=say("a grid of characters"))
    return given


def read_templates(path: str | None) -> "dict[str, lifelab.Pattern] | None":
    """A command reads them before it checks its outputs, so that none of those can replace them."""
    return None if path is None else lifelab.load_templates(path)


def _is_file(source: str) -> bool:
    """The source may end in `@X,Y`. Unlike pathlib, `exists` does not fail on a long apgcode."""
    paths = source, source.rpartition("@")[0]
    return STANDARD_STREAM in paths or any(map(os.path.exists, paths))
