"""The longest lives of a census that does not measure lifespans.

The generation at which a soup is proved to have settled is never less than its lifespan. So only the few soups
whose proof came late enough to enter the list are run again and measured.
"""

from collections.abc import Callable
from heapq import nlargest

import numpy as np

from lifelab.censuses.tally import LONGEST, Life, Tally
from lifelab.jit.structs import Integers

# Measuring a soup as it runs adds about a tenth to its time.
_MOST_RUN_AGAIN = 100


class LongestLives:
    """For one worker. It remembers the longest lives that it has seen, which set the bar for later soups."""

    def __init__(self) -> None:
        self._seen: list[Life] = []
        # Where slow ships put the proofs off, so many soups are run again that it is quicker to measure them all.
        self.is_wasteful = False

    def add(self, tally: Tally, soups: Integers, ages: Integers, measure: Callable[[list[int]], Tally]) -> None:
        """`measure` runs the soups at some indexes again. An age of -1 leaves a soup out."""
        # A census may end before any later soup, so those must not set the bar.
        earlier = [life for life in self._seen if len(soups) and -life[1] < soups[0]]
        waiting = np.argsort(-ages, kind="stable")
        at_once = LONGEST
        run_again = 0
        while True:
            best = nlargest(LONGEST, earlier + tally.longest)
            bar, last = best[-1] if len(best) == LONGEST else (0, -np.inf)
            waiting = waiting[(ages[waiting] > bar) | ((ages[waiting] == bar) & (-soups[waiting] > last))]
            if not len(waiting):
                break
            tally.add_longest(measure(sorted(waiting[:at_once].tolist())).longest)
            run_again += len(waiting[:at_once])
            waiting = waiting[at_once:]
            at_once *= 2
        self.is_wasteful |= run_again > max(_MOST_RUN_AGAIN, len(soups) // 10)
        self._seen = nlargest(LONGEST, {*self._seen, *tally.longest})
