"""One word that names a census's start in full, so that it opens with no options.

    soup:demo7                               Life on the plane, with no symmetry
    soup/D8_1/B36/S23:demo7                  the symmetry and the rule
    soup/64x64/C2_4/0.35/B3/S23:demo7        the size, symmetry and density of a soup on the plane, and the rule
    soup/50x20/torus/0.35/B3/S23:my%20seed7  a board's size, edges and density, and the rule
    soup/rle/B3/S23:b2o-2o-bo                one of the user's own starts, as its runs with - for $

All that follows `soup:` is the seed, as it stands. In the longer forms the seed is percent-encoded,
so that a shell, a spreadsheet or a wrapped line cannot change it.
"""

import re
from dataclasses import dataclass
from urllib.parse import quote, unquote

from lifelab.base import defaults
from lifelab.base.errors import InputError, blaming, quoted
from lifelab.cells.strips import Strips
from lifelab.formats.rle import scan_runs
from lifelab.geometry.rectangles import Size
from lifelab.geometry.surfaces import Edges
from lifelab.geometry.universes import parse_edges
from lifelab.patterns.random_boards import check_density
from lifelab.patterns.soup_shapes import SoupShape, parse_symmetry
from lifelab.patterns.soups import check_seed, soup_cells
from lifelab.rules.rule import LIFE, Rule

SOUP = "soup:"

_START = re.compile(r"soup(:|/[^:]*:)")
_IN_FULL = re.compile(
    r"""soup/
    (?: (?P<size>\d+x\d+) / (?P<setting>[A-Za-z][^/:]*|\d+x\d+) / (?P<density>\d*\.?\d+(?:e-\d+)?)
      | (?P<symmetry>rle|[CDcdi][^/:]*|\d+x\d+) )
    / (?P<rule>[^:]+) : (?P<seed>.*)""",
    re.VERBOSE,
)
_SYMMETRY = re.compile(r"(?i)i*(?:[cd]\d|\d+x)")
_RUNS = "rle"


@dataclass(frozen=True, slots=True)
class SoupSpec:
    """A soup on the plane, or a random board if it has a size, edges and a density."""

    seed: str  # or the runs of one of the user's own starts
    rule: Rule = LIFE
    symmetry: str = defaults.SYMMETRY
    size: Size | None = None
    edges: Edges | None = None
    density: float | None = None
    # These are for a soup on the plane that does not come from a digest:
    soup_size: Size | None = None
    soup_density: float | None = None

    @classmethod
    def of_soup(cls, seed: str, rule: Rule, shape: SoupShape) -> "SoupSpec":
        return cls(seed, rule, shape.symmetry, soup_size=shape.size, soup_density=shape.density)

    @classmethod
    def of_runs(cls, runs: str, rule: Rule) -> "SoupSpec":
        return cls("".join(runs.split()).replace("$", "-"), rule, _RUNS)

    @classmethod
    def parse(cls, text: str) -> "SoupSpec":
        if text.startswith(SOUP):
            return cls(check_seed(text.removeprefix(SOUP)))
        with blaming(quoted(text)):
            parts = _IN_FULL.fullmatch(text.rstrip())
            if not parts:
                raise InputError("expected soup/SYMMETRY/RULE:SEED, or soup/WxH/EDGES/DENSITY/RULE:SEED")
            rule = Rule.parse(parts["rule"])
            if parts["symmetry"] == _RUNS:
                return cls(parts["seed"], rule, _RUNS)
            seed = check_seed(unquote(parts["seed"], errors="surrogateescape"))
            if parts["symmetry"]:
                return cls(seed, rule, parse_symmetry(parts["symmetry"]))
            density = check_density(float(parts["density"]))
            if _SYMMETRY.match(parts["setting"]):
                return cls.of_soup(seed, rule, SoupShape.of(parts["setting"], parts["size"], density))
            edges = parse_edges(parts["setting"])
            return cls(seed, rule, size=Size.parse(parts["size"]), edges=edges, density=density)

    def cells(self, rule: Rule, symmetry: str | None = None, density: float | None = None) -> Strips:
        """Of a start on the plane. A symmetry or a density overrides its own."""
        if self.symmetry != _RUNS:
            density = self.soup_density if density is None else check_density(density)
            return soup_cells(self.seed, SoupShape.of(symmetry or self.symmetry, self.soup_size, density), rule)
        if symmetry or density is not None:
            raise InputError("a symmetry and a density are for a random start, and this one is spelled out")
        return scan_runs(self.seed.replace("-", "$"), str(rule)).cells()

    def __str__(self) -> str:
        seed = quote(self.seed, safe="")
        if self.size:
            return f"soup/{self.size.width}x{self.size.height}/{self.edges}/{self.density}/{self.rule}:{seed}"
        if size := self.soup_size:
            return f"soup/{size.width}x{size.height}/{self.symmetry}/{self.soup_density}/{self.rule}:{seed}"
        if (seed, self.rule, self.symmetry) == (self.seed, LIFE, defaults.SYMMETRY):
            return SOUP + seed
        return f"soup/{self.symmetry}/{self.rule}:{seed}"


def is_soup(source: object) -> bool:
    """Whether a source names a soup or a random board, and not a file or a colony."""
    return isinstance(source, str) and bool(_START.match(source))
