"""The banner that floats at the top of the field, and the messages that it shows."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QFrame, QToolButton, QWidget

from lifelab.app.model.app_model import AppModel
from lifelab.app.model.copies import Copies
from lifelab.app.model.events import Event
from lifelab.app.model.jobs import Job
from lifelab.app.model.player import Frame
from lifelab.app.widgets import wording
from lifelab.app.widgets.bridge import listen
from lifelab.app.widgets.icons import line_icon
from lifelab.app.widgets.parts import column, label, row
from lifelab.base.errors import printable
from lifelab.base.language import say
from lifelab.base.numerals import brief
from lifelab.rules.rule import Rule

_BRIEFLY = 6000  # milliseconds
_WAIT_DELAY = 800  # milliseconds that a command may take before the wait is explained
_WIDEST = 760  # pixels
_LONGEST = 600  # characters


class Banner(QFrame):
    def __init__(self, host: QWidget) -> None:
        super().__init__(host)
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self._host = host
        self._label = label(wraps=True)
        self._closer = QToolButton()
        self._closer.setAccessibleName(say("Close"))
        self._closer.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._closer.clicked.connect(self.hide)
        self._timer = QTimer(self, interval=_BRIEFLY, singleShot=True)
        self._timer.timeout.connect(self.hide)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setContentsMargins(14, 6, 6, 6)
        self.setLayout(row(self._label, self._closer))
        host.setLayout(column(row(None, self, None), None, margin=12))
        self.hide()

    @property
    def text(self) -> str:
        return "" if self.isHidden() else self._label.text()

    def hide_if_persistent(self) -> None:
        """Take away a message that stays, now that the user has gone on."""
        if not self._timer.isActive():
            self.hide()

    def show_message(self, text: str, *, is_error: bool = False, stays: bool = False) -> None:
        """A message that stays is shown until the user closes it or goes on. Every error stays."""
        self.setProperty("role", "alarm" if is_error else "card")
        self.style().polish(self)
        self._closer.setIcon(line_icon("close", self.palette().text().color().name()))
        self._label.setText(text[:_LONGEST])
        room = min(_WIDEST, self._host.width() - 100)
        self._label.setMinimumWidth(min(room, self._label.fontMetrics().horizontalAdvance(self._label.text()) + 8))
        self._timer.stop()
        if not (is_error or stays):
            self._timer.start()
        self.show()


class Notifier(QObject):
    """Decides which of the model's events the banner shows, and for how long."""

    def __init__(self, banner: Banner, model: AppModel, notices: Event[[str]]) -> None:
        super().__init__(banner)
        self._banner = banner
        self._game = game = model.game
        self._wait_message = say("One moment. The first run of a rule takes some seconds to prepare.")
        self._wait = QTimer(self, interval=_WAIT_DELAY, singleShot=True)
        self._wait.timeout.connect(lambda: banner.show_message(self._wait_message, stays=True))
        restored = say("Your unsaved work from last time is back.")
        listen(self, notices, banner.show_message)
        listen(self, game.user_acted, self._begin_wait)
        listen(self, game.frame_changed, self._end_wait)
        listen(self, game.ended, lambda ending: banner.show_message(wording.ending(ending), stays=True))
        listen(self, game.cycled, lambda ending: banner.show_message(wording.cycle(ending)))
        listen(self, game.failed, lambda error: banner.show_message(wording.failure(error), is_error=True))
        listen(self, model.autosave.restored, lambda: banner.show_message(restored, stays=True))
        listen(self, model.document.saved, self._report_save)
        listen(self, model.document.saved_in_part, self._report_partial_save)
        listen(self, model.document.exported, self._report_export)
        listen(self, model.laboratory.copies.changed, partial(self._report_copies, model.laboratory.copies))
        listen(self, model.editor.rule_adopted, self._report_adopted_rule)
        listen(self, model.editor.rule_ignored, self._report_ignored_rule)

    def welcome(self) -> None:
        self._banner.show_message(
            say("Draw some cells, or pick a pattern from the library. Then press Run."), stays=True
        )

    def _report_save(self, path: Path, generation: int) -> None:
        self._banner.show_message(
            say("Saved generation {generation} to {path}", generation=brief(generation), path=printable(str(path)))
        )

    def _report_partial_save(self, path: Path) -> None:
        text = say(
            "Wrote {file}, but its format cannot keep the whole game. Save as RLE to keep it.",
            file=printable(path.name),
        )
        self._banner.show_message(text, stays=True)

    def _report_export(self, path: Path) -> None:
        self._banner.show_message(say("Saved {path}", path=printable(str(path))))

    def _report_copies(self, job: Job[Copies]) -> None:
        if job.is_running:
            self._banner.show_message(say("Looking for copies… Esc stops."), stays=True)
        elif job.error:
            self._game.failed.emit(job.error)
        elif job.result:
            self._banner.show_message(
                say("Copies in any orientation and phase: {total}", total=brief(job.result.total))
            )

    def _report_adopted_rule(self, rule: Rule) -> None:
        self._banner.show_message(say("When you stamp this pattern, the field takes its rule, {rule}.", rule=rule))

    def _report_ignored_rule(self, rule: str) -> None:
        text = say(
            "This pattern is for the rule {own}. Here it will run under {rule}.",
            own=printable(rule),
            rule=self._game.rule,
        )
        self._banner.show_message(text, stays=True)

    def _begin_wait(self) -> None:
        if self._banner.text != self._wait_message:
            self._banner.hide_if_persistent()
            self._wait.start()

    def _end_wait(self, _: Frame) -> None:
        self._wait.stop()
        if self._banner.text == self._wait_message:
            self._banner.hide()
