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
from lifelab.find import Collisions, Finding, Findings, Outcome, StillLifes
from lifelab.find.widths import ShipProgress
from lifelab.patterns.pattern import Pattern
from lifelab.views.pictures import small_picture

_WIDEST_PICTURE = 72
_DRAWN_STILL_LIFES = 50
_SECONDS_BETWEEN_LINES = 10
_ENDS_OF_LISTS = {
    None: "It is proven that there are no more.",
    "limit": "There are more. --limit sets how many are listed.",
    "timeout": "The time ran out, so there may be more.",
    "memory": "The memory ran out, so there may be more. --memory gives the search more.",
}


def described(kind: str, periods: list[int], speed: str | None, symmetry: str, *others: str) -> str:
    """What was sought, in words. The arguments have been parsed, so only their white space needs cleaning."""
    conditions = [f"period {' or '.join(map(str, periods))}"]
    if speed:
        conditions.append(f"speed {speed}")
    if symmetry.upper() != "C1":
        conditions.append(f"symmetry {symmetry}")
    conditions += filter(None, others)
    return " ".join(f"{kind} ({', '.join(conditions)})".split())


def finding_text(finding: Finding, sought: str) -> str:
    """A find is RLE, with its description and picture as comments, so that it can be piped or pasted."""
    where = _where(finding)
    if finding.pattern is None:
        partial = "" if finding.partial is None else f"\nThe longest partial ship: {_one_line(finding.partial)}"
        return _no_find_text(finding.outcome, f"{sought} {where}") + partial
    return _find_text(finding, [f"found: {sought} {where}"])


def findings_text(findings: Findings, sought: str) -> str:
    """The finds are RLEs one after another, which the other commands read as a collection."""
    what = f"{sought} {_where(findings)}"
    if not findings.finds:
        if findings.stopped_by == "memory":
            return f"not decided: the memory ran out in the search for any {what}"
        return _no_find_text(findings.outcome, what)
    title = f"#C found {len(findings.finds):,} of: {what}\n#C {_ENDS_OF_LISTS[findings.stopped_by]}\n"
    return title + "\n".join(_find_text(find, []) for find in findings.finds)


def _where(result: Finding | Findings) -> str:
    if result.width:
        return f"in {result.rule} within a width of {result.width}"
    return f"in {result.rule}" + (" within {}x{} cells".format(*result.box) if result.box else "")


def _no_find_text(outcome: Outcome, what: str) -> str:
    if outcome is Outcome.NONE:
        return f"none: it is proven that there is no {what}"
    return f"not decided: the time ran out in the search for any {what}"


def _find_text(finding: Finding, lines: list[str]) -> str:
    assert finding.pattern is not None, "only a find is drawn"
    if finding.code:
        moves = finding.displacement and any(finding.displacement) and f"moves by {finding.displacement}"
        lines.append(", ".join(fact for fact in (finding.name, finding.code, moves) if fact))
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
        probe = f", probed to {progress.horizon}" if progress.horizon > progress.depth + 1 else ""
        status = f"{progress.case}: depth {progress.depth}{probe}, queue {progress.queue:,}"
        if console.is_interactive:
            # The ship lies on its side, as a terminal has more columns than lines.
            picture = [] if progress.partial is None else _drawn(progress.partial.to_array().T)
            live.start()
            live.update(Text("\n".join([status, *picture]), no_wrap=True, overflow="crop"), refresh=True)
        elif monotonic() >= next_line:
            next_line = monotonic() + _SECONDS_BETWEEN_LINES
            partial = "" if progress.partial is None else f", longest partial ship {_one_line(progress.partial)}"
            print(status + partial, file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if live.is_started:
            live.stop()


def print_collisions(result: Collisions, making: str | None) -> None:
    """The collisions are RLEs one after another, so that they can be piped to a census."""
    what = f"of {result.gliders} gliders in {result.rule}" + (f" leaving just {printable(making)}" if making else "")
    if result.outcome is Outcome.NONE:
        print(f"none: there is no collision {what}" + ", within the third glider's delay" * (result.gliders == 3))
    elif result.outcome is Outcome.NOT_DECIDED:
        print(_no_find_text(result.outcome, f"collision {what}"))
    else:
        print(f"#C found {result.count:,} collision{'s' * (result.count > 1)} {what}")
        if not result.is_complete:
            print(f"#C {_ENDS_OF_LISTS['timeout']}")
    for collision in result.collisions:
        if collision.final_census is None:
            print("#C does not settle")
        else:
            counts = collision.final_census.items()
            left = ", ".join(f"{count} x " * (count > 1) + result.names.get(code, code) for code, count in counts)
            print(f"#C leaves {left or 'nothing'}" + f"; lifespan {collision.lifespan}")
        print(collision.rle, end="")


def print_still_lifes(result: StillLifes) -> None:
    """Print one still life a line, with pictures if they are few and the output is a terminal."""
    listed = len(result.codes)
    what = f"strict still life{'s' * (listed != 1)} of {result.population} cell{'s' * (result.population > 1)}"
    if result.outcome is Outcome.NOT_DECIDED:
        print(f"not decided: the time ran out after {listed:,} {what} in {result.rule}")
    else:
        print(f"{listed:,} {what} in {result.rule}")
    is_drawn = listed <= _DRAWN_STILL_LIFES and sys.stdout.isatty()
    ascii_only = not sys.stdout.encoding.lower().startswith("utf")
    for code, pattern in zip(result.codes, result.patterns, strict=True):
        title = f"{code}  {usual_name(code, result.rule) or ''}".rstrip()
        picture = small_picture(list(pattern.cells()), ascii_only=ascii_only) if is_drawn else []
        print("\n  ".join([f"\n{title}", *picture]) if is_drawn else title)
