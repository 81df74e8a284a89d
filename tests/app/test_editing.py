import pytest

pytest.importorskip("PySide6")

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication

from lifelab import Pattern

CORNER = {(0, 0), (1, 0), (2, 0), (0, 1)}


@pytest.fixture
def selected(user):
    """An L, with its box selected."""
    user.drag((2, 0), (0, 0), (0, 1))
    user.press("S")
    user.drag((0, 0), (2, 1))
    return user


def test_strokes_draw_and_erase_and_are_undone_whole(user):
    user.drag((0, 0), (2, 0), (4, 0))
    line = {(x, 0) for x in range(5)}
    assert user.cells() == line
    user.drag((1, 0))
    user.drag((3, 0), (6, 0), button=Qt.MouseButton.RightButton)
    assert user.cells() == {(0, 0), (2, 0)}
    user.wait(user.window.commands["undo"].isEnabled)
    user.press("Ctrl+Z", "Ctrl+Z")
    assert user.cells() == line
    user.wait(lambda: user.colour_at((4, 0)) == user.window.canvas.colours.cell.name())
    user.wait(user.window.commands["redo"].isEnabled)
    user.press("Ctrl+Y")
    assert user.cells() == line - {(1, 0)}


def test_a_selection_is_moved_flipped_and_rotated(selected):
    selected.drag((1, 1), (4, 3))
    assert selected.cells() == {(x + 3, y + 2) for x, y in CORNER}
    selected.press("X")
    assert selected.cells() == {(3, 2), (4, 2), (5, 2), (5, 3)}
    selected.press("Y", ">")
    assert selected.cells() == {(3, 2), (3, 3), (3, 4), (4, 4)}
    selected.press("<", "Y", "X")
    assert selected.cells() == {(x + 3, y + 2) for x, y in CORNER}


def test_the_clipboard_carries_rle(selected):
    selected.press("Ctrl+X")
    assert selected.cells() == set()
    assert set(Pattern.from_rle(QApplication.clipboard().text()).cells()) == CORNER
    selected.press("Ctrl+V")
    selected.settle()
    selected.drag((-4, -4))
    assert selected.cells() == {(x - 5, y - 5) for x, y in CORNER}
    QApplication.clipboard().setText("x = 3, y = 1\r\n3?!")
    selected.press("Ctrl+V")
    selected.wait(lambda: "the clipboard: line 2" in selected.window.banner.text)


def test_a_selection_is_filled_at_random(selected):
    selected.press("Ctrl+5")
    selected.enter(100)
    assert selected.cells() == {(x, y) for x in range(3) for y in range(2)}


def test_a_pattern_is_found_previewed_and_stamped(user):
    user.press("/")
    user.type(user.window.panel.library.search, "blink")
    gallery = user.window.panel.library.gallery
    shown = [gallery.item(row) for row in range(gallery.count()) if not gallery.isRowHidden(row)]
    assert [item.text() for item in shown] == ["Blinker", "Blinker puffer 1"]
    user.click_item(gallery, shown[0])
    user.point_at((3, 3))
    assert user.colour_at((4, 3)) != user.colour_at((8, 3)) and user.cells() == set()
    user.press(">")
    user.drag((3, 3))
    assert user.cells() == {(3, 2), (3, 3), (3, 4)}


def test_the_wheel_zooms_about_the_pointer_and_a_drag_pans(user):
    camera, at, before = user.game.camera, QPointF(user.point_of((5, -3))), user.game.camera.zoom
    nothing = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase, False
    QApplication.sendEvent(user.window.canvas, QWheelEvent(at, at, QPoint(), QPoint(0, 120), *nothing))
    assert camera.zoom > before and camera.cell_at(at.x(), at.y()) == (5, -3)
    there = user.point_of((2, 1))
    user.drag((0, 0), (2, 1), button=Qt.MouseButton.MiddleButton)
    assert user.point_of((0, 0)) == there and user.cells() == set()


def test_cells_can_be_drawn_by_keys_alone(user):
    user.point_at((0, 0))
    user.press("Shift+Right", "Shift+Return", "Shift+Down", "Shift+Return")
    assert user.cells() == {(1, 0), (1, 1)}


def test_gollys_keys_work_under_a_russian_layout(selected):
    camera, shift, control = (
        selected.game.camera,
        Qt.KeyboardModifier.ShiftModifier,
        Qt.KeyboardModifier.ControlModifier,
    )
    selected.press_letter("ч")
    assert selected.cells() == {(0, 0), (1, 0), (2, 0), (2, 1)}
    selected.press_letter("Ю", shift)
    assert selected.cells() == {(1, 0), (1, 1), (1, 2), (0, 2)}
    before = camera.zoom
    selected.press_letter("ъ")
    assert camera.zoom > before
    selected.press_letter("\N{CYRILLIC SMALL LETTER IE}")
    assert selected.game.is_following
    selected.press("Space")
    selected.reach(1)
    selected.press_letter("к", control)
    selected.reach(0)
