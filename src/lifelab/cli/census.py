"""`lifelab census`."""

import json
from pathlib import Path
from typing import Annotated

from typer import Option

import lifelab
from lifelab.base import defaults


def census(
    soups: Annotated[
        int | None, Option(metavar="N", help=f"How many random starts to run; {defaults.SOUPS:,} if not given.")
    ] = None,
    duration: Annotated[
        str | None, Option(metavar="TIME", help="Stop after this long, such as 90s, 30m, 8h or 1d12h.")
    ] = None,
    seed: Annotated[str | None, Option(help="The same seed gives the same census. Made up if not given.")] = None,
    rule: Annotated[str, Option(help="Any B/S rule without B0.")] = defaults.RULE,
    max_generations: Annotated[
        int, Option(metavar="N", help="A start that lasts longer is counted as unresolved.")
    ] = defaults.MAX_GENERATIONS,
    threads: Annotated[int | None, Option(metavar="N", help="One for each core if not given.")] = None,
    device: Annotated[str, Option(metavar="cpu|gpu", help="A GPU gives the same census, faster.")] = "cpu",
    cluster: Annotated[
        str | None, Option(metavar="ADDRESS", help="Run on this Dask scheduler's workers; local starts a cluster here.")
    ] = None,
    store: Annotated[
        Path | None, Option(metavar="FILE", help="Keep the census in this file as it runs. The same command resumes.")
    ] = None,
    symmetry: Annotated[
        str, Option(help="On the plane: one of Catagolue's 16, such as C2_4, D4_+1 or D8_1.")
    ] = defaults.SYMMETRY,
    lifespans: Annotated[bool, Option("--lifespans", help="Measure lifespans too. Boards always do.")] = False,
    board: Annotated[
        str | None,
        Option(metavar="WxH", help="Run random boards of this size, such as 50x20."),
    ] = None,
    density: Annotated[
        float | None,
        Option(help=f"On boards: the share of live cells; {defaults.DENSITY} if not given."),
    ] = None,
    edges: Annotated[str | None, Option(metavar="torus|dead", help="On boards: a torus if not given.")] = None,
    as_json: Annotated[bool, Option("--json", help="Print the whole census as JSON.")] = False,
    each: Annotated[Path | None, Option(metavar="FILE", help="Also write one JSON line for each start.")] = None,
) -> None:
    """Run random starts until they settle, then name and count the objects left."""
    from lifelab.views.progress import progress_bar

    try:
        with progress_bar(soups if soups or duration else defaults.SOUPS, "boards" if board else "soups") as progress:
            result = lifelab.census(
                soups,
                seed=seed,
                rule=rule,
                symmetry=symmetry,
                lifespans=lifespans,
                board=board,
                density=density,
                edges=edges,
                max_generations=max_generations,
                threads=threads,
                each=each,
                progress=progress,
                store=store,
                duration=duration,
                device=device,
                cluster=cluster,
            )
    except lifelab.CensusInterrupted as interruption:
        _show(interruption.result, as_json)
        raise
    _show(result, as_json)


def _show(result: "lifelab.CensusResult", as_json: bool) -> None:
    from lifelab.views.census import print_census

    if as_json:
        print(json.dumps(result.to_dict(), indent=2))
    else:
        print_census(result)
