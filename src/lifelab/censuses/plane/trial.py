"""One soup of a rule's trial, in tiles."""

from lifelab.analysis.objects.separation import Separator
from lifelab.cells.strips import Strips
from lifelab.censuses.plane.growth import census_if_replicating
from lifelab.censuses.plane.single_soup import SingleSoup
from lifelab.geometry.points import point
from lifelab.jit.scalars import Flag
from lifelab.jit.status import Status
from lifelab.jit.structs import Integers
from lifelab.rules.rule import Rule

_WORK = 3 << 17  # tile steps for each soup: some hundreds of times what a Life soup takes


class TileTrial:
    def __init__(self, rule: Rule, separator: Separator, stop: Flag) -> None:
        self._soup = SingleSoup(rule, separator, _WORK, stop)
        self._part = SingleSoup(rule, separator, _WORK // 8, stop)

    def load(self, cells: Strips) -> None:
        self._soup.load(point(*cells.points().T))

    def run(self, until: int, share: float) -> int:
        outcome = self._soup.settle(until, int(_WORK * share))
        # The ships are put back, so that the populations count them.
        return Status.TOO_LARGE if outcome == Status.TIME_UP and not self._soup.restore_ships() else outcome

    def populations(self) -> Integers:
        return self._soup.populations()

    def has_replicator(self) -> bool:
        return census_if_replicating(self._soup, self._part, 0) is not None
