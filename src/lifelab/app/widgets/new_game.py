"""The dialog that sets up a new game."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QLineEdit, QWidget

from lifelab.app.model.app_model import AppModel
from lifelab.app.model.editing import check_patch_size, empty_field
from lifelab.app.widgets.numbers import NumberField, percent_field
from lifelab.app.widgets.parts import choice, column, label, ok_and_cancel, row
from lifelab.app.widgets.rule_field import RuleField
from lifelab.base import limits
from lifelab.base.errors import InputError
from lifelab.base.language import said, say
from lifelab.geometry.rectangles import Size
from lifelab.geometry.surfaces import Edges
from lifelab.geometry.universes import PLANE, Bounds, parse_universe
from lifelab.patterns.loading import LoadOptions
from lifelab.patterns.soup_specs import SoupSpec
from lifelab.patterns.soups import check_seed
from lifelab.rules.rule import Rule

USUAL_SIZE = Size(100, 64)
_NUMBER_WIDTH = 90  # pixels


class NewGameDialog(QDialog):
    def __init__(self, parent: QWidget, model: AppModel) -> None:
        super().__init__(parent)
        self.setWindowTitle(say("New game"))
        self.setMinimumWidth(480)
        self._preferences = model.preferences
        self._document = model.document
        game = model.game
        self.universe = choice(
            (say("Unbounded: it goes on for ever"), PLANE),
            (say("Bounded: nothing lives beyond the edges"), Edges.DEAD.value),
            (say("Torus: opposite edges are joined"), Edges.TORUS.value),
        )
        edges = game.bounds and (Edges.DEAD if game.bounds.edges is Edges.DEAD else Edges.TORUS)
        self.universe.setCurrentIndex(self.universe.findData(edges.value if edges else PLANE))
        self.across, self.down = map(side_field, game.bounds.size if game.bounds else USUAL_SIZE)
        self.across.setAccessibleName(say("Width"))
        self.down.setAccessibleName(say("Height"))
        self.rule = RuleField(str(game.rule))
        self.filling = choice((say("Empty"), False), (say("Random"), True))
        self.density = percent_field(self._preferences.now.density)
        self.density.setAccessibleName(say("Density, %"))
        self.density.setMaximumWidth(_NUMBER_WIDTH)
        self.seed = QLineEdit(check_seed(None))
        self.seed.setToolTip(say("The same seed, size and density always give the same cells."))
        self.error_label = label(role="error", wraps=True)
        self._size_label = label(role="muted")
        self.buttons = ok_and_cancel(self)
        self._create = self.buttons.button(QDialogButtonBox.StandardButton.Ok)
        self._create.setText(say("Create"))
        self._lay_out()
        self._connect()
        self._check()

    def creator(self) -> Callable[[], None]:
        """A function that begins the chosen game. Raises `InputError` if the choices are bad."""
        rule = Rule.parse(self.rule.line.text())
        edges = parse_universe(self.universe.currentData())
        if not self.filling.currentData():
            bounds = Bounds(self._size(), edges) if edges else None
            return partial(self._document.new, partial(empty_field, rule, bounds))
        size = self._size()
        seed = check_seed(self.seed.text().strip() or None)
        spec = SoupSpec(seed, rule, size=size, edges=edges or Edges.TORUS, density=self.density.value() / 100)
        if edges:
            return partial(self._document.open, str(spec))
        check_patch_size(size)
        return partial(self._document.open, str(spec), LoadOptions(edges=PLANE, at="centre"))

    def _size(self) -> Size:
        return Size.parse((self.across.value(), self.down.value()))

    def accept(self) -> None:
        if self.filling.currentData():
            self._preferences.update(density=self.density.value() / 100)
        super().accept()

    def _lay_out(self) -> None:
        form = QFormLayout(verticalSpacing=12, horizontalSpacing=16)
        form.addRow(say("Universe"), self.universe)
        form.addRow(say("Rule"), self.rule)
        form.addRow(say("Cells"), row(self.filling, None, label(say("Density, %")), self.density))
        form.addRow(say("Size"), row(self.across, label("×"), self.down, self._size_label, None))
        form.addRow(say("Seed"), self.seed)
        self.error_label.setMinimumHeight(2 * self.fontMetrics().height())
        self.setLayout(column(form, self.error_label, None, self.buttons, margin=20))

    def _connect(self) -> None:
        for each in self.universe, self.filling:
            each.currentIndexChanged.connect(self._check)
        for text in self.across, self.down, self.rule.line, self.density, self.seed:
            text.textChanged.connect(self._check)

    def _check(self) -> None:
        is_plane = self.universe.currentData() == PLANE
        is_random = self.filling.currentData()
        self.density.setEnabled(is_random)
        self.seed.setEnabled(is_random)
        for side in self.across, self.down:
            side.setEnabled(is_random or not is_plane)
        self._size_label.setText(say("of the random patch") if is_plane and is_random else "")
        try:
            self.creator()
            self.error_label.clear()
        except InputError as error:
            self.error_label.setText(said(error))
        self._create.setEnabled(not self.error_label.text())


def side_field(value: int) -> NumberField:
    field = NumberField(range(1, limits.BOARD_SIDE + 1), value)
    field.setMaximumWidth(_NUMBER_WIDTH)
    return field
