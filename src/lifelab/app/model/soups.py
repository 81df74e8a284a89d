"""A random start, as the text that opens it again on the command line or when pasted into the window."""

import shlex
from dataclasses import dataclass

from lifelab.base.errors import InputError, quoted
from lifelab.patterns.loading import LoadOptions
from lifelab.patterns.soup_specs import SoupSpec

_OPTIONS = "rule", "symmetry", "board", "edges", "density", "at"


@dataclass(frozen=True, slots=True)
class Soup:
    """The options say what a spec cannot, such as that a random board's cells are put on the plane."""

    spec: SoupSpec
    options: LoadOptions

    @classmethod
    def parse(cls, text: str) -> "Soup":
        """The inverse of `str`."""
        try:
            spec, *words = shlex.split(text)
            given = dict(zip(words[::2], words[1::2], strict=True))
            options = LoadOptions(
                rule=given.pop("--rule", None),
                symmetry=given.pop("--symmetry", None),
                board=given.pop("--board", None),
                edges=given.pop("--edges", None),
                density=float(given.pop("--density")) if "--density" in given else None,
                at=given.pop("--at", None),
            )
        except ValueError:
            raise InputError(f"expected a soup and options with their values, not {quoted(text)}") from None
        if given:
            raise InputError(f"a soup has no option {quoted(next(iter(given)))}")
        return cls(SoupSpec.parse(spec), options)

    def __str__(self) -> str:
        words = [str(self.spec)]
        for name in _OPTIONS:
            if (value := self.options.get(name)) is not None:
                words += [f"--{name}", ",".join(map(str, value)) if isinstance(value, tuple) else str(value)]
        return shlex.join(words)
