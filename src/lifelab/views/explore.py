"""What some rules are like, for a terminal."""

from itertools import groupby

from rich.console import Console
from rich.text import Text

from lifelab.base.errors import printable
from lifelab.base.language import say, sentence
from lifelab.censuses.explore.result import ExploreResult
from lifelab.views.outlines.explore import described, explore_outline, shown_finds
from lifelab.views.results import print_in

_FINDS = 60  # which the rules share
_LONGEST_CODE = 40
_KIND_COLUMNS = 16


def print_exploration(result: ExploreResult) -> None:
    """Each find is a line of its own, since a table would fold its soup."""
    console = Console()
    outline = explore_outline(result)
    print_in(outline._replace(sheets=outline.sheets[:1]), console)
    if finds := shown_finds(result, _FINDS):
        console.print(Text("\n" + say("Finds, each with a soup to give to `lifelab analyze` or `lifelab run`"), "bold"))
    width = max([_KIND_COLUMNS, *(len(described(found)) for _, found in finds)])
    for rule, own in groupby(finds, key=lambda find: find[0].rule):
        console.print(Text(printable(str(rule)), "bold"), soft_wrap=True)
        for _, found in own:
            code = found.code if len(found.code) <= _LONGEST_CODE else found.code[: _LONGEST_CODE - 3] + "..."
            line = Text.assemble(
                f"  {described(found):{width}} {printable(found.name or code)}  ", (found.sample_soup, "dim")
            )
            console.print(line, soft_wrap=True)
    if len(result.rules) == 1 and (reason := result.rules[0].reason):
        console.print(Text(printable(f"{sentence(reason)}.")), soft_wrap=True)
