"""A random start, as the text that opens it again on the command line or when pasted into the window."""

import shlex
from dataclasses import dataclass
from pathlib import Path
from typing import cast

from lifelab.base import defaults
from lifelab.base.errors import InputError, quoted
from lifelab.geometry.rectangles import Size
from lifelab.geometry.universes import PLANE
from lifelab.patterns.loading import LoadOptions
from lifelab.patterns.settings import Settings, load_settings
from lifelab.patterns.soup_specs import SoupSpec
from lifelab.patterns.soups import check_seed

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
            raise InputError("expected a soup and options with their values, not {text}", text=quoted(text)) from None
        if given:
            raise InputError("a soup has no option {given}", given=quoted(next(iter(given))))
        return cls(SoupSpec.parse(spec), options)

    def __str__(self) -> str:
        words = [str(self.spec)]
        for name in _OPTIONS:
            if (value := self.options.get(name)) is not None:
                words += [f"--{name}", ",".join(map(str, value)) if isinstance(value, tuple) else str(value)]
        return shlex.join(words)


def soup_of_settings(name: str | Path, options: LoadOptions) -> Soup | None:
    """The random start that a settings file describes, or None if it sets nothing. Options come before it."""
    settings = load_settings(name)
    if settings == Settings():
        return None
    size = (settings.width, settings.height) if settings.width and settings.height else None
    has_grid = ":" in (settings.rule or "")
    own = LoadOptions(rule=settings.rule, edges=settings.edges, density=settings.density)
    own["board"] = str(Size(*size)) if size else None if has_grid or settings.edges == PLANE else defaults.BOARD
    given = cast(LoadOptions, {key: value for key, value in options.items() if value})
    return Soup(SoupSpec.parse(f"soup:{check_seed(settings.seed)}"), own | given)
