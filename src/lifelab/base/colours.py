"""The colours of live and dead cells, as users name them."""

import re

from lifelab.base.errors import InputError, quoted

Rgb = tuple[int, int, int]
Colours = tuple[str, str]

_DARK, _LIGHT = "#10151c", "#ffffff"
DEFAULT_COLOURS: Colours = "#5ce08a", _DARK


def parse_colour(name: str) -> Rgb:
    """A CSS colour, such as `green`, `#00ff80` or `rgb(0, 255, 128)`."""
    from PIL import ImageColor

    try:
        red, green, blue, *_ = (min(part, 255) for part in ImageColor.getrgb(re.sub(r"[\s_]", "", str(name))))
    except ValueError:
        raise InputError("a colour must be a name such as green, or #RRGGBB, not {name}", name=quoted(name)) from None
    return red, green, blue


def check_colours(colours: str | tuple[str | None, str | None]) -> Colours:
    """Live, then dead, as a pair or as `green,black`. One that is left out is chosen to stand out from the other."""
    names = [name.strip() for name in re.split(r",(?![^(]*\))", colours)] if isinstance(colours, str) else [*colours]
    if not 1 <= len(names) <= 2 or not any(names):
        raise InputError(
            "colours must be those of live and dead cells, such as green,black, not {colours}", colours=quoted(colours)
        )
    live, dead = [*names, None][:2]
    live = live or _contrasting(dead or _DARK)
    dead = dead or _contrasting(live)
    if parse_colour(live) == parse_colour(dead):
        raise InputError("the colours of live and dead cells must differ, and both are {live}", live=quoted(live))
    return live, dead


def _contrasting(name: str) -> str:
    red, green, blue = parse_colour(name)
    return _LIGHT if 3 * red + 6 * green + blue < 700 else _DARK
