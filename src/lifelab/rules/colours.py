"""Mixing the colours of states."""

from lifelab.base.colours import Rgb


def blend(fore: Rgb, back: Rgb, strength: float) -> Rgb:
    """`strength` is the share of the first colour."""
    red, green, blue = (round(strength * one + (1 - strength) * other) for one, other in zip(fore, back, strict=True))
    return red, green, blue
