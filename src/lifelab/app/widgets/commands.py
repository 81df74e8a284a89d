"""Everything that a menu, a button or a key can do, as Qt actions that follow the model."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QKeyCombination, QObject, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

from lifelab.app.model.app_model import AppModel
from lifelab.app.widgets.bridge import listen
from lifelab.app.widgets.icons import ICON_NAMES, line_icon
from lifelab.app.widgets.parts import throttled
from lifelab.app.widgets.theme import THEMES

Keys = str | QKeySequence.StandardKey

# Elsewhere these keys move the focus or press a button, so they are the field's only while it has the focus.
_FIELDS_KEYS = {"Return", "Space", "Tab"}
_ON_RUSSIAN_KEYS = dict(zip("ЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЯЧСМИТЬБЮ.", "QWERTYUIOP[]ASDFGHJKLZXCVBNM<>/", strict=True))


class Commands(QObject):
    def __init__(self, window: QWidget, canvas: QWidget, model: AppModel) -> None:
        super().__init__(window)
        self._window = window
        self._canvas = canvas
        self._preferences = model.preferences
        self._actions: dict[str, QAction] = {}
        self._states: list[Callable[[], object]] = []
        self._theme = ""
        for event in model.game.controls_changed, model.editor.changed, model.preferences.changed:
            listen(self, event, self.refresh)
        listen(self, model.game.frame_changed, throttled(self, self.refresh, 50))

    def __getitem__(self, name: str) -> QAction:
        return self._actions[name]

    def __iter__(self) -> Iterator[QAction]:
        return iter(self._actions.values())

    def add(
        self,
        name: str,
        text: str,
        do: Callable[[], object],
        *keys: Keys,
        checked: Callable[[], bool] | None = None,
        enabled: Callable[[], object] | None = None,
    ) -> QAction:
        """Add a command. It gets the icon of the same name, if there is one."""
        action = self._actions[name] = QAction(text, self, checkable=checked is not None)
        action.setIconVisibleInMenu(False)
        action.triggered.connect(lambda: do())
        action.triggered.connect(self.refresh)
        action.setShortcuts([sequence for key in keys for sequence in _sequences(key)])
        if shortcut := action.shortcut().toString(QKeySequence.SequenceFormat.NativeText):
            action.setToolTip(f"{action.iconText()}  ({shortcut})")
        if _FIELDS_KEYS.intersection(keys):
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
            self._canvas.addAction(action)
        else:
            self._window.addAction(action)
        if checked:
            self._states.append(lambda: action.setChecked(checked()))
        if enabled:
            self._states.append(lambda: action.setEnabled(bool(enabled())))
        return action

    def add_preference(
        self, name: str, text: str, preference: str, *keys: Keys, enabled: Callable[[], object] | None = None
    ) -> QAction:
        """A choice that is on or off."""

        def is_on() -> bool:
            return getattr(self._preferences.now, preference)

        return self.add(
            name,
            text,
            lambda: self._preferences.update(**{preference: not is_on()}),
            *keys,
            checked=is_on,
            enabled=enabled,
        )

    def add_option(self, text: str, preference: str, value: str | None) -> QAction:
        """One value of a choice that has several."""
        choose = partial(self._preferences.update, **{preference: value})
        name = f"{preference} {value}"
        return self.add(name, text, choose, checked=lambda: getattr(self._preferences.now, preference) == value)

    def refresh(self) -> None:
        for state in self._states:
            state()
        if self._theme != (theme := self._preferences.now.theme):
            self._theme = theme
            for name in self._actions.keys() & ICON_NAMES:
                self[name].setIcon(line_icon(name, THEMES[theme].text, THEMES[theme].line))

    def take_key(self, event: QKeyEvent) -> bool:
        """Handle a key that no widget took. A Russian letter counts as what its key gives in a Latin layout."""
        modifiers = event.modifiers()
        sequence = QKeySequence(event.keyCombination())
        if latin := _ON_RUSSIAN_KEYS.get(QKeySequence(event.key()).toString()):
            modifiers &= ~Qt.KeyboardModifier.ShiftModifier if latin in "<>" else modifiers
            sequence = QKeySequence(QKeyCombination(modifiers, Qt.Key(ord(latin))))
        action = next((action for action in self if action.isEnabled() and sequence in action.shortcuts()), None)
        if action:
            action.trigger()
        return action is not None


def _sequences(key: Keys) -> list[QKeySequence]:
    return [QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key)
