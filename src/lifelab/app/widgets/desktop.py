"""The running app: one model, and a window on it in the chosen language and theme."""

import logging
from pathlib import Path

from PySide6.QtCore import QLibraryInfo, QLocale, QObject, QTimer, QTranslator
from PySide6.QtWidgets import QApplication

from lifelab.app.model.studio import Studio
from lifelab.app.widgets.bridge import Claims, Notices, Postman
from lifelab.app.widgets.theme import apply_theme
from lifelab.app.widgets.window import Window
from lifelab.patterns.loading import LoadOptions

TRANSLATIONS = Path(__file__).parents[1] / "translations"

_RECOVERY_INTERVAL = 1000  # milliseconds


class Desktop(QObject):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._postman, self._claims = Postman(), Claims()
        self._notices = Notices(self._postman.post)
        logging.getLogger("lifelab").addHandler(self._notices)
        self.studio = Studio(folder, self._postman.post, self._claims.claim)
        self._translators = QTranslator(self), QTranslator(self)
        self._chosen = self.studio.preferences.now
        apply_theme(self._chosen.theme)
        self.window = self._new_window()
        self.studio.preferences.changed.connect(self._follow_preferences)
        self._keeper = QTimer(self, interval=_RECOVERY_INTERVAL)
        self._keeper.timeout.connect(self.studio.recovery.keep_up)
        self._keeper.start()

    def start(self, source: str | None = None, options: LoadOptions | None = None) -> None:
        """With the pattern that was asked for, or else with work that was left unsaved, or else afresh."""
        if source is not None:
            self.studio.document.open(source, options)
        elif not self.studio.recovery.restore() and self._chosen.shows_title:
            self.window.show_title()
        self.window.show()

    def close(self) -> None:
        self._keeper.stop()
        self.studio.close()
        self._claims.release()
        logging.getLogger("lifelab").removeHandler(self._notices)

    def _new_window(self) -> Window:
        language = self._chosen.language or ("ru" if QLocale.system().language() == QLocale.Language.Russian else "en")
        QLocale.setDefault(QLocale(language))
        own, qts = self._translators
        qts_folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        for translator, name, folder in (own, "lifelab", str(TRANSLATIONS)), (qts, "qtbase", qts_folder):
            QApplication.removeTranslator(translator)
            if language != "en" and translator.load(f"{name}_{language}", folder):
                QApplication.installTranslator(translator)
        window = Window(self.studio, self._notices.given)
        window.closed.connect(self.close)
        return window

    def _follow_preferences(self) -> None:
        before, self._chosen = self._chosen, self.studio.preferences.now
        if self._chosen.theme != before.theme:
            apply_theme(self._chosen.theme)
        if self._chosen.language != before.language:
            QTimer.singleShot(0, self, self._replace_window)  # once the menu that chose it has closed

    def _replace_window(self) -> None:
        """All that matters is in the model, so a new window is the simplest way to change every word."""
        old, self.window = self.window, self._new_window()
        self.window.restoreGeometry(old.saveGeometry())
        if old.title:
            self.window.show_title()
        self.window.show()
        old.retire()
