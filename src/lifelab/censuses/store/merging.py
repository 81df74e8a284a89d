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
from lifelab.base.language import Message
from lifelab.censuses.result import CensusResult, named
from lifelab.censuses.run import census_names
from lifelab.censuses.starts.sources import Sample
from lifelab.censuses.store.reader import read_store
from lifelab.censuses.store.tables import Stored, first_difference
from lifelab.censuses.summary import result_of, samples_of
from lifelab.censuses.tally import Tally


def report(
    stores: FilePath | Iterable[FilePath], *, templates: Templates | None = None, language: str = "en"
) -> CensusResult:
    """The census in one store, or in several together with no soup counted twice. They may be in use."""
    paths = [stores] if isinstance(stores, str | os.PathLike) else list(stores)
    contents = {str(path): found.stored for path in paths if (found := read_store(path))}
    if not contents:
        raise InputError(
            "no soups have been stored in {paths}", paths=", ".join(map(str, paths)) or Message("any file")
        )
    _refuse_mixtures(contents)
    if next(iter(contents.values())).plan.stream:
        parts = _of_distinct_streams(contents)
    else:
        # Stores of one seed all begin at soup 0, so the longest holds all that the others do.
        longest = {stored.plan.seed: stored for stored in sorted(contents.values(), key=_extent)}
        _refuse_shared_soups(longest)
        parts = [longest[seed] for seed in sorted(longest)]
    if parts[0].plan.shape.is_old:
        shape = parts[0].plan.shape.symmetry
        notify(
            "These soups are laid out as in lifelab 1.0. To open one by its seed alone, give --symmetry {shape}.",
            shape=shape,
        )
    return named(_merged(parts), census_names(parts[0].plan, templates, language))


def _extent(stored: Stored) -> tuple[int, bool]:
    return stored.tally.soups, stored.plan.lifespans


def _of_distinct_streams(contents: dict[str, Stored]) -> list[Stored]:
    """Without those that are earlier saves of another."""
    parts: list[Stored] = []
    for stored in sorted(contents.values(), key=_extent, reverse=True):
        if not any(_is_earlier_save(stored.tally, part.tally) for part in parts):
            parts.append(stored)
    return parts


def _is_earlier_save(shorter: Tally, longer: Tally) -> bool:
    """Whether the longer has the same samples and the same sample starts, as far as the shorter goes."""
    if shorter.soups == longer.soups:
        return shorter.digest == longer.digest
    firsts = {code: [n for n in entry.samples if n < shorter.soups] for code, entry in longer.objects.items()}
    own = {code: entry.samples for code, entry in shorter.objects.items()}
    are_alike = all(shorter.kept[number] == longer.kept[number] for number in shorter.kept.keys() & longer.kept.keys())
    return are_alike and own == {code: samples for code, samples in firsts.items() if samples}


def _refuse_mixtures(contents: dict[str, Stored]) -> None:
    (first_path, first), *others = contents.items()
    for path, other in others:
        if difference := first_difference(first.plan, other.plan, ignoring=("seed", "lifespans")):
            raise InputError(
                "{first_path} has {difference} and {path} has {other_difference}: they cannot be merged",
                first_path=first_path,
                difference=difference[0],
                path=path,
                other_difference=difference[1],
            )


def _refuse_shared_soups(seeds: Iterable[str]) -> None:
    for short, long in permutations(seeds, 2):
        if long.startswith(short) and re.fullmatch("[1-9][0-9]*", long[len(short) :]):
            raise InputError(
                "the seeds {short} and {long} share soups, such as {other_long}: their stores cannot be merged",
                short=quoted(short),
                long=quoted(long),
                other_long=quoted(long + "0"),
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

    total.longest_from = max(part.tally.longest_from for part in parts)
    own_samples = [samples_of(part.plan, part.tally) for part in parts]

    def sample_of(number: int) -> Sample:
        index = bisect_right(offsets, number) - 1
        return own_samples[index](number - offsets[index])

    plan = replace(parts[0].plan, seed=", ".join(part.plan.seed for part in parts if not part.plan.stream))
    return result_of(plan, total, sum(part.seconds for part in parts), sample_of)


def _renumbered(tally: Tally, offset: int) -> Tally:
    objects = {
        code: replace(entry, samples=[soup + offset for soup in entry.samples]) for code, entry in tally.objects.items()
    }
    longest = [(lifespan, number - offset) for lifespan, number in tally.longest]
    unresolved = [soup + offset for soup in tally.unresolved]
    faults = {soup + offset: fault for soup, fault in tally.faults.items()}
    return replace(tally, objects=objects, longest=longest, unresolved=unresolved, faults=faults, kept={})
