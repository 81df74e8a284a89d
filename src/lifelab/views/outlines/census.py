"""A census."""

from collections.abc import Sequence

from lifelab.analysis.species import Kind
from lifelab.base.language import number, say, sentence
from lifelab.censuses.result import CensusResult, ObjectCount
from lifelab.patterns.soup_shapes import SoupShape
from lifelab.views.outlines.outline import (
    OBJECTS,
    SYMMETRY,
    Exhibit,
    Outline,
    Sheet,
    boards,
    figure,
    generations,
    kind_name,
    object_name,
    objects,
    universe,
)

_UNRESOLVED_SEEDS = 3
_LISTED = 2000
_FINDS = 24
_LONGEST_WORD = 1200  # A longer one spells out a large start.
_LEAST_SHARE = 0.0001


def census_outline(result: CensusResult) -> Outline:
    note = ""
    if len(result.objects) > _LISTED:
        note = say("The {listed:,} commonest of {all:,}.", listed=_LISTED, all=len(result.objects))
    finds = finds_of(result)[:_FINDS]
    sheets = [_sheet_of(result, say("Best finds"), finds, say("The most remarkable first."))] if finds else []
    if result.longest:
        rows = [[life.seed, number(life.lifespan)] for life in result.longest]
        soups = [shown(life.soup, life.seed) for life in result.longest]
        sheets.append(Sheet(say("Longest lives"), (say("Seed"), say("Lifespan")), rows, 1, "", soups))
    if result.objects:
        sheets.append(_sheet_of(result, say("All objects"), result.objects[:_LISTED], note))
    gallery = [
        Exhibit(found.code, name_of(found, result), found.period, f"{number(found.count)} × {kind_of(found)}")
        for found in dict.fromkeys([*finds, *result.objects])
    ]
    definitions = OBJECTS, SYMMETRY, (say("Lifespan"), f"{sentence(result.definition)}.")
    lines = *opening_lines(result), *lifespan_lines(result), *unresolved_lines(result)
    return Outline(title_of(result), lines, sheets, definitions, gallery)


def census_outline_for_page(result: CensusResult) -> Outline:
    """The figures of the first lines become headlines. The speed is left out, as it is no part of the result."""
    headlines = [(number(total_of(result)), say("Objects")), (number(len(result.objects)), say("Types of object"))]
    if life := result.lifespan:
        headlines += [
            (number(life.mean, ",.1f"), say("Mean lifespan")),
            (figure(life.median), say("Median lifespan")),
            (number(life.max), say("Longest lifespan")),
        ]
    lines = [f"{sentence(_setting(result))}."]
    if not result.has_own_starts:
        lines[0] += " " + say("Seed {seed}", seed=result.seed) + "."
    lines += [*_never_stable_lines(result), *unresolved_lines(result)]
    return census_outline(result)._replace(title=_short_title(result), lines=lines, headlines=headlines)


def _sheet_of(result: CensusResult, title: str, listed: Sequence[ObjectCount], note: str) -> Sheet:
    total = total_of(result)
    rows = [
        [
            *(name_of(found, result), found.code, kind_of(found), found.symmetry, found.sample_seed),
            *(figure(found.period), number(found.count), share(found.count / total)),
        ]
        for found in listed
    ]
    words = say("Name"), say("Code"), say("Kind"), say("Symmetry"), say("First seed")
    figures = say("Period"), say("Count"), say("Share")
    soups = [shown(found.sample_soup, found.sample_seed) for found in listed]
    return Sheet(title, words + figures, rows, len(words), note, soups, is_a_list=True)


def finds_of(result: CensusResult) -> list[ObjectCount]:
    by_code = {found.code: found for found in result.objects}
    return [by_code[code] for code in result.finds]


def shown(soup: str, seed: str) -> str:
    """The word that opens a start, unless it is too long to read."""
    return soup if len(soup) <= _LONGEST_WORD or not soup.startswith("soup/rle/") else say("start {seed}", seed=seed)


def starts_of(result: CensusResult, count: int) -> str:
    """So many of what the census runs."""
    if result.board:
        return boards(count)
    if result.has_own_starts:
        return say("{count:,} start", "{count:,} starts", count=count)
    return say("{count:,} soup", "{count:,} soups", count=count)


def total_of(result: CensusResult) -> int:
    return sum(found.count for found in result.objects)


def title_of(result: CensusResult) -> str:
    return say("{census}: {setting}", census=_short_title(result), setting=_setting(result))


def _short_title(result: CensusResult) -> str:
    return say("Census of {starts} in {rule}", starts=starts_of(result, result.soups), rule=result.rule)


def _setting(result: CensusResult) -> str:
    if result.board:
        return say("{board}, density {density:g}", board=universe(result.board, result.edges), density=result.density)
    if result.has_own_starts:
        return say("your own, on the plane")
    parts = [say("{size} on the plane", size="{}x{}".format(*result.soup_size or SoupShape(result.symmetry).block))]
    if result.soup_size:
        parts.append(say("density {density:g}", density=result.density))
    return ", ".join([*parts, say("symmetry {symmetry}", symmetry=result.symmetry)])


def opening_lines(result: CensusResult) -> list[str]:
    rate = number(result.soups_per_second, ",.0f" if result.soups_per_second >= 10 else ".2g")
    if result.board:
        first = say("Seed {seed}, {rate} boards a second", seed=result.seed, rate=rate)
    elif result.has_own_starts:
        first = say("{rate} starts a second", rate=rate)
    else:
        first = say("Seed {seed}, {rate} soups a second", seed=result.seed, rate=rate)
    total = objects(total_of(result))
    types = len(result.objects)
    return [first, say("{objects} of {count:,} type", "{objects} of {count:,} types", objects=total, count=types)]


def lifespan_lines(result: CensusResult) -> list[str]:
    if not (life := result.lifespan):
        return _never_stable_lines(result)
    title = say("Generations to the stable phase") if result.board else say("Lifespan in generations")
    figures = say(
        "mean {mean:,.1f}, median {median:,.10g}, longest {longest:,} (seed {seed})",
        mean=life.mean,
        median=life.median,
        longest=life.max,
        seed=life.max_seed,
    )
    return [
        f"{title}: {figures}",
        say("That is {definition}.", definition=result.definition),
        say("The longest opens with {soup}", soup=shown(life.max_soup, life.max_seed)),
        *_never_stable_lines(result),
    ]


def _never_stable_lines(result: CensusResult) -> list[str]:
    if not result.never_stable:
        return []
    line = say(
        "On {boards} the population keeps oscillating, and is never unchanged for {window}. "
        "Their objects are counted, but they have no lifespan.",
        boards=boards(result.never_stable),
        window=generations(result.stable_window or 0),
    )
    return [line]


def unresolved_lines(result: CensusResult) -> list[str]:
    """And of any faulty starts."""
    lines = []
    if result.faulty and result.faulty.count:
        lines.append(say("Left out as faulty: {starts}", starts=starts_of(result, result.faulty.count)))
    unresolved = result.unresolved
    if not unresolved.count:
        return lines
    seeds = ", ".join(unresolved.seeds[:_UNRESOLVED_SEEDS]) + ", ..." * (unresolved.count > _UNRESOLVED_SEEDS)
    soups = " ".join(map(shown, unresolved.soups[:_UNRESOLVED_SEEDS], unresolved.seeds))
    return [
        *lines,
        say(
            "Unresolved: {starts} not settled within {generations}, or past a limit on size ({seeds})",
            starts=starts_of(result, unresolved.count),
            generations=generations(result.max_generations),
            seeds=seeds,
        ),
        say("It opens with {soups}", "They open with {soups}", soups=soups, count=unresolved.count),
    ]


def name_of(found: ObjectCount, result: CensusResult) -> str:
    return object_name(found.name, result.language)


def kind_of(found: ObjectCount) -> str:
    return kind_name(Kind.GROWS if found.kind is Kind.UNKNOWN else found.kind)


def share(fraction: float) -> str:
    return number(fraction, ".2%") if fraction >= _LEAST_SHARE else "<" + number(_LEAST_SHARE, ".2%")
