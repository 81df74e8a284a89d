"""The light and the dark look, and the colours of cells."""

from pathlib import Path
from string import Template
from typing import NamedTuple, cast

import numpy as np
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

from lifelab.app.model.density import FULL_BRIGHTNESS
from lifelab.app.model.preferences import Preferences
from lifelab.app.model.shading import OLDEST_BAND
from lifelab.rules.rule import Rule
from lifelab.views import look
from lifelab.views.shades import themed_palette

_TRAIL_TURN = 0.12  # of the hues, from the colour of cells
_TRAIL_STRENGTH = 0.36


class Theme(NamedTuple):
    window: str
    base: str
    raised: str
    line: str
    text: str
    muted: str
    accent: str
    on_accent: str
    danger: str
    field: str
    cell: str
    mark: str  # of objects
    selection: str


THEMES = {
    "dark": Theme(
        window="#1b2027",
        base="#14181e",
        raised="#2a313b",
        line="#39424e",
        text="#e6eaef",
        muted="#97a2b0",
        accent="#3ddc97",
        on_accent="#06281a",
        danger="#ff7b72",
        field="#0d1117",
        cell="#3ddc97",
        mark="#ffc857",
        selection="#58a6ff",
    ),
    "light": Theme(
        window=look.WASH,
        base=look.PAPER,
        raised=look.FAINT_LINE,
        line=look.LINE,
        text=look.TEXT,
        muted=look.MUTED,
        accent=look.ACCENT,
        on_accent="#ffffff",
        danger="#c62828",
        field="#ffffff",
        cell="#0b7f57",
        mark="#d9730d",
        selection="#1f6feb",
    ),
}


class FieldColours(NamedTuple):
    """The field's colours."""

    cell: QColor
    background: QColor
    grid: QColor
    beyond: QColor  # a board's edges
    mark: QColor
    selection: QColor

    @classmethod
    def chosen(cls, preferences: Preferences) -> "FieldColours":
        theme = THEMES[preferences.theme]
        background = QColor(preferences.background_colour or theme.field)
        return cls(
            QColor(preferences.cell_colour or theme.cell),
            background,
            QColor(preferences.grid_colour or grid_on(background)),
            *map(QColor, (theme.raised, theme.mark, theme.selection)),
        )

    def of_shades(self, rule: Rule) -> list[QColor]:
        """The colours of a rule of many states, as `views.shades` numbers them."""
        live, dead = ((ink.red(), ink.green(), ink.blue()) for ink in (self.cell, self.background))
        return [QColor(*colour) for colour in themed_palette(rule, live, dead)]

    def colour_table(self) -> list[int]:
        """The colour of each shade. With age, a cell's hue turns a little under half-way round."""
        hue = max(0, self.cell.hsvHueF())
        saturation = self.cell.hsvSaturationF()
        value = self.cell.valueF()
        aged = [
            QColor.fromHsvF((hue + 0.42 * age) % 1, max(saturation, 0.7 * age), max(value, 0.8 * age))
            for age in np.linspace(0, 1, OLDEST_BAND + 1).tolist()
        ]
        trail = QColor.fromHsvF((hue + _TRAIL_TURN) % 1, saturation, value)
        table = []
        for band, colour in enumerate(aged):
            table.append(blend(self.background, trail, _TRAIL_STRENGTH * band / OLDEST_BAND))
            table += [
                blend(self.background, colour, level / FULL_BRIGHTNESS) for level in range(1, FULL_BRIGHTNESS + 1)
            ]
        return [colour.rgb() for colour in table]


def grid_on(background: QColor) -> QColor:
    return blend(background, QColor("#8090a0"), 0.16)


def blend(first: QColor, second: QColor, share: float) -> QColor:
    ends = (first.red(), second.red()), (first.green(), second.green()), (first.blue(), second.blue())
    red, green, blue = (round(start + (end - start) * share) for start, end in ends)
    return QColor(red, green, blue)


def apply_theme(name: str) -> None:
    theme = THEMES[name]
    role = QPalette.ColorRole
    palette = QPalette(QColor(theme.raised), QColor(theme.window))
    for colour, roles in (
        (theme.base, [role.Base]),
        (theme.text, [role.WindowText, role.Text, role.ButtonText]),
        (theme.muted, [role.PlaceholderText]),
        (theme.line, [role.Mid]),
        (theme.accent, [role.Highlight, role.Accent, role.Link]),
        (theme.on_accent, [role.HighlightedText]),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in role.WindowText, role.Text, role.ButtonText:
        palette.setColor(QPalette.ColorGroup.Disabled, each, blend(QColor(theme.muted), QColor(theme.window), 0.35))
    application = cast(QApplication, QApplication.instance())
    application.setStyle("Fusion")
    application.setPalette(palette)
    style = Template(Path(__file__).with_name("style.qss").read_text("utf-8"))
    application.setStyleSheet(style.substitute(theme._asdict(), folder=Path(__file__).parent.as_posix()))
