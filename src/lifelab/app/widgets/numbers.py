"""A field for a whole number, which reads it as the command line does, and a dialog that asks for one.

A spin box would drop the characters that it does not expect, and so turn 10^6 into 106.
"""

from collections.abc import Callable

from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from lifelab.app.widgets.parts import column, label, ok_and_cancel, present
from lifelab.base.errors import InputError
from lifelab.base.language import said
from lifelab.base.numerals import brief, parse_count

_DIALOG_WIDTH = 380  # pixels


class NumberField(QLineEdit):
    def __init__(self, choices: range, value: int, *, unit: str = "") -> None:
        """The unit may be typed after the number."""
        super().__init__(str(value))
        self._choices = choices
        self._unit = unit

    def value(self) -> int:
        """Raises an `InputError` unless the text is one of the choices."""
        try:
            value = parse_count(self.text().strip().removesuffix(self._unit))
        except InputError:
            raise InputError("Type a whole number, such as 25, 1e6, 10^6 or 2^20.") from None
        if value not in self._choices:
            least, most = brief(self._choices[0]), brief(self._choices[-1])
            raise InputError("The number must be from {least} to {most}.", least=least, most=most)
        return value


class NumberDialog(QDialog):
    def __init__(self, parent: QWidget, title: str, prompt: str, field: NumberField) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setMinimumWidth(_DIALOG_WIDTH)
        self.field = field
        self.error_label = label(role="error", wraps=True)
        self.error_label.setMinimumHeight(2 * self.fontMetrics().height())
        field.setAccessibleName(prompt)
        field.selectAll()
        field.textChanged.connect(self.error_label.clear)
        buttons = ok_and_cancel(self)
        self.setLayout(column(label(prompt), field, self.error_label, buttons, margin=20))

    def accept(self) -> None:
        try:
            self.field.value()
        except InputError as error:
            self.error_label.setText(said(error))
        else:
            super().accept()


def percent_field(share: float) -> NumberField:
    return NumberField(range(1, 101), max(1, round(100 * share)), unit="%")


def ask_number(parent: QWidget, title: str, prompt: str, field: NumberField, then: Callable[[int], object]) -> None:
    dialog = NumberDialog(parent, title, prompt, field)
    dialog.accepted.connect(lambda: then(field.value()))
    present(dialog)
