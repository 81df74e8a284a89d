"""Bring the catalogues in `src/lifelab/locale` up to date with the messages in the source.

    python tools/messages.py          update every catalogue, and say what each one lacks
    python tools/messages.py de       start a German one

New messages get an empty translation, and those that the source no longer has are dropped.
"""

import ast
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from string import Formatter
from typing import Any

import polib
import typer

import lifelab
from lifelab.base.language import CATALOGUES
from lifelab.cli.main import app
from lifelab.cli.usage import help_texts
from lifelab.patterns.languages import NAME
from lifelab.patterns.library import GROUPS

SOURCE = Path(lifelab.__file__).parent
# Each takes a template, and perhaps its plural.
TAKERS = {
    "Message",
    "say",
    "notify",
    "InputError",
    "DoesNotSettleError",
    "CapError",
    "LockedError",
    "OutputError",
    "ClosedPipeError",
}
_HEADER = {
    "Project-Id-Version": "lifelab",
    "MIME-Version": "1.0",
    "Content-Type": "text/plain; charset=UTF-8",
    "Content-Transfer-Encoding": "8bit",
    "Plural-Forms": "nplurals=2; plural=(n != 1);",
}


def calls() -> Iterator[tuple[str, str, ast.Call]]:
    """Each call in the source that takes a message: its file, the name that is called, and the call."""
    for path in sorted(SOURCE.rglob("*.py")):
        found = [node for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, ast.Call)]
        for call in sorted(found, key=lambda node: (node.lineno, node.col_offset)):
            name = getattr(call.func, "id", "")
            if call.args and (name in TAKERS or name == "say_as"):
                yield path.relative_to(SOURCE).as_posix(), name, call


def literals_of(call: ast.Call) -> list[str]:
    return [each.value for each in call.args if isinstance(each, ast.Constant) and isinstance(each.value, str)]


def fields_of(template: str) -> set[tuple[str, str]]:
    """The name and the format of each placeholder."""
    return {(name, spelling or "") for _, name, spelling, _ in Formatter().parse(template) if name is not None}


def messages() -> list[polib.POEntry]:
    """Every message once, with the files that have it."""
    entries: dict[tuple[str | None, str], polib.POEntry] = {}
    for place, entry in (*_in_source(), *_in_help(typer.main.get_command(app)), *_in_library()):
        kept = entries.setdefault((entry.msgctxt, entry.msgid), entry)
        if kept.msgid_plural != entry.msgid_plural:
            raise ValueError(f"{entry.msgid!r} has another plural in {place}")
        if (place, "") not in kept.occurrences:
            kept.occurrences.append((place, ""))
    return list(entries.values())


def _in_source() -> Iterator[tuple[str, polib.POEntry]]:
    for place, name, call in calls():
        texts = literals_of(call)
        if name == "say_as" and len(texts) == 2:
            yield place, polib.POEntry(msgctxt=texts[0], msgid=texts[1])
        elif texts and name != "say_as" and _is_worded(texts[0]):
            flags = ["python-brace-format"] if call.keywords else []
            yield place, polib.POEntry(msgid=texts[0], msgid_plural="".join(texts[1:]), flags=flags)


def _is_worded(template: str) -> bool:
    """Whether it has letters, or values side by side whose order a language may change."""
    return bool(re.search("[A-Za-z]", re.sub(r"\{.*?\}", "", template)) or re.fullmatch(r"\{\w+\} \{\w+\}", template))


def _in_help(command: Any) -> Iterator[tuple[str, polib.POEntry]]:
    for owner, name in help_texts(command):
        yield "--help", polib.POEntry(msgid=getattr(owner, name))
    for listed in getattr(command, "commands", {}).values():
        yield from _in_help(listed)


def _in_library() -> Iterator[tuple[str, polib.POEntry]]:
    place = "patterns/colonies"
    kinds = [kind.replace("_", " ") for kind in lifelab.Kind]
    for name in (*kinds, *GROUPS, *(colony.title.lower() for colony in lifelab.library())):
        yield place, polib.POEntry(msgctxt=NAME, msgid=name)
    for colony in lifelab.library():
        if colony.description:
            yield place, polib.POEntry(msgid=colony.description)
        if re.search(r"\b(and|by|the)\b|\ds", colony.discoverer or ""):  # A bare name needs no translation.
            yield place, polib.POEntry(msgid=colony.discoverer)


def updated(old: polib.POFile) -> polib.POFile:
    """The names of other objects are kept, as a translator may add any."""
    new = polib.POFile(wrapwidth=0)  # A message on one line can be found with grep.
    new.header = old.header
    new.metadata = old.metadata
    known = {(entry.msgctxt, entry.msgid): entry for entry in old}
    for entry in messages():
        if entry.msgid_plural:
            entry.msgstr_plural = dict.fromkeys(range(forms_in(old)), "")
        earlier = known.pop((entry.msgctxt, entry.msgid), None)
        if earlier and earlier.msgid_plural == entry.msgid_plural:
            entry.msgstr = earlier.msgstr
            entry.msgstr_plural |= earlier.msgstr_plural
            entry.tcomment = earlier.tcomment
            entry.flags += ["fuzzy"] * earlier.fuzzy
        new.append(entry)
    new.extend(entry for entry in known.values() if entry.msgctxt == NAME)
    return new


def forms_in(catalogue: polib.POFile) -> int:
    return int(re.findall(r"nplurals *= *(\d+)", catalogue.metadata["Plural-Forms"])[0])


def main() -> None:
    for language in sys.argv[1:]:
        if not (path := CATALOGUES / f"{language}.po").exists():
            empty = polib.POFile()
            empty.metadata = _HEADER | {"Language": language}
            empty.save(str(path))
    for path in sorted(CATALOGUES.glob("*.po")):
        catalogue = updated(polib.pofile(str(path), encoding="utf-8"))
        catalogue.save(str(path), newline="\n")
        print(f"{path.name}: {len(catalogue.untranslated_entries())} of {len(catalogue)} messages are not translated")


if __name__ == "__main__":
    main()
