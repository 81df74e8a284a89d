"""The dialog that changes the rule, the size and the edges of the open field."""

from functools import partial

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QWidget

from lifelab.app.model.editing import with_setting
from lifelab.app.model.game import Game
from lifelab.app.widgets.new_game import USUAL_SIZE, side_field
from lifelab.app.widgets.parts import choice, column, label, ok_and_cancel, row
from lifelab.app.widgets.rule_field import RuleField
from lifelab.base.errors import InputError
from lifelab.base.language import said, say, sentence
from lifelab.engines.general import check_edges
from lifelab.geometry.rectangles import Size
from lifelab.geometry.surfaces import GRID_NAMES, Bounds, Edges
from lifelab.geometry.universes import PLANE, board_bounds, split_suffix, with_suffix
from lifelab.rules.rule import Rule


class SettingDialog(QDialog):
    def __init__(self, parent: QWidget, game: Game) -> None:
        super().__init__(parent)
        self.setWindowTitle(say("Rule, size and edges"))
        self.setMinimumWidth(480)
        self._game = game
        self.universe = choice(
            (say("Unbounded: it goes on for ever"), PLANE),
            (say("Bounded: nothing lives beyond the edges"), Edges.DEAD.value),
            (say("Torus: opposite edges are joined"), Edges.TORUS.value),
            (sentence(GRID_NAMES[Edges.KLEIN]), Edges.KLEIN.value),
            (say("Cross-surface"), Edges.CROSS.value),
            (say("Sphere"), Edges.SPHERE.value),
        )
        listed = self.universe.findData(game.universe.edges.value if game.universe else PLANE)
        self.universe.setCurrentIndex(max(0, listed))
        self.rule = RuleField(with_suffix(str(game.rule), game.universe if listed < 0 else None))
        self.across, self.down = map(side_field, game.bounds.size if game.bounds else USUAL_SIZE)
        self.across.setAccessibleName(say("Width"))
        self.down.setAccessibleName(say("Height"))
        self.error_label = label(role="error", wraps=True)
        self.error_label.setMinimumHeight(2 * self.fontMetrics().height())
        self._buttons = ok_and_cancel(self)
        form = QFormLayout(verticalSpacing=12, horizontalSpacing=16)
        form.addRow(say("Rule"), self.rule)
        form.addRow(say("Universe"), self.universe)
        form.addRow(say("Size"), row(self.across, label("×"), self.down, None))
        note = label(say("The cells stay about the middle. Those that do not fit are dropped."), "muted", wraps=True)
        self.setLayout(column(form, note, self.error_label, None, self._buttons, margin=20))
        self.universe.currentIndexChanged.connect(self._check)
        for text in self.rule.line, self.across, self.down:
            text.textChanged.connect(self._check)
        self._check()

    def accept(self) -> None:
        rule, bounds = self._setting()
        self._game.edit(partial(with_setting, rule=rule, bounds=bounds))
        super().accept()

    def _setting(self) -> tuple[Rule, Bounds | None]:
        """A grid that is typed after the rule, as in Golly, comes before the other choices."""
        text, bounds = split_suffix(self.rule.line.text())
        rule = Rule.parse(text or "")
        if not bounds and self.universe.currentData() != PLANE:
            size = Size.parse((self.across.value(), self.down.value()))
            bounds = board_bounds(size, Edges(self.universe.currentData()), self._game.bounds)
        if bounds:
            check_edges(rule.family, bounds)
        return rule, bounds

    def _check(self) -> None:
        has_suffix = ":" in self.rule.line.text()
        self.universe.setEnabled(not has_suffix)
        for side in self.across, self.down:
            side.setEnabled(not has_suffix and self.universe.currentData() != PLANE)
        try:
            self._setting()
            self.error_label.clear()
        except InputError as error:
            self.error_label.setText(said(error))
        self._buttons.button(QDialogButtonBox.StandardButton.Ok).setEnabled(not self.error_label.text())
