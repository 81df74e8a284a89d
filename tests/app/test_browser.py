from pathlib import Path

import pytest

pytest.importorskip("PySide6")

from PySide6.QtCore import QProcess

import lifelab
from lifelab.app.model.previews import preview_of
from lifelab.app.widgets.browser import Browser


def test_the_browser_previews_files_tells_of_a_bad_one_and_opens_one(user, tmp_path, monkeypatch):
    lifelab.load("gosper-glider-gun").advance(3 * 10**9).save(tmp_path / "far.mc")
    lifelab.load("glider").save(tmp_path / "glider.rle")
    (tmp_path / "bad.rle").write_text("x = 1, y = 1, rule = B9\no!")
    user.press("Ctrl+B")
    browser = user.window.findChild(Browser)
    for name, words in ("bad.rle", "Error"), ("far.mc", "Cells: 500,000,036"), ("glider.rle", "Cells: 5 · 3 × 3"):
        browser.tree.setCurrentIndex(browser.entries.index(str(tmp_path / name)))
        user.wait(lambda words=words: words in browser.facts.text())
        assert browser.picture.pixmap().isNull() == (words == "Error")
    user.click(browser.open_button)
    assert user.cells() == set(lifelab.load("glider").cells())
    started = []
    monkeypatch.setattr(QProcess, "startDetached", lambda _, arguments: started.append(arguments) or (True, 1))
    user.window.files.new_window(tmp_path / "far.mc")
    assert started[0][-2:] == ["app", str(tmp_path / "far.mc")]


def test_a_preview_tells_the_states_apart(file_of):
    shades = preview_of(Path(file_of("x = 3, y = 1, rule = WireWorld\nABC!"))).shades
    assert shades[1].tolist() == [0, 1, 2, 3, 0]
