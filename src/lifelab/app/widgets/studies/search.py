"""Depth-first search, breadth-first search and backtracking, step by step, with the stack or the queue beside them."""

from enum import IntEnum
from functools import partial

import numpy as np
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QDialog, QListWidget, QSlider, QWidget

from lifelab.app.model.app_model import AppModel
from lifelab.app.model.searches import (
    LONGEST_SIDE,
    ClusterSearch,
    Grid,
    MazeSearch,
    QueensSearch,
    Search,
    cells_to_search,
    random_maze,
)
from lifelab.app.widgets.files import Files
from lifelab.app.widgets.parts import button, choice, column, label, row
from lifelab.app.widgets.studies.search_grid import SearchGrid
from lifelab.base.language import say
from lifelab.base.numerals import brief

_MAZE_SIDES = 25, 19
_QUEENS = 8
_MOST_LISTED = 100
_PACES = (500, 1), (200, 1), (80, 1), (30, 1), (30, 4), (30, 16), (30, 64)  # milliseconds, and the steps in that time
_USUAL_PACE = 2


class Task(IntEnum):
    MAZE = 0
    CLUSTERS = 1
    QUEENS = 2


class SearchWindow(QDialog):
    def __init__(self, parent: QWidget, model: AppModel, _: Files) -> None:
        super().__init__(parent)
        self.setWindowTitle(say("Search, step by step"))
        self.resize(980, 660)
        self._model = model
        self._maze = random_maze(*_MAZE_SIDES)
        self.task = choice(
            (say("A way through a maze"), Task.MAZE),
            (say("The clusters of the field"), Task.CLUSTERS),
            (say("Eight queens, by backtracking"), Task.QUEENS),
        )
        self.method = choice((say("Depth first"), True), (say("Breadth first"), False))
        self.grid = SearchGrid(MazeSearch(self._maze, is_depth_first=True), model.preferences)
        self.frontier = QListWidget()
        self.frontier.setProperty("role", "gallery")
        self.frontier.setFixedWidth(190)
        self.outcome = label(role="heading")
        self.run_button = button("", self._toggle, "primary")
        self.step_button = button(say("Step"), self._step_once)
        self.pace = QSlider(Qt.Orientation.Horizontal)
        self.pace.setMaximum(len(_PACES) - 1)
        self.pace.setValue(_USUAL_PACE)
        self.pace.setPageStep(1)
        self.pace.setAccessibleName(say("Speed"))
        self.pace.setFixedSize(150, 20)
        self._frontier_name = label(role="muted")
        self._hint = label(role="muted", wraps=True)
        self._maze_buttons = (
            button(say("Random maze"), lambda: self._take_maze(random_maze(*_MAZE_SIDES))),
            button(say("No walls"), lambda: self._take_maze(np.ones_like(self._maze))),
        )
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._tick)
        for signal in self.task.currentIndexChanged, self.method.currentIndexChanged, self.grid.drawn:
            signal.connect(self._begin)
        self.finished.connect(self._pause)
        self._lay_out()
        self._begin()

    @property
    def search(self) -> Search:
        return self.grid.search

    def _lay_out(self) -> None:
        buttons = self.run_button, self.step_button, button(say("Again"), self._begin)
        self.setLayout(
            column(
                row(self.task, self.method, None, *self._maze_buttons),
                self._hint,
                row(self.grid, column(self._frontier_name, self.frontier), spacing=16),
                row(*buttons, label(say("Speed"), "muted"), self.pace, None, self.outcome),
                margin=16,
                spacing=12,
            )
        )

    def _take_maze(self, maze: Grid) -> None:
        self._maze = maze
        self._begin()

    def _begin(self) -> None:
        task = Task(self.task.currentIndex())
        hints = {
            Task.MAZE: say("Draw walls with the mouse. The way leads from the top left to the bottom right."),
            Task.CLUSTERS: say("The maze's search, begun again at each live cell that it has not yet seen."),
            Task.QUEENS: say("A queen goes on the first free square of a row. At a dead end, the last one moves on."),
        }
        self._hint.setText(hints[task])
        self.method.setVisible(task is not Task.QUEENS)
        for each in self._maze_buttons:
            each.setVisible(task is Task.MAZE)
        if task is Task.MAZE:
            self._watch(MazeSearch(self._maze, is_depth_first=self.method.currentData()))
        elif task is Task.QUEENS:
            self._watch(QueensSearch(_QUEENS))
        else:
            self._model.game.read(partial(cells_to_search, selection=self._model.editor.selection), self._take_cells)

    def _take_cells(self, sample: tuple[Grid, bool] | None) -> None:
        if self.task.currentIndex() != Task.CLUSTERS:
            return
        if not sample:
            text = say(
                "The field is too large to watch. Select up to {side} × {side} cells of it, and press Again.",
                side=LONGEST_SIDE,
            )
            self._hint.setText(text)
        cells, wraps = sample or (np.zeros_like(self._maze), False)
        self._watch(ClusterSearch(cells, is_depth_first=self.method.currentData(), wraps=wraps))

    def _watch(self, search: Search) -> None:
        self.grid.search = search
        self._pause()

    def _toggle(self) -> None:
        if self._timer.isActive():
            self._pause()
        else:
            self._timer.start()
            self._tick()

    def _pause(self) -> None:
        self._timer.stop()
        self._show()

    def _step_once(self) -> None:
        self.search.step()
        self._pause()

    def _tick(self) -> None:
        interval, steps = _PACES[self.pace.value()]
        self._timer.setInterval(interval)
        for _ in range(steps):
            self.search.step()
        if self.search.is_done:
            self._timer.stop()
        self._show()

    def _show(self) -> None:
        search = self.search
        self.run_button.setText(say("Pause") if self._timer.isActive() else say("Run"))
        for each in self.run_button, self.step_button:
            each.setEnabled(not search.is_done)
        cells = brief(len(search.frontier))
        if search.is_depth_first:
            self._frontier_name.setText(say("Stack, top first: {cells}", cells=cells))
        else:
            self._frontier_name.setText(say("Queue, front first: {cells}", cells=cells))
        places = list(reversed(search.frontier) if search.is_depth_first else search.frontier)
        self.frontier.clear()
        self.frontier.addItems([f"x {x}   y {y}" for x, y in places[:_MOST_LISTED]])
        self.outcome.setText("   ·   ".join([say("Steps: {steps}", steps=brief(search.steps)), *self._outcome()]))
        self.grid.update()

    def _outcome(self) -> list[str]:
        search = self.search
        if isinstance(search, ClusterSearch):
            return [say("Clusters: {clusters}", clusters=brief(search.clusters))]
        if not search.is_done:
            return []
        if isinstance(search, QueensSearch):
            return [say("No queen attacks another")]
        if search.answer:
            return [say("Moves in the way: {answer}", answer=brief(len(search.answer) - 1))]
        return [say("There is no way through")]
