"""The errors that a user can cause, and notices. Each message names its cause."""

import errno
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from numbers import Integral

from lifelab.base.language import Message, either, languages, said

_NO_BREAK_SPACE = "\u00a0"  # It parts the thousands in many languages.
_USUAL_CAUSES: dict[int | None, str] = {
    errno.ENOENT: Message("No such file or directory"),
    errno.EACCES: Message("Permission denied"),
    errno.EISDIR: Message("Is a directory"),
    errno.ENOTDIR: Message("Not a directory"),
    errno.ENOSPC: Message("No space left on device"),
    errno.EROFS: Message("Read-only file system"),
    errno.ENAMETOOLONG: Message("File name too long"),
}


class InputError(ValueError):
    """An argument or a file that lifelab cannot work with.

    It takes a template and its values, as `Message` does, so that a view can say it in the user's language.
    """

    def __init__(self, template: str = "", plural: str | None = None, /, **values: object) -> None:
        super().__init__(_as_message(template, plural, values))


class FormatError(InputError):
    """A fault at one line of a pattern's text."""

    def __init__(self, line: int, expected: str, found: str) -> None:
        ValueError.__init__(self, line, expected, found)  # A copy is made from these arguments.
        self.line = line
        self.expected = expected
        self.found = found

    def __str__(self) -> str:
        return Message(
            "line {line}: expected {expected}, found {found}", line=self.line, expected=self.expected, found=self.found
        )


class DoesNotSettleError(InputError):
    """The rule leaves a census nothing to count."""

    @property
    def finding(self) -> str:
        """What was seen, without the advice that follows it."""
        return self.args[0].values.get("seen", str(self))


def cause_of(error: OSError) -> str:
    """The system gives its causes in English, so the usual ones are messages."""
    return _USUAL_CAUSES.get(error.errno) or error.strerror or str(error)


def quoted(text: object) -> str:
    """A user's text, made short and printable for a message."""
    shown = str(text)
    return repr(shown if len(shown) <= 40 else shown[:40] + "...")


def printable(text: str) -> str:
    """Text that cannot command a terminal: its control characters are spelled out."""
    return "".join(sign if sign.isprintable() or sign == _NO_BREAK_SPACE else repr(sign)[1:-1] for sign in text)


def notify(template: str, plural: str | None = None, /, *, is_wait: bool = False, **values: object) -> None:
    """Tell of a guess, a loss or a wait. A warning reaches standard error even if logging has not been set up."""
    notice = said(_as_message(template, plural, values))
    logging.getLogger("lifelab").warning(printable(notice), extra={"is_wait": is_wait})


def _as_message(template: str, plural: str | None, values: dict[str, object]) -> Message:
    return template if isinstance(template, Message) else Message(template, plural, **values)


def check_language(language: object) -> str:
    """The code of a language that has a catalogue."""
    code = str(language).strip().lower()
    if code not in languages():
        raise InputError(
            "the language must be {known}, not {language}", known=either(languages()), language=quoted(language)
        )
    return code


@contextmanager
def blaming(source: object) -> Iterator[None]:
    """Put the name of a file, or of a key in one, before the message of any `InputError`."""
    try:
        yield
    except InputError as error:
        raise InputError("{source}: {error}", source=source, error=error) from None


def whole_number(name: str, value: object, least: int, most: int) -> int:
    """`value` as an int, if it is a whole number in the range."""
    if isinstance(value, bool) or not isinstance(value, Integral) or not least <= int(value) <= most:
        raise InputError(
            "{name} must be a whole number from {least:,} to {most:,}, not {value}",
            name=name,
            least=least,
            most=most,
            value=repr(value),
        )
    return int(value)
