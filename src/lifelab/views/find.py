"""The results of searches, for a terminal."""

import sys

import numpy as np

from lifelab.analysis.usual_names import usual_name
from lifelab.find import Finding, Outcome, StillLifes
from lifelab.views.pictures import small_picture

_WIDEST_PICTURE = 72
_DRAWN_STILL_LIFES = 50


def described(kind: str, periods: list[int], speed: str | None, symmetry: str) -> str:
    """What was sought, in words. The arguments have been parsed, so only their white space needs cleaning."""
    conditions = [f"period {' or '.join(map(str, periods))}"]
    if speed:
        conditions.append(f"speed {speed}")
    if symmetry.upper() != "C1":
        conditions.append(f"symmetry {symmetry}")
    return " ".join(f"{kind} ({', '.join(conditions)})".split())


def finding_text(finding: Finding, sought: str) -> str:
    """A find is RLE, with its description and picture as comments, so that it can be piped or pasted."""
    where = f"in {finding.rule}" + (" within {}x{} cells".format(*finding.box) if finding.box else "")
    if finding.outcome is Outcome.NONE:
        return f"none: it is proven that there is no {sought} {where}"
    if finding.pattern is None:
        return f"not decided: the time ran out in the search for any {sought} {where}"
    lines = [f"found: {sought} {where}"]
    if finding.code:
        moves = finding.displacement and any(finding.displacement) and f"moves by {finding.displacement}"
        lines.append(", ".join(fact for fact in (finding.name, finding.code, moves) if fact))
    if finding.pattern.width <= _WIDEST_PICTURE:
        lines += map("".join, np.where(finding.pattern.to_array(), "O", "."))
    return "".join(f"#C {line}\n" for line in lines) + finding.pattern.to_rle().rstrip()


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
