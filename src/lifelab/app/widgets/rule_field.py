"""A rule, typed or picked from a list of well-known ones."""

from PySide6.QtWidgets import QLineEdit, QWidget

from lifelab.app.widgets.parts import choice, row
from lifelab.base.errors import InputError
from lifelab.base.language import say
from lifelab.rules.rule import Rule


class RuleField(QWidget):
    def __init__(self, text: str) -> None:
        super().__init__()
        self.preset = choice(*self._presets())
        self.preset.setMaxVisibleItems(self.preset.count())
        self.line = QLineEdit(text)
        self.line.setAccessibleName(say("Rule"))
        self.line.setToolTip(say("B: the numbers of neighbours with which a cell is born. S: with which it survives."))
        self.setLayout(row(self.preset, self.line))
        self.preset.activated.connect(lambda: self.line.setText(self.preset.currentData() or self.line.text()))
        self.line.textChanged.connect(self._find_preset)
        self._find_preset()

    def _presets(self) -> list[tuple[str, object]]:
        return [
            (say("Conway's Life"), "B3/S23"),
            ("HighLife", "B36/S23"),
            (say("Day and Night"), "B3678/S34678"),
            (say("Seeds"), "B2/S"),
            (say("Life without Death"), "B3/S012345678"),
            (say("Maze"), "B3/S12345"),
            (say("Diamoeba"), "B35678/S5678"),
            (say("Replicator"), "B1357/S1357"),
            ("2×2", "B36/S125"),
            (say("Brian's Brain"), str(Rule.parse("B2/S/C3"))),
            ("LifeHistory", "LifeHistory"),
            ("WireWorld", "WireWorld"),
            (say("Your own"), None),
        ]

    def _find_preset(self) -> None:
        try:
            found = self.preset.findData(str(Rule.parse(self.line.text())))
        except InputError:
            found = -1
        self.preset.setCurrentIndex(found % self.preset.count())  # the last, if it is not found
