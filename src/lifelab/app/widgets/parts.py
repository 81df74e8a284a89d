"""Small things that many widgets are made of."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QAction, QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMessageBox,
    QPushButton,
    QStyledItemDelegate,
    QVBoxLayout,
    QWidget,
)

Layout = TypeVar("Layout", bound=QBoxLayout)
Item = QWidget | QLayout | None
Answers = dict[str, Callable[[], object]]  # a button's text, and what it does


def label(text: str = "", role: str = "", *, wraps: bool = False) -> QLabel:
    """A label whose text is never taken for markup. The role is a name in the style sheet."""
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wraps)
    made.setProperty("role", role)
    return made


def button(text: str, on_click: Callable[[], object], role: str = "") -> QPushButton:
    made = QPushButton(text, autoDefault=False)
    made.setProperty("role", role)
    made.clicked.connect(lambda: on_click())
    return made


def choice(*options: tuple[str, object]) -> QComboBox:
    """A drop-down list of texts, each with its value."""
    made = QComboBox()
    made.setItemDelegate(QStyledItemDelegate(made))  # the usual one ignores the style sheet
    for text, value in options:
        made.addItem(text, value)
    return made


def checkbox_for(action: QAction) -> QCheckBox:
    made = QCheckBox(action.iconText())
    made.setChecked(action.isChecked())
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.clicked.connect(action.trigger)
    action.toggled.connect(made.setChecked)
    return made


def row(*items: Item, margin: int = 0, spacing: int = 8) -> QHBoxLayout:
    """A horizontal layout, in which None is a space that stretches."""
    return _filled(QHBoxLayout(), items, margin, spacing)


def column(*items: Item, margin: int = 0, spacing: int = 8) -> QVBoxLayout:
    return _filled(QVBoxLayout(), items, margin, spacing)


def ok_and_cancel(dialog: QDialog) -> QDialogButtonBox:
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    return buttons


def align_forms(*forms: QFormLayout) -> None:
    """Give their labels one width, so that their fields line up."""
    items = (form.itemAt(line, QFormLayout.ItemRole.LabelRole) for form in forms for line in range(form.rowCount()))
    labels = [widget for item in items if item and (widget := item.widget())]
    width = max(each.sizeHint().width() for each in labels)
    for each in labels:
        each.setMinimumWidth(width)


def on_return(widget: QWidget, action: Callable[[], object]) -> None:
    """While the widget has the focus, Return does this, and does not run the game."""
    shortcut = QShortcut(widget)
    shortcut.setKeys([QKeySequence("Return"), QKeySequence("Enter")])
    shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
    shortcut.activated.connect(action)


def present(dialog: QDialog) -> None:
    """Show a dialog modally. It has no event loop of its own, so the caller is never suspended half-way."""
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()


def ask(parent: QWidget, title: str, text: str, details: str, answers: Answers) -> None:
    """A question with a button for each answer, and Cancel. The first answer is the default."""
    box = QMessageBox(parent)
    box.setWindowTitle(title)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(f"{text}\n\n{details}" if details else text)
    buttons = [box.addButton(answer, QMessageBox.ButtonRole.AcceptRole) for answer in answers]
    for each, action in zip(buttons, answers.values(), strict=True):
        each.clicked.connect(lambda _=False, action=action: action())
    box.addButton(QMessageBox.StandardButton.Cancel)
    box.setDefaultButton(buttons[0])
    present(box)


def throttled(owner: QObject, action: Callable[[], object], milliseconds: int) -> Callable[..., None]:
    """A function that has the action done after this long, once for all the calls in that time."""
    timer = QTimer(owner, interval=milliseconds, singleShot=True)
    timer.timeout.connect(action)

    def request(*_: object) -> None:
        if not timer.isActive():
            timer.start()

    return request


def _filled(layout: Layout, items: tuple[Item, ...], margin: int, spacing: int) -> Layout:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for item in items:
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QWidget):
            layout.addWidget(item)
        else:
            layout.addLayout(item)
    return layout
