"""The dialog for the field's colours. A choice shows at once."""

from functools import partial

from PySide6.QtGui import QColor, QPixmap
from PySide6.QtWidgets import QColorDialog, QDialog, QFormLayout, QPushButton, QWidget

from lifelab.app.model.preferences import PreferenceStore
from lifelab.app.widgets.bridge import listen
from lifelab.app.widgets.parts import button, column, present, row
from lifelab.app.widgets.theme import FieldColours


class ColourDialog(QDialog):
    def __init__(self, parent: QWidget, preferences: PreferenceStore) -> None:
        super().__init__(parent)
        self.setWindowTitle(self.tr("Colours"))
        self._preferences = preferences
        form = QFormLayout(verticalSpacing=10, horizontalSpacing=16)
        self.swatches: dict[str, QPushButton] = {}
        for ink, text in ("cell", self.tr("Cells")), ("background", self.tr("Background")), ("grid", self.tr("Grid")):
            self.swatches[ink] = button("", partial(self._pick, ink))
            form.addRow(text, self.swatches[ink])
        forget = partial(preferences.update, **{f"{ink}_colour": None for ink in self.swatches})
        buttons = row(button(self.tr("Use the theme's"), forget), None, button(self.tr("Done"), self.accept, "primary"))
        self.setLayout(column(form, buttons, margin=20, spacing=20))
        listen(self, preferences.changed, self._show)
        self._show()

    def _colour(self, ink: str) -> QColor:
        return getattr(FieldColours.chosen(self._preferences.now), ink)

    def _show(self) -> None:
        for ink, swatch in self.swatches.items():
            patch = QPixmap(64, 64)
            patch.fill(self._colour(ink))
            swatch.setIcon(patch)
            swatch.setText(self._colour(ink).name())

    def _pick(self, ink: str) -> None:
        picker = QColorDialog(self._colour(ink), self)
        picker.colorSelected.connect(lambda colour: self._preferences.update(**{f"{ink}_colour": colour.name()}))
        present(picker)
