"""`lifelab find`."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Option, Typer

import lifelab
from lifelab.base import defaults
from lifelab.base.errors import notify
from lifelab.base.files import Content, check_writable
from lifelab.base.language import say
from lifelab.cli import parsing
from lifelab.cli.options import PATTERN_HELP, AsJson, Language, PlainRule, SettingsFile, Threads
from lifelab.cli.outputs import check_file_names, print_json, write_all
from lifelab.cli.parsing import Command, Group, warn_unused, was_typed

if TYPE_CHECKING:
    from lifelab.find import Finding, Findings

find = Typer(
    name="find",
    cls=Group,
    help="Search for predecessors, oscillators, spaceships, still lifes and glider collisions.",
    no_args_is_help=True,
)


Box = Annotated[str | None, Option(metavar="WxH", help="Every phase must fit here. Growing squares if not given.")]
Symmetry = Annotated[str, Option(metavar="Y", help="Of every phase: C1, C2, C4, D2_+, D2_x, D4_+, D4_x or D8.")]
Timeout = Annotated[
    float | None, Option(metavar="SECONDS", parser=parsing.seconds, help="Then the answer is 'not decided'.")
]
All = Annotated[bool, Option("--all", help="List every distinct answer.")]
Limit = Annotated[
    int | None,
    Option(metavar="N", parser=parsing.count, help="The most that --all lists; in a width, 100 if not given."),
]
Output = Annotated[str | None, Option("-o", "--output", metavar="FILE", help="Also save or draw what is found.")]


@find.callback()
def _options(language: Language = "en") -> None:
    pass


@find.command(cls=Command)
def predecessor(
    pattern: Annotated[str, Argument(metavar="PATTERN", help=f"What the predecessor must become. {PATTERN_HELP}")],
    box: Annotated[str | None, Option(metavar="WxH", help="Search this box, centred on the pattern.")] = None,
    margin: Annotated[
        int | None,
        Option(
            metavar="N",
            parser=parsing.count,
            help="Or the pattern's box and N more cells on each side; 3 if not given.",
        ),
    ] = None,
    generations: Annotated[
        int, Option("-g", "--generations", metavar="N", parser=parsing.count, help="How far to go back.")
    ] = 1,
    loose: Annotated[bool, Option("--loose", help="Let anything come to lie outside the pattern's own box.")] = False,
    rule: Annotated[str | None, Option(metavar="R", help="The pattern's own if not given.")] = None,
    timeout: Timeout = None,
    output: Output = None,
    settings: SettingsFile = None,
    as_json: AsJson = False,
    language: Language = "en",
) -> None:
    """Find a pattern's predecessor, or prove there is none."""
    from lifelab.find import predecessor

    target = lifelab.load(pattern)
    _check(output, as_json)
    finding = predecessor(
        target, box=box, margin=margin, generations=generations, loose=loose, rule=rule, timeout=timeout
    )
    sought = say("predecessor")
    if generations > 1:
        sought = say("predecessor {count} generation back", "predecessor {count} generations back", count=generations)
    _show(finding, sought, output, as_json)


@find.command(cls=Command)
def oscillator(
    context: Context,
    period: Annotated[int, Option("-p", "--period", metavar="P", parser=parsing.count, help="The exact period.")] = 2,
    box: Box = None,
    symmetry: Symmetry = "C1",
    known: Annotated[
        str | None,
        Option(metavar="FILE", help="Cells that are fixed: a grid of O, . and ? (free), or any pattern's live cells."),
    ] = None,
    wants_all: All = False,
    limit: Limit = None,
    rule: PlainRule = defaults.RULE,
    timeout: Timeout = None,
    output: Output = None,
    settings: SettingsFile = None,
    as_json: AsJson = False,
    language: Language = "en",
) -> None:
    """Find an oscillator, or prove that the box has none."""
    from lifelab.find.oscillators import USUAL_RULE, all_oscillators, oscillator
    from lifelab.views.find import described

    _check(output, as_json)
    if not wants_all:
        warn_unused(context, "limit", purpose="--all")
    if rule == defaults.RULE and not was_typed(context, "rule"):
        rule = USUAL_RULE
    search = partial(all_oscillators, limit=limit) if wants_all else oscillator
    result = search(period, box=box, symmetry=symmetry, known=known, rule=rule, timeout=timeout)
    sought = described(say("oscillator"), [period], None, symmetry, say("the known cells") if known else "")
    _show(result, sought, output, as_json)


@find.command(cls=Command)
def ship(
    context: Context,
    period: Annotated[
        int | None,
        Option(
            "-p",
            "--period",
            metavar="P",
            parser=parsing.count,
            help="If not given, the speed's denominator and its multiples up to 4.",
        ),
    ] = None,
    speed: Annotated[
        str | None,
        Option(
            metavar="V", help="Such as c/2, 2c/5, c/4d (diagonal), c/4o (orthogonal) or (2,1)c/6. Any if not given."
        ),
    ] = None,
    box: Box = None,
    width: Annotated[
        int | None,
        Option(metavar="W", parser=parsing.count, help="Or an orthogonal ship this wide at most, and of any length."),
    ] = None,
    symmetry: Annotated[str, Option(metavar="Y", help="Of every phase: C1, D2_+ or D2_x.")] = "C1",
    gutter: Annotated[bool, Option("--gutter", help="A symmetric ship whose middle column stays empty.")] = False,
    wants_all: All = False,
    limit: Limit = None,
    threads: Threads = None,
    memory: Annotated[
        int | None,
        Option(
            metavar="MB",
            parser=parsing.megabytes,
            help=f"The most that a search by width may take, such as 500 or 4G; {defaults.MEMORY} if not given.",
        ),
    ] = None,
    store: Annotated[str | None, Option(metavar="FILE", help="Keep a search by width here, and go on with it.")] = None,
    rule: PlainRule = defaults.RULE,
    timeout: Timeout = None,
    output: Output = None,
    settings: SettingsFile = None,
    as_json: AsJson = False,
    language: Language = "en",
) -> None:
    """Find a spaceship, or prove that the box or the width has none."""
    from lifelab.find.ships import ShipRequest, all_ships, ship, ship_periods
    from lifelab.views.find import described, ship_progress

    _check(output, as_json, store)
    if not wants_all:
        warn_unused(context, "limit", purpose="--all")
    if not ShipRequest(period, speed, box, width, symmetry, gutter, rule).uses_widths:
        warn_unused(context, "threads", "memory", "store", purpose=say("a search by width"))
    search = partial(all_ships, limit=limit) if wants_all else ship
    with ship_progress() as progress:
        result = search(
            period,
            speed=speed,
            box=box,
            width=width,
            symmetry=symmetry,
            gutter=gutter,
            rule=rule,
            timeout=timeout,
            threads=threads,
            memory=memory,
            store=store,
            progress=progress,
        )
    period = getattr(result, "period", None) or period
    kind = say("spaceship") if result.width is None else say("orthogonal spaceship")
    parity = say("gutter") if gutter else ""
    if width and not gutter and symmetry.strip().upper() != "C1":
        parity = say("odd") if width % 2 else say("even")
    sought = described(kind, [period] if period else ship_periods(speed), speed, symmetry, parity)
    _show(result, sought, output, as_json)


@find.command(cls=Command)
def still_lifes(
    context: Context,
    cells: Annotated[int, Argument(metavar="N", parser=parsing.count, help="The number of live cells.")],
    count: Annotated[bool, Option("--count", help="Print only how many there are.")] = False,
    threads: Threads = None,
    rule: PlainRule = defaults.RULE,
    timeout: Timeout = None,
    output: Output = None,
    settings: SettingsFile = None,
    as_json: AsJson = False,
    language: Language = "en",
) -> None:
    """List every strict still life of N cells."""
    from lifelab.find import count_still_lifes, still_lifes
    from lifelab.find.results import laid_out
    from lifelab.views.find import print_still_lifes

    _check(output, as_json)
    if as_json:
        warn_unused(context, "count", purpose=say("text, not JSON"))
    elif count and output is None:
        total = count_still_lifes(cells, rule=rule, timeout=timeout, threads=threads)
        print(say("not decided") if total is None else total)
        return
    result = still_lifes(cells, rule=rule, timeout=timeout, threads=threads)
    show: Callable[[], None]
    if as_json:
        show = partial(print_json, result.to_dict())
    elif count:
        show = partial(print, say("not decided") if result.count is None else result.count)
    else:
        show = partial(print_still_lifes, result)
    found = laid_out(result.patterns) if output and result.patterns else None
    write_all(show, partial(_save, found, output))


@find.command(cls=Command)
def collisions(
    context: Context,
    gliders: Annotated[int, Option(metavar="N", parser=parsing.count, help="2 or 3.")] = 2,
    making: Annotated[
        str | None,
        Option(metavar="PATTERN", help="Keep those that leave just this pattern, or `nothing`."),
    ] = None,
    within: Annotated[
        int | None,
        Option(metavar="N", parser=parsing.count, help="A third glider joins by this generation; 32 if not given."),
    ] = None,
    threads: Threads = None,
    rule: PlainRule = defaults.RULE,
    timeout: Timeout = None,
    output: Annotated[
        str | None, Option("-o", "--output", metavar="FILE", help="Also save or draw the quickest collision.")
    ] = None,
    settings: SettingsFile = None,
    as_json: AsJson = False,
    language: Language = "en",
) -> None:
    """List the collisions of gliders, or those that build an object."""
    from lifelab.find import collisions
    from lifelab.views.find import print_collisions
    from lifelab.views.progress import progress_bar

    _check(output, as_json)
    if gliders == 2:
        warn_unused(context, "within", purpose=say("three gliders"))
    with progress_bar(None, say("collisions")) as progress:
        result = collisions(
            gliders, making=making, within=within, rule=rule, timeout=timeout, threads=threads, progress=progress
        )
    show = partial(print_json, result.to_dict()) if as_json else partial(print_collisions, result, making)
    write_all(show, partial(_save, next(iter(result), None), output))


def _check(output: str | None, as_json: bool, store: str | None = None) -> None:
    """Check that the output can be written, before a search that may take hours."""
    check_file_names({"--output": output, "--store": store}, prints_json=as_json)
    if output is not None:
        check_writable(output, Content.PICTURE if _is_picture(output) else Content.PATTERN)


def _show(result: "Finding | Findings", sought: str, output: str | None, as_json: bool) -> None:
    from lifelab.find import Finding
    from lifelab.views.find import finding_text, findings_text

    def show() -> None:
        if as_json:
            print_json(result.to_dict())
        else:
            print(finding_text(result, sought) if isinstance(result, Finding) else findings_text(result, sought))

    if isinstance(result, Finding):
        found = result.pattern
    else:
        found = result.side_by_side() if output and result.finds else None
    write_all(show, partial(_save, found, output))


def _save(found: "lifelab.Pattern | lifelab.Board | None", path: str | None) -> None:
    if path is None:
        return
    if found is None:
        notify("Nothing was found, so {path} is not written.", path=path)
    elif _is_picture(path):
        lifelab.draw(found, path)
    else:
        found.save(path)


def _is_picture(path: str) -> bool:
    from lifelab.formats.writing import PICTURES, format_for

    return format_for(path) in PICTURES
