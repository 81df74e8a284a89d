"""Which of a census's objects are worth a look, as a searcher would rank them.

An object scores for what it is, and one more point for each tenfold of the soups that it takes to find one.
Growth comes before ships, ships before high periods, and those before large still lifes.
"""

import re
from collections.abc import Callable, Iterable
from math import log2, log10

from lifelab.analysis.species import Kind, Species
from lifelab.formats.layered_codes import outline_of
from lifelab.rules.rule import LIFE, Rule

MOST_FINDS = 100
_WORTH_LISTING = 5.0
_NEWS = 8.0  # if it is also among the best so far, so that a long census grows quiet
_BEST_SO_FAR = 5
_ALWAYS_NEWS = 10.5
_COMMONPLACE = 2.0  # in Life, a rarity below which nothing is a find
_UNLISTED = 6.0
_MARGIN = 2.5  # An object counts as at most this much rarer than it is in the census at hand.
# Life's objects by the logarithm of the number of 16x16 soups that it takes to find one, from a million soups.
_RARITIES = {
    0.0: "xs4_33 xp2_7 xs6_696 xq4_153 xs7_2596 xs5_253 xs6_356",
    0.5: "xs4_252 xs8_6996",
    1.0: "xs7_25ac",
    1.5: "xp2_7e xs12_g8o653z11",
    2.0: "xp2_318c xs6_25a4 xs14_g88m952z121",
    2.5: "xs8_69ic xs7_178c xq4_6frc xs8_25ak8",
    3.0: "xs6_39c xp3_co9nas0san9oczgoldlo0oldlogz1047210127401 xs14_69bqic xq4_27dee6 xs8_35ac xs9_31ego",
    3.5: "xs8_3pm xs10_g8o652z01 xs14_g88b96z123 xs16_g88m996z1221 xs6_bd xs9_178ko xs9_4aar",
    4.0: "xs11_g8o652z11 xq4_27deee6 xs10_35ako xs9_25ako xs8_178k8 xs12_raar xs18_rhe0ehr xs8_312ko",
    4.5: """
        xs16_j1u0696z11 xs14_6970796 xs10_32qr xs15_354cgc453 xs16_69egmiczx1 xs14_j1u066z11 xs10_178kk8
        xs14_69bo8a6 xs10_69ar xp15_4r4z4r4
    """,
    5.0: """
        xs14_6is079c xs17_2ege1ege2 xs7_3lo xs9_178kc yl144_1_16_afb5f3db909e60548f086e22ee3353ac xp2_2a54
        xs12_330f96 xs14_69e0eic xs10_358gkc xs11_g0s453z11 xs12_178br xs10_0drz32 xs10_3215ac xs12_330fho
        xs14_39e0e93 xs11_ggm952z1 xs15_259e0eic xs18_69is0si96 xs20_3lkkl3z32w23 xs8_31248c xs11_69lic xs12_178c453
        xs12_3hu066 xs14_39e0e96 yl384_1_59_7aeb1999980c43b4945fb7fcdb023326
    """,
}
_USUAL_RARITY = {code: rarity for rarity, codes in _RARITIES.items() for code in codes.split()}

Counted = tuple[Species, int]


def ranked_finds(objects: Iterable[Counted], soups: int, rule: Rule) -> tuple[str, ...]:
    """Their codes, the most remarkable first."""
    scores = {species.code: score_of(species, count, soups, rule) for species, count in objects}
    listed = (code for code, score in scores.items() if score >= _WORTH_LISTING)
    return tuple(sorted(listed, key=lambda code: (-scores[code], code))[:MOST_FINDS])


def score_of(species: Species, count: int, soups: int, rule: Rule) -> float:
    rarity = max(0.0, log10(soups / max(1, count)))
    if rule == LIFE:
        usual = _USUAL_RARITY.get(species.code, _UNLISTED)
        if usual < _COMMONPLACE:
            return 0.0
        rarity = usual if count == 1 else min(usual, rarity + _MARGIN)
    return _interest_of(species) + rarity


def _interest_of(species: Species) -> float:
    period = species.period or 1
    if species.kind is Kind.STILL_LIFE:
        return _for_size(species.code)
    if species.kind is Kind.OSCILLATOR:
        return 1 + _for_size(species.code) / 2 if period == 2 else min(9.5, 2.5 + 1.25 * log2(period))
    if species.kind is Kind.SPACESHIP:
        return 7 + log2(period) / 4
    return 14.0


def _for_size(code: str) -> float:
    """Nothing up to 12 cells, and a point for each doubling."""
    stated = re.search(r"(?:xs|ov_s)(\d+)", code)
    return min(3.0, log2(max(12, int(stated[1]) if stated else len(outline_of(code))) / 12))


class Announcer:
    """Picks out, among the objects that are new to a census, those that a searcher would want to hear of at once."""

    def __init__(self, rule: Rule, announce: Callable[[str], object]) -> None:
        self._rule = rule
        self._announce = announce
        self._best: list[float] = []

    def consider(self, objects: Iterable[Counted], soups: int) -> None:
        scores = {species: score_of(species, count, soups, self._rule) for species, count in objects}
        for species, score in sorted(scores.items(), key=lambda item: -item[1]):
            moves_or_grows = species.kind not in (Kind.STILL_LIFE, Kind.OSCILLATOR)
            is_among_best = len(self._best) < _BEST_SO_FAR or score > self._best[-1]
            if score >= _ALWAYS_NEWS or (score >= _NEWS and is_among_best) or (moves_or_grows and self._rule != LIFE):
                self._announce(species.code)
            self._best = sorted([*self._best, score], reverse=True)[:_BEST_SO_FAR]
