import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis.strategies import integers, sampled_from

import lifelab
from lifelab import Board, Pattern
from lifelab.app.model.editing import PasteMode, pasted, with_rule, with_setting
from lifelab.geometry.rectangles import Size
from lifelab.geometry.surfaces import Bounds, Edges

Qt = pytest.importorskip("PySide6.QtCore").Qt

from lifelab.app.widgets.palette import Palette  # noqa: E402


def field_of(user):
    user.settle()
    return user.read(lambda world: world.now().field)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(sampled_from(PasteMode), integers(-15, 15), integers(-15, 15))
def test_each_paste_mode_does_what_it_does_to_an_array_even_across_seams(mode, x, y):
    board = Board.random(12, 9, seed=f"s{x}_{y}")
    figure = Pattern.from_rle("2o2bo$bo$o2b2o!")
    combine = {"OR": np.logical_or, "XOR": np.logical_xor, "AND": np.logical_and, "COPY": lambda _, new: new}[mode.name]
    expected = np.roll(board.to_array(), (-y, -x), (0, 1))
    expected[:3, :5] = combine(expected[:3, :5], figure.to_array())
    assert (pasted(board, figure, (x, y), mode).to_array() == np.roll(expected, (y, x), (0, 1))).all()
    plane = pasted(board.to_pattern().moved(x, y), figure, (x + 2, y + 3), mode)
    assert plane == pasted(board, figure, (2, 3), mode).to_pattern().moved(x, y)


@pytest.mark.parametrize(("rule", "kept"), [("B2/S/C4", [0]), ("LifeHistory", [0, 2]), ("WireWorld", [0, 1, 2])])
def test_states_that_a_new_rule_lacks_die_or_become_live(rule, kept):
    before = Pattern.from_rle(f"x = 3, y = 1, rule = {rule}\nABC!")
    assert with_rule(before, lifelab.Rule.parse("B3/S23")) == Pattern.from_cells([(x, 0) for x in kept])


def test_a_smaller_board_keeps_the_middle_and_tells_what_it_drops(caplog):
    board = Board.random(20, 10, seed="a")
    smaller = with_setting(board, board.rule, Bounds(Size(10, 6), Edges.DEAD))
    assert smaller == Board.from_array(board.to_array()[2:8, 5:15], edges="dead")
    assert f"dropped: {board.population - smaller.population}" in caplog.text


def test_the_rule_size_and_edges_change_and_are_undone_together(start_app):
    user = start_app("glider")
    user.press("Ctrl+U")
    dialog = user.dialog
    dialog.universe.setCurrentIndex(2)
    user.type(dialog.rule.line, "B9")
    assert dialog.error_label.text()
    for field, text in (dialog.rule.line, "highlife"), (dialog.across, "30"), (dialog.down, "20"):
        user.type(field, text)
    user.answer("OK")
    assert field_of(user) == Board.empty(30, 20, rule="B36/S23").place(lifelab.load("glider"))
    user.wait(user.window.commands["undo"].isEnabled)
    user.press("Z")
    assert field_of(user) == lifelab.load("glider")


def test_a_tube_is_kept_when_only_its_rule_changes(start_app):
    user = start_app("glider", rule="B3/S23:T0,20")
    user.press("Ctrl+U")
    line = user.dialog.rule.line
    user.type(line, line.text().replace("B3", "B36"))
    user.answer("OK")
    assert field_of(user) == lifelab.load("glider", rule="B36/S23:T0,20")


def test_edited_comments_are_unsaved_work_until_they_are_in_the_file(start_app, tmp_path):
    path = tmp_path / "mine.rle"
    path.write_text("#N Mine\n#C old\nx = 3, y = 1\n3o!\n")
    user = start_app(path)
    user.press("Ctrl+I")
    assert (user.dialog.name.text(), user.dialog.comments.toPlainText()) == ("Mine", "old")
    user.dialog.comments.setPlainText("new\nlines")
    user.answer("OK")
    assert user.model.document.is_modified
    user.press("Ctrl+S")
    user.wait(lambda: not user.model.document.is_modified)
    assert "#N Mine\n#C new\n#C lines\n" in path.read_text()


def test_lines_and_rectangles_are_drawn_where_the_drag_ends(user):
    user.press("N")
    user.drag((0, 0), (5, -4), (3, 3))
    assert user.cells() == {(0, 0), (1, 1), (2, 2), (3, 3)}
    user.wait(user.window.commands["undo"].isEnabled)
    user.press("Z", "B")
    user.drag((2, 2), (0, 0))
    assert user.cells() == {(x, y) for x in range(3) for y in range(3)} - {(1, 1)}


def test_a_selection_advances_alone_shrinks_and_clears_what_is_outside(start_app):
    user = start_app("blinker", add=["blinker@8,0"])
    user.press("S")
    user.drag((-2, -2), (4, 2))
    user.press("Ctrl+Space")
    assert user.cells() == {(1, -1), (1, 0), (1, 1), (8, 0), (9, 0), (10, 0)}
    user.press("Shift+S", "Shift+Del")
    assert user.cells() == {(1, -1), (1, 0), (1, 1)}
    assert user.model.editor.selection == (1, -1, 1, 3)


def test_copies_are_marked_in_any_orientation_and_phase_until_the_field_changes(start_app, file_of):
    glider = lifelab.load("glider")
    field = glider | glider.advance(1).rotated().moved(10, 0) | lifelab.load("boat").moved(0, 8)
    user = start_app(file_of(field.to_rle()))
    user.press("S")
    user.drag((-1, -1), (4, 4))
    user.press("Shift+C")
    user.wait(lambda: user.window.banner.text.endswith("phase: 2"))
    assert sorted(user.window.canvas.overlays.copies()) == [(0, 0, 3, 3), (10, 1, 3, 3)]
    user.press("Space")
    user.reach(1)
    assert not user.window.canvas.overlays.copies()


def test_the_pencil_draws_in_the_state_of_the_palette(start_app, file_of):
    user = start_app(file_of("x = 3, y = 1, rule = WireWorld\nABC!"))
    states = user.window.findChild(Palette).states
    assert states.isVisible() and states.count() == 3
    user.drag((2, 0), modifiers=Qt.KeyboardModifier.ControlModifier)
    assert states.currentIndex() == 2
    user.drag((1, 0), (3, 0))
    assert field_of(user).to_array().tolist() == [[1, 3, 3, 3]]
    user.model.document.open("glider")
    user.wait(lambda: not states.isVisible())


def test_the_full_screen_hides_the_bars_and_escape_leaves_it(user):
    user.press("F11")
    assert user.window.isFullScreen() and not user.window.status.isVisible()
    user.press("Esc")
    assert not user.window.isFullScreen() and user.window.status.isVisible()
