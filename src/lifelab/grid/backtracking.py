"""Backtracking over a user's own states."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, Generic, TypeVar

from lifelab.grid.arguments import most_solutions

State = TypeVar("State")


@dataclass(frozen=True, slots=True)
class Backtracking(Generic[State]):
    """A depth-first search of the tree that grows from `start`. Iterating gives the solutions, lazily.

    `extend(state)` gives the states one choice further on; to prune, it leaves some out. Solutions are
    extended too. The stack is a list, so the tree may be of any depth.
    """

    start: State
    extend: Callable[[State], Iterable[State]]
    is_solution: Callable[[State], object]

    def __iter__(self) -> Iterator[State]:
        return filter(self.is_solution, self.states())

    def first(self) -> State | None:
        return next(iter(self), None)

    def all(self, limit: int | None = None) -> list[State]:
        return list(islice(self, most_solutions(limit)))

    def count(self, limit: int | None = None) -> int:
        return sum(1 for _ in islice(self, most_solutions(limit)))

    def best(self, cost: Callable[[State], Any], bound: Callable[[State], Any] | None = None) -> State | None:
        """The first of the solutions that cost least.

        `bound(state)` must be no more than the cost of any solution at or below that state. A state whose
        bound is not below the best cost so far is dropped, with all that would grow from it.
        """
        best = None
        least = None

        def may_improve(state: State) -> bool:
            return bound is None or least is None or bound(state) < least

        for solution in filter(self.is_solution, self._walk(may_improve)):
            solution_cost = cost(solution)
            if least is None or solution_cost < least:
                best = solution
                least = solution_cost
        return best

    def states(self) -> Iterator[State]:
        """Every state that the search visits, in order."""
        return self._walk(lambda _: True)

    def _walk(self, is_wanted: Callable[[State], bool]) -> Iterator[State]:
        stack = [iter([self.start])]
        while stack:
            for state in filter(is_wanted, stack[-1]):
                yield state
                stack.append(iter(self.extend(state)))
                break
            else:
                stack.pop()
