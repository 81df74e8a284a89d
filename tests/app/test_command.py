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
