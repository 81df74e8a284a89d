"""All that `analyze` says of the field, or of the selection."""

from collections.abc import Iterable, Iterator

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QDialog, QWidget

from lifelab.analysis.behaviour import Growth
from lifelab.analysis.result import Analysis
from lifelab.analysis.species import Kind
from lifelab.app.model.app_model import AppModel
from lifelab.app.widgets import wording
from lifelab.app.widgets.bridge import listen
from lifelab.app.widgets.export import ExportButton
from lifelab.app.widgets.files import Files
from lifelab.app.widgets.job_status import JobStatus
from lifelab.app.widgets.panels.table import Entry, ObjectTable
from lifelab.app.widgets.parts import button, column, label, row
from lifelab.app.widgets.studies.text_table import TextTable
from lifelab.base.errors import printable
from lifelab.base.language import current_language, said, say, sentence
from lifelab.base.numerals import brief

Fact = tuple[str, str | int | None]  # It is left out if it is None or empty.

_MOST_ROWS = 200


class IdentifyWindow(QDialog):
    def __init__(self, parent: QWidget, model: AppModel, files: Files) -> None:
        super().__init__(parent)
        self.setWindowTitle(say("Identify"))
        self.resize(820, 560)
        self._model = model
        self._job = job = model.laboratory.identification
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
        above = row(label(say("The objects in it now"), "muted"), None, self.objects_export)
        self._contents.setLayout(column(above, self.objects))
        tables = row(self.facts, self._contents)
        tables.setStretch(0, 3)
        tables.setStretch(1, 2)
        buttons = row(self.export, None, self.again_button, button(say("Close"), self.reject))
        layout = column(self.heading, self._subject, JobStatus(job), tables, buttons, margin=16)
        layout.setStretch(3, 1)
        self.setLayout(layout)
        self.finished.connect(job.stop)
        listen(self, job.changed, self._show)

    def begin(self) -> None:
        selection = self._model.editor.selection
        self._subject.setText(say("The selection, alone on the plane") if selection else say("The whole field"))
        self._model.laboratory.identify(selection, current_language())

    def _show(self) -> None:
        job = self._job
        result = job.result
        self.again_button.setText(say("Stop") if job.is_running else say("Identify again"))
        self.export.setEnabled(result is not None)
        if result:
            kind = wording.behaviour(result.kind, None)
            title = printable(f"{result.name}: {kind}" if result.name else kind)
            self.heading.setText(sentence(title))
        elif job.is_running:
            self.heading.setText(say("Generations followed: {done}", done=brief(job.done)))
        else:
            self.heading.setText(say("Not identified"))
        facts = [*self._nature(result), *self._figures(result), *self._fate(result)] if result else []
        self.facts.show_rows(
            [(name, brief(value) if isinstance(value, int) else value) for name, value in facts if value or value == 0]
        )
        entries = _entries_of(result)
        self._contents.setVisible(bool(entries))
        self.objects.show_entries(entries[:_MOST_ROWS])

    def _nature(self, result: Analysis) -> Iterator[Fact]:
        growths = {
            Growth.LINEAR: say("linear"),
            Growth.QUADRATIC: say("quadratic"),
            Growth.REPLICATING: say("by replication"),
        }
        engines = result.engines if result.engines and len(result.engines) > 1 else ()
        yield say("Period"), result.period
        yield say("Speed"), result.speed and said(result.speed)
        yield say("Moves by"), result.speed and result.displacement and "{}, {}".format(*result.displacement)
        yield say("Growth"), result.growth and growths[result.growth]
        yield say("Engines"), "; ".join(wording.behaviour(said(own.speed or "0"), own.period) for own in engines)
        yield say("Emits"), _called(result.emits, result)
        yield say("Leaves"), _called(result.leaves, result)
        yield say("Eats"), _called(result.eats, result)
        yield say("Symmetry"), result.symmetry
        yield say("Code"), result.code
        yield say("Rule"), str(result.subject.rule)
        yield say("Generation"), result.generation
        yield say("Population"), result.population
        yield say("Clusters"), result.clusters
        if result.kind is Kind.UNKNOWN:
            yield say("Groups still changing"), sum(own.count for own in result.objects if not own.code) or None
        yield (
            say("Templates"),
            ", ".join(f"{brief(own.count)} × {own.name}" for own in result.templates if own.count),
        )

    def _figures(self, result: Analysis) -> Iterator[Fact]:
        yield say("Box"), result.box and "{} × {}".format(*map(brief, result.box))
        if result.heat and result.min_population is not None and result.max_population is not None:
            yield (
                say("Population in a period"),
                f"{brief(result.min_population)} … {brief(result.max_population)}",
            )
            yield say("Mod"), result.mod
            yield say("Heat"), QLocale().toString(float(result.heat), "f", 1)
        if result.rotor and result.volatility is not None:
            yield say("Volatility"), QLocale().toString(float(result.volatility), "f", 2)
            yield say("Rotor"), result.rotor
            yield say("Stator"), result.stator
        yield say("The same in the rules"), result.rule_range and " … ".join(result.rule_range)

    def _fate(self, result: Analysis) -> Iterator[Fact]:
        if result.kind in (Kind.SETTLES, Kind.DIES):
            counts = (result.final_census or {}).items()
            yield say("Lifespan"), result.lifespan
            yield (
                say("Only final objects after"),
                None if result.settles_at == result.lifespan else result.settles_at,
            )
            yield (
                say("Becomes"),
                ", ".join(f"{brief(count)} × {_called([code], result)}" for code, count in counts),
            )
        yield say("Not decided"), result.reason and said(result.reason)


def _entries_of(result: Analysis | None) -> list[Entry]:
    found = result.objects if result else ()
    return [Entry(own.code, own.kind, own.period, own.count, name=own.name) for own in found if own.code]


def _called(codes: Iterable[str] | None, result: Analysis) -> str:
    return ", ".join(result.names.get(code) or code for code in codes or ())
