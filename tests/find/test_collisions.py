import json
from collections import Counter
from functools import cache

import numpy as np
import pytest
import reference

import lifelab
from lifelab import InputError, Pattern, Rule, find
from lifelab.find import glider_courses

LIFE = "B3/S23"


@cache
def of_two():
    return find.collisions(2)


def cells_of_each(gliders):
    return [set(map(tuple, cells)) for cells in glider_courses.cells_of(gliders[:, None]).tolist()]


def test_two_gliders_meet_in_the_71_known_ways():
    ends = Counter(tuple(sorted(each.final_census.items())) for each in of_two().collisions)
    alone = {of_two().names[end[0][0]]: count for end, count in ends.items() if len(end) == 1 and end[0][1] == 1}
    assert (of_two().count, ends[()]) == (71, 28)
    assert alone == {"block": 6, "blinker": 3, "pond": 2, "glider": 2, "beehive": 1, "boat": 1, "loaf": 1, "eater 1": 1}
    directions = glider_courses.pairs(Rule.parse(LIFE))[:, :, 0]
    assert np.count_nonzero(directions.sum(axis=1) == 3) == 33  # These are head-on.
    assert [each["final_census"] for each in json.loads(json.dumps(of_two().to_dict()))["collisions"]].count({}) == 28


def test_collisions_are_starts_for_a_census():
    expected = sum((Counter(each.final_census) for each in of_two().collisions), Counter())
    assert {found.code: found.count for found in lifelab.census(starts=of_two()).objects} == expected


def test_three_gliders_come_from_afar_and_all_take_part():
    batches = glider_courses.triples(Rule.parse(LIFE), 8)
    for gliders in np.concatenate([next(batches) for _ in range(12)])[::61]:
        apart, early = cells_of_each(gliders), cells_of_each(glider_courses.advanced(gliders, -60))
        assert reference.plane(set().union(*early), LIFE, 60) == set().union(*apart)
        first_two, third = apart[0] | apart[1], apart[2]
        assert any(
            reference.plane(first_two | third, LIFE, time)
            != reference.plane(first_two, LIFE, time) | reference.plane(third, LIFE, time)
            for time in range(1, 10)
        )


def test_three_gliders_add_the_eleven_known_still_lifes():
    def still_lifes(result):
        ends = (each.final_census for each in result.collisions if sum(each.final_census.values()) == 1)
        return {result.names.get(code, code) for end in ends for code in end if code.startswith("xs")}

    added = still_lifes(find.collisions(3, within=16)) - still_lifes(of_two())
    longer = {"long boat", "long barge", "very long boat"}
    assert added == {"tub", "ship", "barge", "mango", "hat", "paperclip", "half-bakery", "bi-pond", *longer}


@pytest.mark.parametrize(
    ("making", "count"),
    [("pond", 2), ("xs4_33", 6), ("nothing", 28), ("2ob2o$2ob2o!", 1), ("2o9b2o$2o9b2o!", 0), ("pi-heptomino", 3)],
)
def test_what_is_made_is_just_the_pattern(making, count):
    goal = Pattern.from_rle(making) if making.endswith("!") else making
    found = find.collisions(2, making=goal)
    assert (found.count, found.outcome) == (count, "found" if count else "none")


def test_a_recipe_can_be_run():
    for recipe in find.collisions(2, making="eater 1"):
        assert recipe.population == 10
        assert lifelab.analyze(recipe.advance(100)).name == "eater 1"


def test_a_timeout_is_never_none():
    assert find.collisions(3, making="hat", timeout=0).outcome == "not decided"


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"gliders": 4}, "from 2 to 3"), ({"rule": "B2/S"}, "glider flies"), ({"making": "no such thing"}, "no file")],
)
def test_a_wrong_search_is_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        find.collisions(**options)
