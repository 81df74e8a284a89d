"""`lifelab find`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

import lifelab
from lifelab.base import defaults
from lifelab.base.files import check_writable
from lifelab.cli.options import PATTERN_HELP, AsJson, PlainRule, SettingsFile
from lifelab.cli.outputs import refuse_standard_output

if TYPE_CHECKING:
    from lifelab.find import Finding

find = Typer(
    name="find", help="Search for predecessors, oscillators, spaceships and still lifes.", no_args_is_help=True
)


def _tried(path: Path | None) -> Path | None:
    """Before a search that may take hours."""
    if path is not None:
        from lifelab.patterns.formats.writing import format_for

        refuse_standard_output("output", path)
        format_for(path)
        check_writable(path)
    return path


Box = Annotated[str | None, Option(metavar="WxH", help="Every phase must fit here. Growing squares if not given.")]
Symmetry = Annotated[str, Option(metavar="Y", help="Of every phase: C1, C2, C4, D2_+, D2_x, D4_+, D4_x or D8.")]
Timeout = Annotated[float | None, Option(metavar="SECONDS", help="Then the answer is 'not decided'.")]
Output = Annotated[
    Path | None, Option("-o", "--output", metavar="FILE", callback=_tried, help="Also save or draw what is found.")
]


@find.command()
def predecessor(
    pattern: Annotated[str, Argument(metavar="PATTERN", help=f"What the predecessor must become. {PATTERN_HELP}")],
    box: Annotated[str | None, Option(metavar="WxH", help="Search this box, centred on the pattern.")] = None,
    margin: Annotated[
        int | None, Option(metavar="N", help="Or the pattern's box and N more cells on each side; 3 if not given.")
    ] = None,
    generations: Annotated[int, Option("-g", "--generations", metavar="N", help="How far to go back.")] = 1,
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
    finding = predecessor(
        target, box=box, margin=margin, generations=generations, loose=loose, rule=rule, timeout=timeout
    )
    _show(finding, "predecessor" + (f" {generations} generations back" if generations > 1 else ""), output, as_json)


@find.command()
def oscillator(
    period: Annotated[int, Option("-p", "--period", metavar="P", help="The exact period.")] = 2,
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

    finding = oscillator(period, box=box, symmetry=symmetry, rule=rule, timeout=timeout)
    _show(finding, described("oscillator", [period], None, symmetry), output, as_json)


@find.command()
def ship(
    period: Annotated[
        int | None,
        Option("-p", "--period", metavar="P", help="If not given, the speed's denominator and its multiples up to 4."),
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

    finding = ship(period, speed=speed, box=box, symmetry=symmetry, rule=rule, timeout=timeout)
    period = finding.period or period
    sought = described("spaceship", [period] if period else ship_periods(speed), speed, symmetry)
    _show(finding, sought, output, as_json)


@find.command()
def still_lifes(
    cells: Annotated[int, Argument(metavar="N", help="The number of live cells.")],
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

    result = still_lifes(cells, rule=rule, timeout=timeout)
    if as_json:
        print(json.dumps(result.to_dict(), indent=2))
    elif count:
        print(result.outcome if result.count is None else result.count)
    else:
        print_still_lifes(result)
    if output and result.patterns:
        _save(laid_out(result.patterns), output)


def _show(finding: "Finding", sought: str, output: Path | None, as_json: bool) -> None:
    """The result is printed first, so that a file that cannot be written does not lose it."""
    from lifelab.views.find import finding_text

    print(json.dumps(finding.to_dict(), indent=2) if as_json else finding_text(finding, sought))
    if output and finding.pattern is not None:
        _save(finding.pattern, output)


def _save(found: "lifelab.Pattern | lifelab.Board", path: Path) -> None:
    from lifelab.patterns.formats.writing import PICTURES, format_for

    if format_for(path) in PICTURES:
        lifelab.draw(found, path)
    else:
        found.save(path)
