"""The named colonies that come with lifelab. Each is an RLE file in `colonies/`, with its facts in a comment."""

import textwrap
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from typing import Any

from lifelab.base.errors import InputError, quoted
from lifelab.cells.configuration import Configuration
from lifelab.formats.codes import read_apgcode
from lifelab.formats.document import Document, Notes
from lifelab.formats.object_names import NAMES, name_key
from lifelab.formats.rle import read_rle
from lifelab.patterns.pattern import Pattern
from lifelab.patterns.speeds import speed_of
from lifelab.rules.rule import Rule

GROUPS = "still life", "eater", "oscillator", "spaceship", "gun", "puffer", "rake", "methuselah", "other rule"
_FACTS = "Facts: "


@dataclass(frozen=True, slots=True)
class Colony:
    """`period` is that of the whole mechanism, debris included, and `displacement` is its move in that time."""

    name: str
    title: str
    group: str
    description: str
    discoverer: str | None
    period: int | None
    displacement: tuple[int, int] | None
    lifespan: int | None
    aliases: tuple[str, ...]
    pattern: Pattern = field(repr=False)

    @property
    def speed(self) -> str | None:
        """Such as `c/4 diagonal`, where c is one cell a generation. None if it stays in place."""
        return speed_of(self.period, self.displacement)

    def to_dict(self) -> dict[str, Any]:
        facts = "name title group description discoverer period displacement speed lifespan aliases"
        measures = "population", "width", "height"
        return {
            **{fact: getattr(self, fact) for fact in facts.split()},
            **{measure: getattr(self.pattern, measure) for measure in measures},
            "rule": str(self.pattern.rule),
            "rle": self.pattern.to_rle(),
        }


@cache
def library() -> tuple[Colony, ...]:
    """Every colony, by group, and the smallest first."""
    sources = [file for file in (files(__package__) / "colonies").iterdir() if file.name.endswith(".rle")]
    colonies = [_colony(file.name.removesuffix(".rle"), read_rle(file.read_text("utf-8"))) for file in sources]
    return tuple(
        sorted(colonies, key=lambda colony: (GROUPS.index(colony.group), colony.pattern.population, colony.name))
    )


def look_up(name: str | None) -> Colony | tuple[Colony, ...]:
    """One colony, a group such as `guns`, or with no name all of them."""
    if name is None:
        return library()
    group = tuple(colony for colony in library() if name_key(name).removesuffix("s") == name_key(colony.group))
    if found := group or _find_colony(name):
        return found
    raise InputError(f"the library has no pattern {quoted(name)}. {suggestion(name)}")


def _find_colony(name: str) -> Colony | None:
    """Case, spaces and punctuation are ignored."""
    spellings = {
        name_key(spelling): colony for colony in library() for spelling in (colony.name, colony.title, *colony.aliases)
    }
    return spellings.get(name_key(name))


def named_document(name: str) -> Document | None:
    """A colony, or an object that a census knows by name."""
    if colony := _find_colony(name):
        notes = Notes(colony.title, colony.discoverer or "", tuple(textwrap.wrap(colony.description, 67)))
        return Document(colony.pattern.configuration.cells, str(colony.pattern.rule), notes=notes)
    codes = {name_key(title): code for code, title in NAMES.items() if code.startswith("x")}
    return read_apgcode(codes[name_key(name)]) if name_key(name) in codes else None


def suggestion(name: str) -> str:
    names = [colony.name for colony in library()]
    close = [known for known in names if name and name_key(name) in name_key(known)]
    close = close or get_close_matches(name.lower(), names)
    return f"Did you mean {' or '.join(map(quoted, close[:3]))}?" if close else "`lifelab patterns` lists the names"


def _colony(name: str, document: Document) -> Colony:
    *description, last = document.notes.comments
    facts = dict(fact.split(" = ") for fact in last.removeprefix(_FACTS).split("; "))
    dx, _, dy = facts.get("displacement", "0,0").partition(",")
    return Colony(
        name,
        document.notes.name,
        facts["group"],
        " ".join(description),
        document.notes.author or None,
        period=int(facts["period"]) if "period" in facts else None,
        displacement=(int(dx), int(dy)) if "period" in facts else None,
        lifespan=int(facts["lifespan"]) if "lifespan" in facts else None,
        aliases=tuple(filter(None, facts.get("aliases", "").split(", "))),
        pattern=Pattern(Configuration(document.cells, Rule.parse(document.rule or "Life"))),
    )
