"""From the shape numbers that a kernel found to a batch's tally."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifelab.analysis.ash import Ash
from lifelab.analysis.separation import Objects
from lifelab.analysis.species import Species
from lifelab.bits.structs import Integers
from lifelab.cells.shapes import Shape
from lifelab.experiments.census.tally import Tally


class Findings(NamedTuple):
    """For each soup of a batch."""

    resolved: NDArray[np.bool_]
    ends: Integers  # of its clusters in `Ash.found`
    lifespans: Integers | None


class Ledger:
    """Python is asked once about each shape, and not at all about each soup."""

    def __init__(self, ash: Ash, identify: Callable[[Shape], Objects | None]) -> None:
        self._ash, self._identify = ash, identify
        self._known: dict[int, Objects | None] = {}

    def begin_batch(self) -> None:
        self._ash.found_count = 0
        if self._ash.shapes.empty_if_crowded():
            self._known.clear()

    def tally(self, batch: range, findings: Findings) -> Tally:
        """Of the resolved soups. One with a cluster that cannot be identified becomes unresolved."""
        found = self._ash.found[: self._ash.found_count]
        owners = np.repeat(np.arange(len(batch)), np.diff(findings.ends, prepend=0))
        for number in np.flatnonzero(np.bincount(found)).tolist():
            if number not in self._known:
                self._known[number] = self._identify(self._ash.shapes[number])
            if self._known[number] is None:
                findings.resolved[owners[found == number]] = False
        counted = findings.resolved[owners]
        counts = np.bincount(found[counted])
        firsts = np.full(len(counts), len(batch))
        np.minimum.at(firsts, found[counted], owners[counted])
        tally, numbers = Tally(soups=len(batch)), np.flatnonzero(counts)
        for number, count, first in np.stack([numbers, counts[numbers], firsts[numbers]], axis=1).tolist():
            for species in self._known[number] or ():
                tally.add_objects(species, count, batch[first])
        if findings.lifespans is not None:
            resolved = np.flatnonzero(findings.resolved)
            tally.add_lifespans(findings.lifespans[resolved].tolist(), (resolved + batch.start).tolist())
        return tally

    def censuses(self, findings: Findings) -> list[Mapping[str, int]]:
        """For each soup, after `tally`."""
        found, ends = self._ash.found[: self._ash.found_count].tolist(), findings.ends.tolist()
        return [
            by_code([species for number in found[start:stop] for species in self._known[number] or ()] * resolved)
            for start, stop, resolved in zip([0, *ends], ends, findings.resolved.tolist(), strict=False)
        ]


def by_code(objects: list[Species]) -> dict[str, int]:
    return dict(sorted(Counter([species.code for species in objects]).items()))
