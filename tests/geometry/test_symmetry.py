from itertools import combinations, product

import pytest

from lifelab.geometry.symmetry import HEXAGON, IDENTITY, SQUARE, generated_by, group_name, orientations


@pytest.mark.parametrize(("group", "order"), [(SQUARE, 8), (HEXAGON, 12)])
def test_the_transforms_are_a_group(group, order):
    assert (len(set(group)), group[0]) == (order, IDENTITY)
    for first, second in product(group, repeat=2):
        assert second.after(first) in group
        assert second.after(first)(2, 7) == second(*first(2, 7))
        assert first.inverse.after(first) == IDENTITY


def test_each_of_the_ten_subgroups_has_a_name_that_gives_its_order():
    subgroups = {generated_by(*pair) for pair in combinations(SQUARE, 2)} | {generated_by()}
    assert len(subgroups) == 10
    assert all(int(group_name(group)[1]) == len(group) for group in subgroups)


def test_orientations_come_in_the_order_of_the_transforms():
    cells = [(0, 0), (1, 0), (2, 0), (0, 1)]
    for transform, found in zip(SQUARE, orientations(cells), strict=True):
        image = [transform(*cell) for cell in cells]
        left, top = map(min, zip(*image, strict=True))
        assert found == [(x - left, y - top) for x, y in image]
