"""The library of colonies, for a terminal."""

from collections.abc import Sequence
from itertools import groupby

from rich.console import Console
from rich.table import Table
from rich.text import Text

from lifelab.base.language import Message, said, say
from lifelab.formats.object_names import NAMED_OBJECTS
from lifelab.geometry.rectangles import Rectangle
from lifelab.patterns.languages import local_name
from lifelab.patterns.library import Colony
from lifelab.patterns.simulation import Simulation
from lifelab.views.run import picture_of

_GROUPS = {
    "still life": Message("Still lifes"),
    "eater": Message("Eaters"),
    "oscillator": Message("Oscillators"),
    "spaceship": Message("Spaceships"),
    "gun": Message("Guns"),
    "puffer": Message("Puffers"),
    "rake": Message("Rakes"),
    "methuselah": Message("Methuselahs"),
    "other rule": Message("Other rules"),
}


def print_colonies(colonies: Sequence[Colony]) -> None:
    table = Table(box=None, pad_edge=False, header_style="dim")
    table.add_column(say("Name"), no_wrap=True)
    table.add_column(say("Cells"), justify="right")
    table.add_column(say("Behaviour"), no_wrap=True)
    table.add_column(say("Found by"), overflow="fold")
    for group, members in groupby(colonies, lambda colony: colony.group):
        table.add_row()
        table.add_row(Text(said(_GROUPS[group]), "bold"))
        for colony in members:
            table.add_row(
                _listed_name(colony), str(colony.pattern.population), _behaviour(colony), said(colony.discoverer or "")
            )
    console = Console()
    console.print(table)
    console.print(Text("\n" + say("`lifelab patterns NAME` shows one, and `lifelab run NAME --watch` runs it."), "dim"))
    console.print(
        Text(
            say("{total:,} objects have a name, such as snark, and open in the same way.", total=len(NAMED_OBJECTS)),
            "dim",
        )
    )


def print_colony(colony: Colony) -> None:
    console = Console()
    pattern = colony.pattern
    size = f"{pattern.width}x{pattern.height}"
    cells = say("{count} cell in {size}", "{count} cells in {size}", count=pattern.population, size=size)
    facts = [local_name(colony.group), _behaviour(colony), cells]
    for line in picture_of(Simulation(pattern), Rectangle(0, 0, pattern.width, pattern.height), console):
        console.print(line, soft_wrap=True)
    console.print(Text.assemble((local_name(colony.title), "bold"), ": ", ", ".join(filter(None, facts))))
    if colony.description:
        console.print(Text(said(colony.description)))
    if colony.discoverer:
        console.print(Text(say("Found by {discoverer}", discoverer=colony.discoverer), "dim"))


def _listed_name(colony: Colony) -> str:
    """Either name opens the colony."""
    own = local_name(colony.title)
    return colony.name if own == colony.title else own


def _behaviour(colony: Colony) -> str:
    if colony.pattern.rule.is_multistate:
        return str(colony.pattern.rule)
    if colony.period is None:
        return say("lifespan {lifespan:,}", lifespan=colony.lifespan)
    return ", ".join(filter(None, [f"p{colony.period}" if colony.period > 1 else "", said(colony.speed or "")]))
