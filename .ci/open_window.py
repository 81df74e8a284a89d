"""Runs `lifelab app glider`, and closes the window once it shows that pattern. Otherwise it never ends."""

import sys

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from lifelab.cli.main import main


def close_when_ready() -> None:
    for window in QApplication.topLevelWidgets():
        if window.isVisible() and "glider" in window.windowTitle().lower():
            print(f"The window is open: {window.windowTitle()}", flush=True)
            window.close()


def run_event_loop(*_: object) -> int:
    timer = QTimer(interval=200)
    timer.timeout.connect(close_when_ready)
    timer.start()
    return usual_event_loop()


# The command makes the application itself, and a timer cannot start before that.
usual_event_loop = QApplication.exec
QApplication.exec = run_event_loop
sys.argv = ["lifelab", "app", "glider"]
main()
