from itertools import combinations, product

import pytest
import reference
from modes import both_modes, compiled_mode  # noqa: F401

from lifelab import Pattern, find
from lifelab.find.still import _islands, _splits

COUNTS = {
    "B36/S23": [0, 0, 0, 2, 1, 4, 4, 9, 9, 25, 44, 111],
    "B2/S123": [0, 0, 0, 0, 0, 0, 0],
    "B34/S0134": [1, 2, 0, 1, 0, 0],
    "B45/S124": [0, 2, 5, 10, 29, 88],
    "B3/S12": [0, 2, 1, 3, 4, 9, 10, 26],
}


def upright(cells):
    return min(tuple(sorted(reference.turned(cells, orientation))) for orientation in range(8))


def is_strict(cells, rule):
    """For up to five cells, where no shape needs to be cut in three."""

    def is_stable(part):
        return reference.step_plane(part, rule) == part

    def is_apart(part):
        return not any((x + dx, y + dy) in cells - part for x, y in part for dx, dy in reference.AROUND)

    parts = [{cell for bit, cell in enumerate(cells) if mask >> bit & 1} for mask in range(1, 2 ** len(cells) - 1)]
    return is_stable(cells) and not any(is_apart(p) and is_stable(p) and is_stable(cells - p) for p in parts)


@pytest.mark.usefixtures("compiled_mode")
def test_the_known_counts():
    counts = [find.count_still_lifes(cells, threads=1 + cells % 3) for cells in range(1, 17)]
    assert counts == [0, 0, 0, 2, 1, 5, 4, 9, 10, 25, 46, 121, 240, 619, 1353, 3286]
    assert find.still_lifes(13, threads=2).count == 240


@pytest.mark.usefixtures("compiled_mode")
@pytest.mark.parametrize(("rule", "counts"), COUNTS.items())
def test_other_rules_agree_with_a_search_that_prunes_less(rule, counts):
    """The counts are of every stable shape whose cells are within two of one another, less those that part."""
    assert [find.count_still_lifes(cells, rule=rule) for cells in range(1, len(counts) + 1)] == counts


@pytest.mark.usefixtures("compiled_mode")
@pytest.mark.parametrize("rule", ["B3678/S034678", "B1357/S02468"])
def test_other_rules_agree_with_brute_force(rule):
    shapes, reach = {((0, 0),)}, list(product(range(-2, 3), repeat=2))
    for population in range(1, 5):
        found = [upright(set(pattern.cells())) for pattern in find.still_lifes(population, rule=rule).patterns]
        assert sorted(found) == sorted(shape for shape in shapes if is_strict(set(shape), rule))
        if population < 4:
            grown = ({*shape, (x + dx, y + dy)} for shape in shapes for x, y in shape for dx, dy in reach)
            shapes = {upright(cells) for cells in grown if len(cells) > population}


def test_a_shape_that_parts_only_in_three_is_not_strict():
    """It is known as the triple pseudo still life."""
    triple = Pattern.from_rle("6b2o$2bobo2bo$bob2obo$bo4b2o$2ob2o$3b2ob2o$2o4bo$bob2obo$o2bobo$2o!")
    cells, islands = set(triple.cells()), _islands(triple.cells())
    parts = [set().union(*chosen) for size in range(1, len(islands)) for chosen in combinations(islands, size)]
    stable = [part for part in parts if reference.step_plane(part, "B3/S23") == part]
    assert not any(cells - part in stable for part in stable)
    assert _splits(islands, triple.rule)


@pytest.mark.usefixtures("both_modes")
def test_codes_and_a_timeout():
    assert find.still_lifes(4).codes == ("xs4_33", "xs4_252")
    assert find.still_lifes(3).outcome == "none"
    cut_short = find.still_lifes(30, timeout=0)
    assert (cut_short.outcome, cut_short.count) == ("not decided", None)
