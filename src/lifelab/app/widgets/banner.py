"""One message at a time, floating at the top of the field."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame, QToolButton, QWidget

from lifelab.app.widgets.icons import line_icon
from lifelab.app.widgets.parts import column, label, row

_BRIEFLY = 6000  # milliseconds
_WIDEST, _LONGEST = 760, 600  # pixels, and characters


class Banner(QFrame):
    def __init__(self, host: QWidget) -> None:
        super().__init__(host)
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self._host, self._label, self._closer = host, label(wraps=True), QToolButton()
        self._closer.setAccessibleName(self.tr("Close"))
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

    def withdraw(self) -> None:
        """Take away a message that stays, now that the user has gone on."""
        if not self._timer.isActive():
            self.hide()

    def say(self, text: str, *, is_error: bool = False, stays: bool = False) -> None:
        """What stays, as any error does, is there until it is closed or withdrawn."""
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
