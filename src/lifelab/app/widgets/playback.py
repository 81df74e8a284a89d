"""The bar under the field: run and step, the timeline, the counters and the speed."""

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QAction, QMouseEvent
from PySide6.QtWidgets import QLabel, QLayout, QSlider, QStyle, QToolButton, QWidget

from lifelab.app.model.app_model import AppModel
from lifelab.app.model.player import SPEEDS, Frame
from lifelab.app.widgets import wording
from lifelab.app.widgets.bridge import listen
from lifelab.app.widgets.commands import Commands
from lifelab.app.widgets.icons import line_icon
from lifelab.app.widgets.parts import button, column, label, row
from lifelab.app.widgets.theme import THEMES
from lifelab.base.language import say
from lifelab.base.numerals import brief

_HANDLE = 14  # pixels, as in the style sheet
_MOST_NOTCHES = 1 << 20  # on the timeline. A slider counts in 32 bits


class _Slider(QSlider):
    def __init__(self, name: str) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setRange(0, 0)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the keys with the field
        self.setMinimumHeight(20)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """The handle jumps to a click, as in a video player."""
        along = round(event.position().x()) - _HANDLE // 2
        length = self.width() - _HANDLE
        self.setValue(QStyle.sliderValueFromPosition(0, self.maximum(), along, length))
        super().mousePressEvent(event)


class PlaybackBar(QWidget):
    def __init__(self, model: AppModel, commands: Commands) -> None:
        super().__init__()
        self._game = model.game
        self._preferences = model.preferences
        self.run_button = button("", self._game.toggle, "primary")
        self.run_button.setToolTip(commands["run"].toolTip())
        self.run_button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.run_button.setMinimumSize(108, 38)
        self.generation = label("0", "figure")
        self.population = label("0", "figure")
        self._speed_label = label(role="muted")
        self.timeline = _Slider(say("Timeline"))
        self.speed = _Slider(say("Speed"))
        self.timeline.setToolTip(say("Drag to any generation since the last edit"))
        self.speed.setToolTip(say("Faster and slower  (+ and -)"))
        self.timeline.valueChanged.connect(self._scrub)
        self.speed.setRange(0, len(SPEEDS) - 1)
        self.speed.setPageStep(1)
        self.speed.setFixedWidth(150)
        self.speed.valueChanged.connect(self._game.set_speed)
        self._span = label(role="muted")
        self._scrubbed = range(1)
        reset, back, step, big = (_tool(commands[name]) for name in ("reset", "step back", "step", "big step"))
        layout = row(
            row(reset, back, self.run_button, step, big, spacing=4),
            _counter(say("Generation"), self.generation),
            _counter(say("Population"), self.population),
            column(row(label(say("Timeline"), "muted"), None, self._span), self.timeline, spacing=4),
            column(row(label(say("Speed"), "muted"), None, self._speed_label), self.speed, spacing=4),
            margin=10,
            spacing=22,
        )
        layout.setStretch(3, 1)
        self.setLayout(layout)
        listen(self, self._game.frame_changed, self._show_frame)
        listen(self, self._game.controls_changed, self._show_controls)
        listen(self, model.preferences.changed, self._show_controls)
        self._show_controls()

    def _show_controls(self) -> None:
        is_busy = self._game.is_busy
        ink = THEMES[self._preferences.now.theme].on_accent
        self.run_button.setText(say("Pause") if is_busy else say("Run"))
        self.run_button.setIcon(line_icon("pause" if is_busy else "run", ink))
        self._speed_label.setText(wording.speed(SPEEDS[self._game.speed]))
        with QSignalBlocker(self.speed):
            self.speed.setValue(self._game.speed)

    def _show_frame(self, frame: Frame) -> None:
        for counter, value in (self.generation, frame.generation), (self.population, frame.population):
            counter.setText(brief(value))
            counter.setMinimumWidth(max(counter.minimumWidth(), counter.sizeHint().width()))
        if self.timeline.isSliderDown() or frame.is_seeking:
            return
        first, last = frame.origin.generation, frame.furthest
        self._scrubbed = range(first, last + 1, (last - first) // _MOST_NOTCHES + 1)
        self._span.setText(f"{brief(first)} … {brief(last)}")
        with QSignalBlocker(self.timeline):
            self.timeline.setEnabled(last > first)
            self.timeline.setRange(0, len(self._scrubbed) - 1)
            self.timeline.setValue((frame.generation - first) // self._scrubbed.step)

    def _scrub(self, notch: int) -> None:
        self._game.go_to(self._scrubbed[notch])


def _tool(action: QAction) -> QToolButton:
    made = QToolButton()
    made.setDefaultAction(action)
    made.setIconSize(QSize(20, 20))
    return made


def _counter(name: str, figure: QLabel) -> QLayout:
    figure.setMinimumWidth(104)
    figure.setAccessibleDescription(name)
    return column(label(name, "muted"), figure, spacing=0)
