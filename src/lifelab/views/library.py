"""The library of colonies, for a terminal."""

from collections.abc import Sequence
from itertools import groupby

from rich.console import Console
from rich.table import Table
from rich.text import Text

from lifelab.formats.object_names import NAMED_OBJECTS
from lifelab.geometry.rectangles import Rectangle
from lifelab.patterns.library import Colony
from lifelab.patterns.simulation import Simulation
from lifelab.views.run import picture_of


def print_colonies(colonies: Sequence[Colony]) -> None:
    table = Table(box=None, pad_edge=False, header_style="dim")
    table.add_column("Name", no_wrap=True)
    table.add_column("Cells", justify="right")
    table.add_column("Behaviour", no_wrap=True)
    table.add_column("Found by", overflow="fold")
    for group, members in groupby(colonies, lambda colony: colony.group):
        table.add_row()
        table.add_row(Text(f"{group.capitalize()}s", "bold"))
        for colony in members:
            table.add_row(colony.name, str(colony.pattern.population), _behaviour(colony), colony.discoverer or "")
    console = Console()
    console.print(table)
    console.print(Text("\n`lifelab patterns NAME` shows one, and `lifelab run NAME --watch` runs it.", "dim"))
    console.print(Text(f"{len(NAMED_OBJECTS):,} objects have a name, such as snark, and open in the same way.", "dim"))


def print_colony(colony: Colony) -> None:
    console = Console()
    pattern = colony.pattern
    facts = [colony.group, _behaviour(colony), f"{pattern.population} cells in {pattern.width}x{pattern.height}"]
    for line in picture_of(Simulation(pattern), Rectangle(0, 0, pattern.width, pattern.height), console):
        console.print(line, soft_wrap=True)
    console.print(Text.assemble((colony.title, "bold"), ": ", ", ".join(filter(None, facts))))
    if colony.description:
        console.print(Text(colony.description))
    if colony.discoverer:
        console.print(Text(f"Found by {colony.discoverer}", "dim"))


def _behaviour(colony: Colony) -> str:
    if colony.pattern.rule.is_multistate:
        return str(colony.pattern.rule)
    if colony.period is None:
        return f"lifespan {colony.lifespan:,}"
    return ", ".join(filter(None, [f"p{colony.period}" if colony.period > 1 else "", colony.speed]))
