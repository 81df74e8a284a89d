"""The running app: one model, and a window on it in the chosen language and theme."""

import logging
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QLibraryInfo, QLocale, QObject, QTimer, QTranslator
from PySide6.QtWidgets import QApplication

from lifelab.app.model.app_model import AppModel
from lifelab.app.widgets.bridge import Dispatcher, FileLocks, Notices
from lifelab.app.widgets.theme import apply_theme
from lifelab.app.widgets.window import Window
from lifelab.base.language import ENGLISH, languages, set_language
from lifelab.patterns.loading import LoadOptions

_AUTOSAVE_INTERVAL = 1000  # milliseconds


class Application(QObject):
    def __init__(self, folder: Path, language: str | None = None) -> None:
        """A `language` is taken as if it were chosen in the menu."""
        super().__init__()
        set_language(language or _system_language())  # Reading the preferences may give a notice.
        self._dispatcher = Dispatcher()
        self._locks = FileLocks()
        self._notices = Notices(self._dispatcher.post)
        logging.getLogger("lifelab").addHandler(self._notices)
        self.model = AppModel(folder, self._dispatcher.post, self._locks.try_lock)
        self._qts_words = QTranslator(self)  # for Qt's own buttons and dialogs
        if language:
            self.model.preferences.update(language=language)
        self._chosen = self.model.preferences.now
        apply_theme(self._chosen.theme)
        self.window = self._new_window()
        self.model.preferences.changed.connect(self._follow_preferences)
        self._autosave_timer = QTimer(self, interval=_AUTOSAVE_INTERVAL)
        self._autosave_timer.timeout.connect(self.model.autosave.update)
        self._autosave_timer.start()

    def start(self, source: str | None = None, options: LoadOptions | None = None) -> None:
        """Open the pattern that was asked for, or else work that was left unsaved, or else a blank field."""
        if source is not None:
            self.model.document.open(source, options)
        elif not self.model.autosave.restore() and self._chosen.shows_title:
            self.window.show_title()
        self.window.show()

    def terminate(self, then: Callable[[], object]) -> None:
        """Close without a question, once every edit so far is in the copy of unsaved work."""

        def finish() -> None:
            self.close(keeps_work=True)
            then()

        self.model.game.pause()
        self.model.game.after_changes(finish)

    def close(self, *, keeps_work: bool = False) -> None:
        self._autosave_timer.stop()
        self.model.close(keeps_work=keeps_work)
        self._dispatcher.close()
        self._locks.release()
        QApplication.removeTranslator(self._qts_words)
        logging.getLogger("lifelab").removeHandler(self._notices)

    def _new_window(self) -> Window:
        language = self._chosen.language or _system_language()
        set_language(language)
        QLocale.setDefault(QLocale(language))
        QApplication.removeTranslator(self._qts_words)
        folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        if language != ENGLISH and self._qts_words.load(f"qtbase_{language}", folder):
            QApplication.installTranslator(self._qts_words)
        window = Window(self.model, self._notices.given)
        window.closed.connect(self.close)
        return window

    def _follow_preferences(self) -> None:
        before = self._chosen
        self._chosen = self.model.preferences.now
        if self._chosen.theme != before.theme:
            apply_theme(self._chosen.theme)
        if self._chosen.language != before.language:
            QTimer.singleShot(0, self, self._replace_window)  # once the menu that chose it has closed

    def _replace_window(self) -> None:
        """All that matters is in the model, so a new window is the simplest way to change every word."""
        old = self.window
        self.window = self._new_window()
        self.window.restoreGeometry(old.saveGeometry())
        if old.title:
            self.window.show_title()
        self.window.show()
        old.dispose()


def _system_language() -> str:
    code = QLocale.system().name().partition("_")[0]
    return code if code in languages() else ENGLISH
