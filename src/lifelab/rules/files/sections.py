"""The sections of a rule file, and the small ones that name and colour its states."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lifelab.base.colours import Rgb
from lifelab.rules.colours import blend

_HEADING = re.compile(r"(?m)^[^\S\n]*@([A-Z]+)\b.*")
_NUMBERS = re.compile(r"(?:\d{1,9}\b[\s,]*)+", re.ASCII)


class Section(NamedTuple):
    text: str = ""
    first_line: int = 1  # the number of its heading

    def lines(self) -> Iterator[tuple[int, str]]:
        """Each line that says something, without its comment, after its number."""
        for number, line in enumerate(self.text.split("\n"), start=self.first_line):
            if line := line.partition("#")[0].strip():
                yield number, line


def sections_of(text: str, first_line: int = 1) -> dict[str, Section]:
    """By name, in the file's order. Of several with one name, the first is taken."""
    sections: dict[str, Section] = {}
    headings = list(_HEADING.finditer(text))
    counted = 0
    for heading, end in zip(headings, [*(later.start() for later in headings[1:]), len(text)], strict=False):
        first_line += text.count("\n", counted, heading.start())
        counted = heading.start()
        sections.setdefault(heading[1], Section(text[heading.end() : end], first_line))
    return sections


def colours_in(section: Section, states: int) -> dict[int, Rgb]:
    """A line is a state and its colour, or two colours for a gradient. As in Golly, any other is passed over."""
    colours: dict[int, Rgb] = {}
    for _, line in section.lines():
        found = _NUMBERS.match(line)
        numbers = [int(number) for number in re.findall(r"\d+", found[0])] if found else []
        if len(numbers) >= 6:
            first, last = _colour(numbers[:3]), _colour(numbers[3:6])
            colours |= {state: blend(last, first, (state - 1) / max(1, states - 2)) for state in range(1, states)}
        elif len(numbers) >= 4 and numbers[0] < states:
            colours[numbers[0]] = _colour(numbers[1:4])
    return colours


def names_in(section: Section, states: int) -> dict[int, str]:
    matches = (re.fullmatch(r"(\d{1,3})\s+(.+)", line, re.ASCII) for _, line in section.lines())
    return {int(found[1]): found[2] for found in matches if found and int(found[1]) < states}


def _colour(parts: list[int]) -> Rgb:
    red, green, blue = (min(part, 255) for part in parts)
    return red, green, blue
