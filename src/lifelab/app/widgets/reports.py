"""The dialog for the title and the author of a new report."""

from collections.abc import Callable

from PySide6.QtWidgets import QDialog, QFormLayout, QLineEdit, QWidget

from lifelab.app.model.preferences import PreferenceStore
from lifelab.app.widgets.parts import column, ok_and_cancel
from lifelab.base.language import say


class ReportDialog(QDialog):
    """They are those of the title screen, so a student types them once."""

    def __init__(self, parent: QWidget, preferences: PreferenceStore, then: Callable[[str, str], object]) -> None:
        super().__init__(parent)
        self.setWindowTitle(say("New report"))
        self.setMinimumWidth(460)
        self._preferences = preferences
        self._then = then
        self.title = QLineEdit(preferences.now.topic)
        self.author = QLineEdit(preferences.now.author)
        form = QFormLayout()
        form.addRow(say("Title"), self.title)
        form.addRow(say("Author"), self.author)
        buttons = ok_and_cancel(self)
        self.setLayout(column(form, buttons, margin=20, spacing=12))

    def accept(self) -> None:
        title = self.title.text().strip()
        author = self.author.text().strip()
        self._preferences.update(topic=title, author=author)
        super().accept()
        self._then(title, author)
