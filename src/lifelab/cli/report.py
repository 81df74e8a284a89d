"""`lifelab report`."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import lifelab


def report(
    stores: Annotated[list[Path], Argument(metavar="STORE...", help="Files written by census --store.")],
    wanted: Annotated[
        str | None, Option("--object", metavar="CODE|NAME", help="Show one object, with up to ten sample soups.")
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Show the census in a store, or in several together. They may still be running."""
    from lifelab.views.census import print_census, print_samples, report_as_dict

    result = lifelab.report(stores)
    if as_json:
        print(json.dumps(report_as_dict(result, wanted), indent=2))
    elif wanted is None:
        print_census(result)
    else:
        print_samples(result, wanted)
