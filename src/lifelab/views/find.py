"""The results of searches, for a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

import numpy as np
from numpy.typing import NDArray
from rich.console import Console
from rich.live import Live
from rich.text import Text

from lifelab.analysis.usual_names import usual_name
from lifelab.base.errors import printable
from lifelab.base.language import Message, either, said, say
from lifelab.find import Collisions, Finding, Findings, Outcome, StillLifes
from lifelab.find.widths import ShipProgress
from lifelab.patterns.languages import local_name
from lifelab.patterns.pattern import Pattern
from lifelab.views.pictures import small_picture

_WIDEST_PICTURE = 72
_DRAWN_STILL_LIFES = 50
_SECONDS_BETWEEN_LINES = 10
_ENDS_OF_LISTS = {
    None: Message("It is proven that there are no more."),
    "limit": Message("There are more. --limit sets how many are listed."),
    "timeout": Message("The time ran out, so there may be more."),
    "memory": Message("The memory ran out, so there may be more. --memory gives the search more."),
}


def described(kind: str, periods: list[int], speed: str | None, symmetry: str, *others: str) -> str:
    """What was sought, in words. The arguments have been parsed, so only their white space needs cleaning."""
    conditions = [say("period {period}", period=either(periods))]
    if speed:
        conditions.append(say("speed {speed}", speed=speed))
    if symmetry.upper() != "C1":
        conditions.append(say("symmetry {symmetry}", symmetry=symmetry))
    conditions += filter(None, others)
    return " ".join(f"{kind} ({', '.join(conditions)})".split())


def finding_text(finding: Finding, sought: str) -> str:
    """A find is RLE, with its description and picture as comments, so that it can be piped or pasted."""
    what = f"{sought} {_where(finding)}"
    if finding.pattern is not None:
        return _find_text(finding, [say("found: {what}", what=what)])
    lines = [_no_find_text(finding.outcome, what)]
    if finding.partial is not None:
        lines.append(say("The longest partial ship: {rle}", rle=_one_line(finding.partial)))
    return "\n".join(lines)


def findings_text(findings: Findings, sought: str) -> str:
    """The finds are RLEs one after another, which the other commands read as a collection."""
    what = f"{sought} {_where(findings)}"
    if not findings.finds:
        if findings.stopped_by == "memory":
            return say("not decided: the memory ran out in the search for any {what}", what=what)
        return _no_find_text(findings.outcome, what)
    title = say("found {finds:,} of: {what}", finds=len(findings.finds), what=what)
    comments = f"#C {title}\n#C {said(_ENDS_OF_LISTS[findings.stopped_by])}\n"
    return comments + "\n".join(_find_text(find, []) for find in findings.finds)


def _where(result: Finding | Findings) -> str:
    if result.width:
        return say("in {rule} within a width of {width}", rule=result.rule, width=result.width)
    if result.box:
        return say("in {rule} within {box} cells", rule=result.rule, box="{}x{}".format(*result.box))
    return say("in {rule}", rule=result.rule)


def _no_find_text(outcome: Outcome, what: str) -> str:
    if outcome is Outcome.NONE:
        return say("none: it is proven that there is no {what}", what=what)
    return say("not decided: the time ran out in the search for any {what}", what=what)


def _find_text(finding: Finding, lines: list[str]) -> str:
    assert finding.pattern is not None, "only a find is drawn"
    if finding.code:
        moves = any(finding.displacement or ()) and say("moves by {cells}", cells=finding.displacement)
        lines.append(", ".join(fact for fact in (local_name(finding.name or ""), finding.code, moves) if fact))
    if finding.pattern.width <= _WIDEST_PICTURE:
        lines += _drawn(finding.pattern.to_array())
    return "".join(f"#C {line}\n" for line in lines) + finding.pattern.to_rle().rstrip()


def _drawn(cells: NDArray[np.bool_]) -> list[str]:
    return list(map("".join, np.where(cells, "O", ".")))


def _one_line(pattern: Pattern) -> str:
    """The body of its RLE. With a header, a partial ship could be piped on as if it were a find."""
    return "".join(line for line in pattern.to_rle().splitlines() if not line.startswith(("#", "x")))


@contextmanager
def ship_progress() -> Iterator[Callable[[ShipProgress], None]]:
    """Gives a function that shows a row search on standard error: drawn on a terminal, and now and then in a log."""
    console = Console(stderr=True)
    live = Live(console=console, transient=True, redirect_stdout=False, auto_refresh=False)
    next_line = monotonic() + _SECONDS_BETWEEN_LINES

    def show(progress: ShipProgress) -> None:
        nonlocal next_line
        probe = say(", probed to {depth}", depth=progress.horizon) if progress.horizon > progress.depth + 1 else ""
        status = say(
            "{case}: depth {depth}{probe}, queue {queue:,}",
            case=progress.case,
            depth=progress.depth,
            probe=probe,
            queue=progress.queue,
        )
        if console.is_interactive:
            # The ship lies on its side, as a terminal has more columns than lines.
            picture = [] if progress.partial is None else _drawn(progress.partial.to_array().T)
            live.start()
            live.update(Text("\n".join([status, *picture]), no_wrap=True, overflow="crop"), refresh=True)
        elif monotonic() >= next_line:
            next_line = monotonic() + _SECONDS_BETWEEN_LINES
            partial = (
                "" if progress.partial is None else say(", longest partial ship {rle}", rle=_one_line(progress.partial))
            )
            print(status + partial, file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if live.is_started:
            live.stop()


def print_collisions(result: Collisions, making: str | None) -> None:
    """The collisions are RLEs one after another, so that they can be piped to a census."""
    what = say("of {gliders} gliders in {rule}", gliders=result.gliders, rule=result.rule)
    if making:
        what += " " + say("leaving just {object}", object=printable(making))
    if result.outcome is Outcome.NONE:
        proviso = say(", within the third glider's delay") if result.gliders == 3 else ""
        print(say("none: there is no collision {what}", what=what) + proviso)
    elif result.outcome is Outcome.NOT_DECIDED:
        print(_no_find_text(result.outcome, say("collision {what}", what=what)))
    else:
        print(
            "#C",
            say("found {count:,} collision {what}", "found {count:,} collisions {what}", count=result.count, what=what),
        )
        if not result.is_complete:
            print("#C", said(_ENDS_OF_LISTS["timeout"]))
    for collision in result.collisions:
        if collision.final_census is None:
            print("#C", say("does not settle"))
        else:
            counts = ((local_name(result.names.get(code, code)), n) for code, n in collision.final_census.items())
            left = ", ".join(f"{count} x " * (count > 1) + name for name, count in counts) or say("nothing")
            print("#C", say("leaves {objects}; lifespan {lifespan}", objects=left, lifespan=collision.lifespan))
        print(collision.rle, end="")


def print_still_lifes(result: StillLifes) -> None:
    """Print one still life a line, with pictures if they are few and the output is a terminal."""
    listed = len(result.codes)
    what = say(
        "{count:,} strict still life of {cells} in {rule}",
        "{count:,} strict still lifes of {cells} in {rule}",
        count=listed,
        cells=say("{count} cell", "{count} cells", count=result.population),
        rule=result.rule,
    )
    is_cut_short = result.outcome is Outcome.NOT_DECIDED
    print(say("not decided: the time ran out after {what}", what=what) if is_cut_short else what)
    is_drawn = listed <= _DRAWN_STILL_LIFES and sys.stdout.isatty()
    ascii_only = not sys.stdout.encoding.lower().startswith("utf")
    for code, pattern in zip(result.codes, result.patterns, strict=True):
        title = f"{code}  {local_name(usual_name(code, result.rule) or '')}".rstrip()
        picture = small_picture(list(pattern.cells()), ascii_only=ascii_only) if is_drawn else []
        print("\n  ".join([f"\n{title}", *picture]) if is_drawn else title)
