"""How more than two states are shown: a dying cell fades towards the background.

Shade 0 is dead, 1 is alive, and the others are the dying states, several to a shade if there are many.
"""

import numpy as np

from lifelab.base.colours import Rgb
from lifelab.cells.states import DYING, States
from lifelab.patterns.simulation import Simulation
from lifelab.rules.rule import Rule

_MOST_FADES = 8
_FIRST_FADE, _LAST_FADE = 0.52, 0.2  # the share of the live colour


def shades_in(simulation: Simulation, left: int, top: int, width: int, height: int, scale: int = 1) -> States:
    """The shade of each square of an area. The arguments are those of `Simulation.window`."""
    rule = simulation.rule
    if not rule.is_multistate:
        return simulation.window(left, top, width, height, scale=scale).view(np.uint8)
    dying = rule.states - DYING
    fades = np.arange(dying) * min(dying, _MOST_FADES) // dying
    shades = np.array([0, 1, *(DYING + fades)], np.uint8)
    return shades[simulation.state_window(left, top, width, height, scale=scale)]


def strengths(rule: Rule) -> list[float]:
    """For each shade, how far it is from the dead colour to the live one."""
    return [0, 1, *np.linspace(_FIRST_FADE, _LAST_FADE, min(rule.states - DYING, _MOST_FADES)).tolist()]


def shade_colours(rule: Rule, live: Rgb, dead: Rgb) -> list[Rgb]:
    return [blend(live, dead, strength) for strength in strengths(rule)]


def blend(live: Rgb, dead: Rgb, strength: float) -> Rgb:
    red, green, blue = (round((1 - strength) * back + strength * fore) for fore, back in zip(live, dead, strict=True))
    return red, green, blue


def css(colour: Rgb) -> str:
    return "#{:02x}{:02x}{:02x}".format(*colour)
