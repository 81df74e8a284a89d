"""Outer-totalistic rules and their spellings."""

import re
from dataclasses import dataclass

from lifelab.base.errors import InputError, quoted

_NAMED = {
    "life": "B3/S23",
    "conway": "B3/S23",
    "conwayslife": "B3/S23",
    "highlife": "B36/S23",
    "seeds": "B2/S",
    "dayandnight": "B3678/S34678",
    "day&night": "B3678/S34678",
}
_SPELLINGS = (
    r"b(?P<birth>\d*)(?:[/_]?s|/|$)(?P<survival>\d*)",
    r"s(?P<survival>\d*)(?:[/_]?b|/)(?P<birth>\d*)",
    r"(?P<survival>\d*)/b?(?P<birth>\d*)",
)
_LONGEST_SPELLING = 200
_HENSEL = r"(?:\d(?:-?[aceijknqrtwyz]+)?)*"
_OTHER_FAMILIES = {
    r".*:.*": "a rule with a grid suffix. Give the board's size and edges separately",
    r"map.*": "a MAP rule",
    r"r\d+,.*": "a Larger than Life or HROT rule",
    r"w\d+": "a one-dimensional rule",
    r".+super": "a Super rule, whose labelled states have a life of their own",
    r".+history": "a History rule, which is read only from a file, as the rule that it records",
    r"[\w-]*/[\w-]*/[cg]?\d+[hv]?|g\d+b.*s.*": "a Generations rule",
    r"[bs\d/]*\d[bs\d/]*h": "a hexagonal rule",
    r"b[\domp-]*/?s[\domp-]*h": "an isotropic hexagonal rule",
    r"[bs\d/]*\d[bs\d/]*v": "a von Neumann rule",
    rf"b{_HENSEL}[/_]?s{_HENSEL}|s?{_HENSEL}/b?{_HENSEL}": "an isotropic non-totalistic rule",
}


@dataclass(frozen=True, slots=True)
class Rule:
    """The numbers of live neighbours with which a dead cell is born, and a live cell survives."""

    birth: frozenset[int]
    survival: frozenset[int]

    def __post_init__(self) -> None:
        object.__setattr__(self, "birth", frozenset(self.birth))
        object.__setattr__(self, "survival", frozenset(self.survival))
        if not self.birth | self.survival <= set(range(9)):
            raise InputError(f"rule {self}: a cell has from 0 to 8 neighbours")
        if 0 in self.birth:
            raise InputError(f"rule {self}: B0 rules, where empty space comes alive, are not supported")

    @classmethod
    def parse(cls, rule: "Rule | str") -> "Rule":
        """`B3/S23`, `b3s23`, `S23/B3`, `23/3` and `Life` are all one rule."""
        if isinstance(rule, Rule):
            return rule
        text = re.sub(r"[\s']", "", str(rule)).lower()
        text = _NAMED.get(text, text).lower()
        for spelling in _SPELLINGS:
            if match := re.fullmatch(spelling, text, re.ASCII):
                return cls(frozenset(map(int, match["birth"])), frozenset(map(int, match["survival"])))
        for spelling, family in _OTHER_FAMILIES.items():
            if re.fullmatch(spelling, text[:_LONGEST_SPELLING]):
                raise InputError(f"rule {quoted(rule)} is not supported: it is {family}")
        tables = ". Rule tables are not supported" if re.fullmatch(r"[a-z]{2}[\w-]*", text) else ""
        raise InputError(f"unknown rule {quoted(rule)}: expected birth and survival counts, such as B3/S23{tables}")

    def __str__(self) -> str:
        return "B{}/S{}".format(*("".join(map(str, sorted(counts))) for counts in (self.birth, self.survival)))

    def __repr__(self) -> str:
        return f"Rule.parse('{self}')"


LIFE = Rule.parse("B3/S23")
