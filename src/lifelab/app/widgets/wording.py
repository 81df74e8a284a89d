"""The model's values in words."""

from PySide6.QtCore import QLocale, QObject

from lifelab.app.model.editing import PasteMode
from lifelab.app.model.endings import Ending, EndingKind
from lifelab.app.model.player import Speed
from lifelab.app.widgets.parts import number
from lifelab.base.errors import InputError, printable
from lifelab.geometry.surfaces import Edges
from lifelab.geometry.universes import Bounds
from lifelab.patterns.languages import translated

_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_LARGEST_SPELT_STEP = 1024


class Wording(QObject):
    def ending(self, ending: Ending) -> str:
        return {
            EndingKind.DIED: self.tr("Stopped: everything died at generation {since}."),
            EndingKind.STILL: self.tr("Stopped: nothing has changed since generation {since}."),
            EndingKind.CYCLES: self.tr(
                "Stopped: the field has been cycling since generation {since}, with period {period}."
            ),
            EndingKind.FLIES: self.tr(
                "Stopped: the field has been cycling since generation {since}, with period {period}, as ships fly off."
            ),
        }[ending.kind].format(since=number(ending.since), period=number(ending.period))

    def cycle(self, ending: Ending) -> str:
        text = self.tr("It has been repeating since generation {since}, with period {period}, and will do so for ever.")
        return text.format(since=number(ending.since), period=number(ending.period))

    def speed(self, speed: Speed) -> str:
        if speed.step == 1:
            return self.tr("{} gen/s").format(speed.rate)
        power = "2" + str(speed.step.bit_length() - 1).translate(_SUPERSCRIPTS)
        return self.tr("Jumps of {}").format(number(speed.step) if speed.step <= _LARGEST_SPELT_STEP else power)

    def universe(self, bounds: Bounds | None) -> str:
        if not bounds:
            return self.tr("Unbounded")
        text = {
            Edges.TORUS: self.tr("Torus {} × {}"),
            Edges.DEAD: self.tr("Bounded {} × {}"),
            Edges.SHIFTED: self.tr("Shifted torus {} × {}"),
            Edges.KLEIN: self.tr("Klein bottle {} × {}"),
            Edges.CROSS: self.tr("Cross-surface {} × {}"),
            Edges.SPHERE: self.tr("Sphere {} × {}"),
            Edges.TUBE: self.tr("Tube {} × {}"),
            Edges.STRIP: self.tr("Strip {} × {}"),
        }[bounds.edges]
        return text.format(*(number(side) if side else "∞" for side in bounds.size))

    def behaviour(self, kind: str, period: int | None) -> str:
        """Words for a `Kind`, or for a group of the library."""
        word = local(kind.replace("_", " "))
        return self.tr("{}, period {}").format(word, number(period)) if period and period > 1 else word

    def start_or_stop(self, is_running: bool) -> str:
        return self.tr("Stop") if is_running else self.tr("Start")

    def paste_mode(self, mode: PasteMode) -> str:
        return {
            PasteMode.OR: self.tr("Or: add the cells"),
            PasteMode.COPY: self.tr("Copy: replace the whole box"),
            PasteMode.XOR: self.tr("Xor: flip the cells"),
            PasteMode.AND: self.tr("And: keep what both have"),
        }[mode]

    def mirrors(self) -> dict[str, str]:
        return {
            "mirror_left_right": self.tr("Left and right"),
            "mirror_top_bottom": self.tr("Top and bottom"),
            "half_turn": self.tr("Half turn"),
        }

    def failure(self, error: BaseException) -> str:
        if isinstance(error, MemoryError):
            return self.tr("There is not enough memory for that.")
        cause = str(error) if isinstance(error, InputError | OSError) else repr(error)
        return self.tr("Error: {}").format(printable(cause))


def language() -> str:
    return QLocale().name()[:2]


def local(name: str) -> str:
    """An object's or a kind's name in the language of the window."""
    return translated(name, language()) or name
