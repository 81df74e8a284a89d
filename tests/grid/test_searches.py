from itertools import combinations, count, permutations

import numpy as np
import pytest
from modes import both_modes  # noqa: F401

from lifelab import InputError
from lifelab.grid import Backtracking, ExactCover
from lifelab.grid.dancing_links import CoverProblem
from lifelab.puzzles.squares import sat_solver_of


def orderings(items):
    return Backtracking(
        (), lambda order: ((*order, i) for i in items if i not in order), lambda order: len(order) == len(items)
    )


def test_backtracking_goes_in_order():
    search = orderings("abcd")
    assert list(search) == search.all() == list(permutations("abcd"))
    assert (search.first(), search.count(), search.count(5), search.all(0)) == (tuple("abcd"), 24, 5, [])
    assert Backtracking(0, lambda _: (), bool).first() is None


def test_backtracking_is_lazy_and_has_no_depth_limit():
    assert Backtracking(0, lambda n: count(n + 1), lambda n: n == 20_000).first() == 20_000


def test_a_bound_prunes_but_keeps_the_best():
    prices, priced = np.random.default_rng(0).integers(0, 50, (6, 6)), []

    def cost(order):
        return sum(prices[pair] for pair in enumerate(order))

    best = orderings(range(6)).best(lambda order: priced.append(order) or cost(order), bound=cost)
    assert best == min(permutations(range(6)), key=cost) == orderings(range(6)).best(cost)
    assert len(priced) < 30


def random_options(seed, items=6):
    random = np.random.default_rng(seed)
    return [random.choice(items, random.integers(1, 4), replace=False).tolist() for _ in range(random.integers(12))]


def covers_by_trial(options, required):
    usable = [index for index, items in enumerate(options) if min(items) < required]
    chosen = [(names, [i for n in names for i in options[n]]) for k in range(7) for names in combinations(usable, k)]
    return sorted(
        names for names, items in chosen if len(set(items)) == len(items) and set(range(required)) <= {*items}
    )


@pytest.mark.usefixtures("both_modes")
@pytest.mark.parametrize("required", [0, 4, 6])
def test_exact_covers_are_those_found_by_trial(required):
    for options in map(random_options, range(40)):
        problem = ExactCover(options, items=range(required), optional=range(required, 6))
        expected = covers_by_trial(options, required)
        assert sorted(problem) == expected
        assert (problem.count(), problem.count(1)) == (len(expected), min(len(expected), 1))
        assert problem.first() in (expected or [None])


def test_the_sat_solver_accepts_exactly_the_covers():
    for options in map(random_options, range(40)):
        members = np.array([item for items in options for item in items], np.int32)
        solver = sat_solver_of(CoverProblem(members, np.array([len(items) for items in options], np.int32), 6, 6))
        found = []
        while solver.solve():
            found.append(tuple(literal - 1 for literal in solver.model() if literal > 0))
            solver.add_clauses([[-literal for literal in solver.model()]])
        assert sorted(found) == covers_by_trial(options, 6)


def test_options_may_have_names():
    assert ExactCover({"ab": {"a", "b"}, "bc": "bc", "c": ["c"]}).all() == [("ab", "c")]


@pytest.mark.parametrize(("options", "cause"), [(["aa"], "twice"), (["ab", "z"], "'z', which is not one of the items")])
def test_a_wrong_option_is_named(options, cause):
    with pytest.raises(InputError, match=cause):
        ExactCover(options, items="ab")
