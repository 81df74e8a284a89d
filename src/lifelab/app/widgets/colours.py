"""The dialog for the field's colours. A choice shows at once."""

from functools import partial
from itertools import zip_longest

from PySide6.QtGui import QColor, QPixmap
from PySide6.QtWidgets import QColorDialog, QDialog, QFormLayout, QPushButton, QWidget

from lifelab.app.model.preferences import PreferenceStore
from lifelab.app.widgets.bridge import listen
from lifelab.app.widgets.parts import button, choice, column, present, row
from lifelab.app.widgets.theme import FieldColours
from lifelab.base.language import say

_INKS = "cell", "background", "grid"


class ColourDialog(QDialog):
    def __init__(self, parent: QWidget, preferences: PreferenceStore) -> None:
        super().__init__(parent)
        self.setWindowTitle(say("Colours"))
        self._preferences = preferences
        form = QFormLayout(verticalSpacing=10, horizontalSpacing=16)
        self.scheme = choice(*self._schemes())
        self.scheme.setPlaceholderText(say("Your own"))
        self.scheme.activated.connect(self._take_scheme)
        form.addRow(say("Scheme"), self.scheme)
        self.swatches: dict[str, QPushButton] = {}
        for ink, text in ("cell", say("Cells")), ("background", say("Background")), ("grid", say("Grid")):
            self.swatches[ink] = button("", partial(self._pick, ink))
            form.addRow(text, self.swatches[ink])
        buttons = row(None, button(say("Done"), self.accept, "primary"))
        self.setLayout(column(form, buttons, margin=20, spacing=20))
        listen(self, preferences.changed, self._show)
        self._show()

    def _schemes(self) -> list[tuple[str, object]]:
        """The colours of cells and of the background. The first leaves both to the theme."""
        return [
            (say("As the theme"), ""),
            (say("Ember"), "#ffb454 #17100c"),
            (say("Ocean"), "#6fd6ff #071726"),
            (say("Orchid"), "#f29be8 #170f22"),
            (say("Chalk"), "#f4f4f4 #202124"),
            (say("Ink on paper"), "#1d2433 #fbf7ee"),
        ]

    def _take_scheme(self) -> None:
        colours = zip_longest(_INKS, self.scheme.currentData().split())
        self._preferences.update(**{f"{ink}_colour": colour for ink, colour in colours})

    def _colour(self, ink: str) -> QColor:
        return getattr(FieldColours.chosen(self._preferences.now), ink)

    def _show(self) -> None:
        own = (getattr(self._preferences.now, f"{ink}_colour") or "" for ink in _INKS)
        self.scheme.setCurrentIndex(self.scheme.findData(" ".join(own).rstrip()))
        for ink, swatch in self.swatches.items():
            patch = QPixmap(64, 64)
            patch.fill(self._colour(ink))
            swatch.setIcon(patch)
            swatch.setText(self._colour(ink).name())

    def _pick(self, ink: str) -> None:
        picker = QColorDialog(self._colour(ink), self)
        picker.colorSelected.connect(lambda colour: self._preferences.update(**{f"{ink}_colour": colour.name()}))
        present(picker)
