"""The library: search it, and pick a colony to stamp or to open."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QComboBox, QLineEdit, QListWidget, QListWidgetItem, QWidget

from lifelab.app.model.studio import Studio
from lifelab.app.widgets.bridge import listen
from lifelab.app.widgets.files import Files
from lifelab.app.widgets.icons import thumbnail
from lifelab.app.widgets.parts import button, column, label, row
from lifelab.app.widgets.theme import THEMES
from lifelab.app.widgets.wording import Wording, local
from lifelab.patterns.library import GROUPS, Colony, library

_PICTURE, _TILE = 56, QSize(102, 106)


class LibraryPanel(QWidget):
    def __init__(self, studio: Studio, files: Files, canvas: QWidget) -> None:
        super().__init__()
        self._studio, self._files, self._canvas = studio, files, canvas
        self._wording, self._theme = Wording(self), ""
        self.search = QLineEdit(placeholderText=self.tr("Search"), clearButtonEnabled=True)
        self.search.setProperty("role", "search")
        self.search.setAccessibleName(self.tr("Search"))
        self.group = QComboBox()
        self.group.setAccessibleName(self.tr("Kind"))
        self.group.addItems([self.tr("All kinds"), *(local(group).capitalize() for group in GROUPS)])
        self.group.setMinimumHeight(30)
        self.gallery = self._new_gallery()
        self._name, self._facts = label(role="heading", wraps=True), label(role="muted", wraps=True)
        self._facts.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._facts.setFixedHeight(4 * self.fontMetrics().lineSpacing())
        self.open_button = button(self.tr("Open"), self._open)
        self.open_button.setToolTip(self.tr("Start a new game with this pattern alone"))
        self.open_button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        heading = row(self._name, self.open_button)
        heading.setStretch(0, 1)
        self.setLayout(column(row(self.search, self.group), self.gallery, heading, self._facts, margin=8))
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self._take)
        self.group.currentIndexChanged.connect(self._filter)
        listen(self, studio.preferences.changed, self._draw_thumbnails)
        self._draw_thumbnails()
        self._describe()

    def _new_gallery(self) -> QListWidget:
        gallery = QListWidget()
        gallery.setProperty("role", "gallery")
        gallery.setAccessibleName(self.tr("Patterns"))
        gallery.setViewMode(QListWidget.ViewMode.IconMode)
        gallery.setMovement(QListWidget.Movement.Static)
        gallery.setResizeMode(QListWidget.ResizeMode.Adjust)
        gallery.setIconSize(QSize(_PICTURE, _PICTURE))
        gallery.setWordWrap(True)
        for colony in library():
            item = QListWidgetItem(_title_of(colony), gallery)
            item.setSizeHint(_TILE)
            item.setToolTip(f"{_title_of(colony)}\n{self._wording.behaviour(colony.group, colony.period)}")
        gallery.currentRowChanged.connect(self._describe)
        gallery.itemClicked.connect(self._take)
        gallery.itemActivated.connect(self._take)
        gallery.itemDoubleClicked.connect(self._open)
        return gallery

    @property
    def _colony(self) -> Colony | None:
        return library()[self.gallery.currentRow()] if self.gallery.currentRow() >= 0 else None

    def _draw_thumbnails(self) -> None:
        if self._theme != (theme := self._studio.preferences.now.theme):
            self._theme, colour = theme, QColor(THEMES[theme].cell)
            for index, colony in enumerate(library()):
                self.gallery.item(index).setIcon(thumbnail(colony.pattern, _PICTURE, colour, self.devicePixelRatioF()))

    def _filter(self) -> None:
        """The best match becomes the current one, so that Return takes it."""
        wanted, groups = self.search.text(), (None, *GROUPS)
        group = groups[self.group.currentIndex()]
        shown = [
            at for at, colony in enumerate(library()) if group in (None, colony.group) and _matches(colony, wanted)
        ]
        for index in range(self.gallery.count()):
            self.gallery.setRowHidden(index, index not in shown)
        named = (at for at in shown if _folded(wanted) in _folded(self.gallery.item(at).text()))
        self.gallery.setCurrentRow(next(named, shown[0] if shown else -1))

    def _describe(self) -> None:
        self.open_button.setEnabled(self._colony is not None)
        if colony := self._colony:
            facts = self._wording.behaviour(colony.group, colony.period), colony.speed, colony.discoverer
            self._name.setText(_title_of(colony))
            self._facts.setText(f"{' · '.join(filter(None, facts))}\n{colony.description}")
        else:
            self._name.setText(self.tr("Pick a pattern"))
            self._facts.setText(
                self.tr("Click one, and then click the field to stamp it. Double-click to open it alone.")
            )

    def _take(self) -> None:
        if colony := self._colony:
            self._studio.editor.hold(colony.pattern)
            self._canvas.setFocus()

    def _open(self) -> None:
        if colony := self._colony:
            self._files.unless_work_is_lost(partial(self._studio.document.open_colony, colony))
            self._canvas.setFocus()


def _title_of(colony: Colony) -> str:
    title = local(colony.title)
    return title[0].upper() + title[1:]


def _matches(colony: Colony, wanted: str) -> bool:
    words = colony.title, _title_of(colony), colony.group, local(colony.group), colony.discoverer or "", *colony.aliases
    return all(word in _folded(" ".join(words)) for word in _folded(wanted).split())


def _folded(text: str) -> str:
    return text.casefold().replace("-", " ").replace("\N{CYRILLIC SMALL LETTER IO}", "\N{CYRILLIC SMALL LETTER IE}")
