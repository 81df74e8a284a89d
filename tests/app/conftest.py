import os
from importlib.util import find_spec

import pytest

from lifelab.app.model.preferences import PreferenceStore

os.environ["QT_QPA_PLATFORM"] = "offscreen"

HAS_QT = bool(find_spec("PySide6") and find_spec("pytestqt"))


@pytest.fixture
def start_app(request, tmp_path, monkeypatch):
    """Starts the app, with the same folder of preferences each time, and gives a user to drive it."""
    if not HAS_QT:
        pytest.skip("PySide6 or pytest-qt is not installed")
    qtbot = request.getfixturevalue("qtbot")
    from app.user import User

    from lifelab.app.widgets.application import Application

    monkeypatch.chdir(tmp_path)
    users = []

    PreferenceStore(tmp_path / "home" / "app.json").update(language="en")

    def start(source=None, **options):
        app = Application(tmp_path / "home")
        app.start(source and str(source), options)
        users.append(User(qtbot, app))
        users[-1].arrive()
        return users[-1]

    yield start
    for user in users:
        user.leave()


@pytest.fixture
def user(start_app):
    """At an empty field."""
    user = start_app()
    user.press("Return")
    user.arrive()
    return user
