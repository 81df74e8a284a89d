"""Starting the app, and leaving it."""

import gc
import os
import signal
import sys
from functools import partial
from pathlib import Path
from typing import NoReturn

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QApplication

from lifelab.app.widgets.application import Application
from lifelab.base.files import remove_temporary_files
from lifelab.patterns.loading import LoadOptions

_ENDING_SIGNALS = "SIGINT", "SIGTERM", "SIGHUP"


def tune_interpreter() -> None:
    # Each call into Qt must win the interpreter back from any busy thread. Python's usual wait of 5 ms would add up.
    sys.setswitchinterval(0.0002)
    # A full collection holds every thread for as long as 0.2 s, and the compiler's many objects would cause several.
    gc.set_threshold(*gc.get_threshold()[:2], 1000)


def settings_folder() -> Path:
    return Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericConfigLocation), "lifelab")


def launch(source: str | None, options: LoadOptions, language: str | None = None) -> NoReturn:
    tune_interpreter()
    qt_application = QApplication(["lifelab"])
    app = Application(settings_folder(), language)
    _keep_work_on_signals(app)
    app.start(source, options)
    status = qt_application.exec()
    qt_application.shutdown()  # Only this hands what was copied over to the system's clipboard.
    if sys.stdout:
        sys.stdout.flush()
    remove_temporary_files()
    os._exit(status)  # a usual exit would wait for a thread that is still compiling


def _keep_work_on_signals(app: Application) -> None:
    """Python runs a handler only when Qt next calls it, which the autosave's timer does every second."""
    numbers = [getattr(signal, name) for name in _ENDING_SIGNALS if hasattr(signal, name)]
    numbers = [number for number in numbers if signal.getsignal(number) != signal.SIG_IGN]  # as under nohup

    def handle(number: int, _: object) -> None:
        signal.signal(number, signal.SIG_DFL)  # the same signal again ends the process at once
        leave = partial(QApplication.exit, 128 + number)
        app.model.post(partial(app.terminate, leave))

    for number in numbers:
        signal.signal(number, handle)
