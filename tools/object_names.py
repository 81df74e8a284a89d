"""Add to `object_names.txt` the objects that are named in LifeWiki's archive of patterns and in the Life Lexicon.

    python tools/object_names.py LIFEWIKI_FOLDER LEXICON_FOLDER

The second is `Help/Lexicon` in Golly. Only a name and the code that lifelab finds for its cells are taken.
Names that are in the list already stay as they are, and come first.
"""

import html
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

import lifelab
from lifelab import InputError, Pattern
from lifelab.formats import object_names
from lifelab.formats.object_names import NAMED_OBJECTS, name_key
from lifelab.rules.rule import LIFE

LIST = Path(object_names.__file__).with_suffix(".txt")
MOST_CELLS = 5000
LONGEST_CODE = 8000
# These words mark a file that shows something about an object, or several objects, and is not the object.
NOT_AN_OBJECT = re.compile(
    r"synth|\b(oscillators|spaceships|still lifes|variants?|collection|examples?|sample|tagalongs|extended|extensions?"
    r"|reactions?|collisions?|predecessors?|(grand)?parents?"
    r"|eating (?!tub)\w+|(?<!four )eaters|ships|hivenudgers|as|family|stamp)\b",
    re.IGNORECASE,
)
# The Lexicon draws these to illustrate a term.
TERMS = [
    "antstretcher",
    "arm",
    "babbling brook",
    "bi-loaf",
    "branching spaceship",
    "c/6 spaceship",
    "color of a glider",
    "Cordership",
    "edge-repair spaceship",
    "flotilla",
    "lone dot agar",
    "muttering moat",
    "non-monotonic",
    "phase change",
    "puff suppressor",
    "pushalong",
    "queen bee shuttle pair",
    "relay",
    "rumbling river",
    "still life",
    "still life tagalong",
    "strict volatility",
    "tagalong",
    "thumb",
    "trivial",
    "tubeater",
    "Venetian blinds",
    "volatility",
]
# These files are abbreviations of their articles' titles.
NAMED_BY_ARTICLE = [
    "boatclawwithtail",
    "boatlinetub",
    "boatonlongsnake",
    "boatontripole",
    "carriersiamesecanoe",
    "carriertieship",
    "centuryeatersl",
    "cisaircraftontable",
    "ciscarriertiesnake",
    "ciscarrierupontable",
    "long10boat",
    "p104bshuttle",
    "p21bhassler",
    "p60bheptominoshuttle",
    "p76pihassler",
    "shipontripole",
    "snakeandtable",
    "transcarrierdownontable",
    "transcarriertiesnake",
    "transcarrierupontable",
]
# The archive's own spellings of these are slips.
RESPELLED = {
    "champage glass": "champagne glass",
    "Alternate_PD_on_snacker": "alternate pentadecathlon on snacker",
    "Python siamese carrier": "python siamese carrier",
    "C/4 wave": "c/4 wave",
    "p6 Thumb": "p6 thumb",
    "egyptian walk": "Egyptian walk",
}


class Entry(NamedTuple):
    name: str
    pattern: Pattern
    takes_gliders: bool  # whether its picture may show it with a glider that it eats or reflects


def wiki_entries(folder: Path) -> Iterator[Entry]:
    for path in sorted(folder.glob("*.rle"), key=lambda path: (len(path.stem), path.stem)):
        text = path.read_text("utf-8", errors="replace")
        name = wiki_name(path.stem, text)
        if name and not NOT_AN_OBJECT.search(f"{name} {path.stem}"):
            try:
                pattern = lifelab.load(path)
            except InputError:
                continue
            if isinstance(pattern, Pattern) and pattern.rule == LIFE and not pattern.configuration.bounds:
                yield Entry(name, pattern, takes_gliders=True)


def wiki_name(stem: str, text: str) -> str | None:
    """Some files have only their own name for a title. Their article's title serves if it spells the same."""
    title = re.search(r"(?m)^#N (.+?)\s*$", text)
    if title and not title[1].endswith(".rle"):
        return title[1]
    article = re.search(r"conwaylife\.com/wiki/(?:index\.php\?title=)?(\S+)", text)
    name = unquote(article[1]).replace("_", " ") if article else ""
    if re.sub(r"\W", "", name).lower() == re.sub(r"[\W_]", "", stem).lower() or stem in NAMED_BY_ARTICLE:
        return name
    return stem.upper() if re.fullmatch(r"\d+p\d+", stem) else None


def lexicon_articles(folder: Path) -> dict[str, str]:
    text = "".join(path.read_text("latin-1") for path in sorted(folder.glob("lex_?.htm")))
    articles = re.findall(r"(?s)<p><a name=[^>]*>:</a><b>(.*?)</b>(.*?)(?=<p><a name=|</body>)", text)
    return {plain(title): body for title, body in articles}


def plain(markup: str) -> str:
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", markup.replace("<sup>", "^"))).split())


def lexicon_entries(articles: dict[str, str]) -> Iterator[Entry]:
    for name, body in articles.items():
        picture = re.search(r'(?s)<a href="lexpatt:">\n(.*?)</a>', body)
        if picture and name not in TERMS:
            rows = picture[1].split()
            cells = [(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "O"]
            yield Entry(name, Pattern.from_cells(cells), takes_gliders=plain(body).startswith("(p"))


def code_of(pattern: Pattern) -> str | None:
    if not 0 < pattern.population <= MOST_CELLS:
        return None
    code = pattern.code
    return code if code and code.startswith("x") and len(code) <= LONGEST_CODE else None


def code_without_gliders(pattern: Pattern) -> str | None:
    """Of an eater or a reflector that is drawn with its ship, if the ship leaves it unharmed."""
    if pattern.population > MOST_CELLS:
        return None
    clusters = pattern.components()
    ships = [cluster for cluster in clusters if cluster.population <= 13 and any(cluster.displacement or ())]
    if len(ships) != 1 or not (code := code_of(rest := pattern - ships[0])) or code.startswith("xq"):
        return None
    later = 1000
    return code if not rest.advance(later) - pattern.advance(later) else None


def in_running_text(name: str, spellings: dict[str, str], capitals: set[str]) -> str:
    """LifeWiki's titles all begin with a capital, which only proper names keep in a sentence."""
    if name_key(name) in spellings:
        return spellings[name_key(name)]
    first = re.match(r"[\w']*", name)
    word = first[0] if first else ""
    if re.fullmatch(r"P\d+", word):
        return "p" + name[1:]
    is_proper = word in capitals or word.endswith("'s") or not word[1:].islower()
    return name if is_proper else name[0].lower() + name[1:]


def proper_words(articles: dict[str, str]) -> set[str]:
    """Those that the Lexicon mostly begins with a capital inside a sentence."""
    words = Counter(re.findall(r"(?<=[a-z,] )[A-Za-z]+", " ".join(map(plain, articles.values()))))
    return {word for word, count in words.items() if word[0].isupper() and count > words[word.lower()]}


def main(wiki: Path, lexicon: Path) -> None:
    articles = lexicon_articles(lexicon)
    spellings = {name_key(name): name for name in articles}
    capitals = proper_words(articles)
    names = {named.code: list(named.names) for named in NAMED_OBJECTS if named.rule == str(LIFE)}
    code_for = {name_key(name): code for code, own in names.items() for name in own}
    entries = [Entry(colony.title, colony.pattern, takes_gliders=False) for colony in lifelab.library()]
    entries += [own._replace(name=in_running_text(own.name, spellings, capitals)) for own in wiki_entries(wiki)]
    # Where both have a name, the Lexicon's picture is the likelier to show more than the object.
    in_wiki = {name_key(entry.name) for entry in entries}
    repeated = [entry for entry in lexicon_entries(articles) if name_key(entry.name) in in_wiki]
    entries += [entry for entry in lexicon_entries(articles) if name_key(entry.name) not in in_wiki]

    def add(name: str, code: str | None) -> None:
        name = RESPELLED.get(name, name)
        if code and name_key(name) not in code_for:
            code_for[name_key(name)] = code
            names.setdefault(code, []).append(name)

    # A name that is not made of figures, as 44P5H2V0 is, comes first.
    entries.sort(key=lambda entry: bool(re.match(r"\d+[Pp]\d|\d+\.\d", entry.name)))
    for entry in entries:
        add(entry.name, code_of(entry.pattern))
    for entry in entries:
        if entry.takes_gliders and name_key(entry.name) not in code_for:
            code = code_without_gliders(entry.pattern)
            add(entry.name, None if code in names else code)
    # The archive draws a few colonies in another form. They have the same name, which still opens the colony.
    titles = {name_key(colony.title): colony.title for colony in lifelab.library()}
    for entry in entries:
        if name_key(entry.name) in titles and (code := code_of(entry.pattern)):
            names.setdefault(code, [titles[name_key(entry.name)]])
    for entry in repeated:
        add(entry.name, code_of(entry.pattern))
    for name, body in articles.items():
        if (same := re.fullmatch(r"= (.*)", plain(body))) and name not in TERMS:
            add(name, code_for.get(name_key(same[1])))

    heading, _, rest = LIST.read_text("utf-8").partition(f"[{LIFE}]\n")
    other_rules = re.search(r"(?ms)^\[.*", rest)
    lines = (f"{code}\t{'|'.join(names[code])}\n" for code in sorted(names, key=lambda code: (len(code), code)))
    LIST.write_text(f"{heading}[{LIFE}]\n{''.join(lines)}{other_rules[0] if other_rules else ''}", "utf-8")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
