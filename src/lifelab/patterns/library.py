"""The patterns that open by name.

A colony is an RLE file in `colonies/`, with its facts in a comment. Any other named object is known by its code.
"""

import textwrap
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from typing import Any

from lifelab.base.errors import InputError, quoted
from lifelab.base.language import Message, either, in_plain_text
from lifelab.cells.configuration import Configuration
from lifelab.formats.codes import read_apgcode
from lifelab.formats.document import Document, Notes
from lifelab.formats.object_names import NAMED_OBJECTS, NamedObject, name_key
from lifelab.formats.rle import read_rle
from lifelab.patterns.languages import in_english
from lifelab.patterns.pattern import Pattern
from lifelab.patterns.speeds import speed_of
from lifelab.rules.rule import Rule

GROUPS = "still life", "eater", "oscillator", "spaceship", "gun", "puffer", "rake", "methuselah", "other rule"
_GROUPS_BY_PREFIX = {"xs": "still life", "xp": "oscillator", "xq": "spaceship"}
_LONGEST_SHOWN_CODE = 80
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
            **{text: in_plain_text(getattr(self, text)) for text in ("description", "discoverer", "speed")},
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
    """One colony or named object, a group such as `guns`, or with no name all the colonies."""
    if name is None:
        return library()
    key = name_key(in_english(name))
    group = tuple(colony for colony in library() if key.removesuffix("s") == name_key(colony.group))
    if found := group or _find_colony(name) or _as_colony(_find_object(name)):
        return found
    raise InputError("the library has no pattern {name}. {other_name}", name=quoted(name), other_name=suggestion(name))


def named_document(name: str) -> Document | None:
    """A colony, or any object that has a name."""
    if colony := _find_colony(name):
        notes = Notes(colony.title, colony.discoverer or "", tuple(textwrap.wrap(colony.description, 67)))
        return Document(colony.pattern.configuration.cells, str(colony.pattern.rule), notes=notes)
    if named := _find_object(name):
        return Document(read_apgcode(named.code).cells, named.rule, notes=Notes(named.names[0]))
    return None


def suggestion(name: str) -> str:
    """The colonies come first, as they are the best known."""
    colonies = [colony.name for colony in library()]
    others = [named.names[0] for key, named in _objects_by_key().items() if key not in _colonies_by_key()]
    spellings = {known.lower(): known for known in [*others, *colonies]}
    close = [known for known in colonies if name and name_key(name) in name_key(known)]
    close = close or get_close_matches(name.lower(), colonies, cutoff=0.8)
    close = close or [spellings[known] for known in get_close_matches(name.lower(), spellings, cutoff=0.75)]
    close = close or get_close_matches(name.lower(), colonies)
    if not close:
        return Message("`lifelab patterns` lists the names")
    return Message("Did you mean {names}?", names=either(map(quoted, close[:3])))


def _find_colony(name: str) -> Colony | None:
    """Case, spaces and punctuation are ignored, and the name may be in Russian."""
    return _colonies_by_key().get(name_key(in_english(name)))


def _find_object(name: str) -> NamedObject | None:
    return _objects_by_key().get(name_key(in_english(name)))


@cache
def _colonies_by_key() -> dict[str, Colony]:
    return {name_key(name): colony for colony in library() for name in (colony.name, colony.title, *colony.aliases)}


@cache
def _objects_by_key() -> dict[str, NamedObject]:
    """Only those whose code spells their cells. Life's come before those of other rules."""
    spelled = [named for named in NAMED_OBJECTS if named.code.startswith("x")]
    return {name_key(name): named for named in reversed(spelled) for name in named.names}


def _as_colony(named: NamedObject | None) -> Colony | None:
    if named is None:
        return None
    pattern = Pattern(Configuration(read_apgcode(named.code).cells, Rule.parse(named.rule)))
    title, *aliases = named.names
    return Colony(
        name=title.lower().replace(" ", "-"),
        title=title,
        group=_GROUPS_BY_PREFIX[named.code[:2]],
        description=Message("Its code is {code}.", code=named.code) if len(named.code) < _LONGEST_SHOWN_CODE else "",
        discoverer=None,
        period=pattern.period,
        displacement=pattern.displacement,
        lifespan=None,
        aliases=tuple(aliases),
        pattern=pattern,
    )


def _colony(name: str, document: Document) -> Colony:
    *description, last = document.notes.comments
    facts = dict(fact.split(" = ") for fact in last.removeprefix(_FACTS).split("; "))
    dx, _, dy = facts.get("displacement", "0,0").partition(",")
    return Colony(
        name,
        document.notes.name,
        facts["group"],
        Message(" ".join(description)),
        Message(document.notes.author) or None,
        period=int(facts["period"]) if "period" in facts else None,
        displacement=(int(dx), int(dy)) if "period" in facts else None,
        lifespan=int(facts["lifespan"]) if "lifespan" in facts else None,
        aliases=tuple(filter(None, facts.get("aliases", "").split(", "))),
        pattern=Pattern(Configuration(document.cells, Rule.parse(document.rule or "Life"))),
    )
