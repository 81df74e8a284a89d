"""`lifelab analyze`, `lifelab sweep` and `lifelab symmetry`."""

from functools import partial
from typing import Annotated

from typer import Argument, Context, Option

import lifelab
from lifelab.base import defaults
from lifelab.base.language import say
from lifelab.cli import options, parsing
from lifelab.cli.opening import load_options, read_templates
from lifelab.cli.outputs import Outputs, ReportOptions
from lifelab.cli.parsing import warn_unused, was_typed


def analyze(
    context: Context,
    pattern: Annotated[str, Argument(metavar="PATTERN", help=options.PATTERN_HELP)],
    generations: Annotated[
        int, Option("--generations", "-g", metavar="N", parser=parsing.count, help="Run it this long first.")
    ] = 0,
    templates: options.Templates = None,
    max_generations: Annotated[
        int, Option(metavar="N", parser=parsing.count, help="What is not decided by then is unknown.")
    ] = defaults.MAX_GENERATIONS,
    rule: options.RuleText = None,
    board: options.BoardSize = None,
    edges: options.EdgesName = None,
    at: options.Position = None,
    add: options.Additions = None,
    density: options.Density = None,
    symmetry: options.Symmetry = None,
    symbols: options.Symbols = None,
    settings: options.SettingsFile = None,
    as_json: options.AsJson = False,
    csv: options.CsvFile = None,
    plot: options.PlotFile = None,
    report: options.ReportFile = None,
    append: options.Append = False,
    title: options.Title = None,
    author: options.Author = None,
    language: options.Language = "en",
) -> None:
    """Say what a pattern or a saved board is, and what it is made of."""
    from lifelab.views.progress import status_line

    opening = load_options(
        context,
        pattern,
        rule=rule,
        board=board,
        edges=edges,
        at=at,
        add=add or (),
        density=density,
        symmetry=symmetry,
        symbols=symbols,
    )
    start = lifelab.Simulation.open(pattern, **opening)
    figures = read_templates(templates)
    outputs = Outputs(as_json, csv, plot, ReportOptions(report, append, title, author))
    outputs.check()
    with status_line(say("Running it")) as show:

        def progress(age: int) -> None:
            show(say("Followed for {age:,} generations. A lower --max-generations gives up sooner.", age=age))

        result = lifelab.analyze(
            start, generations, templates=figures, language=language, max_generations=max_generations, progress=progress
        )
    outputs.deliver(context, result)


def sweep(
    context: Context,
    densities: Annotated[
        str | None,
        Option(metavar="FROM:TO:STEP", help=f"Or a list, such as 0.2,0.5; {defaults.DENSITIES} if not given."),
    ] = None,
    boards: Annotated[str | None, Option(metavar="WxH,...", help="Sweep these board sizes.")] = None,
    rules: Annotated[str | None, Option(metavar="R,...", help="Sweep these rules.")] = None,
    soups: Annotated[
        int, Option(metavar="N", parser=parsing.count, help="How many boards at each point.")
    ] = defaults.SWEPT_BOARDS,
    board: Annotated[str, Option(metavar="WxH", help="The size of the boards.")] = defaults.BOARD,
    density: options.Density = None,
    rule: options.PlainRule = defaults.RULE,
    edges: Annotated[str | None, Option(metavar="torus|dead", help="A torus if not given.")] = None,
    seed: options.Seed = None,
    stable_window: options.StableWindow = None,
    max_generations: options.MaxGenerations = defaults.MAX_GENERATIONS,
    keep_going: options.KeepGoing = False,
    threads: options.Threads = None,
    device: options.Device = "cpu",
    settings: options.SettingsFile = None,
    as_json: options.AsJson = False,
    csv: options.CsvFile = None,
    plot: options.PlotFile = None,
    report: options.ReportFile = None,
    append: options.Append = False,
    title: options.Title = None,
    author: options.Author = None,
    language: options.Language = "en",
) -> None:
    """Measure the time to the stable phase against density, board size or rule."""
    from lifelab.views.progress import progress_bar

    outputs = Outputs(as_json, csv, plot, ReportOptions(report, append, title, author))
    outputs.check()
    for axis, single in ("densities", "density"), ("boards", "board"), ("rules", "rule"):
        if was_typed(context, axis):
            warn_unused(context, single, purpose=say("a sweep without --{axis}", axis=axis))
    if not (boards or rules or was_typed(context, "density")):
        density = None  # that of a settings file must not shrink the sweep to one point
    with progress_bar(None, say("boards")) as progress:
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
            keep_going=keep_going,
            progress=progress,
        )
    outputs.deliver(context, result, seed=result.seed, density=density)


def symmetry(
    context: Context,
    pattern: Annotated[
        str | None, Argument(metavar="PATTERN", help=f"{options.PATTERN_HELP} Random boards if not given.")
    ] = None,
    generations: Annotated[
        int, Option("--generations", "-g", metavar="N", parser=parsing.count, help="How many to follow.")
    ] = defaults.STUDIED_GENERATIONS,
    soups: Annotated[
        int | None,
        Option(
            metavar="N",
            parser=parsing.count,
            help=f"How many random boards to average; {defaults.STUDIED_BOARDS} if not given.",
        ),
    ] = None,
    seed: options.Seed = None,
    rule: options.RuleText = None,
    board: options.BoardSize = None,
    edges: options.EdgesName = None,
    at: options.Position = None,
    add: options.Additions = None,
    density: options.Density = None,
    symmetry: options.Symmetry = None,
    symbols: options.Symbols = None,
    threads: options.Threads = None,
    settings: options.SettingsFile = None,
    as_json: options.AsJson = False,
    csv: options.CsvFile = None,
    plot: options.PlotFile = None,
    report: options.ReportFile = None,
    append: options.Append = False,
    title: options.Title = None,
    author: options.Author = None,
    language: options.Language = "en",
) -> None:
    """Count the objects, and measure their symmetry and the whole field's, in each generation."""
    from lifelab.views.progress import progress_bar

    if pattern is None:
        warn_unused(context, "at", "add", "symmetry", "symbols", purpose=say("opening a PATTERN"))
        study = partial(lifelab.symmetry, seed=seed, board=board, density=density, edges=edges, rule=rule)
    else:
        warn_unused(context, "seed", purpose=say("random boards"))
        opening = load_options(
            context,
            pattern,
            rule=rule,
            board=board,
            edges=edges,
            at=at,
            add=add or (),
            density=density,
            symmetry=symmetry,
            symbols=symbols,
        )
        study = partial(lifelab.symmetry, lifelab.Simulation.open(pattern, **opening))
    outputs = Outputs(as_json, csv, plot, ReportOptions(report, append, title, author))
    outputs.check()
    with progress_bar(None, say("generations")) as progress:
        result = study(generations=generations, soups=soups, progress=progress, threads=threads)
    outputs.deliver(context, result, seed=result.seed)
