"""The result of a search for the stable phase."""

from typing import NamedTuple

from lifelab.base.language import Message

MAY_GROW = Message("it may grow for ever, or have a very long period. Give a number of generations to search longer")


class Finding(NamedTuple):
    generations: int  # to the stable phase, or to where the search ended
    period: int | None
    reason: str | None = None  # why there is no period
    proved_at: int = 0  # on the plane, a generation by which every ship has got clear


def out_of_time(most: int) -> Finding:
    return Finding(
        most, None, Message("it does not settle, or does not repeat, within {most:,} generations", most=most)
    )
