"""The rare soup that is still going when its batch gives up: it lasts long, or grows for ever.

It is run again alone, and searched for growth each time its age doubles. Every step depends on the
soup alone.
"""

from collections import Counter
from typing import NamedTuple

from lifelab.analysis.objects.separation import Separator
from lifelab.analysis.species import Species
from lifelab.base import limits
from lifelab.censuses.plane.growth import FIRST_LOOK, census_if_growing
from lifelab.censuses.plane.leaps import Leaps
from lifelab.censuses.plane.single_soup import SingleSoup
from lifelab.jit.scalars import Flag
from lifelab.jit.status import Status
from lifelab.jit.structs import Integers
from lifelab.rules.rule import Rule


class SoupResult(NamedTuple):
    """A soup that grows for ever has no lifespan or final population."""

    objects: Counter[Species]
    lifespan: int | None = None
    final_population: int | None = None


def horizon(max_generations: int) -> int:
    """A soup may need longer to prove that it has settled than to settle, as while two ships pass."""
    return 2 * max_generations + 4096


class LongSoups:
    def __init__(self, rule: Rule, max_generations: int, separator: Separator, stop: Flag) -> None:
        most_work = max(limits.SOUP_TILE_STEPS, 16 * max_generations)
        self._soup, self._part = (SingleSoup(rule, separator, most_work, stop) for _ in range(2))
        self._part.soups.run.most_awake = limits.SOUP_TILES  # it may start with a long stream of ships
        self._max_generations = max_generations
        self._leaps = Leaps(rule, self._soup, self._part, stop)

    def fate(self, cells: Integers) -> SoupResult | None:
        """None if the soup goes past a limit."""
        if objects := self._leaps.census(cells, self._max_generations):
            return SoupResult(objects)
        soup = self._soup
        until = FIRST_LOOK
        end = horizon(self._max_generations)
        soup.load(cells)
        while (outcome := soup.settle(min(until, end))) == Status.TIME_UP and until < end:
            if until <= self._max_generations and (objects := census_if_growing(soup, self._part)):
                return SoupResult(objects)
            if soup.is_exhausted:
                break
            until *= 2
        ash = soup.ash() if outcome == Status.DONE else None
        return (
            None if ash is None else SoupResult(ash, int(soup.soups.lifespan[0]), int(soup.soups.final_population[0]))
        )

    @property
    def last_outgrew(self) -> bool:
        """Whether the last soup went past the limit on size."""
        return Status.TOO_LARGE in self._soup.soups.outcome
