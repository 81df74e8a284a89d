"""The panel that holds the tabs."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QTabWidget, QWidget

from lifelab.app.model.app_model import AppModel
from lifelab.app.widgets.bridge import listen
from lifelab.app.widgets.files import Files
from lifelab.app.widgets.panels.census import CensusPanel
from lifelab.app.widgets.panels.library import LibraryPanel
from lifelab.app.widgets.panels.objects import ObjectsPanel
from lifelab.app.widgets.panels.plots import PlotsPanel
from lifelab.base.language import say


class SidePanel(QTabWidget):
    def __init__(self, model: AppModel, files: Files, canvas: QWidget) -> None:
        super().__init__()
        self.library = LibraryPanel(model, files, canvas)
        self.objects = ObjectsPanel(model, files, canvas)
        self.plots = PlotsPanel(model, files)
        self.census = CensusPanel(model, files, canvas)
        self.addTab(self.library, say("Library"))
        self.addTab(self.objects, say("Objects"))
        self.addTab(self.plots, say("Plots"))
        self.addTab(self.census, say("Census"))
        self.tabBar().setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.tabBar().setDrawBase(False)
        self.tabBarClicked.connect(lambda: QTimer.singleShot(0, canvas, canvas.setFocus))
        preferences = model.preferences
        listen(self, preferences.changed, lambda: self.setHidden(not preferences.now.shows_panel))
        if not preferences.now.shows_panel:
            self.hide()

    def search_library(self) -> None:
        self.setCurrentWidget(self.library)
        self.library.search.setFocus()
        self.library.search.selectAll()
