"""The Russian names of common objects and of kinds."""
# ruff: noqa: RUF001

from enum import StrEnum
from functools import cache

from lifelab.base.errors import InputError, quoted
from lifelab.formats.object_names import name_key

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
    "wickstretcher": "растяжитель фитиля",
    "breeder": "размножитель",
    "spacefiller": "заполнитель пространства",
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
    "very long ship": "очень длинный корабль",
    "very long barge": "очень длинная баржа",
    "bi-block": "двойной блок",
    "traffic light": "светофор",
    "honey farm": "пасека",
    "bakery": "пекарня",
    "fleet": "флот",
    "cross": "крест",
    "kok's galaxy": "галактика Кока",
    "pinwheel": "вертушка",
    "tumbler": "тумблер",
    "fumarole": "фумарола",
    "octagon 2": "восьмиугольник 2",
    "phoenix": "феникс",
    "spiral": "спираль",
    "herschel": "гершель",
    "thunderbird": "буревестник",
    "loafer": "бездельник",
    "copperhead": "медноголовка",
    "turtle": "черепаха",
    "spider": "паук",
    "dragon": "дракон",
    "crab": "краб",
    "snail": "улитка",
    "canada goose": "канадский гусь",
    "sir robin": "сэр Робин",
    "snark": "снарк",
    "space rake": "космические грабли",
}
# These are also in use, and open the same patterns.
_OTHER_RUSSIAN = {
    "глайдер": "glider",
    "ружьё Госпера": "gosper glider gun",
    "глайдерное ружьё Госпера": "gosper glider gun",
    "планерное ружьё": "gosper glider gun",
    "глайдерное ружьё": "gosper glider gun",
    "ружьё Симкина": "simkin glider gun",
    "бакен": "beacon",
    "буханка": "loaf",
    "бадья": "tub",
    "кадка": "tub",
    "рыболовный крючок": "eater 1",
    "галактика": "kok's galaxy",
    "лёгкий корабль": "lightweight spaceship",
    "средний корабль": "middleweight spaceship",
    "тяжёлый корабль": "heavyweight spaceship",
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


def in_english(name: str) -> str:
    """A name that is not known in Russian stays as it is."""
    return name if name.isascii() else _english_by_key().get(_russian_key(name), name)


@cache
def _english_by_key() -> dict[str, str]:
    pairs = [*((russian, english) for english, russian in _RUSSIAN.items()), *_OTHER_RUSSIAN.items()]
    return {_russian_key(russian): english for russian, english in pairs}


def _russian_key(name: str) -> str:
    """People often leave the dots off a letter, and the quotation marks out."""
    return name_key(name).translate(str.maketrans("ё", "е", '«»"'))


def translated(name: str | None, language: str) -> str | None:
    """A name that has no translation stays as it is."""
    return _RUSSIAN.get(name.lower(), name) if name and language == Language.RUSSIAN else name
