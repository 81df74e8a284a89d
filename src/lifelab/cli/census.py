"""`lifelab census` and `lifelab report`."""

from contextlib import suppress
from functools import partial
from typing import Annotated

from typer import Argument, Context, Option

import lifelab
from lifelab.base import defaults
from lifelab.base.errors import InputError
from lifelab.base.files import STANDARD_STREAM, Content, check_writable
from lifelab.base.language import say
from lifelab.cli import options, parsing
from lifelab.cli.opening import read_templates
from lifelab.cli.outputs import Outputs, ReportOptions, despite_failures
from lifelab.cli.parsing import warn_unused, was_typed


def census(
    context: Context,
    soups: Annotated[
        int | None,
        Option(
            metavar="N",
            parser=parsing.count,
            help=f"How many to run; {defaults.SOUPS:,}, or all of --starts, if not given.",
        ),
    ] = None,
    duration: Annotated[
        str | None,
        Option(metavar="TIME", parser=parsing.unambiguous, help="Stop after this long, such as 90s, 30m, 8h or 1d12h."),
    ] = None,
    seed: Annotated[
        str | None, Option(metavar="S", help="The same seed gives the same census. Made up if not given.")
    ] = None,
    rule: options.PlainRule = defaults.RULE,
    starts: Annotated[
        str | None,
        Option(metavar="PATH", help="Run your own starts: RLEs in a file or in -, or a folder of patterns."),
    ] = None,
    max_generations: options.MaxGenerations = defaults.MAX_GENERATIONS,
    keep_going: options.KeepGoing = False,
    threads: options.Threads = None,
    device: options.Device = "cpu",
    cluster: Annotated[
        str | None, Option(metavar="ADDRESS", help="Run on this Dask scheduler's workers; local starts a cluster here.")
    ] = None,
    store: Annotated[
        str | None, Option(metavar="FILE", help="Keep the census in this file as it runs. The same command resumes.")
    ] = None,
    symmetry: Annotated[
        str, Option(metavar="Y", help="On the plane: one of Catagolue's, such as C2_4, D8_1, 1x256 or iC1.")
    ] = defaults.SYMMETRY,
    soup_size: Annotated[
        str | None, Option(metavar="WxH", help="On the plane: the size of the soups; 16x16 if not given.")
    ] = None,
    lifespans: Annotated[bool, Option("--lifespans", help="Measure lifespans too. Boards always do.")] = False,
    board: Annotated[
        str | None,
        Option(metavar="WxH", help="Run random boards of this size, such as 50x20."),
    ] = None,
    density: Annotated[
        float | None,
        Option(
            metavar="D",
            parser=parsing.share,
            help=f"The share of live cells; {defaults.DENSITY} if not given.",
        ),
    ] = None,
    edges: Annotated[str | None, Option(metavar="torus|dead", help="On boards: a torus if not given.")] = None,
    stable_window: options.StableWindow = None,
    templates: options.Templates = None,
    each: Annotated[str | None, Option(metavar="FILE", help="Also write one JSON line for each start.")] = None,
    settings: options.SettingsFile = None,
    as_json: options.AsJson = False,
    csv: options.CsvFile = None,
    plot: options.PlotFile = None,
    report: options.ReportFile = None,
    append: options.Append = False,
    title: options.Title = None,
    author: options.Author = None,
    haul: options.HaulFile = None,
    language: options.Language = "en",
) -> None:
    """Run random starts, or your own, until they settle, then name and count the objects left."""
    from lifelab.censuses.run import USUAL_RULE
    from lifelab.censuses.starts.stream import mark_as_inputs
    from lifelab.views.census import announce
    from lifelab.views.progress import progress_bar

    figures = read_templates(templates)
    if starts is not None:
        mark_as_inputs(starts)
        # A settings file's board, seed and density are for random starts.
        board = board if was_typed(context, "board") else None
        edges = edges if was_typed(context, "edges") else None
        warn_unused(context, "seed", "density", "symmetry", "soup_size", purpose=say("random starts"))
        seed = density = soup_size = None
        symmetry = defaults.SYMMETRY
    elif soup_size is not None and not was_typed(context, "board"):
        board = None
        edges = edges if was_typed(context, "edges") else None
    is_rule_given = was_typed(context, "rule") or rule != defaults.RULE
    outputs = Outputs(as_json, csv, plot, ReportOptions(report, append, title, author), haul)
    outputs.check({"--store": store, "--each": each})
    if each is not None:
        check_writable(each, Content.RESULT)
    if cluster not in (None, "local"):
        warn_unused(context, "threads", purpose=say("this machine's cores, not a scheduler's workers"))
    try:
        total = soups if soups or duration or starts else defaults.SOUPS
        with progress_bar(total, say("boards") if board else say("starts") if starts else say("soups")) as progress:
            result = lifelab.census(
                soups,
                seed=seed,
                rule=rule if is_rule_given else USUAL_RULE,
                symmetry=symmetry,
                lifespans=lifespans or (report is not None and not _holds_soups(store)),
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
                templates=figures,
                language=language,
                starts=starts,
                soup_size=soup_size,
                keep_going=keep_going,
                on_find=announce,
            )
    except lifelab.CensusInterrupted as interruption:
        # A census of no soups must not replace the files of an earlier one.
        with despite_failures():
            _deliver(context, interruption.result, outputs if interruption.result.soups else Outputs(as_json))
        raise
    _deliver(context, result, outputs)


def _holds_soups(store: str | None) -> bool:
    """A stored census goes on as it began, while a new one measures lifespans for its page."""
    from lifelab.censuses.store.reader import read_store

    with suppress(InputError):  # It is new, or the census will say what is wrong with it.
        return store is not None and read_store(store) is not None
    return False


def _deliver(context: Context, result: "lifelab.CensusResult", outputs: Outputs) -> None:
    from lifelab.patterns.soup_shapes import OLD
    from lifelab.views.census import print_census

    show = partial(print_census, result)
    used = {} if result.has_own_starts else {"soups": result.soups, "seed": result.seed}
    old = {"symmetry": result.symmetry + OLD} if result.has_old_soups else {}
    outputs.deliver(context, result, show, None, lifespans=result.lifespan is not None, **used, **old)


def report(
    context: Context,
    stores: Annotated[list[str], Argument(metavar="STORE...", help="Files written by census --store.")],
    wanted: Annotated[
        str | None, Option("--object", metavar="CODE|NAME", help="Show one object, with up to ten sample soups.")
    ] = None,
    templates: options.Templates = None,
    as_json: options.AsJson = False,
    csv: options.CsvFile = None,
    plot: options.PlotFile = None,
    report: options.ReportFile = None,
    append: options.Append = False,
    title: options.Title = None,
    author: options.Author = None,
    haul: options.HaulFile = None,
    language: options.Language = "en",
) -> None:
    """Show the census in a store, or in several together. They may still be running."""
    from lifelab.views.census import print_census, print_samples, report_as_dict

    figures = read_templates(templates)
    outputs = Outputs(as_json, csv, plot, ReportOptions(report, append, title, author), haul)
    outputs.check()
    if csv == STANDARD_STREAM:
        warn_unused(context, "wanted", purpose=say("the printed report, not the CSV"))
    result = lifelab.report(stores, templates=figures, language=language)
    show = partial(print_census, result) if wanted is None else partial(print_samples, result, wanted)
    outputs.deliver(context, result, show, partial(report_as_dict, result, wanted))
