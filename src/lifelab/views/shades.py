"""The colours of states. A grid of shades holds an index into the palette for each square.

In a rule with colours of its own, a shade is a state. In any other, shade 0 is dead, 1 is alive, and the rest are
the dying states, several to a shade if there are many.
"""

from colorsys import hsv_to_rgb, rgb_to_hsv

import numpy as np

from lifelab.base.colours import DEFAULT_COLOURS, Rgb, check_colours, parse_colour
from lifelab.cells.states import DYING, States
from lifelab.patterns.simulation import Simulation
from lifelab.rules.colours import blend
from lifelab.rules.rule import Rule

_MOST_FADES = 32
# For the first dying state and the last: how far round the hues it is from the live colour, and how strong it is.
_TURNS = 0.16, 0.55
_STRENGTHS = 0.85, 0.45
_GOLDEN_TURN = 0.382  # Hues that follow each other at this angle stay apart for longest.


def shades_in(simulation: Simulation, left: int, top: int, width: int, height: int, scale: int = 1) -> States:
    """The shade of each square of an area. The arguments are those of `Simulation.window`."""
    rule = simulation.rule
    if not rule.is_multistate:
        return simulation.window(left, top, width, height, scale=scale).view(np.uint8)
    states = simulation.state_window(left, top, width, height, scale=scale)
    if rule.family.colours is not None:
        return states
    dying = rule.states - DYING
    fades = np.arange(dying) * min(dying, _MOST_FADES) // dying
    return np.array([0, 1, *(DYING + fades)], np.uint8)[states]


def palette_of(rule: Rule, colours: str | tuple[str, str] | None = None) -> list[Rgb]:
    """The colour of each shade. A user's colours, live and dead, come before the rule's own for states 1 and 0."""
    pair = DEFAULT_COLOURS if colours is None else check_colours(colours)
    live, dead = map(parse_colour, pair)
    palette = themed_palette(rule, live, dead)
    return palette if pair == DEFAULT_COLOURS else [dead, live, *palette[2:]]


def themed_palette(rule: Rule, live: Rgb, dead: Rgb) -> list[Rgb]:
    """The colour of each shade, where these two are only defaults. Golly's rules are coloured for a dark background."""
    own = rule.family.colours
    if own is None:
        fades = np.linspace((_TURNS[0], _STRENGTHS[0]), (_TURNS[1], _STRENGTHS[1]), min(rule.states - 2, _MOST_FADES))
        return [dead, live, *(blend(_turned(live, turn), dead, strength) for turn, strength in fades.tolist())]
    live, dead = map(parse_colour, DEFAULT_COLOURS)
    spare = [dead, *(_turned(live, number * _GOLDEN_TURN) for number in range(rule.states - 1))]
    return [own.get(state, colour) for state, colour in enumerate(spare)]


def _turned(colour: Rgb, turn: float) -> Rgb:
    hue, saturation, value = rgb_to_hsv(*colour)
    red, green, blue = map(round, hsv_to_rgb((hue + turn) % 1, saturation, value))
    return red, green, blue


def css(colour: Rgb) -> str:
    return "#{:02x}{:02x}{:02x}".format(*colour)
