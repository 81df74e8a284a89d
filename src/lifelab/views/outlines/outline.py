"""The parts of an outline, and the wording that all results share."""

from collections.abc import Sequence
from typing import NamedTuple

from lifelab.base.language import Message, current_language, number, said, say
from lifelab.geometry.surfaces import Edges
from lifelab.patterns.languages import local_name
from lifelab.rules.rule import Rule

NOTHING = "-"

OBJECTS = (
    Message("Objects"),
    Message(
        "Ash is separated as on Catagolue, and each object has its apgcode. A bi-block is two blocks and a traffic "
        "light is four blinkers, but a pulsar is one object. In a field that has not settled, an object is a group of "
        "nearby cells that repeats when run alone. A code that begins wall_ leans on a dead edge, and one that begins "
        "ring_ goes right round a torus."
    ),
)
SYMMETRY = (
    Message("Symmetry of an object"),
    Message(
        "The group of the square's symmetries that map each phase to itself: C1 (none), C2 or C4 (turns), D2 or D4 "
        "(one or two mirrors, upright for + and diagonal for x), or D8 (all). Any but C1 counts as symmetric."
    ),
)


class Sheet(NamedTuple):
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    text_columns: int = 0  # those on the left. The others are numbers
    note: str = ""
    soups: Sequence[str] = ()  # if given, a page shows one under each row, whole, to be copied
    is_a_list: bool = False  # A page folds the end of a list away, as its first rows say the most.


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
    definitions: Sequence[tuple[str, str]]  # A page translates those that are still messages.
    gallery: Sequence[Exhibit] = ()
    leading_sheets: int = 0  # those that a page shows before its gallery
    headlines: Sequence[tuple[str, str]] = ()  # the main figures and what they are, which a page shows large


def kind_name(kind: str) -> str:
    return local_name(kind.replace("_", " "))


def object_name(name: str | None, language: str) -> str:
    """A result has its names in its own `language` already. Those of the user's templates are among them."""
    return local_name(name or "") if language != current_language() else name or ""


def universe(board: tuple[int, int], edges: Edges | None) -> str:
    size = "{}x{}".format(*board)
    return say("{size} torus", size=size) if edges is Edges.TORUS else say("{size} with dead edges", size=size)


def setting(rule: Rule, board: object) -> str:
    """The rule, and where it runs: on a board with this description, or else on the plane."""
    if board is None:
        return say("{rule} on the plane", rule=rule)
    return say("{rule} on a {board}", rule=rule, board=board)


def generations(count: int) -> str:
    return say("{count:,} generation", "{count:,} generations", count=count)


def boards(count: int) -> str:
    return say("{count:,} board", "{count:,} boards", count=count)


def objects(count: int) -> str:
    return say("{count:,} object", "{count:,} objects", count=count)


def live_cells(count: int) -> str:
    return say("{count:,} live cell", "{count:,} live cells", count=count)


def stable_phase(definition: str) -> str:
    return say("The stable phase begins at {definition}.", definition=said(definition))


def figure(value: float | None, spelling: str = ",.10g") -> str:
    return NOTHING if value is None else number(value, spelling)
