"""The dialogs that ask for one number."""

from collections.abc import Callable

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QInputDialog, QWidget

from lifelab.app.model.app_model import AppModel
from lifelab.app.widgets.parts import present

_LARGEST = 2**31 - 1  # that a spin box holds


class Questions(QObject):
    def __init__(self, window: QWidget, model: AppModel) -> None:
        super().__init__(window)
        self._window, self._model = window, model

    def go_to(self) -> None:
        if frame := self._model.game.frame:
            title, choices = self.tr("Go to generation"), range(min(_LARGEST, frame.origin.generation), _LARGEST + 1)
            now = min(_LARGEST, frame.generation)
            ask_number(self._window, title, self.tr("Generation:"), choices, now, self._model.game.go_to)

    def fill(self) -> None:
        def fill(percent: int) -> None:
            self._model.preferences.update(density=percent / 100)
            self._model.editor.fill(percent / 100)

        last = round(100 * self._model.preferences.now.density)
        ask_number(self._window, self.tr("Fill at random"), self.tr("Density, %:"), range(1, 101), last, fill)


def ask_number(
    parent: QWidget, title: str, prompt: str, choices: range, first: int, then: Callable[[int], object]
) -> None:
    dialog = QInputDialog(parent)
    dialog.setWindowTitle(title)
    dialog.setLabelText(prompt)
    dialog.setIntRange(choices[0], choices[-1])
    dialog.setIntValue(first)
    dialog.intValueSelected.connect(then)
    present(dialog)
