import pytest
from many_states import random_cells, value_of

import lifelab


@pytest.mark.parametrize("rule", ["WireWorld", "LifeSuper", "Hutton32", "R2,C200,S3-9,B5-6", "Bosco", "W30"])
def test_the_window_opens_runs_and_shows_every_family(rule, start_app, file_of):
    start = value_of(random_cells(1, 20, 12, range(1, lifelab.Rule.parse(rule).states)), rule)
    user = start_app(file_of(start.to_rle()))
    user.settle()
    user.press("Space", "Space")
    user.reach(2)
    assert user.read(lambda world: world.now().field) == start.advance(2)
    assert not user.window.canvas.grab().isNull()


def test_the_window_shows_a_rules_own_colours(start_app, file_of):
    user = start_app(file_of("x = 3, y = 1, rule = WireWorld\nABC!"))
    user.settle()
    user.wait(lambda: [user.colour_at((x, 0)) for x in range(3)] == ["#0080ff", "#ffffff", "#ff8000"])
