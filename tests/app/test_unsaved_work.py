"""No road leads to the loss of a start that a person drew or opened."""

import shlex
import signal
import subprocess
import sys

import pytest

pytest.importorskip("PySide6")

from PySide6.QtWidgets import QApplication, QFileDialog
from typer.testing import CliRunner

import lifelab
from lifelab.cli.main import app

ROW = {(x, 0) for x in range(6)}  # it dies at generation 12
ACORN = lifelab.load("acorn")

DRAW_RUN_AND_SIGNAL = """
import os, pathlib, sys
from lifelab.app import launch

def start(app, *_):
    editor, game = app.model.editor, app.model.game

    def edit_and_signal(frame):
        if frame.generation == 20:
            game.frame_changed.disconnect(edit_and_signal)
            editor.press((9, 9))
            os.kill(os.getpid(), int(sys.argv[2]))

    editor.press((0, 0))
    editor.move((5, 0))
    editor.release()
    game.frame_changed.connect(edit_and_signal)
    game.go_to(20)

launch.Application.start = start
launch.settings_folder = lambda: pathlib.Path(sys.argv[1])
launch.launch(None, {})
"""


def saved(path):
    simulation = lifelab.Simulation.open(path)
    return simulation.generation, set(simulation.snapshot().cells())


def suggested_name(user):
    assert isinstance(user.dialog, QFileDialog)
    return user.dialog.selectedFiles()[0].rpartition("/")[2]


@pytest.fixture
def dead(user):
    """Six cells were drawn, and have died."""
    user.drag((0, 0), (5, 0))
    user.press("Tab", "Tab")
    user.reach(20)
    assert user.cells() == set()
    return user


@pytest.fixture
def acorn_file(tmp_path):
    ACORN.save(tmp_path / "acorn.rle")
    return tmp_path / "acorn.rle"


def test_quitting_after_a_run_saves_the_drawing(dead, tmp_path):
    dead.press("Ctrl+Q")
    dead.answer("Save")
    dead.enter(tmp_path / "row.rle")
    dead.wait(dead.window.isHidden)
    assert saved(tmp_path / "row.rle") == (0, ROW)


@pytest.mark.parametrize("leave", ["quit", "open", "new"])
def test_an_edit_after_a_run_is_saved_beside_the_start(dead, tmp_path, leave):
    dead.drag((2, 2))
    dead.press("Space")
    dead.reach(21)
    if leave == "open":
        dead.window.files.open("block")
    elif leave == "new":
        dead.press("Ctrl+N")
        dead.answer("Create")
    else:
        dead.press("Ctrl+Q")
    dead.answer("Save")
    dead.enter(tmp_path / "row.rle")
    assert suggested_name(dead) == "row-gen20.rle"
    dead.enter(tmp_path / "row-gen20.rle")
    dead.wait(lambda: dead.window.isHidden() or dead.game.frame.generation == 0)
    assert saved(tmp_path / "row.rle") == (0, ROW)
    assert saved(tmp_path / "row-gen20.rle") == (20, {(2, 2)})


def test_saving_a_later_generation_leaves_the_start_unsaved(dead, tmp_path):
    dead.press("Ctrl+S")
    dead.answer("This generation…")
    dead.enter(tmp_path / "later.rle")
    assert saved(tmp_path / "later.rle") == (20, set())
    assert dead.window.isWindowModified()


@pytest.mark.parametrize("answer", ["The start", "This generation…"])
def test_saving_after_a_run_keeps_the_opened_file(start_app, acorn_file, answer):
    user = start_app(acorn_file)
    user.press("Tab")
    user.reach(10)
    user.press("Ctrl+S")
    user.answer(answer)
    if answer != "The start":
        user.enter(suggested_name(user))
        assert saved(acorn_file.with_name("acorn-gen10.rle")) == (10, set(ACORN.advance(10).cells()))
    assert saved(acorn_file) == (0, set(ACORN.cells()))


def test_an_edited_start_is_saved_in_place(start_app, acorn_file):
    user = start_app(acorn_file)
    for cell in (0, 4), (1, 4):
        user.drag(cell)
        user.press("Ctrl+S")
        user.wait(lambda: not user.window.isWindowModified())
    assert saved(acorn_file) == (0, {*ACORN.cells(), (0, 4), (1, 4)})


@pytest.mark.parametrize("cause", ["options", "changed since"])
def test_save_asks_for_a_name_if_the_file_holds_something_else(start_app, acorn_file, cause):
    user = start_app(acorn_file, **{"rule": "B36/S23"} if cause == "options" else {})
    if cause == "changed since":
        lifelab.load("pulsar").save(acorn_file)
    user.press("Ctrl+S")
    assert suggested_name(user) == "acorn-2.rle"
    user.answer("Cancel")


def test_a_file_of_several_patterns_is_never_replaced(start_app, tmp_path):
    path = tmp_path / "many.rle"
    text = ACORN.to_rle() + lifelab.load("block").to_rle()
    path.write_text(text)
    user = start_app(path)
    user.drag((0, 4))
    user.press("Ctrl+S")
    assert suggested_name(user) == "many-2.rle"
    user.dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)  # Qt's own question would block the test
    user.enter(path)
    user.wait(lambda: "several patterns" in user.window.banner.text)
    assert path.read_text() == text and user.window.isWindowModified()


def test_a_format_that_drops_the_rule_does_not_count_as_saving(start_app, tmp_path):
    user = start_app("block", rule="B36/S23")
    user.drag((4, 4))
    user.press("Ctrl+Q")
    user.answer("Save")
    user.enter(tmp_path / "mine.cells")
    user.answer("Cancel")
    assert "cannot keep the whole game" in user.window.banner.text
    assert user.window.isVisible() and user.window.isWindowModified()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows ends a process without a signal")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGINT"])
def test_a_signal_keeps_the_start_and_the_very_last_edit(start_app, tmp_path, name):
    number = int(getattr(signal, name))
    command = [sys.executable, "-c", DRAW_RUN_AND_SIGNAL, tmp_path / "home", str(number)]
    ended = subprocess.run(command, timeout=120, preexec_fn=lambda: signal.signal(number, signal.SIG_DFL))
    assert ended.returncode == 128 + number
    user = start_app()
    user.reach(20)
    assert user.cells() == {(9, 9)}
    user.press("Ctrl+R")
    assert user.cells() == ROW and user.window.isWindowModified()


def test_a_refused_or_idle_edit_changes_nothing(start_app):
    user = start_app("block", board="6x6", edges="dead")
    user.model.editor.hold(lifelab.load("pulsar"))
    user.drag((3, 3))
    assert "does not fit" in user.window.banner.text
    user.press("E")
    user.drag((0, 0))
    assert not user.window.isWindowModified() and not user.window.commands["undo"].isEnabled()


def new_random_game(user, universe):
    user.press("Ctrl+N")
    dialog = user.dialog
    user.qtbot.keyClicks(dialog.universe, universe)
    user.qtbot.keyClicks(dialog.filling, "R")
    user.type(dialog.rule.line, "B36/S23")
    user.answer("Create")
    return user.read(lambda world: world.now().field)


def opened_by_command_line(text, path):
    assert (
        CliRunner().invoke(app, ["convert", *shlex.split(text)[:1], str(path), *shlex.split(text)[1:]]).exit_code == 0
    )
    return lifelab.load(path)


@pytest.mark.parametrize("universe", ["Torus", "Bounded", "Unbounded"])
def test_a_random_field_shows_a_seed_that_opens_it_again(user, tmp_path, universe):
    field = new_random_game(user, universe)
    seed_button = user.window.status.seed_button
    user.click(seed_button)
    text = QApplication.clipboard().text()
    assert seed_button.isVisible() and f":{seed_button.text().split()[1]}" in text
    assert opened_by_command_line(text, tmp_path / "soup.rle") == field
    user.window.files.open("block")
    user.settle()
    assert seed_button.isHidden()
    user.press("Ctrl+V")
    user.settle()
    assert user.read(lambda world: world.now().field) == field


def test_a_census_row_shows_its_soup_and_a_click_on_it_is_undone(user, tmp_path):
    user.window.files.open("soup:mine", {"board": "30x20"})
    user.settle()
    user.press("Tab")
    user.reach(10)
    before = user.read(lambda world: world.now().field)
    census = user.window.panel.census
    user.open_tab(census)
    user.type(census.soups, "10")
    user.click(census.start_button)
    user.wait(lambda: census.table.entries)
    row = census.table.topLevelItem(0)
    user.click_item(census.table, row)
    user.reach(0)
    shown = row.toolTip(0).splitlines()[-1]
    assert set(opened_by_command_line(shown, tmp_path / "soup.rle").to_pattern().cells()) == user.cells()
    user.wait(user.window.commands["undo"].isEnabled)
    user.press("Ctrl+Z")
    user.reach(10)
    assert user.read(lambda world: world.now().field) == before
    assert (user.game.bounds.size, user.window.status.seed_button.text()) == ((30, 20), "Seed mine")
