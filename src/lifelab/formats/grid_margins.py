"""The lines that lab programs put above and below a grid: a title, its size, its generation."""

import re
from dataclasses import dataclass, field

from lifelab.base.errors import InputError
from lifelab.formats.stated_rules import stated_rule

_NUMBER = r"(?:0|[1-9]\d{0,11})(?:[.,]\d{1,30})?"
_NUMBERS = re.compile(rf"\s*{_NUMBER}(?:(?:\s*[;,x×]\s*|\s+){_NUMBER}){{0,5}}\s*")
_PAIR = re.compile(r"(?i)([^\W\d]\w*(?: [^\W\d]+)?)(?:\s*[=:]\s*|\s+)(\d{1,30}(?:[.,x]\d{1,30})?|[bs]\d*/[bs]\d*\S*)")
# A rule among other words runs to the end of the line, or to the next key.
_RULE = re.compile(r"(?i)(?:^#[ru]|\brule(?:s|string|set)?\b).*?(?=[\s,;]+[^\W\d]{2,}\s*[=:]\s*\d|$)")
_LONGEST_LINE = 200
_WIDTH, _HEIGHT = re.compile(r"(board|grid)?(width|columns|cols|w|x)"), re.compile(r"(board|grid)?(height|rows|h|y)")


def is_numbers(line: str) -> bool:
    """Digits that start with 0, or that go on and on, are a row: perhaps one with a slip in it."""
    return len(line) <= _LONGEST_LINE and bool(_NUMBERS.fullmatch(line))


def _is_keys(line: str) -> bool:
    return len(line) <= _LONGEST_LINE and bool(_PAIR.search(line)) and not _PAIR.sub("", line).strip(" \t,;#")


def is_margin(line: str) -> bool:
    return is_numbers(line) or _is_keys(line) or _is_title(line) or bool(stated_rule([line]))


def _is_title(line: str) -> bool:
    """It has too many different letters to be a row with a slip in it."""
    return len(line) <= _LONGEST_LINE and len({letter for letter in line.lower() if letter.isalpha()}) >= 3


@dataclass(slots=True)
class Margins:
    keys: dict[str, str] = field(default_factory=dict)
    above: list[int] = field(default_factory=list)
    below: list[int] = field(default_factory=list)
    titles: list[str] = field(default_factory=list)

    @classmethod
    def read(cls, above: list[str], below: list[str]) -> "Margins":
        margins = cls()
        for lines, numbers in (above, margins.above), (below, margins.below):
            for line in filter(str.strip, lines):
                line = margins._without_rule(line)
                if not line.strip(" \t,;#/"):
                    continue
                if is_numbers(line):
                    numbers += _whole_numbers(line)
                elif _is_keys(line):
                    margins.keys |= {re.sub(r"[ _]", "", key).lower(): value for key, value in _PAIR.findall(line)}
                else:
                    margins.titles.append(line.strip(" \t#/"))
        return margins

    def _without_rule(self, line: str) -> str:
        """The rule is kept as a key."""
        found = _RULE.search(line)
        if not (found and (rule := stated_rule([found[0]]))):
            return line
        self.keys["rule"] = rule
        return (line[: found.start()] + line[found.end() :]).strip(" \t,;")

    @property
    def are_of_a_board(self) -> bool:
        return bool(self.keys.keys() - {"rule"} or self.above or self.below)

    @property
    def generation(self) -> int:
        named = [int(value) for key, value in self.keys.items() if key.startswith("gen") and value.isdecimal()]
        return named[0] if named else self.below[0] if len(self.below) == 1 else 0

    def sizes(self) -> list[tuple[int, int]]:
        """What the stated size may mean, likeliest first. Sides may be swapped, or in pixels."""
        width, height = self._named(_WIDTH), self._named(_HEIGHT)
        cell_size = self._named(re.compile("cellsize"))
        numbers = max(
            self.above, self.below, _whole_numbers(self.keys.get("size", "")), key=lambda found: len(found[:2])
        )
        if width is None or height is None:
            if len(numbers) < 2:
                return []
            width = numbers[0]
            height = numbers[1]
            cell_size = cell_size or next(iter(numbers[2:]), None)
        sizes = [(width // scale, height // scale) for scale in (1, cell_size or 1)]
        return sizes + [(height, width) for width, height in sizes]

    def fitted(self, rows: list[str], is_trimmed: bool) -> tuple[list[str], int]:
        """The rows and their width, once they agree with the stated size. `is_trimmed` lets every row be short."""
        sizes = self.sizes()
        longest = max(map(len, rows))
        for width, height in sizes:
            if len(rows) == height and (longest == width or (is_trimmed and longest < width)):
                return rows, width
            if len(rows) == 1 and longest == width * height:
                return [rows[0][start : start + width] for start in range(0, longest, width)], width
        if sizes:
            raise InputError("the file says {}x{}, but its grid is {}x{}".format(*sizes[0], longest, len(rows)))
        return rows, longest

    def _named(self, spelling: re.Pattern[str]) -> int | None:
        return next(
            (int(value) for key, value in self.keys.items() if spelling.fullmatch(key) and value.isdecimal()), None
        )


def _whole_numbers(line: str) -> list[int]:
    """A comma is a decimal mark only after a lone 0, as in a density, which is left out."""
    return [int(number) for number in re.findall(r"\d+", re.sub(r"\b0,\d+|\d+\.\d+", "", line))]
