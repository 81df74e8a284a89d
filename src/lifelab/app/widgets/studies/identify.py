"""All that `analyze` says of the field, or of the selection."""

from collections.abc import Iterable, Iterator

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QDialog, QWidget

from lifelab.analysis.behaviour import Growth
from lifelab.analysis.result import Analysis
from lifelab.analysis.species import Kind
from lifelab.app.model.app_model import AppModel
from lifelab.app.widgets.bridge import listen
from lifelab.app.widgets.export import ExportButton
from lifelab.app.widgets.files import Files
from lifelab.app.widgets.job_status import JobStatus
from lifelab.app.widgets.panels.table import Entry, ObjectTable
from lifelab.app.widgets.parts import button, column, label, number, row
from lifelab.app.widgets.studies.text_table import TextTable
from lifelab.app.widgets.wording import Wording, language
from lifelab.base.errors import printable

Fact = tuple[str, str | int | None]  # It is left out if it is None or empty.

_MOST_ROWS = 200


class IdentifyWindow(QDialog):
    def __init__(self, parent: QWidget, model: AppModel, files: Files) -> None:
        super().__init__(parent)
        self.setWindowTitle(self.tr("Identify"))
        self.resize(820, 560)
        self._model = model
        self._job = job = model.laboratory.identification
        self._wording = Wording(self)
        self.heading = label(role="figure", wraps=True)
        self._subject = label(role="muted")
        self.facts = TextTable(["", ""])
        self.facts.horizontalHeader().hide()
        self.objects = ObjectTable()
        self.export = ExportButton(files, "analysis")
        self.export.offer_table(lambda: self.facts.rows)
        self.export.offer_report(lambda: job.result)
        self.again_button = button("", lambda: job.stop() if job.is_running else self.begin())
        self.objects_export = ExportButton(files, "objects")
        self.objects_export.offer_table(lambda: self.objects.rows(_entries_of(job.result)))
        self._contents = QWidget()
        above = row(label(self.tr("The objects in it now"), "muted"), None, self.objects_export)
        self._contents.setLayout(column(above, self.objects))
        tables = row(self.facts, self._contents)
        tables.setStretch(0, 3)
        tables.setStretch(1, 2)
        buttons = row(self.export, None, self.again_button, button(self.tr("Close"), self.reject))
        layout = column(self.heading, self._subject, JobStatus(job), tables, buttons, margin=16)
        layout.setStretch(3, 1)
        self.setLayout(layout)
        self.finished.connect(job.stop)
        listen(self, job.changed, self._show)

    def begin(self) -> None:
        selection = self._model.editor.selection
        self._subject.setText(self.tr("The selection, alone on the plane") if selection else self.tr("The whole field"))
        self._model.laboratory.identify(selection, language())

    def _show(self) -> None:
        job = self._job
        result = job.result
        self.again_button.setText(self.tr("Stop") if job.is_running else self.tr("Identify again"))
        self.export.setEnabled(result is not None)
        if result:
            kind = self._wording.behaviour(result.kind, None)
            title = printable(f"{result.name}: {kind}" if result.name else kind)
            self.heading.setText(title[0].upper() + title[1:])
        elif job.is_running:
            self.heading.setText(self.tr("Generations followed: {}").format(number(job.done)))
        else:
            self.heading.setText(self.tr("Not identified"))
        facts = [*self._nature(result), *self._figures(result), *self._fate(result)] if result else []
        self.facts.show_rows(
            [(name, number(value) if isinstance(value, int) else value) for name, value in facts if value or value == 0]
        )
        entries = _entries_of(result)
        self._contents.setVisible(bool(entries))
        self.objects.show_entries(entries[:_MOST_ROWS])

    def _nature(self, result: Analysis) -> Iterator[Fact]:
        growths = {
            Growth.LINEAR: self.tr("linear"),
            Growth.QUADRATIC: self.tr("quadratic"),
            Growth.REPLICATING: self.tr("by replication"),
        }
        engines = result.engines if result.engines and len(result.engines) > 1 else ()
        yield self.tr("Period"), result.period
        yield self.tr("Speed"), result.speed
        yield self.tr("Moves by"), result.speed and result.displacement and "{}, {}".format(*result.displacement)
        yield self.tr("Growth"), result.growth and growths[result.growth]
        yield self.tr("Engines"), "; ".join(self._wording.behaviour(own.speed or "0", own.period) for own in engines)
        yield self.tr("Emits"), _called(result.emits, result)
        yield self.tr("Leaves"), _called(result.leaves, result)
        yield self.tr("Eats"), _called(result.eats, result)
        yield self.tr("Symmetry"), result.symmetry
        yield self.tr("Code"), result.code
        yield self.tr("Rule"), str(result.subject.rule)
        yield self.tr("Generation"), result.generation
        yield self.tr("Population"), result.population
        yield self.tr("Clusters"), result.clusters
        if result.kind is Kind.UNKNOWN:
            yield self.tr("Groups still changing"), sum(own.count for own in result.objects if not own.code) or None
        yield (
            self.tr("Templates"),
            ", ".join(f"{number(own.count)} × {own.name}" for own in result.templates if own.count),
        )

    def _figures(self, result: Analysis) -> Iterator[Fact]:
        yield self.tr("Box"), result.box and "{} × {}".format(*map(number, result.box))
        if result.heat and result.min_population is not None and result.max_population is not None:
            yield (
                self.tr("Population in a period"),
                f"{number(result.min_population)} … {number(result.max_population)}",
            )
            yield self.tr("Mod"), result.mod
            yield self.tr("Heat"), QLocale().toString(float(result.heat), "f", 1)
        if result.rotor and result.volatility is not None:
            yield self.tr("Volatility"), QLocale().toString(float(result.volatility), "f", 2)
            yield self.tr("Rotor"), result.rotor
            yield self.tr("Stator"), result.stator
        yield self.tr("The same in the rules"), result.rule_range and " … ".join(result.rule_range)

    def _fate(self, result: Analysis) -> Iterator[Fact]:
        if result.kind in (Kind.SETTLES, Kind.DIES):
            counts = (result.final_census or {}).items()
            yield self.tr("Lifespan"), result.lifespan
            yield (
                self.tr("Only final objects after"),
                None if result.settles_at == result.lifespan else result.settles_at,
            )
            yield (
                self.tr("Becomes"),
                ", ".join(f"{number(count)} × {_called([code], result)}" for code, count in counts),
            )
        yield self.tr("Not decided"), result.reason


def _entries_of(result: Analysis | None) -> list[Entry]:
    found = result.objects if result else ()
    return [Entry(own.code, own.kind, own.period, own.count, name=own.name) for own in found if own.code]


def _called(codes: Iterable[str] | None, result: Analysis) -> str:
    return ", ".join(result.names.get(code) or code for code in codes or ())
