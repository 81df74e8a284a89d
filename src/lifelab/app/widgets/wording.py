"""The model's values in words."""

from PySide6.QtCore import QLocale

from lifelab.app.model.editing import PasteMode
from lifelab.app.model.endings import Ending, EndingKind
from lifelab.app.model.player import Speed
from lifelab.base.errors import InputError, printable
from lifelab.base.language import ENGLISH, said, say, sentence
from lifelab.base.numerals import brief
from lifelab.geometry.surfaces import Edges
from lifelab.geometry.universes import Bounds
from lifelab.views.outlines.outline import kind_name

_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_LARGEST_SPELT_STEP = 1024


def ending(end: Ending) -> str:
    since = brief(end.since)
    period = brief(end.period)
    return {
        EndingKind.DIED: say("Stopped: everything died at generation {since}.", since=since),
        EndingKind.STILL: say("Stopped: nothing has changed since generation {since}.", since=since),
        EndingKind.CYCLES: say(
            "Stopped: the field has been cycling since generation {since}, with period {period}.",
            since=since,
            period=period,
        ),
        EndingKind.FLIES: say(
            "Stopped: the field has been cycling since generation {since}, with period {period}, as ships fly off.",
            since=since,
            period=period,
        ),
    }[end.kind]


def cycle(end: Ending) -> str:
    return say(
        "It has been repeating since generation {since}, with period {period}, and will do so for ever.",
        since=brief(end.since),
        period=brief(end.period),
    )


def speed(pace: Speed) -> str:
    if pace.step == 1:
        return say("{rate} gen/s", rate=pace.rate)
    power = "2" + str(pace.step.bit_length() - 1).translate(_SUPERSCRIPTS)
    return say("Jumps of {step}", step=brief(pace.step) if pace.step <= _LARGEST_SPELT_STEP else power)


def universe(bounds: Bounds | None) -> str:
    if not bounds:
        return say("Unbounded")
    size = " × ".join(brief(side) if side else "∞" for side in bounds.size)
    return {
        Edges.TORUS: say("Torus {size}", size=size),
        Edges.DEAD: say("Bounded {size}", size=size),
        Edges.SHIFTED: say("Shifted torus {size}", size=size),
        Edges.KLEIN: say("Klein bottle {size}", size=size),
        Edges.CROSS: say("Cross-surface {size}", size=size),
        Edges.SPHERE: say("Sphere {size}", size=size),
        Edges.TUBE: say("Tube {size}", size=size),
        Edges.STRIP: say("Strip {size}", size=size),
    }[bounds.edges]


def behaviour(kind: str, period: int | None) -> str:
    """Words for a `Kind`, or for a group of the library."""
    word = kind_name(kind)
    return say("{kind}, period {period}", kind=word, period=brief(period)) if period and period > 1 else word


def start_or_stop(is_running: bool) -> str:
    return say("Stop") if is_running else say("Start")


def paste_mode(mode: PasteMode) -> str:
    return {
        PasteMode.OR: say("Or: add the cells"),
        PasteMode.COPY: say("Copy: replace the whole box"),
        PasteMode.XOR: say("Xor: flip the cells"),
        PasteMode.AND: say("And: keep what both have"),
    }[mode]


def mirrors() -> dict[str, str]:
    return {
        "mirror_left_right": say("Left and right"),
        "mirror_top_bottom": say("Top and bottom"),
        "half_turn": say("Half turn"),
    }


def failure(error: BaseException) -> str:
    if isinstance(error, MemoryError):
        return say("There is not enough memory for that.")
    cause = said(error) if isinstance(error, InputError | OSError) else repr(error)
    return say("Error: {error}", error=printable(cause))


def language_name(code: str) -> str:
    """In that language. Qt would call English American."""
    return "English" if code == ENGLISH else sentence(QLocale(code).nativeLanguageName() or code)
