import subprocess
import sys

import pytest

pytest.importorskip("PySide6")

from app.user import LEFT, PLAIN
from PIL import Image
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

import lifelab

DRAW_AND_WAIT = """
import sys, pathlib
from PySide6.QtWidgets import QApplication
from lifelab.app.widgets.application import Application
application, app = QApplication([]), Application(pathlib.Path(sys.argv[1]))
app.model.editor.press((3, 4))
app.model.autosave.update()
application.exec()
"""


def drop(user, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    for kind, point in (QDragEnterEvent, QPoint(99, 99)), (QDropEvent, QPointF(99, 99)):
        QApplication.sendEvent(user.window, kind(point, Qt.DropAction.CopyAction, data, LEFT, PLAIN))


def test_a_game_is_saved_opened_and_exported(start_app, tmp_path):
    user, path = start_app("glider", board="12x9"), tmp_path / "mine.rle"
    user.press("Tab")
    user.reach(10)
    user.press("Ctrl+S")
    user.answer("This generation…")
    user.enter(tmp_path / "mine")
    saved = lifelab.Simulation.open(path)
    assert (saved.generation, saved.snapshot()) == (10, lifelab.load("glider", board="12x9").advance(10))
    assert user.model.preferences.now.recent_files == (str(path),)
    user.press("Ctrl+R", "Ctrl+O")
    user.enter(path)
    user.reach(10)
    user.window.commands["png"].trigger()
    user.enter(tmp_path / "still.png")
    user.window.commands["gif"].trigger()
    user.enter(7)
    user.enter(tmp_path / "moving.gif")
    with Image.open(tmp_path / "still.png") as still, Image.open(tmp_path / "moving.gif") as moving:
        assert (still.format, moving.n_frames) == ("PNG", 8)


def test_a_bad_file_shows_its_cause_and_leaves_the_field_alone(start_app, file_of):
    user = start_app("glider")
    drop(user, file_of("x = 3, y = 1, rule = B9/S23\n3o!"))
    user.wait(lambda: "from 0 to 8 neighbours" in user.window.banner.text)
    assert user.cells() == set(lifelab.load("glider").cells())
    drop(user, file_of("x = 3, y = 1\n3o!"))
    assert len(user.cells()) == 3


def test_a_new_game_takes_a_universe_a_rule_and_a_density(user):
    user.press("Ctrl+N")
    dialog = user.dialog
    user.type(dialog.rule.line, "B3/S2x9")
    user.answer("Create")
    assert "B3/S2x9" in dialog.error_label.text() and dialog.isVisible()
    user.type(dialog.rule.line, "23/3")
    for choice, letter in (dialog.universe, "T"), (dialog.filling, "R"):
        user.qtbot.keyClicks(choice, letter)
    for box, text in (dialog.across, "10000"), (dialog.down, "300"), (dialog.density, "20"):
        user.type(box, text)
    user.answer("Create")
    board = user.read(lambda world: world.now().field)
    assert (board.width, board.height, board.edges, str(board.rule)) == (10_000, 300, "torus", "B3/S23")
    assert board.population == pytest.approx(600_000, rel=0.01)


def test_replacing_or_closing_unsaved_work_asks_first(user, tmp_path):
    user.drag((1, 1))
    user.window.files.open("block")
    user.answer("Cancel")
    user.press("Ctrl+Q")
    user.answer("Cancel")
    assert user.cells() == {(1, 1)} and user.window.isVisible()
    user.window.files.open("block")
    user.answer("Don't save")
    user.drag((5, 5))
    user.press("Ctrl+Q")
    user.answer("Save")
    user.enter(tmp_path / "kept.rle")
    user.wait(user.window.isHidden)
    assert lifelab.load(tmp_path / "kept.rle").population == 5
    assert not list(tmp_path.glob("home/unsaved/*.rle"))


def test_a_save_that_fails_keeps_the_window_open(user, tmp_path):
    user.drag((1, 1))
    user.press("Ctrl+Q")
    user.answer("Save")
    user.enter(tmp_path / "mine.png")
    user.wait(lambda: "cannot save" in user.window.banner.text)
    assert user.window.isVisible() and user.window.isWindowModified()


def test_work_comes_back_after_a_kill_but_is_not_taken_from_a_living_window(start_app, qtbot, tmp_path):
    with subprocess.Popen([sys.executable, "-c", DRAW_AND_WAIT, tmp_path / "home"]) as other:
        try:
            qtbot.waitUntil(lambda: any(tmp_path.glob("home/unsaved/*.rle")), timeout=60_000)
            assert start_app().cells() == set()
        finally:
            other.kill()
    user = start_app()
    user.wait(lambda: "is back" in user.window.banner.text)
    assert user.cells() == {(3, 4)} and user.window.isWindowModified()


def test_dying_cells_and_a_twisted_grid_outlast_running_editing_and_saving(start_app, file_of, tmp_path):
    start = lifelab.Board.random(30, 20, seed=1, edges="klein", rule="23/3/5").advance(3)
    user = start_app(file_of(start.to_rle()))
    user.press("Tab")
    user.reach(10)
    user.model.editor.press((3, 4))
    user.model.editor.release()
    user.press("Ctrl+S")
    user.answer("This generation…")
    user.enter(tmp_path / "mine")
    saved, expected = lifelab.load(tmp_path / "mine.rle"), start.advance(10).to_array()
    expected[4, 3] = not expected[4, 3]
    assert (saved.edges, saved.to_array().tolist()) == ("klein", expected.tolist())
    assert user.game.frame.cells.max() == expected.max() == 4
