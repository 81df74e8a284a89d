"""A census of random soups. A click on a find opens the first soup that made it."""

from PySide6.QtWidgets import QFormLayout, QProgressBar, QWidget

from lifelab.app.model.app_model import AppModel
from lifelab.app.widgets.bridge import listen
from lifelab.app.widgets.files import Files
from lifelab.app.widgets.numbers import NumberField
from lifelab.app.widgets.panels.table import Entry, ObjectTable
from lifelab.app.widgets.parts import button, choice, column, label, number, on_return
from lifelab.base import defaults
from lifelab.base.errors import InputError
from lifelab.censuses.result import CensusResult
from lifelab.patterns.soups import SYMMETRIES

_MOST_SOUPS = 10**8


class CensusPanel(QWidget):
    def __init__(self, model: AppModel, files: Files, canvas: QWidget) -> None:
        super().__init__()
        self._model = model
        self._search = model.census
        self._files = files
        self._canvas = canvas
        self._shown: CensusResult | None = None
        self.soups = NumberField(range(1, _MOST_SOUPS + 1), defaults.SOUPS)
        self.error_label = label(role="error", wraps=True)
        self.error_label.hide()
        self.soups.textChanged.connect(self.error_label.hide)
        self._symmetry = choice()
        self._progress = QProgressBar(textVisible=False)
        self._symmetry.setToolTip(self.tr("C1 is none. Symmetric soups make rare objects more often"))
        self._symmetry.addItems(list(SYMMETRIES))
        self.start_button = button("", self._start_or_stop, "primary")
        self.table = ObjectTable()
        self.summary = label(role="muted", wraps=True)
        form = QFormLayout()
        form.addRow(self.tr("Soups"), self.soups)
        form.addRow(self.tr("Symmetry"), self._symmetry)
        self.setLayout(
            column(form, self.error_label, self.start_button, self._progress, self.summary, self.table, margin=8)
        )
        on_return(self.soups, self._start_or_stop)
        self.table.chosen.connect(self._open_soup)
        listen(self, self._search.changed, self._show)
        self._show()

    def _start_or_stop(self) -> None:
        if self._search.is_running:
            self._search.stop()
            return
        try:
            soups = self.soups.value()
        except InputError as error:
            self.error_label.setText(str(error))
            self.error_label.show()
        else:
            self._search.start(soups, self._model.game.rule, self._symmetry.currentText())

    def _show(self) -> None:
        search = self._search
        result = self._search.result
        self.start_button.setText(self.tr("Cancel") if search.is_running else self.tr("Run a census"))
        self._progress.setVisible(search.is_running)
        self._progress.setRange(0, search.total if search.done else 0)
        self._progress.setValue(search.done)
        if search.is_running:
            self.summary.setText(self.tr("Soups done: {} of {}").format(number(search.done), number(search.total)))
        elif result:
            text = self.tr("{}. Soups: {}, unresolved: {}. Click a find to open a soup that makes it.")
            self.summary.setText(text.format(result.rule, number(result.soups), number(result.unresolved.count)))
        else:
            self.summary.setText(self.tr("Run random 16×16 soups under this game's rule, and count what they leave."))
        if result and result is not self._shown:
            self._shown = result
            finds = result.objects
            entries = [Entry(each.code, each.kind, each.period, each.count, each.sample_soup) for each in finds]
            self.table.show_entries(entries)

    def _open_soup(self, index: int) -> None:
        if result := self._shown:
            found = result.objects[index]
            self._files.open(found.sample_soup)
            self._model.analysis.highlight(found.code)
            self._canvas.setFocus()
