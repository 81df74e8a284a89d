"""Opening, saving and exporting: the dialogs, and the question before unsaved work is lost."""

import os
import re
import sys
from collections.abc import Callable
from functools import partial
from itertools import chain, count
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QProcess
from PySide6.QtWidgets import QFileDialog, QToolButton, QWidget

from lifelab.app.model.app_model import AppModel
from lifelab.app.model.history import Snapshot
from lifelab.app.model.world import World
from lifelab.app.widgets.icons import line_icon
from lifelab.app.widgets.new_game import NewGameDialog
from lifelab.app.widgets.numbers import NumberField, ask_number
from lifelab.app.widgets.parts import Answers, ask, present
from lifelab.app.widgets.reports import ReportDialog
from lifelab.app.widgets.theme import FieldColours
from lifelab.base import limits
from lifelab.base.errors import InputError, printable
from lifelab.base.language import current_language, say
from lifelab.base.numerals import brief
from lifelab.patterns.languages import local_name
from lifelab.patterns.loading import LoadOptions
from lifelab.views.reports import write_report
from lifelab.views.results import Result

PATTERN_FILES = "*.rle *.mc *.cells *.lif *.life *.105 *.106 *.mcl *.apg *.apgcode *.grid *.csv *.json *.txt *.gz"
_REPORTS = "HTML (*.html *.htm)"
_USUAL_GIF = 100  # generations


class Files(QObject):
    def __init__(self, window: QWidget, model: AppModel) -> None:
        super().__init__(window)
        self._window = window
        self._report: Path | None = None  # the last one written, which is offered for adding to
        self._model = model
        self._game = model.game
        self._document = model.document

    @property
    def name(self) -> str:
        source = self._document.source
        if source.path:
            return printable(source.path.name)
        return printable(local_name(source.notes.name)[:80]) or say("Untitled")

    def confirm_discard(self, action: Callable[[], object]) -> None:
        """Do the action if all is saved, and otherwise once the user has saved the work or given it up."""
        self._game.after_changes(partial(self._ask_to_save, action))

    def new_game(self) -> None:
        dialog = NewGameDialog(self._window, self._model)
        dialog.accepted.connect(lambda: self.confirm_discard(dialog.creator()))
        present(dialog)

    def open(self, source: str | Path, options: LoadOptions | None = None) -> None:
        self.confirm_discard(partial(self._document.open, source, options))

    def new_window(self, path: Path | None = None) -> None:
        """It is a process of its own, so a heavy pattern in one window does not slow the other's controls."""
        arguments = ["-P", "-m", "lifelab", "app", *([str(path.absolute())] if path else [])]
        if not QProcess.startDetached(sys.executable, arguments)[0]:
            self._game.failed.emit(
                InputError("cannot start {executable} for another window", executable=sys.executable)
            )

    def choose_and_open(self) -> None:
        kinds = say("Patterns ({pattern_files});;All files (*)", pattern_files=PATTERN_FILES)
        dialog = QFileDialog(self._window, say("Open a pattern"), str(self.folder), kinds)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        _ask_for_path(dialog, self.open)

    def save(self) -> None:
        self._choose_snapshot(self._save_snapshot)

    def save_as(self) -> None:
        self._choose_snapshot(self._save_snapshot_as)

    def export_png(self) -> None:
        self._choose_target(say("Export a picture"), "PNG (*.png)", "png", self._export)

    def export_gif(self) -> None:
        title = say("Export an animation")
        prompt = say("Generations to show, from this one on:")

        def choose_file(generations: int) -> None:
            self._choose_target(title, "GIF (*.gif)", "gif", partial(self._export, generations=generations))

        ask_number(self._window, title, prompt, NumberField(range(1, limits.GIF_FRAMES), _USUAL_GIF), choose_file)

    def export(self, parent: QWidget, ending: str, suffix: str, writer: Callable[[Path], object]) -> None:
        """Ask for a file, which is named after the game and this ending at first, and have it written."""
        write = partial(self._document.write, writer)
        self._choose_target(say("Export"), f"{suffix.upper()} (*.{suffix})", suffix, write, f"-{ending}", parent)

    def start_report(self, parent: QWidget, result: Result) -> None:
        def choose_file(title: str, author: str) -> None:
            write = partial(self._write_report, result, title=title, author=author, language=current_language())
            self._choose_target(say("New report"), _REPORTS, "html", write, "-report", parent)

        present(ReportDialog(parent, self._model.preferences, choose_file))

    def add_to_report(self, parent: QWidget, result: Result) -> None:
        dialog = QFileDialog(parent, say("Add to a report"), str(self._report or self.folder), _REPORTS)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.setLabelText(QFileDialog.DialogLabel.Accept, say("Add"))
        _ask_for_path(dialog, partial(self._write_report, result, language=current_language(), append=True))

    def _write_report(self, result: Result, path: Path, **options: Any) -> None:
        self._report = path
        self._document.write(partial(write_report, result, **options), path)

    def choose_json(self, title: str, then: Callable[[Path], object]) -> None:
        dialog = QFileDialog(self._window, title, str(self.folder), "JSON (*.json)")
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        _ask_for_path(dialog, then)

    def choose_folder(self, title: str, then: Callable[[Path], object], parent: QWidget | None = None) -> None:
        dialog = QFileDialog(parent or self._window, title, str(self.folder))
        dialog.setFileMode(QFileDialog.FileMode.Directory)
        _ask_for_path(dialog, then)

    @property
    def folder(self) -> Path:
        recent = self._model.preferences.now.recent_files
        return Path(recent[0]).parent if recent else Path.cwd()

    def _ask_to_save(self, action: Callable[[], object]) -> None:
        unsaved = self._document.unsaved
        if not unsaved:
            action()
            return
        _, start, last_edit = self._game.work
        if last_edit is start:
            details = say("Save keeps the start, however far the game has run.")
        elif last_edit in unsaved:
            details = say(
                "Your last edit, at generation {generation}, goes to a file of its own, so that the start is kept.",
                generation=brief(last_edit.generation),
            )
        else:
            details = say("Your last edit is saved, but the start is not.")
        answers: Answers = {say("Save"): partial(self._save_all, unsaved, action), say("Don't save"): action}
        question = say("Save your changes to “{name}”?", name=self.name)
        ask(self._window, say("Unsaved work"), question, details, answers)

    def _save_all(self, snapshots: list[Snapshot], action: Callable[[], object]) -> None:
        if snapshots:
            self._save_snapshot(snapshots[0], partial(self._save_all, snapshots[1:], action))
        else:
            self.confirm_discard(action)  # this asks again if a format has dropped something

    def _choose_snapshot(self, then: Callable[[Snapshot], object]) -> None:
        """Pass on the start if the game has not run, and otherwise the generation that the user chooses."""

        def choose(now: Snapshot) -> None:
            _, start, last_edit = self._game.work
            if now is start:
                then(start)
                return
            answers: Answers = {say("The start"): partial(then, start)}
            lines = [say("The start is generation {generation}.", generation=brief(start.generation))]
            if last_edit not in (start, now):
                answers[say("The last edit…")] = partial(then, last_edit)
                lines.append(
                    say("The last edit was at generation {generation}.", generation=brief(last_edit.generation))
                )
            answers[say("This generation…")] = partial(then, now)
            lines.append(say("The field shows generation {generation}.", generation=brief(now.generation)))
            lines.append(say("A later generation goes to a file of its own."))
            question = say("Which generation do you want to save?")
            ask(self._window, say("Save the pattern"), question, "\n".join(lines), answers)

        self._game.pause()
        self._game.read(World.now, choose)

    def _save_snapshot(self, snapshot: Snapshot, then: Callable[[], object] = lambda: None) -> None:
        if path := self._document.file_for(snapshot):
            self._document.save(snapshot, path, then)
        else:
            self._save_snapshot_as(snapshot, then)

    def _save_snapshot_as(self, snapshot: Snapshot, then: Callable[[], object] = lambda: None) -> None:
        if snapshot is self._game.work.start:
            title = say("Save the start")
            ending = ""
        else:
            title = say("Save generation {generation}", generation=brief(snapshot.generation))
            ending = f"-gen{brief(snapshot.generation).replace(',', '')}"
        save = partial(self._document.save, snapshot, then=then)
        self._choose_target(title, say("RLE (*.rle);;All files (*)"), "rle", save, ending)

    def _export(self, path: Path, generations: int | None = None) -> None:
        colours = FieldColours.chosen(self._model.preferences.now)
        self._document.export(path, (colours.cell.name(), colours.background.name()), generations)

    def _choose_target(
        self,
        title: str,
        kinds: str,
        suffix: str,
        then: Callable[[Path], object],
        ending: str = "",
        parent: QWidget | None = None,
    ) -> None:
        path = self._document.source.path
        stem = path.name.partition(".")[0] if path else re.sub(r"\W+", "-", self.name)
        dialog = QFileDialog(parent or self._window, title, str(self.folder), kinds)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(suffix)
        dialog.selectFile(_unused_name(self.folder, stem + ending, suffix))
        _ask_for_path(dialog, then)


def _unused_name(folder: Path, stem: str, suffix: str) -> str:
    """A name that no file has, so that accepting the suggestion replaces nothing."""
    names = chain([f"{stem}.{suffix}"], (f"{stem}-{copy}.{suffix}" for copy in count(2)))
    return next(name for name in names if not os.path.lexists(folder / name))


def _ask_for_path(dialog: QFileDialog, then: Callable[[Path], object]) -> None:
    # Where the system has no dialog of its own, Qt's is too small for its columns, and has black arrows.
    dialog.setViewMode(QFileDialog.ViewMode.List)
    # Qt's Russian lacks these two labels.
    dialog.setLabelText(QFileDialog.DialogLabel.LookIn, say("&Look in:"))
    dialog.setLabelText(QFileDialog.DialogLabel.FileType, say("Files of &type:"))
    inks = dialog.palette().text().color().name(), dialog.palette().mid().color().name()
    for name in "back", "forward", "toParent":
        if arrow := dialog.findChild(QToolButton, f"{name}Button"):
            arrow.setIcon(line_icon(name, *inks))
    dialog.accepted.connect(lambda: then(Path(dialog.selectedFiles()[0])))
    present(dialog)
