"""A browser for a folder of patterns, with a preview of the one that is chosen."""

from pathlib import Path

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QDialog, QFileSystemModel, QPlainTextEdit, QTreeView, QWidget

from lifelab.app.model.app_model import AppModel
from lifelab.app.model.jobs import Job
from lifelab.app.model.previews import SIDE, Preview, preview_of
from lifelab.app.widgets import wording
from lifelab.app.widgets.bridge import listen
from lifelab.app.widgets.files import PATTERN_FILES, Files
from lifelab.app.widgets.icons import indexed_image
from lifelab.app.widgets.parts import button, column, label, row
from lifelab.app.widgets.theme import FieldColours
from lifelab.base.errors import printable
from lifelab.base.language import say
from lifelab.base.numerals import brief

_LARGEST_CELL = 24  # pixels
_LONGEST_LINE = 120  # characters of a name or of the facts


class Browser(QDialog):
    def __init__(self, parent: QWidget, model: AppModel, files: Files) -> None:
        super().__init__(parent)
        self.resize(860, 640)
        self._preferences = model.preferences
        self._files = files
        self._job: Job[Preview | None] = Job(model.post)
        self.entries = QFileSystemModel(self)
        self.entries.setNameFilters(PATTERN_FILES.split())
        self.entries.setNameFilterDisables(False)
        self.tree = QTreeView()
        self.tree.setAccessibleName(say("Patterns"))
        self.tree.setModel(self.entries)
        self.tree.setHeaderHidden(True)
        self.tree.setFixedWidth(320)
        for detail in range(1, self.entries.columnCount()):
            self.tree.hideColumn(detail)
        self.picture = label()
        self.picture.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.picture.setFixedHeight(SIDE + 8)
        self._name = label(role="heading", wraps=True)
        self.facts = label(role="muted", wraps=True)
        self._comments = QPlainTextEdit(readOnly=True)
        self.open_button = button(say("Open"), self._open, "primary")
        self._apart_button = button(say("Open in a new window"), lambda: files.new_window(self._path))
        another = button(say("Another folder…"), lambda: files.choose_folder(say("Browse a folder"), self.browse, self))
        details = column(
            self.picture, self._name, self.facts, self._comments, row(None, self._apart_button, self.open_button)
        )
        self.setLayout(row(column(self.tree, another), details, margin=16, spacing=16))
        self.tree.selectionModel().currentChanged.connect(self._look)
        self.tree.activated.connect(self._open)
        listen(self, self._job.changed, self._show)
        listen(self, model.preferences.changed, self._show)
        self.browse(Path(model.preferences.now.browsed_folder or files.folder))

    def browse(self, folder: Path) -> None:
        self._preferences.update(browsed_folder=str(folder))
        self.setWindowTitle(printable(str(folder)))
        self.tree.setRootIndex(self.entries.setRootPath(str(folder)))
        self.tree.setCurrentIndex(QModelIndex())
        self._show()

    @property
    def _path(self) -> Path | None:
        chosen = self.entries.fileInfo(self.tree.currentIndex())
        return Path(chosen.filePath()) if chosen.isFile() else None

    def _open(self) -> None:
        if path := self._path:
            self._files.open(path)

    def _look(self) -> None:
        if path := self._path:
            self._job.start(lambda _: preview_of(path))
        else:
            self._show()

    def _show(self) -> None:
        job = self._job
        path = self._path
        for each in self.open_button, self._apart_button:
            each.setEnabled(path is not None)
        preview = job.result if path else None
        name = (preview and preview.notes.name) or (path.name if path else say("Pick a pattern"))
        self._name.setText(printable(name[:_LONGEST_LINE]))
        self.picture.setPixmap(self._picture_of(preview) if preview else QPixmap())
        self._comments.setPlainText(
            "\n".join([preview.notes.author, *preview.notes.comments]).strip() if preview else ""
        )
        if preview:
            size = f"{brief(preview.box.width)} × {brief(preview.box.height)}"
            universe = wording.universe(preview.field.configuration.bounds)
            cells = say("Cells: {cells}", cells=brief(preview.population))
            self.facts.setText(" · ".join([cells, size, universe, str(preview.field.rule)[:_LONGEST_LINE]]))
        elif not path or job.is_running:
            self.facts.clear()
        else:
            self.facts.setText(wording.failure(job.error) if job.error else say("It is too large for a preview."))

    def _picture_of(self, preview: Preview) -> QPixmap:
        colours = FieldColours.chosen(self._preferences.now)
        rule = preview.field.rule
        table = [colour.rgb() for colour in colours.of_shades(rule)] if rule.is_multistate else colours.colour_table()
        image = indexed_image(preview.shades, table)
        cell = max(1, min(_LARGEST_CELL, SIDE // max(preview.shades.shape)))
        return QPixmap.fromImage(image.scaled(image.size() * cell))
