"""Opening, saving and exporting: the dialogs, and the question before unsaved work is lost."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from lifelab.app.model.app_model import AppModel
from lifelab.app.widgets.new_game import NewGameDialog
from lifelab.app.widgets.numbers import ask_number
from lifelab.app.widgets.parts import present
from lifelab.app.widgets.theme import FieldColours
from lifelab.app.widgets.wording import local
from lifelab.base import limits
from lifelab.base.errors import printable
from lifelab.patterns.loading import LoadOptions

_PATTERN_FILES = "*.rle *.mc *.cells *.lif *.life *.105 *.106 *.mcl *.apg *.apgcode *.grid *.csv *.json *.txt *.gz"
_USUAL_GIF = 100  # generations


class Files(QObject):
    def __init__(self, window: QWidget, model: AppModel) -> None:
        super().__init__(window)
        self._window, self._model, self._document = window, model, model.document

    @property
    def name(self) -> str:
        path, name = self._document.path, self._document.notes.name
        return printable(path.name if path else local(name)[:80] or self.tr("Untitled"))

    def confirm_discard(self, action: Callable[[], object]) -> None:
        """Do it now if all is saved, and otherwise once the user has saved the work or given it up."""
        if not self._document.is_modified:
            action()
            return
        choice = QMessageBox.StandardButton
        question = QMessageBox(self._window)
        question.setWindowTitle(self.tr("Unsaved work"))
        question.setTextFormat(Qt.TextFormat.PlainText)
        question.setText(self.tr("Save your changes to “{}”?").format(self.name))
        question.setStandardButtons(choice.Save | choice.Discard | choice.Cancel)
        question.setDefaultButton(choice.Save)
        question.button(choice.Discard).setText(self.tr("Don't save"))
        question.button(choice.Discard).clicked.connect(lambda: action())
        question.button(choice.Save).clicked.connect(lambda: self.save(action))
        present(question)

    def new_game(self) -> None:
        dialog = NewGameDialog(self._window, self._model)
        dialog.accepted.connect(lambda: self.confirm_discard(partial(self._document.new, dialog.recipe())))
        present(dialog)

    def open(self, source: str | Path, options: LoadOptions | None = None) -> None:
        self.confirm_discard(partial(self._document.open, source, options))

    def choose_and_open(self) -> None:
        kinds = self.tr("Patterns ({});;All files (*)").format(_PATTERN_FILES)
        dialog = QFileDialog(self._window, self.tr("Open a pattern"), str(self._folder), kinds)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        _ask_for_path(dialog, self.open)

    def save(self, then: Callable[[], object] = lambda: None) -> None:
        if self._document.path and self._document.can_save_in_place:
            self._document.save(self._document.path, then)
        else:
            self.save_as(then)

    def save_as(self, then: Callable[[], object] = lambda: None) -> None:
        kinds = self.tr("RLE (*.rle);;All files (*)")
        self._choose_target(self.tr("Save the pattern"), kinds, "rle", partial(self._document.save, then=then))

    def export_png(self) -> None:
        self._choose_target(self.tr("Export a picture"), "PNG (*.png)", "png", self._export)

    def export_gif(self) -> None:
        title, prompt = self.tr("Export an animation"), self.tr("Generations to show, from this one on:")

        def choose_file(generations: int) -> None:
            self._choose_target(title, "GIF (*.gif)", "gif", partial(self._export, generations=generations))

        ask_number(self._window, title, prompt, range(1, limits.GIF_FRAMES), _USUAL_GIF, choose_file)

    @property
    def _folder(self) -> Path:
        recent = self._model.preferences.now.recent_files
        return Path(recent[0]).parent if recent else Path.cwd()

    def _export(self, path: Path, generations: int | None = None) -> None:
        colours = FieldColours.chosen(self._model.preferences.now)
        self._document.export(path, (colours.cell.name(), colours.background.name()), generations)

    def _choose_target(self, title: str, kinds: str, suffix: str, then: Callable[[Path], object]) -> None:
        stem = self._document.path.name.partition(".")[0] if self._document.path else re.sub(r"\W+", "-", self.name)
        dialog = QFileDialog(self._window, title, str(self._folder), kinds)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(suffix)
        dialog.selectFile(f"{stem}.{suffix}")
        _ask_for_path(dialog, then)


def _ask_for_path(dialog: QFileDialog, then: Callable[[Path], object]) -> None:
    dialog.accepted.connect(lambda: then(Path(dialog.selectedFiles()[0])))
    present(dialog)
