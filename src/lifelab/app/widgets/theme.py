"""The light and the dark look, and the colours of cells."""

from string import Template
from typing import NamedTuple, cast

import numpy as np
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

from lifelab.app.model.preferences import Preferences
from lifelab.app.model.shading import FULL_GLOW, OLDEST_BAND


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
        *("#1b2027", "#14181e", "#2a313b", "#39424e", "#e6eaef", "#97a2b0", "#3ddc97", "#06281a", "#ff7b72"),
        *("#0d1117", "#3ddc97", "#ffc857", "#58a6ff"),
    ),
    "light": Theme(
        *("#f2f4f7", "#ffffff", "#e2e7ed", "#c5cdd7", "#1c232c", "#5b6675", "#0b7f57", "#ffffff", "#c62828"),
        *("#ffffff", "#0b7f57", "#d9730d", "#1f6feb"),
    ),
}

_STYLE = Template("""
QToolBar, QStatusBar { border: none; }
QToolBar { padding: 4px 6px; spacing: 2px; }
QToolBar::separator { background: $line; width: 1px; margin: 7px 6px; }
QStatusBar::item { border: none; }
QToolButton { border: 1px solid transparent; border-radius: 6px; padding: 5px; }
QToolButton:hover, QToolButton:checked { background: $raised; }
QToolButton:checked { border-color: $line; }
QPushButton { background: $raised; border: 1px solid $line; border-radius: 6px; padding: 6px 14px; }
QPushButton:hover, QPushButton:focus, QToolButton:focus { border-color: $accent; }
QPushButton[role="primary"], QPushButton:default { background: $accent; color: $on_accent; border-color: $accent; }
QPushButton[role="primary"] { font-weight: 600; }
QPushButton[role="primary"]:focus, QPushButton:default:focus { border-color: $text; }
QPushButton:disabled { background: $window; color: $muted; border-color: $line; }
QLineEdit[role="search"] { background: $base; border: 1px solid $line; border-radius: 6px; padding: 6px; }
QLineEdit[role="search"]:focus { border-color: $accent; }
QCheckBox::indicator:unchecked { width: 12px; height: 12px; border: 1px solid $muted; border-radius: 2px; }
QTabWidget::pane { border: none; border-top: 1px solid $line; }
QTabBar::tab { padding: 8px 10px; color: $muted; border-bottom: 2px solid transparent; }
QTabBar::tab:selected { color: $text; border-color: $accent; }
QTabBar::tab:focus { background: $raised; }
QTreeView, QListView[role="gallery"] { border: 1px solid $line; border-radius: 6px; background: $base; }
QTreeView::item { padding: 2px 0; }
QTreeView::item:selected, QListView[role="gallery"]::item:selected { background: $raised; color: $text; }
QHeaderView::section { background: $base; color: $muted; border: none; border-bottom: 1px solid $line; padding: 5px; }
QSlider::groove:horizontal { height: 4px; background: $line; border-radius: 2px; }
QSlider::sub-page:horizontal { background: $accent; border-radius: 2px; }
QSlider::handle:horizontal { width: 14px; margin: -5px 0; background: $text; border-radius: 7px; }
QSlider::handle:horizontal:focus { background: $accent; }
QSlider::handle:horizontal:disabled, QSlider::sub-page:horizontal:disabled { background: $line; }
QProgressBar { max-height: 4px; border: none; background: $line; }
QProgressBar::chunk { background: $accent; }
QToolTip { background: $raised; color: $text; border: 1px solid $line; padding: 4px; }
QLabel[role="muted"] { color: $muted; }
QLabel[role="error"] { color: $danger; }
QLabel[role="heading"] { font-weight: 600; }
QLabel[role="figure"] { font-size: 17px; font-weight: 600; }
QLabel[role="title"] { font-size: 64px; font-weight: 700; }
QFrame[role="card"], QFrame[role="alarm"] { background: $window; border: 1px solid $line; border-radius: 10px; }
QFrame[role="alarm"] { border-color: $danger; }
""")


class Inks(NamedTuple):
    """The field's colours."""

    cell: QColor
    background: QColor
    grid: QColor
    beyond: QColor  # a board's edges
    mark: QColor
    selection: QColor

    @classmethod
    def chosen(cls, preferences: Preferences) -> "Inks":
        theme = THEMES[preferences.theme]
        background = QColor(preferences.background_colour or theme.field)
        return cls(
            QColor(preferences.cell_colour or theme.cell),
            background,
            QColor(preferences.grid_colour or blend(background, QColor("#8090a0"), 0.16)),
            *map(QColor, (theme.raised, theme.mark, theme.selection)),
        )

    def colour_table(self) -> list[int]:
        """For each shade. With age, a cell's hue turns a little under half-way round."""
        hue, saturation, value = max(0, self.cell.hsvHueF()), self.cell.hsvSaturationF(), self.cell.valueF()
        aged = [
            QColor.fromHsvF((hue + 0.42 * age) % 1, max(saturation, 0.7 * age), max(value, 0.8 * age))
            for age in np.linspace(0, 1, OLDEST_BAND + 1).tolist()
        ]
        glows = range(FULL_GLOW + 1)
        return [blend(self.background, colour, glow / FULL_GLOW).rgb() for colour in aged for glow in glows]


def blend(first: QColor, second: QColor, share: float) -> QColor:
    ends = (first.red(), second.red()), (first.green(), second.green()), (first.blue(), second.blue())
    red, green, blue = (round(start + (end - start) * share) for start, end in ends)
    return QColor(red, green, blue)


def apply_theme(name: str) -> None:
    theme, role = THEMES[name], QPalette.ColorRole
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
    application.setStyleSheet(_STYLE.substitute(theme._asdict()))
