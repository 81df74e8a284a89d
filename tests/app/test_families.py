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


def test_objects_of_many_states_are_counted_drawn_and_pointed_at(start_app, file_of):
    user = start_app(file_of("x = 2, y = 22, rule = /2/3\nAB$AB20$AB$AB!"))
    panel = user.window.panel.objects
    user.open_tab(panel)
    user.wait(lambda: panel.table.entries)
    assert [(entry.kind, entry.period, entry.copies) for entry in panel.table.entries] == [("spaceship", 1, 2)]
    assert not panel.table.topLevelItem(0).icon(0).isNull()
    assert user.model.analysis.inventory.object_at((1, 22))[1] == Rectangle(0, 21, 2, 2)


def test_the_objects_of_the_field_take_the_names_of_templates(start_app, tmp_path):
    (tmp_path / "own").mkdir()
    (tmp_path / "own" / "brick.rle").write_text("x = 2, y = 2\n2o$2o!")
    user = start_app("block")
    panel = user.window.panel.objects
    user.open_tab(panel)
    for templates, name in (None, "block"), (str(tmp_path / "own"), "brick"), (str(tmp_path / "gone"), "block"):
        user.model.preferences.update(templates=templates)
        user.wait(lambda name=name: [entry.name for entry in panel.table.entries] == [name])
    user.wait(lambda: "templates are left out" in user.window.banner.text)
