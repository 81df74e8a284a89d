"""The states of a rule, by name and colour, for the pencil to draw in."""

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QColor, QPixmap
from PySide6.QtWidgets import QToolBar

from lifelab.app.model.app_model import AppModel
from lifelab.app.widgets.bridge import listen
from lifelab.app.widgets.parts import choice
from lifelab.app.widgets.theme import FieldColours
from lifelab.base.errors import printable
from lifelab.base.language import say
from lifelab.cells.states import DYING
from lifelab.rules.rule import Rule

_LONGEST_NAME = 48  # characters
_WIDTH = 150  # pixels


class Palette(QObject):
    """It is on the toolbar only under a rule of more than two states."""

    def __init__(self, bar: QToolBar, before: QAction, model: AppModel) -> None:
        super().__init__(bar)
        self._model = model
        self._listed: object = None
        self.states = choice()
        self.states.setAccessibleName(say("The pencil's state"))
        self.states.setToolTip(say("The state to draw in. Ctrl+click takes it from a cell"))
        self.states.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.states.setMaxVisibleItems(20)
        self.states.setFixedWidth(_WIDTH)
        self.states.activated.connect(lambda index: model.editor.choose_state(index + 1))
        self._place = bar.insertWidget(before, self.states)
        for event in model.game.work_changed, model.editor.changed, model.preferences.changed:
            listen(self, event, self._show)
        self._show()

    def _show(self) -> None:
        rule = self._model.game.rule
        chosen = self._model.preferences.now
        if self._listed != (rule, chosen):
            self._listed = rule, chosen
            self._place.setVisible(rule.is_multistate)
            self._list(rule, FieldColours.chosen(chosen).of_shades(rule))
        self.states.setCurrentIndex(self._model.editor.state - 1)

    def _list(self, rule: Rule, shades: list[QColor]) -> None:
        names = rule.family.state_names
        if rule.family.colours is None:
            names = {1: say("alive")} | dict.fromkeys(range(DYING, rule.states), say("dying"))
        self.states.clear()
        for state in range(1, rule.states):
            # Several dying states may share a shade.
            shade = state if state < DYING else DYING + (state - DYING) * (len(shades) - DYING) // (rule.states - DYING)
            patch = QPixmap(32, 32)
            patch.fill(shades[shade])
            self.states.addItem(patch, f"{state}  {printable(names.get(state, ''))[:_LONGEST_NAME]}")
        self.states.view().setMinimumWidth(self.states.view().sizeHintForColumn(0) + 24)
