"""`lifelab explore`."""

from functools import partial
from typing import Annotated

from typer import Argument, Context, Option

import lifelab
from lifelab.base import defaults
from lifelab.base.errors import InputError
from lifelab.base.language import say
from lifelab.cli import options, parsing
from lifelab.cli.outputs import Outputs, ReportOptions


def explore(
    context: Context,
    given: Annotated[list[str] | None, Argument(metavar="RULE...", help="Such as B36/S23 or B3/S2-i34q.")] = None,
    rules: Annotated[
        str | None, Option(metavar="FILE", help="A file of rules, one a line; - for standard input.")
    ] = None,
    near: Annotated[
        str | None, Option(metavar="RULE", help="The rules with one birth or survival more or less than this one.")
    ] = None,
    soups: Annotated[
        int | None,
        Option(metavar="N", parser=parsing.count, help="For each rule; up to 1,000, as time allows, if not given."),
    ] = None,
    seed: Annotated[str | None, Option(metavar="S", help="The seed of the soups. Made up if not given.")] = None,
    symmetry: Annotated[str, Option(metavar="Y", help="Of the soups, such as C2_4 or D8_1.")] = defaults.SYMMETRY,
    threads: options.Threads = None,
    as_json: options.AsJson = False,
    csv: options.CsvFile = None,
    report: options.ReportFile = None,
    append: options.Append = False,
    title: options.Title = None,
    author: options.Author = None,
    language: options.Language = "en",
) -> None:
    """Say what rules are like, and show their ships, oscillators and growing objects."""
    from lifelab.censuses.explore.rules import read_rules, rules_in
    from lifelab.views.explore import print_exploration
    from lifelab.views.progress import progress_bar

    if not given and rules is None and near is None:
        raise InputError("give some rules, a file of them with --rules, or a rule to start from with --near")
    chosen = [rule for text in given or () for rule in rules_in(text)]
    chosen += [] if rules is None else read_rules(rules)
    outputs = Outputs(as_json, csv, None, ReportOptions(report, append, title, author))
    outputs.check()
    with progress_bar(None, say("rules")) as progress:
        result = lifelab.explore(
            chosen,
            near=near,
            soups=soups,
            seed=seed,
            symmetry=symmetry,
            threads=threads,
            language=language,
            progress=progress,
        )
    outputs.deliver(context, result, partial(print_exploration, result), seed=result.seed)
