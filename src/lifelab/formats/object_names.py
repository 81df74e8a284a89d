"""What the Life community calls objects. The names are in `object_names.txt`, which credits their sources."""

import re
import unicodedata
from pathlib import Path
from typing import NamedTuple

_LIFE = "B3/S23"


class NamedObject(NamedTuple):
    rule: str
    code: str
    names: tuple[str, ...]  # the usual one first


def _read(text: str) -> list[NamedObject]:
    objects = []
    rule = _LIFE
    for line in text.splitlines():
        if line.startswith("["):
            rule = line.strip("[]")
        elif not line.startswith("#"):
            code, names = line.split("\t")
            objects.append(NamedObject(rule, code, tuple(names.split("|"))))
    return objects


NAMED_OBJECTS = _read(Path(__file__).with_suffix(".txt").read_text("utf-8"))
NAMES = {named.code: named.names[0] for named in NAMED_OBJECTS if named.rule == _LIFE}
NAMES_IN_OTHER_RULES = {(named.rule, named.code): named.names[0] for named in NAMED_OBJECTS if named.rule != _LIFE}


def name_key(name: str) -> str:
    """The same for two spellings that differ only in case, spaces and punctuation."""
    return re.sub(r"[\s_'\u2019-]", "", unicodedata.normalize("NFC", name)).casefold()
