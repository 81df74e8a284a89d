"""The library: search it, and pick a colony to stamp or to open."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem, QWidget

from lifelab.app.model.app_model import AppModel
from lifelab.app.widgets import wording
from lifelab.app.widgets.bridge import listen
from lifelab.app.widgets.files import Files
from lifelab.app.widgets.icons import thumbnail
from lifelab.app.widgets.parts import button, choice, column, label, on_return, row
from lifelab.app.widgets.theme import THEMES
from lifelab.base.language import said, say, sentence
from lifelab.patterns.languages import local_name
from lifelab.patterns.library import GROUPS, Colony

_PICTURE = QSize(88, 56)
_TILE = QSize(102, 100)


class LibraryPanel(QWidget):
    def __init__(self, model: AppModel, files: Files, canvas: QWidget) -> None:
        super().__init__()
        self._model = model
        self._files = files
        self._canvas = canvas
        self._library = model.library
        self._theme = ""
        self.search = QLineEdit(placeholderText=say("Search"), clearButtonEnabled=True)
        self.search.setAccessibleName(say("Search"))
        self.group = choice()
        self.group.setAccessibleName(say("Kind"))
        self.group.addItems([say("All kinds"), *(local_name(group).capitalize() for group in GROUPS)])
        self.gallery = self._new_gallery()
        self._name = label(role="heading", wraps=True)
        self._facts = label(role="muted", wraps=True)
        self._facts.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._facts.setFixedHeight(4 * self.fontMetrics().lineSpacing())
        self.open_button = button(say("Open"), self._open)
        self.open_button.setToolTip(say("Start a new game with this pattern alone"))
        self.open_button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        heading = row(self._name, self.open_button)
        heading.setStretch(0, 1)
        self.setLayout(column(row(self.search, self.group), self.gallery, heading, self._facts, margin=8))
        self.search.textChanged.connect(self._filter)
        on_return(self.search, self._take)
        self.group.currentIndexChanged.connect(self._filter)
        listen(self, model.preferences.changed, self._follow_theme)
        listen(self, self._library.filled, self._fill)
        self._fill()

    def _new_gallery(self) -> QListWidget:
        gallery = QListWidget()
        gallery.setProperty("role", "gallery")
        gallery.setAccessibleName(say("Patterns"))
        gallery.setViewMode(QListWidget.ViewMode.IconMode)
        gallery.setMovement(QListWidget.Movement.Static)
        gallery.setResizeMode(QListWidget.ResizeMode.Adjust)
        gallery.setIconSize(_PICTURE)
        gallery.setWordWrap(True)
        gallery.currentRowChanged.connect(self._describe)
        gallery.itemClicked.connect(self._take)
        on_return(gallery, self._take)
        gallery.itemDoubleClicked.connect(self._open)
        return gallery

    @property
    def _colony(self) -> Colony | None:
        return self._library.colonies[self.gallery.currentRow()] if self.gallery.currentRow() >= 0 else None

    def _follow_theme(self) -> None:
        if self._theme != self._model.preferences.now.theme:
            self._fill()

    def _fill(self) -> None:
        self._theme = self._model.preferences.now.theme
        self.gallery.clear()
        for colony in self._library.colonies:
            picture = thumbnail(colony.pattern, _PICTURE, QColor(THEMES[self._theme].cell), self.devicePixelRatioF())
            item = QListWidgetItem(picture, _title_of(colony), self.gallery)
            item.setSizeHint(_TILE)
            item.setTextAlignment(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop)
            item.setToolTip(f"{_title_of(colony)}\n{wording.behaviour(colony.group, colony.period)}")
        self._filter()

    def _filter(self) -> None:
        """The best match becomes the current one, so that Return takes it."""
        found = self._library.search(self.search.text(), (None, *GROUPS)[self.group.currentIndex()])
        for number in range(self.gallery.count()):
            self.gallery.setRowHidden(number, number not in found)
        self.gallery.setCurrentRow(found[0] if found and self.search.text() else -1)
        self._describe()

    def _describe(self) -> None:
        self.open_button.setEnabled(self._colony is not None)
        if colony := self._colony:
            facts = (
                wording.behaviour(colony.group, colony.period),
                said(colony.speed or ""),
                said(colony.discoverer or ""),
            )
            self._name.setText(_title_of(colony))
            self._facts.setText(f"{' · '.join(filter(None, facts))}\n{said(colony.description)}")
        elif not self._library.colonies:
            self._name.setText(say("Getting ready…"))
            self._facts.setText(say("The first start takes a little longer. You can draw and run meanwhile."))
        else:
            self._name.setText(say("Pick a pattern"))
            self._facts.setText(say("Click one, and then click the field to stamp it. Double-click to open it alone."))

    def _take(self) -> None:
        if colony := self._colony:
            self._model.editor.hold_from_library(colony.pattern)
            self._canvas.setFocus()

    def _open(self) -> None:
        if colony := self._colony:
            self._files.confirm_discard(partial(self._model.document.open_colony, colony))
            self._canvas.setFocus()


def _title_of(colony: Colony) -> str:
    return sentence(local_name(colony.title))
