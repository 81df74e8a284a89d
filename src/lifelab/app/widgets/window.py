"""The main window. It puts the widgets together."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar, cast

from PySide6.QtCore import QEvent, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QMainWindow, QSplitter, QStackedWidget, QWidget

from lifelab.app.model.app_model import AppModel
from lifelab.app.model.events import Event
from lifelab.app.widgets.banner import Banner, Notifier
from lifelab.app.widgets.bridge import listen
from lifelab.app.widgets.canvas import Canvas
from lifelab.app.widgets.commands import Commands
from lifelab.app.widgets.files import Files
from lifelab.app.widgets.icons import thumbnail
from lifelab.app.widgets.menus import Menus
from lifelab.app.widgets.panels.side import SidePanel
from lifelab.app.widgets.parts import column
from lifelab.app.widgets.playback import PlaybackBar
from lifelab.app.widgets.status import Status
from lifelab.app.widgets.title import TitleScreen
from lifelab.patterns.pattern import Pattern

Beside = TypeVar("Beside", bound=QWidget)

_PANEL_WIDTH = 350
_ICON_CELLS = (1, 0), (2, 1), (0, 2), (1, 2), (2, 2)


class Window(QMainWindow):
    closed = Signal()

    def __init__(self, model: AppModel, notices: Event[[str]]) -> None:
        super().__init__()
        self._model = model
        self._is_closing = False
        self._beside: dict[object, QWidget] = {}
        self.title: TitleScreen | None = None
        self.canvas = Canvas(model)
        self.files = Files(self, model)
        self.banner = Banner(self.canvas)
        self.commands = Commands(self, self.canvas, model)
        self._toolbar = toolbar = Menus(self, model).toolbar()
        self.panel = SidePanel(model, self.files, self.canvas)
        self.playback = PlaybackBar(model, self.commands)
        self.status = Status(model, self.commands, self.banner)
        self._pages = QStackedWidget()
        self._pages.addWidget(self._workspace(toolbar))
        self.setCentralWidget(self._pages)
        self.setWindowIcon(
            thumbnail(Pattern.from_cells(_ICON_CELLS), QSize(64, 64), self.canvas.colours.cell, 1, least_rows=3)
        )
        self.setAcceptDrops(True)
        self.resize(QSize(*model.preferences.now.window_size).boundedTo(self.screen().availableSize()))
        self._notifier = Notifier(self.banner, model, notices)
        listen(self, model.game.user_acted, self._hide_title)
        listen(self, model.game.failed, self._cancel_closing)
        listen(self, model.document.changed, self._follow_document)
        self._follow_document()
        self.canvas.setFocus()

    def show_title(self) -> None:
        self.title = TitleScreen(self._model, self.commands, self._start)
        self._pages.setCurrentIndex(self._pages.addWidget(self.title))
        self.title.setFocus()

    def cancel(self) -> None:
        """Stop what is under way, and drop the figure or the selection. With neither, pause and leave full screen."""
        editor = self._model.editor
        self._model.laboratory.copies.stop()
        self._model.document.cancel()
        self.banner.hide()
        self.canvas.setFocus()
        if editor.figure or editor.selection:
            editor.cancel()
        else:
            self._model.game.pause()
            if self.isFullScreen():
                self.toggle_full_screen()

    def search_library(self) -> None:
        self._hide_title()
        self._model.preferences.update(shows_panel=True)
        self.panel.search_library()

    def toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def changeEvent(self, event: QEvent) -> None:
        """The system too can make a window fill the screen."""
        super().changeEvent(event)
        if event.type() == QEvent.Type.WindowStateChange:
            for bar in self._toolbar, self.status:
                bar.setHidden(self.isFullScreen())

    def show_census(self) -> None:
        self._hide_title()
        self._model.preferences.update(shows_panel=True)
        self.panel.setCurrentWidget(self.panel.census)

    def open_beside(self, kind: Callable[[QWidget, AppModel, Files], Beside]) -> Beside:
        """Show a window that leaves the game in reach. There is one of each kind, which keeps what was typed in it."""
        self._hide_title()
        if kind not in self._beside:
            self._beside[kind] = kind(self, self._model, self.files)
        shown = self._beside[kind]
        shown.show()
        shown.activateWindow()
        return cast(Beside, shown)

    def swap_focus(self) -> None:
        (self.panel if self.canvas.hasFocus() else self.canvas).setFocus(Qt.FocusReason.TabFocusReason)

    def dispose(self) -> None:
        """Delete this window, but leave the model open for another."""
        self._hide_title()
        self.hide()
        self.deleteLater()

    def closeEvent(self, event: QCloseEvent) -> None:
        """A file that is being written is finished first."""
        document = self._model.document
        may_be_unsaved = document.is_modified or self._model.game.has_pending_changes
        if not self._is_closing and (may_be_unsaved or document.writes):
            event.ignore()
            self.files.confirm_discard(self._close_when_written)
        elif document.writes:
            event.ignore()
        else:
            self._hide_title()
            if not self.isFullScreen():
                self._model.preferences.update(window_size=(self.width(), self.height()))
            self.closed.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.setAccepted(self.commands.take_key(event))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.files.open(next(Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()))
        event.acceptProposedAction()

    def _workspace(self, toolbar: QWidget) -> QWidget:
        splitter = QSplitter(childrenCollapsible=False)
        workspace = QWidget()
        splitter.addWidget(self.canvas)
        splitter.addWidget(self.panel)
        splitter.setStretchFactor(0, 1)
        splitter.setSizes([1, _PANEL_WIDTH])
        layout = column(toolbar, splitter, self.playback, self.status, spacing=0)
        layout.setStretch(1, 1)
        workspace.setLayout(layout)
        return workspace

    def _follow_document(self) -> None:
        self.setWindowTitle(f"{self.files.name.replace('[*]', '')}[*] — lifelab")
        self.setWindowModified(self._model.document.is_modified)
        if self._is_closing and not self._model.document.writes:
            QTimer.singleShot(0, self, self.close)

    def _cancel_closing(self, _: BaseException) -> None:
        """Keep the window open after a failure, so that its message can be read."""
        self._is_closing = False
        self._hide_title()

    def _start(self) -> None:
        self._hide_title()
        self._notifier.welcome()

    def _hide_title(self) -> None:
        if title := self.title:
            self.title = None
            title.stop()
            self._pages.removeWidget(title)
            title.deleteLater()
            self.canvas.setFocus()

    def _close_when_written(self) -> None:
        self._is_closing = True
        self._follow_document()
