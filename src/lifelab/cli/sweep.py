"""`lifelab sweep`."""

from typing import Annotated

from typer import Context, Option

import lifelab
from lifelab.base import defaults
from lifelab.cli import numbers, options, outputs


@options.also_taking(options.settings_file, outputs.delivering)
def sweep(
    context: Context,
    densities: Annotated[
        str | None,
        Option(metavar="FROM:TO:STEP", help=f"Or a list, such as 0.2,0.5; {defaults.DENSITIES} if not given."),
    ] = None,
    boards: Annotated[str | None, Option(metavar="WxH,...", help="Sweep these board sizes.")] = None,
    rules: Annotated[str | None, Option(metavar="R,...", help="Sweep these rules.")] = None,
    soups: Annotated[
        int, Option(metavar="N", parser=numbers.count, help="How many boards at each point.")
    ] = defaults.SWEPT_BOARDS,
    board: Annotated[str, Option(metavar="WxH", help="The size of the boards.")] = defaults.BOARD,
    density: options.Density = None,
    rule: options.PlainRule = defaults.RULE,
    edges: Annotated[str | None, Option(metavar="torus|dead", help="A torus if not given.")] = None,
    seed: options.Seed = None,
    stable_window: options.StableWindow = None,
    max_generations: options.MaxGenerations = defaults.MAX_GENERATIONS,
    threads: options.Threads = None,
    device: options.Device = "cpu",
) -> None:
    """Measure the time to the stable phase against density, board size or rule."""
    from lifelab.views.progress import progress_bar

    outputs.check_outputs(context)
    if not (boards or rules or options.was_typed(context, "density")):
        density = None  # that of a settings file must not shrink the sweep to one point
    with progress_bar(None, "boards") as progress:
        result = lifelab.sweep(
            board,
            densities,
            soups=soups,
            boards=boards,
            rules=rules,
            rule=rule,
            density=density,
            edges=edges,
            seed=seed,
            stable_window=stable_window,
            max_generations=max_generations,
            threads=threads,
            device=device,
            progress=progress,
        )
    outputs.deliver(context, result, seed=result.seed, density=density)
