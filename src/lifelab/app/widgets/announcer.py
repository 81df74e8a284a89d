"""Which of the model's news the banner tells, and for how long."""

from pathlib import Path

from PySide6.QtCore import QObject, QTimer

from lifelab.app.model.events import Event
from lifelab.app.model.player import Frame
from lifelab.app.model.studio import Studio
from lifelab.app.widgets.banner import Banner
from lifelab.app.widgets.bridge import listen
from lifelab.app.widgets.wording import Wording
from lifelab.base.errors import printable

_PATIENCE = 800  # milliseconds that a command may take before the wait is explained


class Announcer(QObject):
    def __init__(self, banner: Banner, studio: Studio, notices: Event[[str]]) -> None:
        super().__init__(banner)
        self._banner, game, wording = banner, studio.game, Wording(self)
        self._excuse = self.tr("One moment. The first run of a rule takes some seconds to prepare.")
        self._wait = QTimer(self, interval=_PATIENCE, singleShot=True)
        self._wait.timeout.connect(lambda: banner.say(self._excuse, stays=True))
        restored = self.tr("Your unsaved work from last time is back.")
        listen(self, notices, banner.say)
        listen(self, game.went_on, self._begin_wait)
        listen(self, game.frame_changed, self._end_wait)
        listen(self, game.ended, lambda ending: banner.say(wording.ending(ending), stays=True))
        listen(self, game.failed, lambda error: banner.say(wording.failure(error), is_error=True))
        listen(self, studio.recovery.restored, lambda: banner.say(restored, stays=True))
        listen(self, studio.document.written, self._tell_of_file)

    def welcome(self) -> None:
        self._banner.say(self.tr("Draw some cells, or pick a pattern from the library. Then press Run."), stays=True)

    def _tell_of_file(self, path: Path) -> None:
        self._banner.say(self.tr("Saved {}").format(printable(str(path))))

    def _begin_wait(self) -> None:
        if self._banner.text != self._excuse:
            self._banner.withdraw()
            self._wait.start()

    def _end_wait(self, _: Frame) -> None:
        self._wait.stop()
        if self._banner.text == self._excuse:
            self._banner.hide()
