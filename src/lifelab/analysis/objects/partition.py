"""Splitting islands into the fewest sets that can each live alone, as Catagolue does.

A set of islands, run alone, can go wrong in one way only: a birth at a contact that the other
islands had prevented. So the search needs no geometry, just the contacts.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import combinations
from operator import or_

from lifelab.analysis.objects.islands import NO_ISLAND

# For each island round a dead cell, its share of that cell's neighbourhood, as an index into the table.
Contact = dict[int, int]
Table = Sequence[bool]

_MOST_TRIALS = 1 << 14
_MOST_ISLANDS = 64


def partition(islands: Iterable[int], contacts: Iterable[Sequence[int]], table: Table) -> list[set[int]]:
    """The sets that can live alone, each of which may split further. There is one if they are one object."""
    risky = _risky(contacts, table)
    islands = list(islands)
    independent = _merged(islands, risky)
    if len(independent) > 1:
        return independent
    groups = _bound_groups(islands, risky)
    group_of = {island: number for number, group in enumerate(groups) for island in group}
    risky = [_regrouped(contact, group_of) for contact in risky]
    if not any(table[share] for contact in risky for share in contact.values()):
        return groups
    if len(groups) <= _MOST_ISLANDS and (colours := _fewest_colours(len(groups), risky, table)):
        return [{island for island in islands if colours[group_of[island]] == colour} for colour in set(colours)]
    return [set(islands)]


def are_bound(islands: Iterable[int], contacts: Iterable[Sequence[int]], table: Table) -> bool:
    """Whether these contacts prove that the islands are one object, whatever other contacts they have."""
    return len(_bound_groups(list(islands), _risky(contacts, table))) == 1


def _risky(contacts: Iterable[Sequence[int]], table: Table) -> list[Contact]:
    return [contact for contact in map(_as_contact, contacts) if _some_give_birth(contact, table)]


def _bound_groups(islands: list[int], risky: list[Contact]) -> list[set[int]]:
    """An island that would give birth beside just one other needs that one."""
    return _merged(islands, [contact for contact in risky if len(contact) == 2])


def _as_contact(written: Sequence[int]) -> Contact:
    *islands_around, table_start = written
    contact: Contact = defaultdict(int)
    for position, island in enumerate(islands_around):
        if island != NO_ISLAND:
            contact[island] |= table_start | (1 << position)
    return contact


def _some_give_birth(contact: Contact, table: Table) -> bool:
    subsets = (shares for size in range(1, len(contact)) for shares in combinations(contact.values(), size))
    return any(table[reduce(or_, shares)] for shares in subsets)


def _merged(islands: list[int], contacts: list[Contact]) -> list[set[int]]:
    set_of = {island: {island} for island in islands}
    for contact in contacts:
        largest, *others = sorted((set_of[island] for island in contact), key=len, reverse=True)
        for other in others:
            if other is not largest:
                largest |= other
                set_of.update(dict.fromkeys(other, largest))
    return list({id(group): group for group in set_of.values()}.values())


def _regrouped(contact: Contact, group_of: dict[int, int] | list[int]) -> Contact:
    merged: Contact = defaultdict(int)
    for island, share in contact.items():
        merged[group_of[island]] |= share
    return merged


def _fewest_colours(count: int, contacts: list[Contact], table: Table) -> list[int] | None:
    """A colour for each group, two or more in all, such that no colour gives birth. None if the search gives up."""
    settled_by = defaultdict(list)
    for contact in contacts:
        settled_by[max(contact)].append(contact)
    trials = iter(range(_MOST_TRIALS))

    def colourings(colours: list[int], most: int) -> Iterator[list[int]]:
        if len(colours) == count:
            yield colours
            return
        for colour in range(min(max(colours, default=-1) + 2, most)):
            trial = [*colours, colour]
            checks = settled_by[len(colours)]
            if next(trials, None) is None:
                return
            if not any(table[share] for contact in checks for share in _regrouped(contact, trial).values()):
                yield from colourings(trial, most)

    return next((found for most in range(2, count + 1) for found in colourings([], most) if any(found)), None)
