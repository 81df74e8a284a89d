"""One word that names a census's start in full, so that it opens with no options.

    soup:demo7                               Life on the plane, with no symmetry
    soup/D8_1/B36/S23:demo7                  the symmetry and the rule
    soup/50x20/torus/0.35/B3/S23:my%20seed7  a board's size, edges and density, and the rule

All that follows `soup:` is the seed, as it stands. In the longer forms the seed is percent-encoded,
so that a shell, a spreadsheet or a wrapped line cannot change it.
"""

import re
from dataclasses import dataclass
from urllib.parse import quote, unquote

from lifelab.base import defaults
from lifelab.base.errors import InputError, blaming, quoted
from lifelab.geometry.rectangles import Size
from lifelab.geometry.surfaces import Edges
from lifelab.geometry.universes import parse_edges
from lifelab.patterns.random_boards import check_density
from lifelab.patterns.soups import check_seed, parse_symmetry
from lifelab.rules.rule import LIFE, Rule

SOUP = "soup:"

_START = re.compile(r"soup(:|/[^:]*:)")
_IN_FULL = re.compile(
    r"""soup/
    (?: (?P<size>\d+x\d+) / (?P<edges>[^/:]+) / (?P<density>\d*\.?\d+(?:e-\d+)?) | (?P<symmetry>[CDcd][^/:]*) )
    / (?P<rule>[^:]+) : (?P<seed>.*)""",
    re.VERBOSE,
)


@dataclass(frozen=True, slots=True)
class SoupSpec:
    """A soup on the plane, or a random board if it has a size, edges and a density."""

    seed: str
    rule: Rule = LIFE
    symmetry: str = defaults.SYMMETRY
    size: Size | None = None
    edges: Edges | None = None
    density: float | None = None

    @classmethod
    def parse(cls, text: str) -> "SoupSpec":
        if text.startswith(SOUP):
            return cls(check_seed(text.removeprefix(SOUP)))
        with blaming(quoted(text)):
            parts = _IN_FULL.fullmatch(text.rstrip())
            if not parts:
                raise InputError("expected soup/SYMMETRY/RULE:SEED, or soup/WxH/EDGES/DENSITY/RULE:SEED")
            seed = check_seed(unquote(parts["seed"], errors="surrogateescape"))
            rule = Rule.parse(parts["rule"])
            if parts["symmetry"]:
                return cls(seed, rule, parse_symmetry(parts["symmetry"]))
            density = check_density(float(parts["density"]))
            return cls(seed, rule, size=Size.parse(parts["size"]), edges=parse_edges(parts["edges"]), density=density)

    def __str__(self) -> str:
        seed = quote(self.seed, safe="")
        if self.size:
            return f"soup/{self.size.width}x{self.size.height}/{self.edges}/{self.density}/{self.rule}:{seed}"
        if (seed, self.rule, self.symmetry) == (self.seed, LIFE, defaults.SYMMETRY):
            return SOUP + seed
        return f"soup/{self.symmetry}/{self.rule}:{seed}"


def is_soup(source: object) -> bool:
    """Whether a source names a soup or a random board, and not a file or a colony."""
    return isinstance(source, str) and bool(_START.match(source))
