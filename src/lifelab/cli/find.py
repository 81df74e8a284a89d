"""`lifelab find`."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Option, Typer

import lifelab
from lifelab.base import defaults
from lifelab.base.errors import notify
from lifelab.base.files import Content, check_writable
from lifelab.cli import parsing
from lifelab.cli.options import PATTERN_HELP, AsJson, PlainRule, SettingsFile
from lifelab.cli.outputs import check_file_names, print_json, write_all
from lifelab.cli.parsing import Command, Group, warn_unused

if TYPE_CHECKING:
    from lifelab.find import Finding

find = Typer(
    name="find",
    cls=Group,
    help="Search for predecessors, oscillators, spaceships and still lifes.",
    no_args_is_help=True,
)


Box = Annotated[str | None, Option(metavar="WxH", help="Every phase must fit here. Growing squares if not given.")]
Symmetry = Annotated[str, Option(metavar="Y", help="Of every phase: C1, C2, C4, D2_+, D2_x, D4_+, D4_x or D8.")]
Timeout = Annotated[
    float | None, Option(metavar="SECONDS", parser=parsing.seconds, help="Then the answer is 'not decided'.")
]
Output = Annotated[str | None, Option("-o", "--output", metavar="FILE", help="Also save or draw what is found.")]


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
) -> None:
    """Find a pattern's predecessor, or prove there is none."""
    from lifelab.find import predecessor

    target = lifelab.load(pattern)
    _check(output, as_json)
    finding = predecessor(
        target, box=box, margin=margin, generations=generations, loose=loose, rule=rule, timeout=timeout
    )
    _show(finding, "predecessor" + (f" {generations} generations back" if generations > 1 else ""), output, as_json)


@find.command(cls=Command)
def oscillator(
    period: Annotated[int, Option("-p", "--period", metavar="P", parser=parsing.count, help="The exact period.")] = 2,
    box: Box = None,
    symmetry: Symmetry = "C1",
    rule: PlainRule = defaults.RULE,
    timeout: Timeout = None,
    output: Output = None,
    settings: SettingsFile = None,
    as_json: AsJson = False,
) -> None:
    """Find an oscillator, or prove that the box has none."""
    from lifelab.find import oscillator
    from lifelab.views.find import described

    _check(output, as_json)
    finding = oscillator(period, box=box, symmetry=symmetry, rule=rule, timeout=timeout)
    _show(finding, described("oscillator", [period], None, symmetry), output, as_json)


@find.command(cls=Command)
def ship(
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
    symmetry: Annotated[str, Option(metavar="Y", help="Of every phase: C1, D2_+ or D2_x.")] = "C1",
    rule: PlainRule = defaults.RULE,
    timeout: Timeout = None,
    output: Output = None,
    settings: SettingsFile = None,
    as_json: AsJson = False,
) -> None:
    """Find a spaceship, or prove that the box has none."""
    from lifelab.find.periodic import ship, ship_periods
    from lifelab.views.find import described

    _check(output, as_json)
    finding = ship(period, speed=speed, box=box, symmetry=symmetry, rule=rule, timeout=timeout)
    period = finding.period or period
    sought = described("spaceship", [period] if period else ship_periods(speed), speed, symmetry)
    _show(finding, sought, output, as_json)


@find.command(cls=Command)
def still_lifes(
    context: Context,
    cells: Annotated[int, Argument(metavar="N", parser=parsing.count, help="The number of live cells.")],
    count: Annotated[bool, Option("--count", help="Print only how many there are.")] = False,
    rule: PlainRule = defaults.RULE,
    timeout: Timeout = None,
    output: Output = None,
    settings: SettingsFile = None,
    as_json: AsJson = False,
) -> None:
    """List every strict still life of N cells."""
    from lifelab.find.still import laid_out, still_lifes
    from lifelab.views.find import print_still_lifes

    _check(output, as_json)
    if as_json:
        warn_unused(context, "count", purpose="text, not JSON")
    result = still_lifes(cells, rule=rule, timeout=timeout)
    show: Callable[[], None]
    if as_json:
        show = partial(print_json, result.to_dict())
    elif count:
        show = partial(print, result.outcome if result.count is None else result.count)
    else:
        show = partial(print_still_lifes, result)
    found = laid_out(result.patterns) if output and result.patterns else None
    write_all(show, partial(_save, found, output))


def _check(output: str | None, as_json: bool) -> None:
    """Check that the output can be written, before a search that may take hours."""
    if output is not None:
        check_file_names({"--output": output}, prints_json=as_json)
        check_writable(output, Content.PICTURE if _is_picture(output) else Content.PATTERN)


def _show(finding: "Finding", sought: str, output: str | None, as_json: bool) -> None:
    from lifelab.views.find import finding_text

    show = partial(print_json, finding.to_dict()) if as_json else partial(print, finding_text(finding, sought))
    write_all(show, partial(_save, finding.pattern, output))


def _save(found: "lifelab.Pattern | lifelab.Board | None", path: str | None) -> None:
    if path is None:
        return
    if found is None:
        notify(f"Nothing was found, so {path} is not written.")
    elif _is_picture(path):
        lifelab.draw(found, path)
    else:
        found.save(path)


def _is_picture(path: str) -> bool:
    from lifelab.formats.writing import PICTURES, format_for

    return format_for(path) in PICTURES
