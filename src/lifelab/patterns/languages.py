"""The names of objects and kinds in other languages.

In a catalogue they have the context `name`. A translation may list several, parted by semicolons: the first is
shown, and any of them opens the pattern.
"""

from functools import cache

from lifelab.base.language import ENGLISH, catalogue_of, current_language, entries_of, languages
from lifelab.formats.object_names import name_key

NAME = "name"  # the context


def translated(name: str | None, language: str) -> str | None:
    """A name that has no translation stays as it is."""
    if not name or language == ENGLISH:
        return name
    found = catalogue_of(language).pgettext(NAME, name.lower())
    return name if found == name.lower() else found.partition(";")[0]


def local_name(name: str) -> str:
    """In the current language."""
    return translated(name, current_language()) or name


def in_english(name: str) -> str:
    """A name that no catalogue has stays as it is. In English, one in plain ASCII reads no catalogue."""
    if name.isascii() and current_language() == ENGLISH:
        return name
    return _english_by_key().get(_foreign_key(name), name)


@cache
def _english_by_key() -> dict[str, str]:
    entries = (entry for language in languages() if language != ENGLISH for entry in entries_of(language))
    return {
        _foreign_key(name): entry.msgid
        for entry in entries
        if entry.msgctxt == NAME
        for name in entry.msgstr.split(";")
    }


def _foreign_key(name: str) -> str:
    """People often leave the dots off a letter, and the quotation marks out."""
    return name_key(name).translate(str.maketrans("ё", "е", '«»"'))  # noqa: RUF001
