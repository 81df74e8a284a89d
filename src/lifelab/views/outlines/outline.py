"""The parts of an outline, and the wording that all results share."""

from collections.abc import Sequence
from typing import NamedTuple

from lifelab.geometry.surfaces import Edges
from lifelab.patterns.languages import translated
from lifelab.rules.rule import Rule

NOTHING = "-"

OBJECTS = (
    "Objects",
    "Ash is separated as on Catagolue, and each object has its apgcode. A bi-block is two blocks and a traffic "
    "light is four blinkers, but a pulsar is one object. In a field that has not settled, an object is a group of "
    "nearby cells that repeats when run alone. A code that begins wall_ leans on a dead edge, and one that begins "
    "ring_ goes right round a torus.",
)
SYMMETRY = (
    "Symmetry of an object",
    "The group of the square's symmetries that map each phase to itself: C1 (none), C2 or C4 (turns), D2 or D4 "
    "(one or two mirrors, upright for + and diagonal for x), or D8 (all). Any but C1 counts as symmetric.",
)


class Sheet(NamedTuple):
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    text_columns: int = 0  # those on the left. The others are numbers
    note: str = ""
    soups: Sequence[str] = ()  # if given, a page shows one under each row, whole, to be copied


class Exhibit(NamedTuple):
    """An object in a page's gallery."""

    code: str
    name: str | None
    period: int | None
    caption: str
    rule: Rule | None = None  # if the result has several


class Outline(NamedTuple):
    title: str
    lines: Sequence[str]
    sheets: Sequence[Sheet]
    definitions: Sequence[tuple[str, str]]
    gallery: Sequence[Exhibit] = ()
    leading_sheets: int = 0  # those that a page shows before its gallery


def many(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def kind_name(kind: str, language: str) -> str:
    return translated(kind.replace("_", " "), language) or ""


def universe(board: tuple[int, int] | None, edges: Edges | None) -> str:
    if board is None:
        return "the plane"
    return "{}x{} {}".format(*board, "torus" if edges is Edges.TORUS else "with dead edges")


def figure(value: float | None, spelling: str = ",.10g") -> str:
    return NOTHING if value is None else format(value, spelling)
