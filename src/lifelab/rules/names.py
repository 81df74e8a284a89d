"""The names by which people know rules. Each means what it does in LifeViewer."""

import re

from lifelab.base.errors import InputError, quoted
from lifelab.base.language import either

NAMES = {
    # Relatives of Life
    "B3/S23": ("Life", "Conway", "Conway's Life", "Game of Life", "Conway's Game of Life"),
    "B3/S023": ("DotLife",),
    "B3/S1237": ("SnowLife",),
    "B3/S13": ("LowLife",),
    "B3/S238": ("EightLife", "Pulsar Life"),
    "B34/S34": ("3-4 Life",),
    "B345/S5": ("Long Life",),
    "B35/S23": ("Grounded Life",),
    "B357/S238": ("Pseudo Life",),
    "B36/S23": ("HighLife",),
    "B36/S238": ("IronLife",),
    "B367/S23": ("DrighLife",),
    "B368/S236": ("Life SkyHigh",),
    "B368/S238": ("LowDeath",),
    "B37/S23": ("DryLife",),
    "B38/S23": ("Pedestrian Life",),
    "B38/S238": ("HoneyLife",),
    # Relatives of Flock
    "B3/S12": ("Flock",),
    "B3/S128": ("EightFlock",),
    "B36/S12": ("HighFlock",),
    "B36/S128": ("IronFlock",),
    "B368/S128": ("LowFlockDeath",),
    "B37/S12": ("DryFlock",),
    "B38/S12": ("Pedestrian Flock",),
    "B38/S128": ("HoneyFlock",),
    # Rules in which no cell dies
    "B1/S012345678": ("H-trees", "Christmas Life"),
    "B3/S012345678": ("Life without Death", "Flakes"),
    "B36/S012345678": ("HighLife without Death",),
    "B368/S012345678": ("LowDeath without Death",),
    "B37/S012345678": ("DryLife without Death",),
    "B378/S012345678": ("Plow World",),
    "B38/S012345678": ("Pedestrian Life without Death",),
    # Other outer-totalistic rules
    "B0123478/S01234678": ("AntiLife",),
    "B028/S0124": ("Invertamaze",),
    "B08/S4": ("Neon Blobs",),
    "B1/S014567": ("Fuzz",),
    "B1/S1": ("Gnarl",),
    "B1/S134567": ("Snakeskin",),
    "B12678/S15678": ("Solid islands grow amongst static",),
    "B1357/S02468": ("Fredkin", "Replicator 2"),
    "B1357/S1357": ("Replicator",),
    "B1358/S0247": ("Feux",),
    "B2/S": ("Seeds",),
    "B2/S0": ("Live Free or Die",),
    "B234/S": ("Serviettes", "Persian Rug"),
    "B25678/S5678": ("Iceballs",),
    "B3/S0248": ("Star Trek",),
    "B3/S1234": ("Mazectric",),
    "B3/S12345": ("Maze",),
    "B3/S124": ("Corrosion of Conformity",),
    "B3/S245678": ("Shoots and Roots",),
    "B3/S45678": ("Coral",),
    "B34/S35": ("Dance",),
    "B34/S456": ("Bacteria",),
    "B345/S0456": ("Never Happy",),
    "B345/S2": ("Blinkers",),
    "B345/S4567": ("Assimilation",),
    "B3457/S4568": ("Gems",),
    "B34578/S456": ("Gems Minor",),
    "B3567/S15678": ("Bugs",),
    "B35678/S34567": ("Cheerios",),
    "B35678/S4678": ("Holstein",),
    "B35678/S5678": ("Diamoeba",),
    "B357/S1358": ("Amoeba",),
    "B3578/S24678": ("Geology",),
    "B36/S125": ("2x2",),
    "B36/S235": ("Virus",),
    "B367/S125678": ("Slow Blob",),
    "B3678/S135678": ("Castles",),
    "B3678/S235678": ("Stains",),
    "B3678/S34678": ("Day and Night",),
    "B368/S245": ("Morley", "Move"),
    "B37/S1234": ("Mazectric with Mice",),
    "B37/S12345": ("Maze with Mice",),
    "B378/S235678": ("Coagulations",),
    "B45/S12345": ("Electrified Maze",),
    "B45678/S2345": ("Walled Cities",),
    "B4678/S35678": ("Anneal", "Vote 4/5"),
    "B56/S14568": ("Rings 'n' Slugs",),
    "B5678/S45678": ("Vote",),
    # Hexagonal and isotropic rules
    "B2/S34H": ("Hexagonal Life",),
    "B2-a/S12": ("Just Friends",),
    "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e": ("Snowflakes",),
    "B2i34c/S2-i3": ("Salad",),
    "B2in3/S123a": ("Goat Flock",),
    "B2n3/S23-q": ("LeapLife",),
    "B3/S2-i34q": ("tlife",),
    "B36/S2-i34q": ("tHighLife",),
    "B37/S2-i34q": ("tDryLife",),
    # Larger than Life rules
    "R10,C2,S122-211,B123-170": ("Bugsmovie",),
    "R10,C255,S1-2,B3": ("Modern Art",),
    "R4,C2,S40-80,B41-80": ("Majority",),
    "R5,C2,S33-57,B34-45": ("Bosco's Rule", "Bosco"),
    "R7,C2,S112-224,B113-224": ("Majorly",),
    "R7,C2,S99-199,B75-170": ("Waffle",),
    "R8,C2,S163-223,B74-252": ("Globe",),
    # Generations rules
    "/2/3": ("Brian's Brain",),
    "012345/458/3": ("Lines",),
    "01245678/3/8": ("Meteor Guns",),
    "0235678/3468/9": ("Burst",),
    "03467/25/6": ("Snake",),
    "05678/24567/6": ("Chenille",),
    "12/34/3": ("Frogs",),
    "1234/34/48": ("ThrillGrill",),
    "12345/45678/8": ("Lava",),
    "124567/378/4": ("Caterpillars",),
    "13458/38/6": ("SoftFreeze",),
    "1456/2356/16": ("Xtasy",),
    "2/13/21": ("Fireworks",),
    "2/2/25": ("Faders",),
    "2/23/8": ("RainZha",),
    "2/234/5": ("Spirals",),
    "23/2/8": ("Cooties",),
    "23/23/8": ("BelZhab",),
    "23/34/8": ("Swirl",),
    "234/34678/24": ("Bloomerang",),
    "2367/3457/5": ("Banners",),
    "3/2/4": ("OrthoGo",),
    "345/2/4": ("Star Wars",),
    "345/24/25": ("Bombers",),
    "345/26/5": ("Transers",),
    "345/3/6": ("Living on the Edge",),
    "345/34/6": ("Prairie on Fire",),
    "345/34678/5": ("Wanderers",),
    "3456/2/6": ("Sticks",),
    "3467/25/6": ("Worms",),
    "3467/2678/6": ("Rake",),
    "347/23/8": ("Flaming Starbows",),
    "356/23/6": ("Frozen Spirals",),
    "45678/2478/25": ("Nova",),
    "45678/25678/4": ("SediMental",),
    "6/246/3": ("Brain 6",),
}
# Published lists give different rules for these names.
_DISPUTED = {
    "inverselife": ("B0123478/S34678", "B012345678/S34678"),
    "landrush": ("B35/S234578", "B36/S234578"),
}


def _key(name: str) -> str:
    """A hyphen is dropped only within a name, since `Conway--` is another rule than `Conway`."""
    letters = re.sub(r"[\s'’]", "", name.lower())  # noqa: RUF001
    letters = letters.replace("&", "and").replace("×", "x")
    return re.sub(r"(?<=\w)[-_](?=\w)", "", letters)


_SPELLINGS = {_key(name): spelling for spelling, names in NAMES.items() for name in names}


def spelling_of(name: str) -> str | None:
    """The rule with this name, in any letter case and spacing."""
    if meanings := _DISPUTED.get(_key(name)):
        raise InputError(
            "rule {name} is ambiguous, as programs disagree on it: write {meanings}",
            name=quoted(name),
            meanings=either(meanings),
        )
    return _SPELLINGS.get(_key(name))
