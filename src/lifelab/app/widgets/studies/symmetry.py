"""Objects and symmetry in each generation, of the field or of random boards."""

from PySide6.QtGui import QColor
from PySide6.QtWidgets import QFormLayout, QWidget

from lifelab.analysis.symmetry_study import SymmetryResult
from lifelab.app.model.app_model import AppModel
from lifelab.app.widgets.files import Files
from lifelab.app.widgets.numbers import NumberField, percent_field
from lifelab.app.widgets.panels.chart import Chart, Curve
from lifelab.app.widgets.panels.plots import symmetry_curves
from lifelab.app.widgets.parts import align_forms, choice, column
from lifelab.app.widgets.studies.frame import BoardsForm, StudyWindow
from lifelab.app.widgets.theme import THEMES
from lifelab.base import defaults, limits
from lifelab.base.language import say, say_as

_MOST_POINTS = 2000  # of a curve. The study's own export has every generation


class SymmetryWindow(StudyWindow[SymmetryResult]):
    def __init__(self, parent: QWidget, model: AppModel, files: Files) -> None:
        super().__init__(parent, model, files, model.laboratory.symmetry, "symmetry")
        self.setWindowTitle(say("Symmetry against generation"))
        self.subject = choice((say("This field"), False), (say("Random boards"), True))
        self.generations = NumberField(range(1, limits.STUDIED_GENERATIONS + 1), defaults.STUDIED_GENERATIONS)
        self.density = percent_field(defaults.DENSITY)
        self.boards = BoardsForm(model, defaults.STUDIED_BOARDS)
        self.boards.form.insertRow(1, say("Density, %"), self.density)
        self.boards.hide()
        self.subject.currentIndexChanged.connect(lambda: self.boards.setVisible(self.subject.currentData()))
        self.objects = Chart(files, say("Objects"))
        self.system = Chart(files, say("Symmetry, %"), top=100)
        form = QFormLayout()
        form.addRow(say("Follow"), self.subject)
        form.addRow(say_as("how many", "Generations"), self.generations)
        purpose = say("Count the objects in every generation, and measure how symmetric the whole field is.")
        align_forms(form, self.boards.form)
        self.lay_out(purpose, column(form, self.boards), column(self.objects, self.system))

    def start(self) -> None:
        boards = self.boards.boards() if self.subject.currentData() else None
        density = self.density.value() / 100 if boards else defaults.DENSITY
        self.model.laboratory.follow_symmetry(self.generations.value(), boards, density)

    def draw(self, result: SymmetryResult | None) -> None:
        theme = THEMES[self.model.preferences.now.theme]
        rows = result.generations if result else ()
        first, last = (rows[0].generation, rows[-1].generation) if rows else (0, 1)
        rows = rows[:: len(rows) // _MOST_POINTS + 1]
        counts = [
            Curve(say("All"), QColor(theme.accent), [(own.generation, own.objects) for own in rows]),
            Curve(say("Symmetric"), QColor(theme.selection), [(own.generation, own.symmetric_objects) for own in rows]),
            Curve(
                say("Groups still changing"),
                QColor(theme.mark),
                [(own.generation, own.unknown_groups) for own in rows],
            ),
        ]
        self.objects.plot(counts, first, last, first)
        shares = [(own.generation, own.system) for own in rows]
        self.system.plot(symmetry_curves(shares, theme), first, last, first)
