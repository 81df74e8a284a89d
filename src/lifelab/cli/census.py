"""`lifelab census` and `lifelab report`."""

from contextlib import suppress
from functools import partial
from typing import Annotated

from typer import Argument, Context, Option

import lifelab
from lifelab.base import defaults
from lifelab.base.errors import InputError
from lifelab.base.files import STANDARD_STREAM, Content, check_writable
from lifelab.cli import options, parsing
from lifelab.cli.opening import read_templates
from lifelab.cli.outputs import Outputs, despite_failures
from lifelab.cli.parsing import warn_unused


def census(
    context: Context,
    soups: Annotated[
        int | None,
        Option(
            metavar="N", parser=parsing.count, help=f"How many random starts to run; {defaults.SOUPS:,} if not given."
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
    max_generations: options.MaxGenerations = defaults.MAX_GENERATIONS,
    threads: options.Threads = None,
    device: options.Device = "cpu",
    cluster: Annotated[
        str | None, Option(metavar="ADDRESS", help="Run on this Dask scheduler's workers; local starts a cluster here.")
    ] = None,
    store: Annotated[
        str | None, Option(metavar="FILE", help="Keep the census in this file as it runs. The same command resumes.")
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
            parser=parsing.share,
            help=f"On boards: the share of live cells; {defaults.DENSITY} if not given.",
        ),
    ] = None,
    edges: Annotated[str | None, Option(metavar="torus|dead", help="On boards: a torus if not given.")] = None,
    stable_window: options.StableWindow = None,
    templates: options.Templates = None,
    language: options.Language = "en",
    each: Annotated[str | None, Option(metavar="FILE", help="Also write one JSON line for each start.")] = None,
    settings: options.SettingsFile = None,
    as_json: options.AsJson = False,
    csv: options.CsvFile = None,
    plot: options.PlotFile = None,
    report: options.ReportFile = None,
) -> None:
    """Run random starts until they settle, then name and count the objects left."""
    from lifelab.views.progress import progress_bar

    figures = read_templates(templates)
    outputs = Outputs(as_json, csv, plot, report)
    outputs.check({"--store": store, "--each": each})
    if each is not None:
        check_writable(each, Content.RESULT)
    if cluster not in (None, "local"):
        warn_unused(context, "threads", purpose="this machine's cores, not a scheduler's workers")
    try:
        with progress_bar(soups if soups or duration else defaults.SOUPS, "boards" if board else "soups") as progress:
            result = lifelab.census(
                soups,
                seed=seed,
                rule=rule,
                symmetry=symmetry,
                lifespans=lifespans or _measures_lifespans(store, has_report=report is not None),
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
            )
    except lifelab.CensusInterrupted as interruption:
        # A census of no soups must not replace the files of an earlier one.
        with despite_failures():
            _deliver(context, interruption.result, outputs if interruption.result.soups else Outputs(as_json))
        raise
    _deliver(context, result, outputs)


def _measures_lifespans(store: str | None, *, has_report: bool) -> bool:
    """Without --lifespans, a stored census goes on as it began, and a new one measures them for its page."""
    if store is not None:
        with suppress(InputError):  # it is new, or the census will say what is wrong with it
            return lifelab.report(store).lifespan is not None
    return has_report


def _deliver(context: Context, result: "lifelab.CensusResult", outputs: Outputs) -> None:
    from lifelab.views.census import print_census

    show = partial(print_census, result)
    outputs.deliver(context, result, show, soups=result.soups, seed=result.seed, lifespans=result.lifespan is not None)


def report(
    context: Context,
    stores: Annotated[list[str], Argument(metavar="STORE...", help="Files written by census --store.")],
    wanted: Annotated[
        str | None, Option("--object", metavar="CODE|NAME", help="Show one object, with up to ten sample soups.")
    ] = None,
    templates: options.Templates = None,
    language: options.Language = "en",
    as_json: options.AsJson = False,
    csv: options.CsvFile = None,
    plot: options.PlotFile = None,
    report: options.ReportFile = None,
) -> None:
    """Show the census in a store, or in several together. They may still be running."""
    from lifelab.views.census import print_census, print_samples, report_as_dict

    figures = read_templates(templates)
    outputs = Outputs(as_json, csv, plot, report)
    outputs.check()
    if csv == STANDARD_STREAM:
        warn_unused(context, "wanted", purpose="the printed report, not the CSV")
    result = lifelab.report(stores, templates=figures, language=language)
    show = partial(print_census, result) if wanted is None else partial(print_samples, result, wanted)
    outputs.deliver(context, result, show, partial(report_as_dict, result, wanted))
