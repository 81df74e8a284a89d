"""One soup of a rule's trial, in tiles."""

from lifelab.analysis.objects.separation import Separator
from lifelab.cells.strips import Strips
from lifelab.censuses.plane.growth import census_if_replicating
from lifelab.censuses.plane.long_soups import horizon
from lifelab.censuses.plane.single_soup import SingleSoup
from lifelab.censuses.unsettled import TRIAL_WORK, Ending, ending_of
from lifelab.engines.window.step import STEP
from lifelab.geometry.points import point
from lifelab.jit.scalars import Flag
from lifelab.jit.status import Status
from lifelab.rules.rule import Rule


class TileTrial:
    def __init__(self, rule: Rule, separator: Separator, stop: Flag) -> None:
        self._soup = SingleSoup(rule, separator, TRIAL_WORK, stop)
        self._bench = SingleSoup(rule, separator, TRIAL_WORK // 8, stop)

    def __call__(self, cells: Strips, max_generations: int) -> Ending:
        soup = self._soup
        soup.load(point(*cells.points().T))
        outcome = soup.settle(horizon(max_generations))
        if outcome == Status.DONE:
            return Ending.SETTLES
        if outcome == Status.TOO_LARGE or not soup.survey(STEP, sift=False):
            return Ending.SPREADS
        ending = ending_of(soup.populations())
        if ending is not Ending.GROWS and census_if_replicating(soup, self._bench, 0):
            return Ending.GROWS
        return ending
