"""Live plots of population and symmetry."""

from collections.abc import Mapping, Sequence

from PySide6.QtGui import QColor, QShowEvent
from PySide6.QtWidgets import QWidget

from lifelab.app.model.app_model import AppModel
from lifelab.app.widgets import wording
from lifelab.app.widgets.bridge import listen
from lifelab.app.widgets.files import Files
from lifelab.app.widgets.panels.chart import Chart, Curve
from lifelab.app.widgets.parts import column, label, throttled
from lifelab.app.widgets.theme import THEMES, Theme
from lifelab.base.language import say


class PlotsPanel(QWidget):
    def __init__(self, model: AppModel, files: Files) -> None:
        super().__init__()
        self._model = model
        self.population = Chart(files, say("Population"))
        self.symmetry = Chart(files, say("Symmetry, %"), top=100)
        meaning = say("The share of live cells that land on live cells when the field is mirrored or turned.")
        self.setLayout(column(self.population, self.symmetry, label(meaning, "muted", wraps=True), margin=8))
        refresh = throttled(self, self._show, 200)
        listen(self, model.game.frame_changed, refresh)
        listen(self, model.analysis.changed, refresh)
        listen(self, model.preferences.changed, refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._show()

    def _show(self) -> None:
        analysis = self._model.analysis
        frame = self._model.game.frame
        theme = THEMES[self._model.preferences.now.theme]
        if not (self.isVisible() and frame):
            return
        population = analysis.population
        symmetry = analysis.symmetry
        span = population.generations[:1] + population.generations[-1:] or [frame.generation]
        counts = list(zip(population.generations, population.values, strict=True))
        self.population.plot([Curve("", QColor(theme.accent), counts)], span[0], span[-1], frame.generation)
        rows = list(zip(symmetry.generations, symmetry.values, strict=True))
        self.symmetry.plot(symmetry_curves(rows, theme), span[0], span[-1], frame.generation)


def symmetry_curves(rows: Sequence[tuple[int, Mapping[str, float | None]]], theme: Theme) -> list[Curve]:
    """From the shares of the system's symmetry in each generation, in percent."""
    colours = theme.selection, theme.mark, theme.accent
    return [
        Curve(name, QColor(colour), [(at, 100 * share) for at, shares in rows if (share := shares[key]) is not None])
        for (key, name), colour in zip(wording.mirrors().items(), colours, strict=True)
    ]
