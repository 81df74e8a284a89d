"""The universes, as users name them and as Golly writes them after a rule."""

import re

from lifelab.base.errors import InputError, blaming, quoted
from lifelab.base.language import Message
from lifelab.geometry.rectangles import Size
from lifelab.geometry.surfaces import Bounds as Bounds
from lifelab.geometry.surfaces import Edges

PLANE = "plane"

_KINDS = {"T": Edges.TORUS, "P": Edges.DEAD, "K": Edges.KLEIN, "C": Edges.CROSS, "S": Edges.SPHERE}
_LETTERS = {edges: letter for letter, edges in _KINDS.items()} | {Edges.SHIFTED: "T", Edges.TUBE: "T", Edges.STRIP: "P"}
_SIDE = r"(\d{1,19})(\*?)([+-]\d{1,19})?"
_EXAMPLES = Message(
    "a torus T50,20 or T50+5,20, dead edges P50,20, a Klein bottle K50*,20, a cross-surface C50,20 or a sphere S50"
)


def parse_edges(edges: str, *, or_else: str = "") -> Edges:
    """The edges of a board, of a kind that needs nothing but a size."""
    named = Edges.named(edges)
    if named in (Edges.SHIFTED, Edges.TUBE, Edges.STRIP):
        raise InputError(
            "the edges {named} are given by a rule's suffix, such as B3/S23:T50+5,20, :T0,20 or :P0,20", named=named
        )
    if named is None:
        raise InputError(
            "edges must be torus, dead, {or_else}klein, cross-surface or sphere, not {edges}",
            or_else=or_else,
            edges=quoted(edges),
        )
    return named


def parse_universe(edges: str) -> Edges | None:
    """The edges that are named, or None for the plane."""
    return None if str(edges).strip().lower() == PLANE else parse_edges(edges, or_else=f"{PLANE}, ")


def board_bounds(size: Size, edges: Edges | None, like: Bounds | None = None) -> Bounds:
    """The bounds of a board, which is a torus by default. It keeps the seam of `like` if the edges agree."""
    if like and edges in (None, like.edges):
        return like.resized(size)
    return Bounds.checked(size, edges or Edges.TORUS, is_sideways=True)  # as Golly reads a K with no star


def split_suffix(rule: str | None) -> tuple[str | None, Bounds | None]:
    """`B3/S23:T50,20` as its rule and its bounds. No suffix, or two sides of 0, is the plane."""
    own, _, suffix = (rule or "").partition(":")
    grid = "".join(suffix.upper().split())
    if re.fullmatch(r"([TP]0+(,0+)?)?", grid):
        return own or None, None
    if not (match := re.fullmatch(rf"([TPKCS]){_SIDE}(?:[,X]{_SIDE})?", grid, re.ASCII)):
        raise InputError(
            "the grid {suffix} is not supported: expected {examples}", suffix=quoted(suffix), examples=_EXAMPLES
        )
    with blaming(Message("the grid {suffix}", suffix=quoted(suffix))):
        return own or None, _bounds(*match.groups(""))


def _bounds(letter: str, width: str, star: str, shift: str, height: str, side_star: str, side_shift: str) -> Bounds:
    edges = _KINDS[letter]
    shifts = (int(shift or 0), int(side_shift or 0))
    if (star and side_star) or ((star or side_star) and edges is not Edges.KLEIN):
        raise InputError("only a Klein bottle has a star, and on one side only")
    if all(shifts) or (any(shifts) and edges not in (Edges.TORUS, Edges.KLEIN)):
        raise InputError("only a torus or a Klein bottle has a shift, and on one side only")
    is_sideways = not star if edges is Edges.KLEIN else shifts[1] != 0
    if shifts[not is_sideways]:
        raise InputError("a Klein bottle's shift must be on its twisted side, as in K50*+1,20")
    return Bounds.checked(Size(int(width), int(height or width)), edges, shifts[is_sideways], is_sideways=is_sideways)


def suffix_of(bounds: Bounds) -> str:
    sides = [str(side) for side in bounds.size]
    sides[bounds.is_sideways] += "*" * (bounds.edges is Edges.KLEIN) + (f"{bounds.shift:+}" if bounds.shift else "")
    return _LETTERS[bounds.edges] + (sides[0] if bounds.edges is Edges.SPHERE else ",".join(sides))


def with_suffix(rule: str, bounds: Bounds | None) -> str:
    return f"{rule}:{suffix_of(bounds)}" if bounds else rule
