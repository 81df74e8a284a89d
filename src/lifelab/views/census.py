"""A census for a terminal, with pictures. Everything goes through `Text`, so that no seed is ever read as markup."""

import sys
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from rich import box
from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from lifelab.analysis.species import Kind
from lifelab.base.errors import printable, quoted
from lifelab.base.language import number, say, say_as
from lifelab.censuses.result import CensusResult, ObjectCount
from lifelab.formats.layered_codes import outline_of
from lifelab.views.outlines import census as wording
from lifelab.views.pictures import small_picture

_COMMONEST = 10
_FINDS = 8
_LEAST_FINDS = 5  # The rarest objects make up this number.
_LONGEST_CODE = 56


def print_census(result: CensusResult) -> None:
    console = Console()
    for part in _parts(result, console.options.ascii_only):
        console.print(part, soft_wrap=isinstance(part, Text))  # a seed must stay in one piece


def announce(found: ObjectCount) -> None:
    """On standard error, where it shows above any progress bar."""
    kind = wording.kind_of(found)
    if found.period and found.kind is not Kind.STILL_LIFE:
        kind = say("{kind} of period {period}", kind=kind, period=found.period)
    name = ", ".join(filter(None, [found.name, found.code]))
    soup = wording.shown(found.sample_soup, found.sample_seed)
    print(printable(say("Found {name} ({kind}) in {soup}", name=name, kind=kind, soup=soup)), file=sys.stderr)


def print_samples(result: CensusResult, wanted: str) -> None:
    console = Console()
    found = result.find(wanted)
    starts = wording.starts_of(result, result.soups)
    if found is None:
        console.print(
            Text(say("No object with the code or name {name} in {starts}.", name=quoted(wanted), starts=starts))
        )
        return
    console.print(_table(result, say("In {starts}", starts=starts), [found], None, console.options.ascii_only))
    advice = say(
        "To open a {start} that has it, give one of these to `lifelab analyze` or `lifelab run`:", start=_noun(result)
    )
    console.print(Text(advice, "bold"))
    for soup in found.sample_soups:
        console.print(Text(soup), soft_wrap=True)
    console.print(Text(say("The first seeds that have it:"), "bold"))
    for seed in found.sample_seeds:
        console.print(Text(seed), soft_wrap=True)


def report_as_dict(result: CensusResult, wanted: str | None) -> dict[str, Any]:
    objects = result.objects if wanted is None else filter(None, [result.find(wanted)])
    listed = [
        found.to_dict() | {"sample_seeds": list(found.sample_seeds), "sample_soups": list(found.sample_soups)}
        for found in objects
    ]
    return result.to_dict() | {"objects": listed}


def _parts(result: CensusResult, ascii_only: bool) -> Iterator[RenderableType]:
    yield Text(wording.title_of(result), "bold")
    yield from map(Text, wording.opening_lines(result))
    commonest = result.objects[:_COMMONEST]
    finds = wording.finds_of(result)[:_FINDS]
    rarest = (found for found in reversed(result.objects[_COMMONEST:]) if found not in finds)
    finds += islice(rarest, max(0, _LEAST_FINDS - len(finds)))
    if commonest:
        yield _table(result, say("Commonest objects"), commonest, None, ascii_only)
    if finds:
        yield _table(
            result,
            say("Best finds"),
            finds,
            say_as("what a census runs", "Start") if result.has_own_starts else say("Seed"),
            ascii_only,
        )
        # These are lines of their own, since a table would fold them.
        yield Text(
            say(
                "To open a find's {start}, give one of these to `lifelab analyze` or `lifelab run`:",
                start=_noun(result),
            )
        )
        for found in finds:
            label = printable(found.name or _short_code(found))
            yield Text.assemble(f"  {wording.shown(found.sample_soup, found.sample_seed)}  ", (label, "dim"))
    if len(result.objects) > len({*commonest, *finds}):
        yield Text(say("--json lists all {types:,} types.", types=len(result.objects)), "dim")
    if result.longest:
        yield Text("\n" + say("Longest lives, in generations"), "bold")
        width = len(number(result.longest[0].lifespan))
        yield from (
            Text(f"  {number(life.lifespan):>{width}}  {wording.shown(life.soup, life.seed)}")
            for life in result.longest
        )
    yield from map(Text, wording.lifespan_lines(result))
    yield from (Text(line, "yellow") for line in wording.unresolved_lines(result))


def _table(
    result: CensusResult, title: str, objects: Sequence[ObjectCount], seeds: str | None, ascii_only: bool
) -> Table:
    """The last column has the samples' seeds, under the heading `seeds`, or else the shares."""
    table = Table(title=f"\n{title}", title_style="bold", title_justify="left", box=box.HORIZONTALS, show_lines=True)
    table.add_column(style="green", no_wrap=True)
    table.add_column(say("Object"), overflow="fold")
    table.add_column(say("Kind"), overflow="fold")
    table.add_column(say("Count"), justify="right", no_wrap=True)
    table.add_column(seeds or say("Share"), justify="right", overflow="fold")
    total = wording.total_of(result)
    for found in objects:
        code = _short_code(found)
        name = Text.assemble((printable(found.name), "bold"), "\n", (code, "dim")) if found.name else Text(code)
        picture = Text("\n".join(small_picture(outline_of(found.code), ascii_only=ascii_only)))
        note = found.sample_seed if seeds else wording.share(found.count / total)
        table.add_row(picture, name, _kind(found), Text(number(found.count)), Text(note))
    return table


def _noun(result: CensusResult) -> str:
    return say("board") if result.board else say("start") if result.has_own_starts else say("soup")


def _short_code(found: ObjectCount) -> str:
    return found.code if len(found.code) <= _LONGEST_CODE else found.code[: _LONGEST_CODE - 3] + "..."


def _kind(found: ObjectCount) -> Text:
    kind = Text(wording.kind_of(found))
    if found.kind is not Kind.UNKNOWN:
        kind.append("\n" + f"p{found.period}, " * (found.kind is not Kind.STILL_LIFE) + found.symmetry, "dim")
    return kind
