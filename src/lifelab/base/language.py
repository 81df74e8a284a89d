"""Words and numbers in the user's language, from the gettext catalogues in `lifelab/locale`.

A view calls `say`, which translates at once. The layers below make a `Message`, which is English until a view passes
it to `said`. So an exception, a stored value and JSON are the same in every language.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, partial
from io import BytesIO
from numbers import Number
from pathlib import Path
from string import Formatter
from typing import TYPE_CHECKING, Any, Self

if TYPE_CHECKING:
    from gettext import NullTranslations

    from polib import POFile

ENGLISH = "en"
CATALOGUES = Path(__file__).parents[1] / "locale"

_of_process = ENGLISH
_of_block: ContextVar[str | None] = ContextVar("language", default=None)


@cache
def languages() -> tuple[str, ...]:
    return ENGLISH, *sorted(path.stem for path in CATALOGUES.glob("*.po"))


@cache
def entries_of(language: str) -> "POFile":
    """The .po file is read as it is, so a translator has nothing to compile. English never comes here."""
    import polib

    return polib.pofile(str(CATALOGUES / f"{language}.po"), encoding="utf-8")


@cache
def catalogue_of(language: str) -> "NullTranslations":
    import gettext

    if language == ENGLISH:
        return gettext.NullTranslations()
    return gettext.GNUTranslations(BytesIO(entries_of(language).to_binary()))


def current_language() -> str:
    return _of_block.get() or _of_process


def set_language(language: str) -> None:
    """For every thread, since notices and progress come from several."""
    global _of_process
    _of_process = language


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """For this thread alone, until the block ends."""
    token = _of_block.set(language)
    try:
        yield
    finally:
        _of_block.reset(token)


class Message(str):
    """English text that keeps its template and values, so that it can be said in another language later.

    A value that is a message, or whose `str` is one, is translated with it.
    """

    template: str
    plural: str | None
    values: dict[str, Any]

    def __new__(cls, template: str, plural: str | None = None, /, **values: object) -> Self:
        """With a `plural`, the value called `count` chooses the form."""
        kept: dict[str, Any] = {
            name: value if isinstance(value, Number) else str(value) for name, value in values.items()
        }
        form = template if plural is None or kept["count"] == 1 else plural
        message = super().__new__(cls, form.format_map(kept) if kept else form)
        message.template = template
        message.plural = plural
        message.values = kept
        return message

    def __str__(self) -> str:
        """It stays a message through `str(error)`."""
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Message, **self.values), (self.template, self.plural)


def in_plain_text(text: str | None) -> str | None:
    """The English of a message, as an ordinary `str`. Some libraries refuse to store a subclass."""
    return None if text is None else str.__str__(text)


def said(value: object) -> str:
    """A message, or an error that has one, in the current language. Any other text stays as it is."""
    text = str(value)
    if not isinstance(text, Message):
        return text
    if current_language() == ENGLISH or not text:  # The empty text is the key of a catalogue's header.
        return str.__str__(text)
    catalogue = catalogue_of(current_language())
    if text.plural is None:
        template = catalogue.gettext(text.template)
    else:
        template = catalogue.ngettext(text.template, text.plural, text.values["count"])
    return _LocalFormatter().vformat(template, (), text.values) if text.values else template


def say(template: str, plural: str | None = None, /, **values: object) -> str:
    """A template in the current language, with its values filled in."""
    return said(Message(template, plural, **values))


def say_as(context: str, text: str) -> str:
    """For a word that has several meanings in English."""
    return catalogue_of(current_language()).pgettext(context, text)


def sentence(text: object) -> str:
    """In the current language, with a capital first letter."""
    words = said(text)
    return words[:1].upper() + words[1:]


def joined(separator: str, parts: Iterable[object]) -> Message:
    """As `str.join`, but the separator and the parts can still be translated."""
    values = {f"part{index}": part for index, part in enumerate(parts)}
    template = "{separator}".join(f"{{{name}}}" for name in values)
    return Message(template, **values, separator=separator) if values else Message("")


def either(parts: Iterable[object]) -> Message:
    return joined(Message(" or "), parts)


def number(value: float, spelling: str = ",") -> str:
    """As `format` spells it, but with the current language's separators."""
    return format(value, spelling).translate(_separators(current_language()))


@cache
def _separators(language: str) -> dict[int, str]:
    if language == ENGLISH:
        return {}
    with speaking(language):
        return {ord(","): say_as("between thousands", ","), ord("."): say_as("decimal point", ".")}


class _LocalFormatter(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        """A number with no format is one that the user may type, so it keeps its point."""
        if isinstance(value, str) or not format_spec:
            return format(said(value), format_spec)
        return number(value, format_spec)
