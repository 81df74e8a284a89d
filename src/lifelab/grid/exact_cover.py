"""Exact cover of a user's own items."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import Any

import numpy as np

from lifelab.base.errors import InputError, quoted
from lifelab.grid.arguments import most_solutions
from lifelab.grid.dancing_links import NO_OPTION, CoverProblem, covers

Items = Iterable[Hashable]


class ExactCover:
    """The ways to choose options so that each item is in exactly one. Iterating gives them, lazily.

    `options` maps each option's name to its items; in a list, the names are 0, 1, 2 and so on. The items to
    cover are `items`, or else all that the options mention. `optional` items are covered at most once, and an
    option that has no others is never chosen. A cover is a tuple of names, in the order of `options`.
    """

    def __init__(
        self, options: Mapping[Any, Items] | Iterable[Items], *, items: Items | None = None, optional: Items = ()
    ) -> None:
        pairs = options.items() if isinstance(options, Mapping) else enumerate(options)
        # Sets of strings change their order from run to run, and the order of the covers would follow.
        named = {name: _listed(members) for name, members in pairs}
        optional_items = dict.fromkeys(_listed(optional))
        mentioned = chain.from_iterable(named.values()) if items is None else _listed(items)
        required = [item for item in dict.fromkeys(mentioned) if item not in optional_items]
        numbers = {item: number for number, item in enumerate([*required, *optional_items])}
        for name, members in named.items():
            if len(set(members)) < len(members):
                raise InputError("option {name} has the same item twice", name=quoted(name))
            if unknown := [item for item in members if item not in numbers]:
                raise InputError(
                    "option {name} has {unknown}, which is not one of the items",
                    name=quoted(name),
                    unknown=quoted(unknown[0]),
                )
        self._names = list(named)
        self._problem = CoverProblem(
            np.array([numbers[item] for members in named.values() for item in members], np.int32),
            np.array([len(members) for members in named.values()], np.int32),
            len(required),
            len(numbers),
        )

    def __iter__(self) -> Iterator[tuple[Any, ...]]:
        for batch in covers(self._problem).batches():
            for cover in np.sort(batch).tolist():
                yield tuple(self._names[option] for option in cover if option != NO_OPTION)

    def first(self) -> tuple[Any, ...] | None:
        return next(iter(self), None)

    def all(self, limit: int | None = None) -> list[tuple[Any, ...]]:
        return list(islice(self, most_solutions(limit)))

    def count(self, limit: int | None = None) -> int:
        return covers(self._problem).count(limit)


def _listed(items: Items) -> list[Hashable]:
    return sorted(items, key=repr) if isinstance(items, set | frozenset) else list(items)
