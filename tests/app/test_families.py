import pytest
from many_states import random_cells, value_of

import lifelab
from lifelab.geometry.rectangles import Rectangle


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


def test_a_cell_of_a_hexagonal_rule_lacks_the_corners_at_which_it_has_no_neighbour(start_app, file_of):
    user = start_app(file_of("x = 1, y = 1, rule = B2/S34H\no!"))
    user.wait(lambda: user.colour_at((0, 0)) == "#3ddc97")
    canvas = user.window.canvas
    cell = canvas.rectangle_of(Rectangle(0, 0, 1, 1)).adjusted(2, 2, -2, -2)
    corners = cell.topLeft(), cell.topRight(), cell.bottomRight(), cell.bottomLeft()
    assert [canvas.grab().toImage().pixelColor(at).name() for at in corners] == ["#3ddc97", "#0d1117"] * 2
