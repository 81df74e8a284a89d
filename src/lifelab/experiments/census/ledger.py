"""From the shape numbers that a kernel found to a batch's tally."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifelab.analysis.ash import Ash
from lifelab.analysis.constellations import Constellations
from lifelab.analysis.separation import Objects
from lifelab.analysis.species import Species
from lifelab.bits.structs import Indexes, Integers
from lifelab.cells.shapes import Shape
from lifelab.experiments.census.tally import SAMPLES, Tally
from lifelab.rules.rule import Rule


class Findings(NamedTuple):
    """For each soup of a batch."""

    resolved: NDArray[np.bool_]
    ends: Integers  # of its clusters in `Ash.found`
    lifespans: Integers | None


class Ledger:
    """Python is asked once about each shape, and not at all about each soup."""

    def __init__(self, ash: Ash, identify: Callable[[Shape], Objects | None], parts_in: Rule | None = None) -> None:
        """If given a rule, it first parts the clusters that need no search."""
        self._ash, self._identify = ash, identify
        self._constellations = parts_in and Constellations(parts_in, ash.shapes)
        self._known: dict[int, Objects | None] = {}

    def begin_batch(self) -> None:
        self._ash.found_count = 0
        if self._ash.shapes.empty_if_crowded():
            self._known.clear()
            if self._constellations:
                self._constellations.studied = 0

    def tally(self, batch: Sequence[int], findings: Findings) -> Tally:
        """Of the resolved soups. One with a cluster that cannot be identified becomes unresolved."""
        found, ends = self._parts(findings)
        owners = np.repeat(np.arange(len(batch)), np.diff(ends, prepend=0))
        for number in np.flatnonzero(np.bincount(found)).tolist():
            if number not in self._known:
                self._known[number] = self._identify(self._ash.shapes[number])
            if self._known[number] is None:
                findings.resolved[owners[found == number]] = False
        counted = findings.resolved[owners]
        counts, soups, tally = np.bincount(found[counted]), np.array(batch), Tally(soups=len(batch))
        # Sorted by shape and then by soup, so that each shape's samples stand together.
        pairs = np.sort(found[counted].astype(np.int64) * len(batch) + owners[counted])
        shapes, places = np.divmod(pairs[np.diff(pairs, prepend=-1) > 0], len(batch))
        numbers, samples = np.flatnonzero(counts), soups[places]
        bounds = np.searchsorted(shapes, numbers), np.searchsorted(shapes, numbers, "right")
        for number, count, start, stop in np.stack([numbers, counts[numbers], *bounds], axis=1).tolist():
            for species in self._known[number] or ():
                tally.add_objects(species, count, samples[start : min(stop, start + SAMPLES)].tolist())
        if findings.lifespans is not None:
            tally.add_lifespans(findings.lifespans[findings.resolved], soups[findings.resolved])
        return tally

    def censuses(self, findings: Findings) -> list[Mapping[str, int]]:
        """For each soup, after `tally`."""
        found, ends = (array.tolist() for array in self._parts(findings))
        return [
            by_code([species for number in found[start:stop] for species in self._known[number] or ()] * resolved)
            for start, stop, resolved in zip([0, *ends], ends, findings.resolved.tolist(), strict=False)
        ]

    def _parts(self, findings: Findings) -> tuple[Indexes, Integers]:
        """Their shape numbers, and where each soup's end."""
        found = self._ash.found[: self._ash.found_count]
        if not self._constellations:
            return found, findings.ends
        parts, sizes = self._constellations.parted(found)
        return parts, np.concatenate([[0], np.cumsum(sizes)])[findings.ends]


def by_code(objects: list[Species]) -> dict[str, int]:
    return dict(sorted(Counter([species.code for species in objects]).items()))
