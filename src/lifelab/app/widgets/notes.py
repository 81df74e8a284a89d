"""The dialog for a pattern's name, author and comments."""

from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QDialog, QFormLayout, QLineEdit, QPlainTextEdit, QWidget

from lifelab.app.model.document import Document
from lifelab.app.widgets.parts import column, ok_and_cancel
from lifelab.base.language import say
from lifelab.formats.document import Notes


class NotesDialog(QDialog):
    def __init__(self, parent: QWidget, document: Document) -> None:
        super().__init__(parent)
        self.setWindowTitle(say("Name and comments"))
        self.resize(700, 460)
        self._document = document
        notes = document.source.notes
        self.name = QLineEdit(notes.name)
        self.author = QLineEdit(notes.author)
        self.comments = QPlainTextEdit("\n".join(notes.comments), tabChangesFocus=True)
        self.comments.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))  # for diagrams
        self.comments.setAccessibleName(say("Comments"))
        self.comments.setPlaceholderText(say("Comments"))
        self._at_first = self._notes()
        form = QFormLayout()
        form.addRow(say("Name"), self.name)
        form.addRow(say("Author"), self.author)
        buttons = ok_and_cancel(self)
        self.setLayout(column(form, self.comments, buttons, margin=20, spacing=12))

    def accept(self) -> None:
        if self._notes() != self._at_first:
            self._document.set_notes(self._notes())
        super().accept()

    def _notes(self) -> Notes:
        comments = tuple(self.comments.toPlainText().rstrip().splitlines())
        return Notes(self.name.text().strip(), self.author.text().strip(), comments)
