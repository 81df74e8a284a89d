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
from lifelab.app.widgets import wording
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
from lifelab.base.errors import printable
from lifelab.base.language import languages, say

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
            (say("&Game"), self._game_entries()),
            (say("&Edit"), self._edit_entries()),
            (say("&Run"), self._run_entries()),
            (say("&Laboratory"), self._laboratory_entries()),
            (say("&View"), self._view_entries()),
            (say("&Help"), self._help_entries()),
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
        recent = self._menu(say("Open &recent"), [])
        recent.aboutToShow.connect(partial(self._list_recent_files, recent))
        return [
            add("new", say("&New game…"), files.new_game, Usual.New),
            add("open", say("&Open…"), files.choose_and_open, Usual.Open),
            recent.menuAction(),
            add("browse", say("&Browse a folder…"), partial(self._window.open_beside, Browser), "Ctrl+B"),
            add("new window", say("New &window"), files.new_window, "Ctrl+Shift+N"),
            None,
            add("save", say("&Save"), files.save, Usual.Save),
            add("save as", say("Save &as…"), files.save_as, "Ctrl+Shift+S"),
            None,
            add(
                "setting",
                say("Ru&le, size and edges…"),
                lambda: present(SettingDialog(self._window, self._model.game)),
                "Ctrl+U",
            ),
            add(
                "notes",
                say("Name and co&mments…"),
                lambda: present(NotesDialog(self._window, self._model.document)),
                "Ctrl+I",
            ),
            None,
            add("png", say("Export a &picture (PNG)…"), files.export_png),
            add("gif", say("Export an a&nimation (GIF)…"), files.export_gif),
            None,
            add("quit", say("&Close"), self._window.close, "Ctrl+Q", "Ctrl+W"),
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
            add("undo", say("&Undo"), game.undo, "Ctrl+Z", "Z", enabled=lambda: game.frame and game.frame.can_undo),
            add(
                "redo",
                say("&Redo"),
                game.redo,
                "Ctrl+Shift+Z",
                "Ctrl+Y",
                "Shift+Z",
                enabled=lambda: game.frame and game.frame.can_redo,
            ),
            None,
            on_selection("cut", say("Cu&t"), partial(editor.cut, clipboard.setText), "Ctrl+X"),
            on_selection("copy", say("&Copy"), partial(editor.copy, clipboard.setText), Usual.Copy),
            add("paste", say("&Paste"), self._questions.paste, Usual.Paste, "V"),
            self._menu(say("Paste &mode"), self._paste_mode_entries()).menuAction(),
            on_selection("delete", say("&Delete"), editor.delete, "Del"),
            add("select all", say("Select &all"), editor.select_all, Usual.SelectAll),
            self._menu(say("&Selection"), self._selection_entries()).menuAction(),
            add("cancel", say("Cancel, or stop"), self._window.cancel, "Esc"),
            None,
            turn(Transform.LEFT_RIGHT, say("Flip left to right"), "X"),
            turn(Transform.TOP_BOTTOM, say("Flip top to bottom"), "Y"),
            turn(Transform.CLOCKWISE, say("Rotate clockwise"), ">"),
            turn(Transform.ANTICLOCKWISE, say("Rotate anticlockwise"), "<"),
            None,
            tool(Tool.DRAW, say("Draw"), "D", "F2"),
            tool(Tool.ERASE, say("Erase"), "E", "F3"),
            tool(Tool.LINE, say("Line"), "N"),
            tool(Tool.RECTANGLE, say("Rectangle"), "B"),
            tool(Tool.SELECT, say("Select"), "S", "F4"),
            tool(Tool.PAN, say("Pan"), "H", "F5"),
        ]

    def _paste_mode_entries(self) -> list[QAction | None]:
        editor = self._model.editor

        def entry(mode: PasteMode) -> QAction:
            choose = partial(editor.choose_paste_mode, mode)
            return self._add(
                mode.name.lower() + " mode", wording.paste_mode(mode), choose, checked=lambda: editor.paste_mode is mode
            )

        return [
            *map(entry, PasteMode),
            None,
            self._add("next mode", say("Next paste mode"), editor.cycle_paste_mode, "Shift+M"),
        ]

    def _selection_entries(self) -> list[QAction | None]:
        editor = self._model.editor
        add = partial(self._add, enabled=lambda: editor.selection)
        find_copies = self._model.laboratory.find_copies
        return [
            add("shrink", say("&Shrink the selection"), editor.shrink_selection, "Shift+S"),
            add("fit selection", say("Fit the selection in &view"), editor.fit_selection, "Shift+F", "Ctrl+Shift+F"),
            add("deselect", say("&Drop the selection"), editor.cancel, "K", "Ctrl+K"),
            None,
            add("clear outside", say("Clear &outside"), editor.clear_outside, "Shift+Del"),
            add("fill", say("&Fill at random…"), self._questions.fill, "Ctrl+5"),
            add("advance", say("&Advance the selection alone"), editor.advance_selection, "Ctrl+Space"),
            None,
            add("copies", say("Find &copies"), lambda: editor.selection and find_copies(editor.selection), "Shift+C"),
        ]

    def _run_entries(self) -> list[QAction | None]:
        game = self._model.game
        add = self._add
        switch = self._commands.add_preference
        return [
            add("run", say("&Run or pause"), game.toggle, "Return", "Enter"),
            add("step", say("&Step"), game.step, "Space"),
            add("big step", say("&Big step"), lambda: game.step(SPEEDS[game.speed].big_step), "Tab"),
            add("step back", say("Step bac&k"), partial(game.step, -1), "Backspace"),
            add("reset", say("Rese&t"), game.reset, "Ctrl+R"),
            add("go to", say("&Go to generation…"), self._questions.go_to, "Ctrl+G"),
            None,
            add("faster", say("&Faster"), lambda: game.set_speed(game.speed + 1), "+", "="),
            add("slower", say("S&lower"), lambda: game.set_speed(game.speed - 1), "-", "_"),
            None,
            switch("stop", say("Stop when nothing moves"), "stops_by_itself"),
            switch(
                "cycles",
                say("Stop when it repeats, too"),
                "stops_at_cycles",
                enabled=lambda: self._model.preferences.now.stops_by_itself,
            ),
        ]

    def _laboratory_entries(self) -> list[QAction | None]:
        window = self._window
        preferences = self._model.preferences
        add = self._add

        def choose_templates(choose: Callable[[str, Callable[[Path], object]], None]) -> None:
            choose(say("Patterns that name objects"), lambda path: preferences.update(templates=str(path)))

        return [
            add("identify", say("&Identify"), lambda: window.open_beside(IdentifyWindow).begin(), "I"),
            add("census", say("&Census"), window.show_census),
            add("sweep", say("&Lifespan against density…"), partial(window.open_beside, SweepWindow)),
            add("symmetry", say("&Symmetry against generation…"), partial(window.open_beside, SymmetryWindow)),
            add("searches", say("Search, step b&y step…"), partial(window.open_beside, SearchWindow)),
            None,
            add("templates", say("&Templates from a folder…"), partial(choose_templates, window.files.choose_folder)),
            add(
                "json templates",
                say("Templates from a &JSON file…"),
                partial(choose_templates, window.files.choose_json),
            ),
            add(
                "no templates",
                say("Stop using them"),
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
        themes = [option(say("Dark"), "theme", "dark"), option(say("Light"), "theme", "light")]
        tongues = [(say("As the system"), None), *((wording.language_name(code), code) for code in languages())]
        return [
            add("zoom in", say("Zoom &in"), partial(game.camera.zoom_by, 1), "]", "Ctrl+]"),
            add("zoom out", say("Zoom &out"), partial(game.camera.zoom_by, -1), "[", "Ctrl+["),
            add("fit", say("&Fit"), game.fit, "F", "Ctrl+F"),
            add(
                "follow",
                say("Follow &the pattern"),
                lambda: game.follow(not game.is_following),
                "T",
                "Ctrl+T",
                checked=lambda: game.is_following,
            ),
            None,
            switch("grid", say("&Grid lines"), "shows_grid", "L"),
            switch("fade", say("Fade births and deaths"), "fades"),
            switch("age", say("Colour by &age"), "colours_by_age", "A"),
            switch("trails", say("T&rails"), "shows_trails", "R"),
            add("colours", say("&Colours…"), lambda: present(ColourDialog(window, self._model.preferences))),
            self._menu(say("T&heme"), [*themes]).menuAction(),
            self._menu(say("&Language"), [option(text, "language", code) for text, code in tongues]).menuAction(),
            None,
            add("full screen", say("F&ull screen"), window.toggle_full_screen, "F11"),
            switch("panel", say("Side &panel"), "shows_panel", "F9"),
            add("search", say("&Search the library"), window.search_library, "/", "Ctrl+/"),
            add("focus", say("Go to the field or the panel"), window.swap_focus, "F6"),
            switch("title", say("Title screen at start"), "shows_title"),
        ]

    def _help_entries(self) -> list[QAction | None]:
        def show(page: int) -> None:
            present(HelpDialog(self._window, self._model, self._commands, page))

        return [
            self._add("help", say("The &rules of Life"), partial(show, 0), "F1"),
            self._add("keys", say("&Keys and mouse"), partial(show, 1)),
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
            menu.addAction(say("None yet")).setEnabled(False)
