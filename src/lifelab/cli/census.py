"""`lifelab census`."""

from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Context, Option

import lifelab
from lifelab.base import defaults
from lifelab.cli import numbers, options, outputs


@options.also_taking(options.settings_file, outputs.delivering)
def census(
    context: Context,
    soups: Annotated[
        int | None,
        Option(
            metavar="N", parser=numbers.count, help=f"How many random starts to run; {defaults.SOUPS:,} if not given."
        ),
    ] = None,
    duration: Annotated[
        str | None, Option(metavar="TIME", help="Stop after this long, such as 90s, 30m, 8h or 1d12h.")
    ] = None,
    seed: Annotated[
        str | None, Option(metavar="S", help="The same seed gives the same census. Made up if not given.")
    ] = None,
    rule: options.PlainRule = defaults.RULE,
    max_generations: options.MaxGenerations = defaults.MAX_GENERATIONS,
    threads: options.Threads = None,
    device: options.Device = "cpu",
    cluster: Annotated[
        str | None, Option(metavar="ADDRESS", help="Run on this Dask scheduler's workers; local starts a cluster here.")
    ] = None,
    store: Annotated[
        Path | None, Option(metavar="FILE", help="Keep the census in this file as it runs. The same command resumes.")
    ] = None,
    symmetry: Annotated[
        str, Option(metavar="Y", help="On the plane: one of Catagolue's 16, such as C2_4, D4_+1 or D8_1.")
    ] = defaults.SYMMETRY,
    lifespans: Annotated[bool, Option("--lifespans", help="Measure lifespans too. Boards always do.")] = False,
    board: Annotated[
        str | None,
        Option(metavar="WxH", help="Run random boards of this size, such as 50x20."),
    ] = None,
    density: Annotated[
        float | None,
        Option(
            metavar="D",
            parser=numbers.share,
            help=f"On boards: the share of live cells; {defaults.DENSITY} if not given.",
        ),
    ] = None,
    edges: Annotated[str | None, Option(metavar="torus|dead", help="On boards: a torus if not given.")] = None,
    stable_window: options.StableWindow = None,
    templates: options.Templates = None,
    language: options.Language = "en",
    each: Annotated[Path | None, Option(metavar="FILE", help="Also write one JSON line for each start.")] = None,
) -> None:
    """Run random starts until they settle, then name and count the objects left."""
    from lifelab.views.progress import progress_bar

    outputs.check_outputs(context)
    try:
        with progress_bar(soups if soups or duration else defaults.SOUPS, "boards" if board else "soups") as progress:
            result = lifelab.census(
                soups,
                seed=seed,
                rule=rule,
                symmetry=symmetry,
                lifespans=lifespans or context.params["report"] is not None,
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
                stable_window=stable_window,
                templates=templates,
                language=language,
            )
    except lifelab.CensusInterrupted as interruption:
        _deliver(context, interruption.result)
        raise
    _deliver(context, result)


def _deliver(context: Context, result: "lifelab.CensusResult") -> None:
    from lifelab.views.census import print_census

    if not result.soups:  # so that earlier files stay
        context.params.update(csv=None, plot=None, report=None)
    used = {"soups": result.soups, "seed": result.seed, "lifespans": result.lifespan is not None}
    outputs.deliver(context, result, partial(print_census, result), result.to_dict, **used)
