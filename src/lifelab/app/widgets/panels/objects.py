"""A live census of the field. A click on an object marks its copies there."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from lifelab.app.model.app_model import AppModel
from lifelab.app.widgets.bridge import listen
from lifelab.app.widgets.export import ExportButton
from lifelab.app.widgets.files import Files
from lifelab.app.widgets.panels.table import Entry, ObjectTable
from lifelab.app.widgets.parts import column, label, row, throttled
from lifelab.base.language import say
from lifelab.base.numerals import brief
from lifelab.patterns.languages import local_name

_MOST_ROWS = 200


class ObjectsPanel(QWidget):
    def __init__(self, model: AppModel, files: Files, canvas: QWidget) -> None:
        super().__init__()
        self._analysis = model.analysis
        self._game = model.game
        self.summary = label(wraps=True)
        self.table = ObjectTable()
        hint = label(
            say("Click an object to mark it on the field. Point at the field to name one."), "muted", wraps=True
        )
        self.export = ExportButton(files, "objects")
        self.export.offer_table(lambda: self.table.rows(self._entries()))
        heading = row(self.summary, self.export)
        heading.setStretch(0, 1)
        self.setLayout(column(heading, self.table, hint, margin=8))
        self.table.itemClicked.connect(lambda: canvas.setFocus())
        self.table.chosen.connect(self._toggle)
        listen(self, self._analysis.changed, throttled(self, self._show, 100))

    def showEvent(self, event: QShowEvent) -> None:
        self._show()

    def _toggle(self, index: int) -> None:
        code = self.table.entries[index].code
        self._analysis.highlight(None if code == self._analysis.highlighted else code)

    def _entries(self) -> list[Entry]:
        if not (inventory := self._analysis.inventory):
            return []
        return [
            Entry(
                species.code, species.kind, species.period, len(boxes), name=local_name(inventory.names[species.code])
            )
            for species, boxes in inventory.boxes.items()
        ]

    def _show(self) -> None:
        if not self.isVisible():
            return
        inventory = self._analysis.inventory
        entries = self._entries()
        self.table.show_entries(entries[:_MOST_ROWS], self._analysis.highlighted)
        if inventory:
            now = brief(inventory.generation)
            total = brief(sum(entry.copies for entry in entries))
            lines = (
                say("Generation {brief}", brief=now)
                if inventory.is_whole
                else say("Generation {brief}, only what is in view", brief=now),
                say(
                    "Objects: {total}. Groups still changing: {groups}.", total=total, groups=brief(inventory.unsettled)
                ),
            )
            self.summary.setText("\n".join(lines))
        elif not self._game.has_objects:
            self.summary.setText(say("Objects cannot be named on this grid."))
        elif self._analysis.has_too_many_cells:
            self.summary.setText(say("There are too many cells to count at once. Zoom in to count those in view."))
        else:
            self.summary.setText(say("Counting…"))
