"""The three spellings of a Larger than Life rule. These are all Bosco's rule:

R5,C2,S33-57,B34-45              HROT, which is the one that is written
R5,C0,M1,S34..58,B34..45,NM      MCell's, where M1 counts the cell itself
5,34,45,34,58                    Kellie Evans's: the range, then birth, then survival with the cell itself
"""

import re
from typing import NamedTuple

from lifelab.base.errors import InputError, quoted
from lifelab.rules.family import MOST_STATES
from lifelab.rules.larger_than_life.neighbourhoods import Neighbourhood

# Spans of counts, each from its least to its greatest. They are in order, and do not touch.
Counts = tuple[tuple[int, int], ...]

_MOST_SPANS = 10_000
_NUMBER = r"\d{1,12}"
_START = re.compile(r"R\d+,", re.ASCII)
_EVANS = re.compile(",".join([f"({_NUMBER})"] * 5), re.ASCII)
_RULE = re.compile(
    rf"""R(?P<range>{_NUMBER}) (?:,C(?P<states>{_NUMBER}))? (?:,M(?P<middle>[01]))?
    ,(?P<first>[SB][-\d.,]*) (?<=,)(?P<second>[SB][-\d.,]*) (?:(?<=,)N(?P<shape>.*))?""",
    re.ASCII | re.VERBOSE,
)
_SPAN = re.compile(rf"({_NUMBER})(?:(?:-|\.\.)({_NUMBER}))?", re.ASCII)


class Parts(NamedTuple):
    """The counts are those of the HROT spelling."""

    shape: Neighbourhood
    states: int
    birth: Counts
    survival: Counts


def read_parts(spelling: str) -> Parts | None:
    """None if the text does not start as such a rule does."""
    text = "".join(spelling.upper().split())
    if evans := _EVANS.fullmatch(text):
        text = evans.expand(r"R\1,C0,M1,S\4..\5,B\2..\3,NM")
    if not _START.match(text):
        return None
    found = _RULE.fullmatch(text)
    if not found or found["first"][0] == found["second"][0]:
        raise InputError("expected a form such as R5,C2,S33-57,B34-45 or R5,C0,M1,S34..58,B34..45,NM")
    states = max(2, int(found["states"] or 2))
    if states > MOST_STATES:
        raise InputError(
            "C is the number of states, from 0 to {most_states}, not {states}", most_states=MOST_STATES, states=states
        )
    shape = Neighbourhood.read(int(found["range"]), "M" if found["shape"] is None else found["shape"])
    if shape.state_digits and len(shape.state_digits) != states:
        raise InputError(
            "it has {states} states, and gives weights to {state_digits}",
            states=states,
            state_digits=len(shape.state_digits),
        )
    birth, survival = sorted([found["first"], found["second"]])
    # A weighted neighbourhood has its own weight for the middle, so M is passed over there.
    middle = int(found["middle"] == "1" and shape.kind != "W")
    return Parts(shape, states, _counts(birth, shape.most_count, 0), _counts(survival, shape.most_count, middle))


def write_parts(parts: Parts) -> str:
    survival, birth = (
        ",".join(f"{least}-{greatest}" if least < greatest else str(least) for least, greatest in counts)
        for counts in (parts.survival, parts.birth)
    )
    shape = "" if parts.shape.kind == "M" else f",{parts.shape}"
    return f"R{parts.shape.range},C{parts.states},S{survival},B{birth}{shape}"


def _counts(side: str, most: int, middle: int) -> Counts:
    """A count may be one too great, since published rules count the cell itself on both sides."""
    words = [word for word in side[1:].split(",") if word]
    if len(words) > _MOST_SPANS:
        raise InputError(
            "{side} lists more than the limit of {most_spans:,} counts and spans", side=side[0], most_spans=_MOST_SPANS
        )
    spans = []
    for word in words:
        if not (span := _SPAN.fullmatch(word)):
            raise InputError(
                "expected a count or a span such as 34-45 after {side}, not {word}", side=side[0], word=quoted(word)
            )
        least = int(span[1])
        greatest = int(span[2] or least)
        if least > greatest:
            raise InputError("the span {word} must go upwards", word=word)
        if greatest > most + 1:
            raise InputError(
                "a count in this neighbourhood is from 0 to {most:,}, not {greatest:,}", most=most, greatest=greatest
            )
        spans.append((max(0, least - middle), min(most, greatest - middle)))
    merged: list[tuple[int, int]] = []
    for least, greatest in sorted(span for span in spans if span[0] <= span[1]):
        if merged and least <= merged[-1][1] + 1:
            merged[-1] = merged[-1][0], max(merged[-1][1], greatest)
        else:
            merged.append((least, greatest))
    return tuple(merged)
