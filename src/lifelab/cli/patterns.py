"""`lifelab patterns`."""

import json
from typing import Annotated

from typer import Argument

from lifelab.cli import options


def patterns(
    name: Annotated[
        str | None, Argument(metavar="NAME", help="A colony, such as glider, or a group, such as guns.")
    ] = None,
    as_json: options.AsJson = False,
) -> None:
    """List the named colonies that come with lifelab, or describe one."""
    from lifelab.patterns.library import Colony, look_up
    from lifelab.views.library import print_colonies, print_colony

    found = look_up(name)
    if as_json:
        result = found.to_dict() if isinstance(found, Colony) else {"patterns": [colony.to_dict() for colony in found]}
        print(json.dumps(result, indent=2))
    elif isinstance(found, Colony):
        print_colony(found)
    else:
        print_colonies(found)
