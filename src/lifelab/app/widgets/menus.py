"""The commands themselves, in their menus and on the toolbar."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QSize, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu, QSizePolicy, QToolBar, QToolButton, QWidget

from lifelab.app.model.app_model import AppModel
from lifelab.app.model.editing import PasteMode, Transform
from lifelab.app.model.editor import Tool
from lifelab.app.model.player import SPEEDS
from lifelab.app.widgets.browser import Browser
from lifelab.app.widgets.colours import ColourDialog
from lifelab.app.widgets.help import HelpDialog
from lifelab.app.widgets.notes import NotesDialog
from lifelab.app.widgets.palette import Palette
from lifelab.app.widgets.parts import present
from lifelab.app.widgets.questions import Questions
from lifelab.app.widgets.setting import SettingDialog
from lifelab.app.widgets.studies.identify import IdentifyWindow
from lifelab.app.widgets.studies.search import SearchWindow
from lifelab.app.widgets.studies.sweep import SweepWindow
from lifelab.app.widgets.studies.symmetry import SymmetryWindow
from lifelab.app.widgets.wording import Wording
from lifelab.base.errors import printable

if TYPE_CHECKING:
    from lifelab.app.widgets.window import Window

Usual = QKeySequence.StandardKey

_TOOLBAR = "new,open,save|undo,redo|draw,erase,line,rectangle,select,pan|zoom out,zoom in,fit,follow,grid|identify"


class Menus(QObject):
    def __init__(self, window: "Window", model: AppModel) -> None:
        super().__init__(window)
        self._window = window
        self._model = model
        self._commands = window.commands
        self._add = window.commands.add
        self._questions = Questions(window, model, window.files)
        for title, entries in (
            (self.tr("&Game"), self._game_entries()),
            (self.tr("&Edit"), self._edit_entries()),
            (self.tr("&Run"), self._run_entries()),
            (self.tr("&Laboratory"), self._laboratory_entries()),
            (self.tr("&View"), self._view_entries()),
            (self.tr("&Help"), self._help_entries()),
        ):
            window.menuBar().addMenu(self._menu(title, entries))
        window.commands.refresh()

    def toolbar(self) -> QToolBar:
        bar = QToolBar(iconSize=QSize(20, 20))
        gap = QWidget()
        for group in _TOOLBAR.split("|"):
            if bar.actions():
                bar.addSeparator()
            bar.addActions([self._commands[name] for name in group.split(",")])
        Palette(bar, self._commands["select"], self._model)
        gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        bar.addWidget(gap)
        bar.addActions([self._commands["help"], self._commands["panel"]])
        for name in "draw", "erase", "select", "identify":
            if isinstance(shown := bar.widgetForAction(self._commands[name]), QToolButton):
                shown.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        return bar

    def _game_entries(self) -> list[QAction | None]:
        files = self._window.files
        add = self._add
        recent = self._menu(self.tr("Open &recent"), [])
        recent.aboutToShow.connect(partial(self._list_recent_files, recent))
        return [
            add("new", self.tr("&New game…"), files.new_game, Usual.New),
            add("open", self.tr("&Open…"), files.choose_and_open, Usual.Open),
            recent.menuAction(),
            add("browse", self.tr("&Browse a folder…"), partial(self._window.open_beside, Browser), "Ctrl+B"),
            add("new window", self.tr("New &window"), files.new_window, "Ctrl+Shift+N"),
            None,
            add("save", self.tr("&Save"), files.save, Usual.Save),
            add("save as", self.tr("Save &as…"), files.save_as, "Ctrl+Shift+S"),
            None,
            add(
                "setting",
                self.tr("Ru&le, size and edges…"),
                lambda: present(SettingDialog(self._window, self._model.game)),
                "Ctrl+U",
            ),
            add(
                "notes",
                self.tr("Name and co&mments…"),
                lambda: present(NotesDialog(self._window, self._model.document)),
                "Ctrl+I",
            ),
            None,
            add("png", self.tr("Export a &picture (PNG)…"), files.export_png),
            add("gif", self.tr("Export an a&nimation (GIF)…"), files.export_gif),
            None,
            add("quit", self.tr("&Close"), self._window.close, "Ctrl+Q", "Ctrl+W"),
        ]

    def _edit_entries(self) -> list[QAction | None]:
        game = self._model.game
        editor = self._model.editor
        add = self._add
        clipboard = QApplication.clipboard()
        on_selection = partial(add, enabled=lambda: editor.selection)

        def tool(chosen: Tool, text: str, *keys: str) -> QAction:
            choose = partial(editor.choose, chosen)
            return add(chosen.name.lower(), text, choose, *keys, checked=lambda: editor.tool is chosen)

        def turn(chosen: Transform, text: str, key: str) -> QAction:
            return add(chosen.name.lower(), text, partial(editor.turn, chosen), key)

        return [
            add("undo", self.tr("&Undo"), game.undo, "Ctrl+Z", "Z", enabled=lambda: game.frame and game.frame.can_undo),
            add(
                "redo",
                self.tr("&Redo"),
                game.redo,
                "Ctrl+Shift+Z",
                "Ctrl+Y",
                "Shift+Z",
                enabled=lambda: game.frame and game.frame.can_redo,
            ),
            None,
            on_selection("cut", self.tr("Cu&t"), partial(editor.cut, clipboard.setText), "Ctrl+X"),
            on_selection("copy", self.tr("&Copy"), partial(editor.copy, clipboard.setText), Usual.Copy),
            add("paste", self.tr("&Paste"), self._questions.paste, Usual.Paste, "V"),
            self._menu(self.tr("Paste &mode"), self._paste_mode_entries()).menuAction(),
            on_selection("delete", self.tr("&Delete"), editor.delete, "Del"),
            add("select all", self.tr("Select &all"), editor.select_all, Usual.SelectAll),
            self._menu(self.tr("&Selection"), self._selection_entries()).menuAction(),
            add("cancel", self.tr("Cancel, or stop"), self._window.cancel, "Esc"),
            None,
            turn(Transform.LEFT_RIGHT, self.tr("Flip left to right"), "X"),
            turn(Transform.TOP_BOTTOM, self.tr("Flip top to bottom"), "Y"),
            turn(Transform.CLOCKWISE, self.tr("Rotate clockwise"), ">"),
            turn(Transform.ANTICLOCKWISE, self.tr("Rotate anticlockwise"), "<"),
            None,
            tool(Tool.DRAW, self.tr("Draw"), "D", "F2"),
            tool(Tool.ERASE, self.tr("Erase"), "E", "F3"),
            tool(Tool.LINE, self.tr("Line"), "N"),
            tool(Tool.RECTANGLE, self.tr("Rectangle"), "B"),
            tool(Tool.SELECT, self.tr("Select"), "S", "F4"),
            tool(Tool.PAN, self.tr("Pan"), "H", "F5"),
        ]

    def _paste_mode_entries(self) -> list[QAction | None]:
        editor = self._model.editor
        wording = Wording(self)

        def entry(mode: PasteMode) -> QAction:
            choose = partial(editor.choose_paste_mode, mode)
            return self._add(
                mode.name.lower() + " mode", wording.paste_mode(mode), choose, checked=lambda: editor.paste_mode is mode
            )

        return [
            *map(entry, PasteMode),
            None,
            self._add("next mode", self.tr("Next paste mode"), editor.cycle_paste_mode, "Shift+M"),
        ]

    def _selection_entries(self) -> list[QAction | None]:
        editor = self._model.editor
        add = partial(self._add, enabled=lambda: editor.selection)
        find_copies = self._model.laboratory.find_copies
        return [
            add("shrink", self.tr("&Shrink the selection"), editor.shrink_selection, "Shift+S"),
            add(
                "fit selection", self.tr("Fit the selection in &view"), editor.fit_selection, "Shift+F", "Ctrl+Shift+F"
            ),
            add("deselect", self.tr("&Drop the selection"), editor.cancel, "K", "Ctrl+K"),
            None,
            add("clear outside", self.tr("Clear &outside"), editor.clear_outside, "Shift+Del"),
            add("fill", self.tr("&Fill at random…"), self._questions.fill, "Ctrl+5"),
            add("advance", self.tr("&Advance the selection alone"), editor.advance_selection, "Ctrl+Space"),
            None,
            add(
                "copies", self.tr("Find &copies"), lambda: editor.selection and find_copies(editor.selection), "Shift+C"
            ),
        ]

    def _run_entries(self) -> list[QAction | None]:
        game = self._model.game
        add = self._add
        switch = self._commands.add_preference
        return [
            add("run", self.tr("&Run or pause"), game.toggle, "Return", "Enter"),
            add("step", self.tr("&Step"), game.step, "Space"),
            add("big step", self.tr("&Big step"), lambda: game.step(SPEEDS[game.speed].big_step), "Tab"),
            add("step back", self.tr("Step bac&k"), partial(game.step, -1), "Backspace"),
            add("reset", self.tr("Rese&t"), game.reset, "Ctrl+R"),
            add("go to", self.tr("&Go to generation…"), self._questions.go_to, "Ctrl+G"),
            None,
            add("faster", self.tr("&Faster"), lambda: game.set_speed(game.speed + 1), "+", "="),
            add("slower", self.tr("S&lower"), lambda: game.set_speed(game.speed - 1), "-", "_"),
            None,
            switch("stop", self.tr("Stop when nothing moves"), "stops_by_itself"),
            switch(
                "cycles",
                self.tr("Stop when it repeats, too"),
                "stops_at_cycles",
                enabled=lambda: self._model.preferences.now.stops_by_itself,
            ),
        ]

    def _laboratory_entries(self) -> list[QAction | None]:
        window = self._window
        preferences = self._model.preferences
        add = self._add

        def choose_templates(choose: Callable[[str, Callable[[Path], object]], None]) -> None:
            choose(self.tr("Patterns that name objects"), lambda path: preferences.update(templates=str(path)))

        return [
            add("identify", self.tr("&Identify"), lambda: window.open_beside(IdentifyWindow).begin(), "I"),
            add("census", self.tr("&Census"), window.show_census),
            add("sweep", self.tr("&Lifespan against density…"), partial(window.open_beside, SweepWindow)),
            add("symmetry", self.tr("&Symmetry against generation…"), partial(window.open_beside, SymmetryWindow)),
            add("searches", self.tr("Search, step b&y step…"), partial(window.open_beside, SearchWindow)),
            None,
            add(
                "templates", self.tr("&Templates from a folder…"), partial(choose_templates, window.files.choose_folder)
            ),
            add(
                "json templates",
                self.tr("Templates from a &JSON file…"),
                partial(choose_templates, window.files.choose_json),
            ),
            add(
                "no templates",
                self.tr("Stop using them"),
                partial(preferences.update, templates=None),
                enabled=lambda: preferences.now.templates,
            ),
        ]

    def _view_entries(self) -> list[QAction | None]:
        game = self._model.game
        add = self._add
        window = self._window
        switch = self._commands.add_preference
        option = self._commands.add_option
        themes = [option(self.tr("Dark"), "theme", "dark"), option(self.tr("Light"), "theme", "light")]
        languages = (self.tr("As the system"), None), ("English", "en"), ("Русский", "ru")
        return [
            add("zoom in", self.tr("Zoom &in"), partial(game.camera.zoom_by, 1), "]", "Ctrl+]"),
            add("zoom out", self.tr("Zoom &out"), partial(game.camera.zoom_by, -1), "[", "Ctrl+["),
            add("fit", self.tr("&Fit"), game.fit, "F", "Ctrl+F"),
            add(
                "follow",
                self.tr("Follow &the pattern"),
                lambda: game.follow(not game.is_following),
                "T",
                "Ctrl+T",
                checked=lambda: game.is_following,
            ),
            None,
            switch("grid", self.tr("&Grid lines"), "shows_grid", "L"),
            switch("fade", self.tr("Fade births and deaths"), "fades"),
            switch("age", self.tr("Colour by &age"), "colours_by_age", "A"),
            switch("trails", self.tr("T&rails"), "shows_trails", "R"),
            add("colours", self.tr("&Colours…"), lambda: present(ColourDialog(window, self._model.preferences))),
            self._menu(self.tr("T&heme"), [*themes]).menuAction(),
            self._menu(self.tr("&Language"), [option(text, "language", code) for text, code in languages]).menuAction(),
            None,
            add("full screen", self.tr("F&ull screen"), window.toggle_full_screen, "F11"),
            switch("panel", self.tr("Side &panel"), "shows_panel", "F9"),
            add("search", self.tr("&Search the library"), window.search_library, "/", "Ctrl+/"),
            add("focus", self.tr("Go to the field or the panel"), window.swap_focus, "F6"),
            switch("title", self.tr("Title screen at start"), "shows_title"),
        ]

    def _help_entries(self) -> list[QAction | None]:
        def show(page: int) -> None:
            present(HelpDialog(self._window, self._model, self._commands, page))

        return [
            self._add("help", self.tr("The &rules of Life"), partial(show, 0), "F1"),
            self._add("keys", self.tr("&Keys and mouse"), partial(show, 1)),
        ]

    def _menu(self, title: str, entries: list[QAction | None]) -> QMenu:
        """A menu of the entries, in which None is a separator."""
        menu = QMenu(title, self._window)
        for entry in entries:
            menu.addAction(entry or menu.addSeparator())
        return menu

    def _list_recent_files(self, menu: QMenu) -> None:
        menu.clear()
        for path in self._model.preferences.now.recent_files:
            menu.addAction(printable(path).replace("&", "&&"), partial(self._window.files.open, Path(path)))
        if menu.isEmpty():
            menu.addAction(self.tr("None yet")).setEnabled(False)
