"""`lifelab.report`: the census in one store, or in several together."""

import os
import re
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import replace
from itertools import accumulate, permutations

from lifelab.analysis.naming import Templates
from lifelab.base.errors import InputError, notify, quoted
from lifelab.base.files import FilePath
from lifelab.censuses.result import CensusResult, named
from lifelab.censuses.run import census_names
from lifelab.censuses.store.reader import read_store
from lifelab.censuses.store.tables import Stored, first_difference
from lifelab.censuses.tally import Tally


def report(
    stores: FilePath | Iterable[FilePath], *, templates: Templates | None = None, language: str = "en"
) -> CensusResult:
    """The census in one store, or in several together with no soup counted twice. They may be in use."""
    paths = [stores] if isinstance(stores, str | os.PathLike) else list(stores)
    contents = {str(path): found.stored for path in paths if (found := read_store(path))}
    if not contents:
        raise InputError(f"no soups have been stored in {', '.join(map(str, paths)) or 'any file'}")
    _refuse_mixtures(contents)
    # Stores of one seed all begin at soup 0, so the longest holds all that the others do.
    longest = {stored.plan.seed: stored for stored in sorted(contents.values(), key=_extent)}
    _refuse_shared_soups(longest)
    parts = [longest[seed] for seed in sorted(longest)]
    return named(_merged(parts), census_names(parts[0].plan, templates, language))


def _extent(stored: Stored) -> tuple[int, bool]:
    return stored.tally.soups, stored.plan.lifespans


def _refuse_mixtures(contents: dict[str, Stored]) -> None:
    (first_path, first), *others = contents.items()
    for path, other in others:
        if difference := first_difference(first.plan, other.plan, ignoring=("seed", "lifespans")):
            raise InputError(f"{first_path} has {difference[0]} and {path} has {difference[1]}: they cannot be merged")


def _refuse_shared_soups(seeds: Iterable[str]) -> None:
    for short, long in permutations(seeds, 2):
        if long.startswith(short) and re.fullmatch("[1-9][0-9]*", long[len(short) :]):
            raise InputError(
                f"the seeds {quoted(short)} and {quoted(long)} share soups, such as {quoted(long + '0')}: "
                "their stores cannot be merged"
            )


def _merged(parts: list[Stored]) -> CensusResult:
    """The soups of all the parts are numbered one after another."""
    total = Tally()
    offsets = [0, *accumulate(part.tally.soups for part in parts)]
    for part, offset in zip(parts, offsets, strict=False):
        total.add(_renumbered(part.tally, offset))
    if total.lifespans and not all(part.plan.lifespans for part in parts):
        notify("Lifespans are left out, as only some of the stores have them.")
        total.lifespans.clear()

    def seed_of(number: int) -> str:
        index = bisect_right(offsets, number) - 1
        return parts[index].plan.seed_of(number - offsets[index])

    plan = replace(parts[0].plan, seed=", ".join(part.plan.seed for part in parts))
    return total.result(plan, sum(part.seconds for part in parts), seed_of)


def _renumbered(tally: Tally, offset: int) -> Tally:
    objects = {
        code: replace(entry, samples=[soup + offset for soup in entry.samples]) for code, entry in tally.objects.items()
    }
    longest = (tally.longest[0], tally.longest[1] - offset)
    unresolved = [soup + offset for soup in tally.unresolved]
    return replace(tally, objects=objects, longest=longest, unresolved=unresolved)
