"""A census of random starts like the open field. A click on an object opens the first start that made it."""

from PySide6.QtWidgets import QCheckBox, QFormLayout, QLineEdit, QWidget

from lifelab.app.model.app_model import AppModel
from lifelab.app.model.tables import rows_of
from lifelab.app.widgets import wording
from lifelab.app.widgets.bridge import listen
from lifelab.app.widgets.export import ExportButton
from lifelab.app.widgets.files import Files
from lifelab.app.widgets.job_status import JobStatus
from lifelab.app.widgets.numbers import NumberField, percent_field
from lifelab.app.widgets.panels.table import Entry, ObjectTable
from lifelab.app.widgets.parts import button, choice, column, label, on_return, row
from lifelab.base import defaults
from lifelab.base.errors import InputError, printable
from lifelab.base.language import current_language, said, say
from lifelab.base.numerals import brief
from lifelab.censuses.result import CensusResult
from lifelab.geometry.rectangles import Size
from lifelab.geometry.surfaces import Bounds
from lifelab.patterns.soups import SYMMETRIES

_MOST_SOUPS = 10**8
_MOST_ROWS = 400  # The commonest and the rarest are shown, and an export has them all.


class CensusPanel(QWidget):
    def __init__(self, model: AppModel, files: Files, canvas: QWidget) -> None:
        super().__init__()
        self._model = model
        self._job = job = model.laboratory.census
        self._files = files
        self._canvas = canvas
        self._shown: CensusResult | None = None
        self.soups = NumberField(range(1, _MOST_SOUPS + 1), defaults.SOUPS)
        self.density = percent_field(defaults.DENSITY)
        self.symmetry = choice(*((name, name) for name in SYMMETRIES))
        self.symmetry.setToolTip(say("C1 is none. Symmetric soups make rare objects more often"))
        self.seed = QLineEdit(placeholderText=say("A new one each time"))
        self.start_button = button("", self._start_or_stop, "primary")
        self.status = JobStatus(job)
        self.summary = label(role="muted", wraps=True)
        self.only_finds = QCheckBox()
        self.table = ObjectTable()
        self.export = ExportButton(files, "census")
        self.export.offer_table(lambda: rows_of(job.result.to_records() if job.result else []))
        self.export.offer_report(lambda: job.result)
        self._starts = label(wraps=True)
        self._form = QFormLayout()
        self._form.addRow(say("Soups"), self.soups)
        self._form.addRow(say("Symmetry"), self.symmetry)
        self._form.addRow(say("Density, %"), self.density)
        self._form.addRow(say("Seed"), self.seed)
        above_table = row(self.only_finds, None, self.export)
        self.setLayout(
            column(
                self._starts,
                self._form,
                self.start_button,
                self.status,
                self.summary,
                above_table,
                self.table,
                margin=8,
            )
        )
        for field in self.soups, self.density, self.seed:
            field.textChanged.connect(lambda: self.status.complain(""))
            on_return(field, self._start_or_stop)
        self.only_finds.toggled.connect(self._fill_table)
        self.table.chosen.connect(self._open_soup)
        listen(self, job.changed, self._show)
        listen(self, model.game.work_changed, self._show_starts)
        self._show_starts()
        self._fill_table()
        self._show()

    def _start_or_stop(self) -> None:
        if self._job.is_running:
            self._job.stop()
            return
        try:
            soups = self.soups.value()
            density = self.density.value() / 100 if self._model.game.universe else defaults.DENSITY
        except InputError as error:
            self.status.complain(said(error))
        else:
            seed = self.seed.text().strip() or None
            self._model.laboratory.take_census(soups, self.symmetry.currentText(), density, seed, current_language())

    def _show_starts(self) -> None:
        game = self._model.game
        self._form.setRowVisible(self.symmetry, not game.universe)
        self._form.setRowVisible(self.density, bool(game.universe))
        self._starts.setText(f"{self._place(game.universe)} · {game.rule}")

    def _place(self, bounds: Bounds | None) -> str:
        return wording.universe(bounds) if bounds else say("16×16 soups on the plane")

    def _show(self) -> None:
        job = self._job
        self.start_button.setText(say("Stop") if job.is_running else say("Run a census"))
        if job.is_running:
            text = say("Soups done: {done} of {total}", done=brief(job.done), total=brief(job.total))
            self.summary.setText(text if job.total else say("Getting ready…"))
        elif job.result:
            self.summary.setText(self._summary_of(job.result))
        else:
            self.summary.setText(say("Run random starts like the open field, and count what they leave."))
        if job.result is not self._shown:
            self._fill_table()

    def _summary_of(self, result: CensusResult) -> str:
        bounds = Bounds(Size(*result.board), result.edges) if result.board and result.edges else None
        lines = [
            say(
                "{place}. Soups: {soups}, unresolved: {unresolved}. Click a find to open a soup that makes it.",
                place=f"{self._place(bounds)} · {result.rule}",
                soups=brief(result.soups),
                unresolved=brief(result.unresolved.count),
            )
        ]
        if life := result.lifespan:
            lines.append(
                say("Mean lifespan: {mean}, longest: {max}.", mean=brief(round(life.mean)), max=brief(life.max))
            )
        lines.append(say("Seed: {seed}", seed=printable(result.seed)))
        return " ".join(lines)

    def _fill_table(self) -> None:
        result = self._shown = self._job.result
        found = {each.code: each for each in result.objects} if result else {}
        finds = result.finds if result else ()
        codes = list(finds if self.only_finds.isChecked() else found)
        if len(codes) > _MOST_ROWS:
            del codes[_MOST_ROWS // 2 : -_MOST_ROWS // 2]
        shown = map(found.__getitem__, codes)
        self.table.show_entries(
            [Entry(own.code, own.kind, own.period, own.count, own.sample_soup, own.name) for own in shown]
        )
        self.only_finds.setText(say("Only rare finds ({finds})", finds=brief(len(finds))))
        self.only_finds.setEnabled(result is not None)
        self.export.setEnabled(result is not None)

    def _open_soup(self, index: int) -> None:
        entry = self.table.entries[index]
        self._files.open(entry.soup)
        self._model.analysis.highlight(entry.code)
        self._canvas.setFocus()
