"""The errors that a user can cause, and notices. Each message names its cause."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from numbers import Integral


class InputError(ValueError):
    """An argument or a file that lifelab cannot work with."""


class FormatError(InputError):
    """A fault at one line of a pattern's text."""

    def __init__(self, line: int, expected: str, found: str) -> None:
        super().__init__(line, expected, found)
        self.line = line
        self.expected = expected
        self.found = found

    def __str__(self) -> str:
        return f"line {self.line}: expected {self.expected}, found {self.found}"


class DoesNotSettleError(InputError):
    """The rule leaves a census nothing to count."""


def quoted(text: object) -> str:
    """A user's text, made short and printable for a message."""
    shown = str(text)
    return repr(shown if len(shown) <= 40 else shown[:40] + "...")


def printable(text: str) -> str:
    """Text that cannot command a terminal: its control characters are spelled out."""
    return "".join(character if character.isprintable() else repr(character)[1:-1] for character in text)


def notify(notice: str, *, is_wait: bool = False) -> None:
    """Tell of a guess, a loss or a wait. A warning reaches standard error even if logging has not been set up."""
    logging.getLogger("lifelab").warning(printable(notice), extra={"is_wait": is_wait})


@contextmanager
def blaming(source: object) -> Iterator[None]:
    """Put the name of a file, or of a key in one, before the message of any `InputError`."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{source}: {error}") from None


def whole_number(name: str, value: object, least: int, most: int) -> int:
    """`value` as an int, if it is a whole number in the range."""
    if isinstance(value, bool) or not isinstance(value, Integral) or not least <= int(value) <= most:
        raise InputError(f"{name} must be a whole number from {least:,} to {most:,}, not {value!r}")
    return int(value)
