"""The `--language` option, and Typer's help and errors in that language.

Typer writes its own words in English, with no way to translate most of them. So they are recognised in its output.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import takewhile
from typing import Any

from typer import BadParameter

from lifelab.base.errors import InputError, check_language
from lifelab.base.language import ENGLISH, Message, current_language, said, say, set_language

_HELP_WORDS = (
    Message("Usage:"),
    Message("Arguments:"),
    Message("Options:"),
    Message("Commands:"),
    Message("[default:"),
    Message("[required]"),
    Message("Show this message and exit."),
)
_ERRORS = (
    Message("No such option: {option} (Possible options: {others})", option="", others=""),
    Message("No such option: {option}", option=""),
    Message("No such command {command}. Did you mean {others}?", command="", others=""),
    Message("No such command {command}.", command=""),
    Message("Missing command."),
    Message("Missing argument {argument}.", argument=""),
    Message("Option {option} requires an argument.", option=""),
    Message("Option {option} does not take a value.", option=""),
    Message("Got unexpected extra argument(s) ({words})", words=""),
)


def choose_language(words: list[str]) -> None:
    """It is found before Typer parses the words, so that a mistake in them is named in the right language too."""
    set_language(ENGLISH)
    options = list(takewhile(lambda word: word != "--", words))
    for word, following in zip(options, [*options[1:], None], strict=False):
        flag, equals, value = word.partition("=")
        if flag == "--language" and (equals or following is not None):
            set_language(check_language(value if equals else following))


def help_texts(command: Any) -> Iterator[tuple[Any, str]]:
    """Each attribute that holds a text of the command's help, with its owner."""
    commands = [command, *getattr(command, "commands", {}).values()]
    places = [(owner, name) for owner in commands for name in ("help", "short_help")]
    places += [(parameter, "help") for parameter in command.params]
    return ((owner, name) for owner, name in places if getattr(owner, name, None))


def local_help(command: Any, lay_out: Callable[[], str]) -> str:
    """The texts are translated before Typer wraps them, and its own words afterwards."""
    for owner, name in help_texts(command):
        setattr(owner, name, said(Message(getattr(owner, name))))
    for listed in getattr(command, "commands", {}).values():
        listed.short_help = listed.short_help or listed.help  # Typer would cut a long translation short.
    text = lay_out()
    for word in _HELP_WORDS:
        text = text.replace(word, said(word))
    return text


@contextmanager
def translating_errors() -> Iterator[None]:
    """A mistake in the words becomes an `InputError`. In English, or if it is not recognised, Typer shows it."""
    try:
        yield
    except Exception as error:
        if current_language() != ENGLISH and (cause := _translation_of(error)):
            command = getattr(getattr(error, "ctx", None), "command_path", "lifelab")
            stop = "" if cause.endswith((".", "?")) else "."
            raise InputError("{cause} See {command} --help.", cause=cause + stop, command=command) from None
        raise


def _translation_of(error: Any) -> str | None:
    if not hasattr(error, "format_message"):
        return None
    if type(error) is BadParameter and error.param is not None:
        return say("Invalid value for {option}: {cause}", option=max(error.param.opts, key=len), cause=error.message)
    for known in _ERRORS:
        expression = re.sub(r"\\{(\w+)\\}", r"(?P<\1>.+)", re.escape(known.template))
        if match := re.fullmatch(expression, error.format_message()):
            return said(Message(known.template, **match.groupdict()))
    return None
