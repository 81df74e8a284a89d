"""A random start, kept as the seed and the options that make it again."""

import shlex
from dataclasses import dataclass

from lifelab.base import defaults
from lifelab.base.errors import InputError, quoted
from lifelab.patterns.loading import SOUP, LoadOptions
from lifelab.rules.rule import LIFE

_OPTIONS = "rule", "symmetry", "board", "edges", "density", "at"
_DEFAULTS = {"rule": str(LIFE), "symmetry": defaults.SYMMETRY}


@dataclass(frozen=True, slots=True)
class Soup:
    seed: str
    options: LoadOptions

    @classmethod
    def parse(cls, text: str) -> "Soup":
        """The inverse of `str`."""
        try:
            source, *words = shlex.split(text)
            given = dict(zip(words[::2], words[1::2], strict=True))
            options = {name: given.pop(f"--{name}", None) for name in _OPTIONS}
            density = float(options["density"]) if options["density"] else None
        except ValueError:
            raise InputError(f"expected {SOUP}SEED and options with their values, not {quoted(text)}") from None
        if given:
            raise InputError(f"a soup has no option {quoted(next(iter(given)))}")
        parsed = LoadOptions(
            rule=options["rule"],
            symmetry=options["symmetry"],
            board=options["board"],
            edges=options["edges"],
            density=density,
            at=options["at"],
        )
        return cls(source.removeprefix(SOUP), parsed)

    @property
    def source(self) -> str:
        return SOUP + self.seed

    def __str__(self) -> str:
        """The arguments with which the command line opens this very soup. Default options are left out."""
        words = [self.source]
        for name in _OPTIONS:
            value = self.options.get(name)
            text = ",".join(map(str, value)) if isinstance(value, tuple) else str(value)
            if value is not None and text != _DEFAULTS.get(name):
                words += [f"--{name}", text]
        return shlex.join(words)


def is_soup(text: str) -> bool:
    return text.lstrip().startswith(SOUP)
