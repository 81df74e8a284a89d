"""Remakes the pictures in docs/guide, by following the student's guide in the real window in each language.

It needs Chromium, and a display or QT_QPA_PLATFORM=offscreen.
"""

import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

from PIL import Image
from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

import lifelab
from lifelab.app.launch import tune_interpreter
from lifelab.app.model.player import SPEEDS
from lifelab.app.model.preferences import PreferenceStore
from lifelab.app.widgets.application import Application
from lifelab.app.widgets.new_game import NewGameDialog
from lifelab.app.widgets.studies.sweep import SweepWindow
from lifelab.app.widgets.studies.symmetry import SymmetryWindow
from lifelab.geometry.rectangles import Rectangle

PICTURES = Path(__file__).parents[1] / "docs" / "guide"
HEADINGS = {"en": ("Life on a torus", "Your Name"), "ru": ("«Жизнь» на торе", "Ваше имя")}
GLIDER = (0, -1), (1, 0), (-1, 1), (0, 1), (1, 1)
SEED = "study_"
BEEHIVE = "xs6_696"
WINDOW_SIZE = 1100, 680
PAGE_SIZE = 1000, 1075
COLOURS = 256  # A palette makes a picture much smaller.


def pause(milliseconds: int) -> None:
    """QTest.qWait would keep the interpreter from the app's other threads."""
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def wait_until(condition: Callable[[], object]) -> None:
    while not condition():
        pause(50)


def shrink(path: Path) -> None:
    with Image.open(path) as picture:
        small = picture.convert("RGB").quantize(COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=1)
    small.save(path, optimize=True)


class Student:
    """Has a method for each step of the guide, which is named after its picture."""

    def __init__(self, language: str, folder: Path) -> None:
        self.language = language
        self.folder = folder
        PreferenceStore(folder / "app.json").update(language=language, shows_title=False, window_size=WINDOW_SIZE)
        self.app = Application(folder)
        self.model = self.app.model
        self.game = self.app.model.game
        self.window = self.app.window
        self.app.start()
        self.window.resize(*WINDOW_SIZE)
        wait_until(lambda: self.model.library.colonies and self.game.frame)

    def path_of(self, name: str) -> Path:
        return PICTURES / f"{name}.{self.language}.png"

    def photograph(self, widget: QWidget, name: str) -> None:
        pause(1500)  # so that cells have faded in, and throttled panels have caught up
        widget.grab().save(str(self.path_of(name)))
        shrink(self.path_of(name))

    def glider(self) -> None:
        canvas = self.window.canvas
        self.game.camera.fit(Rectangle(-10, -7, 21, 15))
        pause(500)
        for x, y in GLIDER:
            QTest.mouseClick(canvas, Qt.MouseButton.LeftButton, pos=canvas.rectangle_of(Rectangle(x, y, 1, 1)).center())
            pause(100)
        self.window.banner.hide()
        self.photograph(self.window, "glider")
        self.model.editor.move(None)

    def new_game(self) -> None:
        dialog = NewGameDialog(self.window, self.model)
        dialog.universe.setCurrentIndex(dialog.universe.findData("torus"))
        dialog.filling.setCurrentIndex(dialog.filling.findData(True))
        for field, text in (dialog.across, "50"), (dialog.down, "20"), (dialog.density, "50"), (dialog.seed, SEED):
            field.setText(text)
        dialog.show()
        self.photograph(dialog, "new-game")
        dialog.accept()
        dialog.creator()()
        wait_until(lambda: self.game.bounds and not self.model.document.reads)

    def objects(self) -> None:
        panel = self.window.panel
        panel.setCurrentWidget(panel.objects)
        self.game.set_speed(max(index for index, speed in enumerate(SPEEDS) if speed.step == 1))
        self.game.run()
        pause(1000)
        wait_until(lambda: not self.game.is_running)
        wait_until(lambda: (found := self.model.analysis.inventory) and not found.unsettled)
        self.model.analysis.highlight(BEEHIVE)
        self.photograph(self.window, "objects")

    def census(self) -> None:
        self.window.show_census()
        self.window.banner.hide()
        self.model.analysis.highlight(None)
        self.window.panel.census.seed.setText(SEED)
        self.window.panel.census.start_button.click()
        job = self.model.laboratory.census
        wait_until(lambda: job.result and not job.is_running)
        self.photograph(self.window, "census")

    def sweep(self) -> None:
        study = self.window.open_beside(SweepWindow)
        study.boards.seed.setText(SEED)
        study.start_button.click()
        wait_until(lambda: study.job.result and not study.job.is_running)
        self.photograph(study, "sweep")

    def symmetry(self) -> None:
        study = self.window.open_beside(SymmetryWindow)
        study.subject.setCurrentIndex(study.subject.findData(True))
        study.boards.seed.setText(SEED)
        study.start_button.click()
        wait_until(lambda: study.job.result and not study.job.is_running)
        self.photograph(study, "symmetry")

    def report(self) -> None:
        page = self.folder / "study.html"
        title, author = HEADINGS[self.language]
        laboratory = self.model.laboratory
        results = [laboratory.census.result, laboratory.sweep.result, laboratory.symmetry.result]
        lifelab.write_report([*filter(None, results)], page, title=title, author=author, language=self.language)
        browser = [
            "chromium",
            "--headless",
            "--no-sandbox",
            "--hide-scrollbars",
            "--window-size={},{}".format(*PAGE_SIZE),
        ]
        subprocess.run([*browser, f"--screenshot={self.path_of('report')}", page], check=True, capture_output=True)
        shrink(self.path_of("report"))


def follow_guide(language: str, folder: Path) -> None:
    student = Student(language, folder)
    student.glider()
    student.new_game()
    student.objects()
    student.census()
    student.sweep()
    student.symmetry()
    student.report()
    student.app.close()
    student.window.dispose()


if __name__ == "__main__":
    tune_interpreter()
    application = QApplication(["lifelab"])
    for language in HEADINGS:
        with tempfile.TemporaryDirectory() as folder:
            follow_guide(language, Path(folder))
