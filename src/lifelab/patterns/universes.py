"""The three universes, and how Golly writes them after a rule."""

import re
from typing import NamedTuple

from lifelab.base.errors import InputError, quoted
from lifelab.cells.geometry import Edges, Size

PLANE = "plane"

_LETTERS = {Edges.TORUS: "T", Edges.DEAD: "P"}
_OTHER_GRIDS = {
    r"K[\d*+,-]+": "a Klein bottle",
    r"C[\d,]+": "a cross-surface",
    r"S[\d,]+": "a sphere",
    r"T[\d,]+[+-][\d,]+": "a shifted torus",
    r"[TP](0+,\d+|\d+,0+)": "an infinite tube or strip",
}


class Bounds(NamedTuple):
    size: Size
    edges: Edges

    def __str__(self) -> str:
        return f"{self.size} torus" if self.edges is Edges.TORUS else f"{self.size} board with dead edges"


def parse_universe(edges: str) -> Edges | None:
    """None is the plane."""
    if str(edges).strip().lower() == PLANE:
        return None
    try:
        return Edges.parse(edges)
    except InputError:
        raise InputError(f"edges must be torus, dead or {PLANE}, not {quoted(edges)}") from None


def split_suffix(rule: str | None) -> tuple[str | None, Bounds | None]:
    """`B3/S23:T50,20` as its rule and its board. No suffix, or sides of 0, is the plane."""
    own, _, suffix = (rule or "").partition(":")
    grid = "".join(suffix.upper().split())
    if re.fullmatch(r"([TP]0+(,0+)?)?", grid):
        return own or None, None
    for spelling, name in _OTHER_GRIDS.items():
        if re.fullmatch(spelling, grid):
            raise InputError(f"the grid {quoted(suffix)} is not supported: it is {name}")
    if not (match := re.fullmatch(r"([TP])(\d{1,19})(?:[,X](\d{1,19}))?", grid)):
        raise InputError(f"the grid {quoted(suffix)} is not supported: expected a torus T50,20 or dead edges P50,20")
    edges = next(edges for edges, letter in _LETTERS.items() if letter == match[1])
    return own or None, Bounds(Size.parse((int(match[2]), int(match[3] or match[2]))), edges)


def with_suffix(rule: str, bounds: Bounds | None) -> str:
    return "{}:{}{},{}".format(rule, _LETTERS[bounds.edges], *bounds.size) if bounds else rule
