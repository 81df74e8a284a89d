"""The commands that may have to ask something first: go to a generation, fill at random, and paste."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication, QWidget

from lifelab.app.model.app_model import AppModel
from lifelab.app.model.soups import Soup
from lifelab.app.widgets.bridge import listen
from lifelab.app.widgets.files import Files
from lifelab.app.widgets.numbers import NumberField, ask_number, percent_field
from lifelab.app.widgets.parts import Answers, ask
from lifelab.base.errors import InputError
from lifelab.base.language import say
from lifelab.patterns.pattern import Pattern
from lifelab.patterns.soup_specs import is_soup


class Questions(QObject):
    def __init__(self, window: QWidget, model: AppModel, files: Files) -> None:
        super().__init__(window)
        self._window = window
        self._model = model
        self._files = files
        listen(self, model.editor.rule_conflict, self._choose_rule)

    def go_to(self) -> None:
        game = self._model.game
        if game.frame:
            field = NumberField(game.reachable_generations, game.frame.generation)
            ask_number(self._window, say("Go to generation"), say("Generation:"), field, game.go_to)

    def fill(self) -> None:
        def fill(percent: int) -> None:
            self._model.preferences.update(density=percent / 100)
            self._model.editor.fill(percent / 100)

        field = percent_field(self._model.preferences.now.density)
        ask_number(self._window, say("Fill at random"), say("Density, %:"), field, fill)

    def paste(self) -> None:
        """A pattern is picked up to be stamped. A soup's seed opens that soup."""
        text = QApplication.clipboard().text()
        if not is_soup(text.lstrip()):
            self._model.editor.paste(text)
            return
        try:
            soup = Soup.parse(text)
        except InputError as error:
            self._model.game.failed.emit(error)
        else:
            self._files.open(str(soup.spec), soup.options)

    def _choose_rule(self, figure: Pattern) -> None:
        hold = partial(self._model.editor.hold, figure)
        text = say(
            "This pattern is for the rule {own}, but the field runs under {rule}.",
            own=figure.rule,
            rule=self._model.game.rule,
        )
        answers: Answers = {
            say("Use the pattern's rule"): partial(hold, sets_rule=True),
            say("Keep the field's rule"): hold,
        }
        ask(
            self._window,
            say("Another rule"),
            text,
            say("All cells of a field obey one rule."),
            answers,
        )
