"""The time to the stable phase, against the density of random boards."""

from math import ceil, floor

from PySide6.QtCore import QLocale
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QLineEdit, QWidget

from lifelab.app.model.app_model import AppModel
from lifelab.app.widgets.files import Files
from lifelab.app.widgets.panels.chart import Chart, Curve
from lifelab.app.widgets.parts import column
from lifelab.app.widgets.studies.frame import BoardsForm, StudyWindow
from lifelab.app.widgets.studies.text_table import TextTable
from lifelab.app.widgets.theme import THEMES
from lifelab.base import defaults
from lifelab.base.language import say
from lifelab.base.numerals import brief
from lifelab.censuses.sweep.axes import check_points, densities_in
from lifelab.censuses.sweep.result import SweepPoint, SweepResult
from lifelab.patterns.random_boards import check_density


class SweepWindow(StudyWindow[SweepResult]):
    def __init__(self, parent: QWidget, model: AppModel, files: Files) -> None:
        super().__init__(parent, model, files, model.laboratory.sweep, "sweep")
        self.setWindowTitle(say("Lifespan against density"))
        self.boards = BoardsForm(model, defaults.SWEPT_BOARDS)
        self.densities = QLineEdit(defaults.DENSITIES)
        self.densities.setToolTip(say("From, to and step, such as 0.1:0.9:0.1, or a list"))
        self.boards.form.insertRow(0, say("Densities"), self.densities)
        self.chart = Chart(files, say("Generations to the stable phase"), across=say("Density, %"))
        headings = say("Density, %"), say("Mean"), "± 95%", say("Median"), say("Ash, %")
        self.table = TextTable([*headings, say("Died, %"), say("Unresolved")])
        self._planned: list[float] = []
        purpose = say("At each density, random boards run under the game's rule until they begin to repeat.")
        results = column(self.chart, self.table)
        results.setStretch(0, 1)
        results.setStretch(1, 1)
        self.lay_out(purpose, column(self.boards), results)

    def start(self) -> None:
        densities = sorted(set(map(check_density, densities_in(self.densities.text()))))
        check_points(len(densities))
        self.model.laboratory.sweep_densities(self.boards.boards(), densities)
        self._planned = densities

    def draw(self, result: SweepResult | None) -> None:
        theme = THEMES[self.model.preferences.now.theme]
        points = result.points if result else ()
        lives = [(_percent(point.density), point.lifespan) for point in points if point.lifespan]
        curves = [
            Curve(say("Mean"), QColor(theme.accent), [(at, life.mean) for at, life in lives]),
            Curve(say("Median"), QColor(theme.selection), [(at, life.median) for at, life in lives]),
        ]
        span = [_percent(density) for density in (*self._planned, *(point.density for point in points))] or [0, 100]
        self.chart.plot(curves, floor(min(span)), ceil(max(span)), 0)
        self.table.show_rows(list(map(_row_of, points)))


def _percent(share: float) -> float:
    return round(100 * share, 8)


def _row_of(point: SweepPoint) -> list[str]:
    life = point.lifespan
    figures = (
        life.mean if life else None,
        (point.interval[1] - point.interval[0]) / 2 if point.interval else None,
        life.median if life else None,
        point.final_density and 100 * point.final_density,
        point.died_share and 100 * point.died_share,
    )
    texts = ("" if figure is None else QLocale().toString(float(figure), "f", 1) for figure in figures)
    return [QLocale().toString(_percent(point.density)), *texts, brief(point.unresolved.count)]
