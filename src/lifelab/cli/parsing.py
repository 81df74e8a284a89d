"""From typed words to values: numbers as people write them, and notices of options that have no effect."""

import re
from collections import Counter
from collections.abc import Callable
from decimal import Decimal
from functools import partial
from typing import Any

from typer import BadParameter, Context
from typer.core import TyperCommand, TyperGroup

from lifelab.base.errors import InputError, notify, quoted
from lifelab.base.language import current_language, said, say
from lifelab.base.numerals import parse_count
from lifelab.cli import usage

# In much of the world a point sets off the thousands.
_AMBIGUOUS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}\.\d{3}(?![\d.eE])")


def unambiguous(given: object) -> str:
    """The text, unless it holds a number such as 1.000. A default or a setting is a number already, and passes."""
    if isinstance(given, str) and (found := _AMBIGUOUS.search(given)):
        whole = found[0].replace(".", "")
        fraction = found[0].rstrip("0").rstrip(".") if found[0].endswith("0") else f"{found[0]}0"
        raise BadParameter(
            say(
                "{typed} is ambiguous. Write {whole} if the point sets off thousands, or else {fraction}",
                typed=found[0],
                whole=whole,
                fraction=fraction,
            )
        )
    return str(given)


def count(given: str | int) -> int:
    try:
        return parse_count(unambiguous(given))
    except InputError as error:
        raise BadParameter(said(error)) from None


def seconds(given: str | float) -> float:
    try:
        return float(unambiguous(given))
    except ValueError:
        raise BadParameter(
            say("expected a number of seconds, such as 60 or 0.5, not {given}", given=quoted(given))
        ) from None


def megabytes(given: str | int) -> int:
    text = unambiguous(given).strip().lower()
    if not (size := re.fullmatch(r"(\d{1,9}(?:\.\d{1,9})?) *(?:([mg])i?b?)?", text)):
        raise BadParameter(
            say("expected megabytes, such as 500, or gigabytes, such as 4G, not {given}", given=quoted(given))
        )
    return round(float(size[1]) * (1024 if size[2] == "g" else 1))


def share(given: str | float) -> float:
    """A share is at most 1, so 1.000 can mean only one thing."""
    text = str(given).strip().replace(",", ".")
    try:
        return float(Decimal(text[:-1]) / 100 if text.endswith("%") else text)
    except (ArithmeticError, ValueError):
        raise BadParameter(say("expected a share, such as 0.35 or 35%, not {given}", given=quoted(given))) from None


def was_typed(context: Context, name: str) -> bool:
    """Whether an option came from the command line, and not from a settings file or its default."""
    source = context.get_parameter_source(name)
    return source is not None and source.name == "COMMANDLINE"


def chosen_language(context: Context) -> str | None:
    """None if the user asked for none. The option may also stand before the command's name."""
    root: Any = context.find_root()
    return current_language() if was_typed(context, "language") or was_typed(root, "language") else None


def warn_unused(context: Context, *names: str, purpose: str) -> None:
    """Give a notice for each of these options that was typed, as the command will not use it."""
    for parameter in context.command.params:
        if parameter.name in names and was_typed(context, parameter.name):
            notify("{parameter} is for {purpose}, and has no effect here.", parameter=_flag(parameter), purpose=purpose)


def _flag(parameter: Any) -> str:
    return max(parameter.opts, key=len)


class Command(TyperCommand):
    """A command that starts quickly, and says when one value of an option overrides another.

    Each of its parameters must be text, a flag, or have a `parser`.
    """

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        _convert_without_pydantic(self.get_params(ctx))
        _, _, typed = self.make_parser(ctx).parse_args(list(args))
        for option, times in Counter(typed).items():
            if times > 1 and not (option.multiple or getattr(option, "is_flag", False)):
                notify(
                    "{option} is given {times} times, and only the last has an effect.",
                    option=_flag(option),
                    times=times,
                )
        return super().parse_args(ctx, args)

    def get_help(self, ctx: Any) -> str:
        return usage.local_help(self, partial(super().get_help, ctx))


class Group(TyperGroup):
    """A group of commands that starts quickly."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if ctx.parent is None:
            usage.choose_language(args)
        _convert_without_pydantic(self.get_params(ctx))
        with usage.translating_errors():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: Any) -> Any:
        with usage.translating_errors():
            return super().invoke(ctx)

    def get_help(self, ctx: Any) -> str:
        return usage.local_help(self, partial(super().get_help, ctx))


def _convert_without_pydantic(parameters: list[Any]) -> None:
    """Recent Typer imports pydantic to check any value, even text, which takes longer than solving a small puzzle."""
    for parameter in parameters:
        if hasattr(parameter, "get_runtime_param"):
            parameter.get_runtime_param = partial(_Converter, parameter.type_descriptor.parameter_info.parser)


class _Converter:
    """It takes the place of Typer's `RuntimeParam`."""

    def __init__(self, parser: Callable[[Any], Any] | None) -> None:
        self._parser = parser

    def coerce(self, value: Any, **_: object) -> Any:
        return value if value is None or self._parser is None else self._parser(value)
