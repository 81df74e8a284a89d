import subprocess
import sys

import pytest
from typer.testing import CliRunner

from lifelab import InputError
from lifelab.cli.main import app


def refusal(*arguments):
    error = CliRunner().invoke(app, ["app", *arguments]).exception
    assert isinstance(error, InputError)
    return str(error)


def test_without_qt_it_says_how_to_install_it(monkeypatch):
    monkeypatch.setattr("lifelab.cli.app.find_spec", lambda _: None)
    assert 'pip install ".[app]"' in refusal()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_without_a_display_it_says_what_to_do(monkeypatch):
    monkeypatch.setattr("lifelab.cli.app.find_spec", lambda _: True)
    for name in "DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM":
        monkeypatch.delenv(name, raising=False)
    assert "--watch" in refusal()
    monkeypatch.setenv("QT_QPA_PLATFORM", "no-such-platform")
    assert "apt install" in refusal()


def test_options_need_a_pattern():
    assert "PATTERN" in refusal("--board", "20x20")


CLOSING = """
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from lifelab.app import launch

def start(app, *_):
    QApplication.instance().destroyed.connect(lambda: print("Qt has shut down"))
    app.window.show()
    QTimer.singleShot(0, app.window.close)

launch.Application.start = start
launch.settings_folder = launch.Path.cwd
launch.launch(None, {})
"""


def test_qt_is_shut_down_before_the_process_ends_so_that_the_clipboard_is_kept(tmp_path):
    pytest.importorskip("PySide6.QtWidgets", exc_type=ImportError)
    ended = subprocess.run([sys.executable, "-c", CLOSING], cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert (ended.returncode, ended.stdout) == (0, "Qt has shut down\n")
