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
from lifelab.patterns.loading import LoadOptions

TRANSLATIONS = Path(__file__).parents[1] / "translations"

_AUTOSAVE_INTERVAL = 1000  # milliseconds


class Application(QObject):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._dispatcher = Dispatcher()
        self._locks = FileLocks()
        self._notices = Notices(self._dispatcher.post)
        logging.getLogger("lifelab").addHandler(self._notices)
        self.model = AppModel(folder, self._dispatcher.post, self._locks.try_lock)
        self._translators = QTranslator(self), QTranslator(self)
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
        for translator in self._translators:
            QApplication.removeTranslator(translator)
        logging.getLogger("lifelab").removeHandler(self._notices)

    def _new_window(self) -> Window:
        language = self._chosen.language or ("ru" if QLocale.system().language() == QLocale.Language.Russian else "en")
        QLocale.setDefault(QLocale(language))
        ours, qts = self._translators
        qt_folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        for translator, name, folder in (ours, "lifelab", str(TRANSLATIONS)), (qts, "qtbase", qt_folder):
            QApplication.removeTranslator(translator)
            if language != "en" and translator.load(f"{name}_{language}", folder):
                QApplication.installTranslator(translator)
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
