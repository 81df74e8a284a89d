"""The status bar: the rule, the universe, where the pointer is, and the zoom."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QStatusBar, QToolButton

from lifelab.app.model.app_model import AppModel
from lifelab.app.model.editing import PasteMode
from lifelab.app.widgets import wording
from lifelab.app.widgets.banner import Banner
from lifelab.app.widgets.bridge import listen
from lifelab.app.widgets.commands import Commands
from lifelab.app.widgets.parts import checkbox_for, label
from lifelab.base.language import say
from lifelab.base.numerals import brief

_WIDEST_SEED = 200  # pixels


class Status(QStatusBar):
    def __init__(self, model: AppModel, commands: Commands, banner: Banner) -> None:
        super().__init__(sizeGripEnabled=False)
        self._banner = banner
        self.setContentsMargins(10, 0, 10, 2)
        self._game = model.game
        self._editor = model.editor
        self._document = model.document
        self._facts = label(role="muted")
        self.auto_stop = checkbox_for(commands["stop"])
        self._facts.setMinimumWidth(1)  # so that long text never widens the window
        self.auto_stop.setToolTip(say("Stop when the field dies or stops changing"))
        self.addPermanentWidget(self._facts, 1)
        self.seed_button = QToolButton()
        self.seed_button.setProperty("role", "muted")
        self.seed_button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.seed_button.setToolTip(say("Copy the text that opens this soup again"))
        self.seed_button.clicked.connect(self._copy_soup)
        self.addPermanentWidget(self.seed_button)
        self.addPermanentWidget(self.auto_stop)
        for event in self._game.began, self._game.camera.changed, self._editor.changed, model.document.changed:
            listen(self, event, self._show)
        self._show()

    def _show(self) -> None:
        game = self._game
        editor = self._editor
        pixels, cells = game.camera.zoom.as_integer_ratio()
        facts = [
            str(game.rule),
            wording.universe(game.universe),
            say("Zoom {pixels}:{cells}", pixels=pixels, cells=brief(cells)),
        ]
        if editor.selection:
            facts.append(
                say(
                    "Selection {width} × {height}",
                    width=brief(editor.selection.width),
                    height=brief(editor.selection.height),
                )
            )
        if editor.pointer:
            facts.append("x {}   y {}".format(*map(brief, editor.pointer)))
        if editor.figure and editor.paste_mode is not PasteMode.OR:
            facts.append(wording.paste_mode(editor.paste_mode))
        if editor.figure:
            facts.append(say("Click to stamp. X and Y flip, < and > rotate, Esc cancels"))
        if self._document.reads or self._document.writes:
            facts.append(say("Writing a file…") if self._document.writes else say("Opening…"))
        if self._document.can_cancel:
            facts.append(say("Esc stops"))
        self._facts.setText("   ·   ".join(facts))
        soup = self._document.source.soup
        self.seed_button.setHidden(soup is None)
        if soup:
            seed = self.fontMetrics().elidedText(soup.spec.seed, Qt.TextElideMode.ElideMiddle, _WIDEST_SEED)
            self.seed_button.setText(say("Seed {seed}", seed=seed.replace("&", "&&")))

    def _copy_soup(self) -> None:
        text = str(self._document.source.soup)
        QApplication.clipboard().setText(text)
        message = say("Copied. Paste it here, or after “lifelab run”, to open this soup again:")
        self._banner.show_message(f"{message}\n{text}", stays=True)
