"""The window's frame rate, and how soon it stops or shows an edit.

It needs a display, or QT_QPA_PLATFORM=offscreen.
"""

import argparse
import random
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from PySide6.QtCore import QEvent, QEventLoop, QObject, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from lifelab.app.launch import tune_interpreter
from lifelab.app.model.player import SPEEDS, Speed
from lifelab.app.widgets.application import Application
from lifelab.base.numerals import parse_count
from lifelab.patterns.loading import LoadOptions

EVERY_GENERATION, FASTEST = SPEEDS.index(Speed(60, 1)), len(SPEEDS) - 1
STOPS = 20
EDITED = ("soup/2048x2048/torus/0.5/B3/S23:bench", "0"), ("gosper-glider-gun", "10^9")


class Bench(QObject):
    """A frame is a repaint of the field that shows a new generation. Repaints that only fade do not count."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.app = Application(folder)
        self.model, self.game, self.canvas = self.app.model, self.app.model.game, self.app.window.canvas
        self.painted: set[int] = set()
        self.canvas.installEventFilter(self)
        self.app.window.resize(1280, 800)
        self.app.start("block")

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint and self.game.frame:
            self.painted.add(self.game.frame.generation)
        return False

    def open(self, source: str, options: LoadOptions, speed: int) -> None:
        self.model.document.open(source, options)
        wait_until(lambda: not self.model.document.reads)
        self.game.set_speed(speed)
        self.catch_up()

    def catch_up(self) -> None:
        """Until the player has obeyed, and the window shows the generation at which it stands."""
        generations: list[int] = []
        self.game.read(lambda world: world.generation, generations.append)
        wait_until(lambda: generations and self.game.frame and self.game.frame.generation == generations[0])

    def frame_rate(self, side: int, seconds: float, *, is_fitted: bool = False, ages: bool = False) -> float:
        self.model.preferences.update(fades=True, colours_by_age=ages)
        self.open("soup:bench", {"board": (side, side)}, EVERY_GENERATION)
        while self.game.camera.zoom < 1 and not is_fitted:
            self.game.camera.zoom_by(1)
        self.game.run()
        wait_until(lambda: self.game.frame and self.game.frame.generation > 10)
        self.painted.clear()
        began = time.perf_counter()
        wait(seconds)
        return len(self.painted) / (time.perf_counter() - began)

    def stop_times(self, source: str, options: LoadOptions) -> list[float]:
        """From a click on Pause until the engine stands, and the window has its last frame."""
        self.open(source, options, FASTEST)
        times = []
        for _ in range(STOPS):
            self.game.run()
            wait(random.uniform(0.2, 0.3))
            began = time.perf_counter()
            QTest.mouseClick(self.app.window.playback.run_button, Qt.MouseButton.LeftButton)
            self.catch_up()
            times.append(time.perf_counter() - began)
        return times

    def edit_times(self, source: str, generation: int) -> list[float]:
        """Some pencil clicks with the whole pattern in view, each until the window has its frame."""
        self.open(source, {}, EVERY_GENERATION)
        self.game.go_to(generation)
        wait_until(lambda: self.game.frame and self.game.frame.generation == generation)
        self.game.fit()
        return [self._click_time((x, 5)) for x in range(STOPS)]

    def _click_time(self, place: tuple[int, int]) -> float:
        wait(0.15)
        before = self.game.work.last_edit
        began = time.perf_counter()
        self.model.editor.press(place)
        self.model.editor.release()
        wait_until(lambda: self.game.frame and before is not self.game.work.last_edit is self.game.frame.origin)
        return time.perf_counter() - began


def wait(seconds: float) -> None:
    loop = QEventLoop()
    QTimer.singleShot(round(1000 * seconds), loop.quit)
    loop.exec()


def wait_until(condition: Callable[[], object]) -> None:
    while not condition():
        wait(0.001)


def summary(times: list[float]) -> str:
    return f"median {1000 * median(times):.0f} ms, worst {1000 * max(times):.0f} ms"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=5, help="for each frame rate")
    parser.add_argument(
        "--edit", nargs=2, action="append", default=[], metavar=("PATTERN", "GENERATION"), help="another to draw on"
    )
    arguments = parser.parse_args()
    seconds = arguments.seconds
    tune_interpreter()
    application = QApplication([])
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder))
        print(f"Platform {application.platformName()}, window {bench.app.window.size().toTuple()}, fading on")
        for name, side, options in (
            ("a pixel a cell", 2048, {}),
            ("a pixel a cell, colour by age", 2048, {"ages": True}),
            ("all in view", 2048, {"is_fitted": True}),
            ("a pixel a cell", 10_000, {}),
            ("all in view", 10_000, {"is_fitted": True}),
        ):
            print(f"{side}x{side} torus, {name}: {bench.frame_rate(side, seconds, **options):.0f} frames a second")
        for name, source, options in (
            ("2048x2048 torus", "soup:bench", {"board": "2048x2048"}),
            ("10000x10000 torus", "soup:bench", {"board": "10000x10000"}),
            ("Gosper glider gun", "gosper-glider-gun", {}),
        ):
            print(f"Stop at top speed, {name}: {summary(bench.stop_times(source, options))}")
        for source, generation in (*EDITED, *arguments.edit):
            times = bench.edit_times(source, parse_count(generation))
            print(f"A pencil click on {source} at generation {generation}: {summary(times)}")
        bench.app.close()


if __name__ == "__main__":
    main()
