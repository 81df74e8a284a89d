"""The button by a table or a plot that copies it or saves it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QImage, QImageWriter
from PySide6.QtWidgets import QApplication, QMenu, QToolButton, QWidget

from lifelab.app.model.tables import Rows, as_text, write_picture, write_table
from lifelab.app.widgets.files import Files
from lifelab.base.language import say
from lifelab.views.results import Result


class ExportButton(QToolButton):
    """Each entry takes what is on show when it is chosen. `ending` goes into the names of files."""

    def __init__(self, files: Files, ending: str) -> None:
        super().__init__()
        self.setText(say("Export"))
        self.setProperty("role", "export")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.setMenu(QMenu(self))
        self._files = files
        self._ending = ending

    def offer_table(self, rows: Callable[[], Rows]) -> None:
        self.menu().addAction(say("Copy the table"), lambda: QApplication.clipboard().setText(as_text(rows())))
        self.menu().addAction(say("Save the table (CSV)…"), lambda: self._export("csv", partial(write_table, rows())))

    def offer_picture(self, picture: Callable[[], QImage]) -> None:
        def save() -> None:
            png = QBuffer()
            QImageWriter(png, b"png").write(picture())
            self._export("png", partial(write_picture, bytes(png.data().data())))

        self.menu().addAction(say("Copy the picture"), lambda: QApplication.clipboard().setImage(picture()))
        self.menu().addAction(say("Save the picture (PNG)…"), save)

    def offer_report(self, result: Callable[[], Result | None]) -> None:
        def choose(ask_for_file: Callable[[QWidget, Result], None]) -> None:
            if shown := result():
                ask_for_file(self.window(), shown)

        self.menu().addAction(say("Save as a new report…"), lambda: choose(self._files.start_report))
        self.menu().addAction(say("Add to a report…"), lambda: choose(self._files.add_to_report))

    def _export(self, suffix: str, writer: Callable[[Path], object]) -> None:
        self._files.export(self.window(), self._ending, suffix, writer)
