"""What a sweep and a study of symmetry share: a form at the left, and results at the right that fill as it runs."""

from typing import Generic, TypeVar

from PySide6.QtWidgets import QDialog, QFormLayout, QLayout, QLineEdit, QWidget

from lifelab.analysis.symmetry_study import SymmetryResult
from lifelab.app.model.app_model import AppModel
from lifelab.app.model.jobs import Job
from lifelab.app.model.laboratory import RandomBoards
from lifelab.app.model.tables import rows_of
from lifelab.app.widgets import wording
from lifelab.app.widgets.bridge import listen
from lifelab.app.widgets.export import ExportButton
from lifelab.app.widgets.files import Files
from lifelab.app.widgets.job_status import JobStatus
from lifelab.app.widgets.numbers import NumberField
from lifelab.app.widgets.parts import button, choice, column, label, row
from lifelab.base import defaults
from lifelab.base.errors import InputError
from lifelab.base.language import said, say
from lifelab.censuses.sweep.result import SweepResult
from lifelab.geometry.rectangles import Size
from lifelab.geometry.surfaces import Edges
from lifelab.patterns.soups import check_seed

Study = TypeVar("Study", SweepResult, SymmetryResult)

_FORM_WIDTH = 300  # pixels
_MOST_BOARDS = 10**7


class BoardsForm(QWidget):
    """Random boards, at first like the open one."""

    def __init__(self, model: AppModel, count: int) -> None:
        super().__init__()
        bounds = model.game.bounds
        self.count = NumberField(range(1, _MOST_BOARDS + 1), count)
        self.sides = QLineEdit(str(bounds.size) if bounds else defaults.BOARD)
        self.edges = choice((say("Torus"), Edges.TORUS.value), (say("Bounded"), Edges.DEAD.value))
        self.edges.setCurrentIndex(int(bool(bounds and bounds.edges is Edges.DEAD)))
        self.seed = QLineEdit(check_seed(None))
        self.form = QFormLayout(self)
        self.form.setContentsMargins(0, 0, 0, 0)
        self.form.addRow(say("Boards"), self.count)
        self.form.addRow(say("Size"), self.sides)
        self.form.addRow(say("Edges"), self.edges)
        self.form.addRow(say("Seed"), self.seed)

    def boards(self) -> RandomBoards:
        """Raises `InputError` if a choice is bad."""
        seed = check_seed(self.seed.text().strip() or None)
        return RandomBoards(self.count.value(), Size.parse(self.sides.text()), Edges(self.edges.currentData()), seed)


class StudyWindow(QDialog, Generic[Study]):
    """A subclass gives `start`, which may raise `InputError`, and `draw`."""

    def __init__(self, parent: QWidget, model: AppModel, files: Files, job: Job[Study], ending: str) -> None:
        super().__init__(parent)
        self.resize(1000, 620)
        self.model = model
        self.job: Job[Study] = job
        self.status = JobStatus(job)
        self.start_button = button("", self._start_or_stop, "primary")
        self.start_button.setDefault(True)
        self.export = ExportButton(files, ending)
        self.export.offer_table(lambda: rows_of(job.result.to_records() if job.result else []))
        self.export.offer_report(lambda: job.result)
        self._drawn: Study | None = None
        self.finished.connect(job.stop)

    def start(self) -> None:
        raise NotImplementedError

    def draw(self, result: Study | None) -> None:
        raise NotImplementedError

    def lay_out(self, purpose: str, form: QLayout, results: QLayout) -> None:
        side = QWidget()
        side.setFixedWidth(_FORM_WIDTH)
        below = row(self.export, None)
        side.setLayout(
            column(label(purpose, "muted", wraps=True), form, self.start_button, self.status, None, below, spacing=12)
        )
        self.setLayout(row(side, results, margin=16, spacing=16))
        listen(self, self.job.changed, self._show)
        listen(self, self.model.preferences.changed, lambda: self.draw(self.job.result))
        self._show()

    def _start_or_stop(self) -> None:
        try:
            if self.job.is_running:
                self.job.stop()
            else:
                self.start()
        except InputError as error:
            self.status.complain(said(error))

    def _show(self) -> None:
        result = self.job.result
        self.start_button.setText(wording.start_or_stop(self.job.is_running))
        self.export.setEnabled(result is not None)
        if result is not self._drawn:
            self._drawn = result
            self.draw(result)
