"""Starting the app, and leaving it."""

import gc
import os
import signal
import sys
from pathlib import Path
from typing import NoReturn

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QApplication

from lifelab.app.widgets.application import Application
from lifelab.patterns.loading import LoadOptions


def tune_interpreter() -> None:
    # Each call into Qt must win the interpreter back from any busy thread. Python's usual wait of 5 ms would add up.
    sys.setswitchinterval(0.0002)
    # A full collection holds every thread for as long as 0.2 s, and the compiler's many objects would cause several.
    gc.set_threshold(*gc.get_threshold()[:2], 1000)


def launch(source: str | None, options: LoadOptions) -> NoReturn:
    tune_interpreter()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # unsaved work comes back, as after any kill
    application = QApplication(["lifelab"])
    folder = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericConfigLocation), "lifelab")
    app = Application(folder)
    app.start(source, options)
    status = application.exec()
    sys.stdout.flush()
    os._exit(status)  # without waiting for a thread that is still compiling
