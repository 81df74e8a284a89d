"""The Russian names of common objects and of kinds."""
# ruff: noqa: RUF001

from enum import StrEnum

from lifelab.base.errors import InputError, quoted

_RUSSIAN = {
    "still life": "натюрморт",
    "oscillator": "осциллятор",
    "spaceship": "космический корабль",
    "gun": "ружьё",
    "puffer": "паровоз",
    "rake": "грабли",
    "settles": "стабилизируется",
    "methuselah": "долгожитель",
    "other rule": "другое правило",
    "dies": "вымирает",
    "eater": "пожиратель",
    "unknown": "неизвестно",
    "grows": "растёт",
    "acorn": "жёлудь",
    "aircraft carrier": "авианосец",
    "b-heptomino": "B-гептамино",
    "barge": "баржа",
    "beacon": "маяк",
    "beehive": "улей",
    "big s": "большая S",
    "blinker": "мигалка",
    "block": "блок",
    "block on table": "блок на столе",
    "boat": "лодка",
    "boat-tie": "лодочный бант",
    "canoe": "каноэ",
    "clock": "часы",
    "diehard": "крепкий орешек",
    "eater 1": "пожиратель 1",
    "eater 2": "пожиратель 2",
    "figure eight": "восьмёрка",
    "glider": "планер",
    "gosper glider gun": "планерное ружьё Госпера",
    "half-bakery": "полупекарня",
    "hat": "шляпа",
    "heavyweight spaceship": "тяжёлый космический корабль",
    "integral sign": "знак интеграла",
    "lightweight spaceship": "лёгкий космический корабль",
    "loaf": "каравай",
    "long barge": "длинная баржа",
    "long boat": "длинная лодка",
    "long ship": "длинный корабль",
    "long snake": "длинная змея",
    "loop": "петля",
    "mango": "манго",
    "middleweight spaceship": "средний космический корабль",
    "paperclip": "скрепка",
    "pentadecathlon": "пентадекатлон",
    "pi-heptomino": "пи-гептамино",
    "pond": "пруд",
    "pulsar": "пульсар",
    "queen bee shuttle": "челнок «пчелиная матка»",
    "r-pentomino": "R-пентамино",
    "rabbits": "кролики",
    "replicator": "репликатор",
    "shillelagh": "дубинка",
    "ship": "корабль",
    "ship-tie": "корабельный бант",
    "simkin glider gun": "планерное ружьё Симкина",
    "snake": "змея",
    "toad": "жаба",
    "tub": "ящик",
    "tub with tail": "ящик с хвостом",
    "very long boat": "очень длинная лодка",
}


class Language(StrEnum):
    ENGLISH = "en"
    RUSSIAN = "ru"

    @classmethod
    def parse(cls, language: str) -> "Language":
        try:
            return cls(str(language).strip().lower())
        except ValueError:
            raise InputError(f"the language must be en or ru, not {quoted(language)}") from None


def translated(name: str | None, language: str) -> str | None:
    """A name that has no translation stays as it is."""
    return _RUSSIAN.get(name.lower(), name) if name and language == Language.RUSSIAN else name
