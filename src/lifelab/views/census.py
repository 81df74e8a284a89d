"""A census for a terminal. Everything goes through `Text`, so that no seed is ever read as markup."""

from collections.abc import Iterator, Sequence
from typing import Any

from rich import box
from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from lifelab.analysis.species import Kind
from lifelab.base.errors import quoted
from lifelab.cells.geometry import Edges
from lifelab.experiments.census.result import CensusResult, ObjectCount
from lifelab.patterns.apgcode import cells_of
from lifelab.views.pictures import small_picture

_COMMONEST, _RAREST, _UNRESOLVED_SEEDS = 10, 5, 3
_LONGEST_CODE = 56


def print_census(result: CensusResult) -> None:
    console = Console()
    for part in _parts(result, console.options.ascii_only):
        console.print(part, soft_wrap=isinstance(part, Text))  # a seed must stay in one piece


def print_samples(result: CensusResult, wanted: str) -> None:
    console, found, starts = Console(), result.find(wanted), _many(result.soups, "board" if result.board else "soup")
    if found is None:
        console.print(Text(f"No object with the code or name {quoted(wanted)} in {starts}."))
        return
    console.print(_table(f"In {starts}", [found], "Share", [_share_of(found, result)], console.options.ascii_only))
    console.print(Text("The first seeds that have it:", "bold"))
    for seed in found.sample_seeds:
        console.print(Text(seed), soft_wrap=True)


def report_as_dict(result: CensusResult, wanted: str | None) -> dict[str, Any]:
    objects = result.objects if wanted is None else filter(None, [result.find(wanted)])
    listed = [found.to_dict() | {"sample_seeds": list(found.sample_seeds)} for found in objects]
    return result.to_dict() | {"objects": listed}


def _parts(result: CensusResult, ascii_only: bool) -> Iterator[RenderableType]:
    noun, total = "board" if result.board else "soup", sum(found.count for found in result.objects)
    yield Text(f"Census of {_many(result.soups, noun)} in {result.rule}: {_starts(result)}", "bold")
    yield Text(f"Seed {result.seed}, {_rate(result.soups_per_second)} {noun}s a second")
    yield Text(f"{_many(total, 'object')} of {_many(len(result.objects), 'type')}")
    commonest, rarest = result.objects[:_COMMONEST], result.objects[_COMMONEST:][-_RAREST:][::-1]
    if commonest:
        shares = [_share_of(found, result) for found in commonest]
        yield _table("Commonest objects", commonest, "Share", shares, ascii_only)
    if rarest:
        yield _table("Rarest finds", rarest, "Seed", [found.sample_seed for found in rarest], ascii_only)
    if len(result.objects) > _COMMONEST + _RAREST:
        yield Text(f"--json lists all {len(result.objects):,} types.", "dim")
    if life := result.lifespan:
        title = "Generations to the stable phase" if result.board else "Lifespan in generations"
        figures = f"mean {life.mean:,.1f}, median {life.median:,.10g}, longest {life.max:,} (seed {life.max_seed})"
        yield Text.assemble((title, "bold"), ": ", figures)
    if result.unresolved.count:
        seeds = ", ".join(result.unresolved.seeds[:_UNRESOLVED_SEEDS])
        more = ", ..." if result.unresolved.count > _UNRESOLVED_SEEDS else ""
        why = f"not settled within {result.max_generations:,} generations, or past a limit on size"
        yield Text(f"Unresolved: {_many(result.unresolved.count, noun)} {why} ({seeds}{more})", "yellow")


def _starts(result: CensusResult) -> str:
    if not result.board:
        return f"16x16 on the plane, symmetry {result.symmetry}"
    edges = "torus" if result.edges is Edges.TORUS else "with dead edges"
    return "{}x{} {}, density {:g}".format(*result.board, edges, result.density)


def _table(title: str, objects: Sequence[ObjectCount], heading: str, notes: list[str], ascii_only: bool) -> Table:
    table = Table(title=f"\n{title}", title_style="bold", title_justify="left", box=box.HORIZONTALS, show_lines=True)
    table.add_column(style="green", no_wrap=True)
    table.add_column("Object", overflow="fold")
    table.add_column("Kind", overflow="fold")
    table.add_column("Count", justify="right", no_wrap=True)
    table.add_column(heading, justify="right", overflow="fold")
    for found, note in zip(objects, notes, strict=True):
        code = found.code if len(found.code) <= _LONGEST_CODE else found.code[: _LONGEST_CODE - 3] + "..."
        name = Text.assemble((found.name, "bold"), "\n", (code, "dim")) if found.name else Text(code)
        picture = Text("\n".join(small_picture(cells_of(found.code), ascii_only=ascii_only)))
        table.add_row(picture, name, _kind(found), Text(f"{found.count:,}"), Text(note))
    return table


def _kind(found: ObjectCount) -> Text:
    if found.kind is Kind.UNKNOWN:
        return Text("grows")
    period = f"p{found.period}, " if found.kind is not Kind.STILL_LIFE else ""
    return Text.assemble(found.kind.replace("_", " "), "\n", (period + found.symmetry, "dim"))


def _many(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _rate(per_second: float) -> str:
    return f"{per_second:,.0f}" if per_second >= 10 else f"{per_second:.2g}"


def _share_of(found: ObjectCount, result: CensusResult) -> str:
    fraction = found.count / sum(other.count for other in result.objects)
    return f"{fraction:.2%}" if fraction >= 0.0001 else "<0.01%"
