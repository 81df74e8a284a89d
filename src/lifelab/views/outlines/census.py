"""A census."""

from collections.abc import Sequence

from lifelab.analysis.species import Kind
from lifelab.censuses.result import CensusResult, ObjectCount
from lifelab.patterns.soup_shapes import SoupShape
from lifelab.views.outlines.outline import OBJECTS, SYMMETRY, Exhibit, Outline, Sheet, figure, kind_name, many, universe

_UNRESOLVED_SEEDS = 3
_LISTED = 2000
_FINDS = 24
_LONGEST_WORD = 1200  # A longer one spells out a large start.


def census_outline(result: CensusResult) -> Outline:
    note = f"The {_LISTED:,} commonest of {len(result.objects):,}." if len(result.objects) > _LISTED else ""
    finds = finds_of(result)[:_FINDS]
    sheets = [_sheet_of(result, "Best finds", finds, "The most remarkable first.")] if finds else []
    if result.longest:
        rows = [[life.seed, f"{life.lifespan:,}"] for life in result.longest]
        soups = [shown(life.soup, life.seed) for life in result.longest]
        sheets.append(Sheet("Longest lives", ("Seed", "Lifespan"), rows, 1, "", soups))
    sheets.append(_sheet_of(result, "All objects", result.objects[:_LISTED], note))
    gallery = [
        Exhibit(found.code, found.name, found.period, f"{found.count:,} × {kind_of(found, result.language)}")
        for found in dict.fromkeys([*finds, *result.objects])
    ]
    definitions = OBJECTS, SYMMETRY, ("Lifespan", f"{result.definition.capitalize()}.")
    lines = *opening_lines(result), *lifespan_lines(result), *unresolved_lines(result)
    return Outline(title_of(result), lines, sheets, definitions, gallery)


def _sheet_of(result: CensusResult, title: str, objects: Sequence[ObjectCount], note: str) -> Sheet:
    total = total_of(result)
    rows = [
        [
            *(found.name or "", found.code, kind_of(found, result.language), found.symmetry, found.sample_seed),
            *(figure(found.period), f"{found.count:,}", share(found.count / total)),
        ]
        for found in objects
    ]
    headings = "Name", "Code", "Kind", "Symmetry", "First seed", "Period", "Count", "Share"
    return Sheet(title, headings, rows, 5, note, [shown(found.sample_soup, found.sample_seed) for found in objects])


def finds_of(result: CensusResult) -> list[ObjectCount]:
    by_code = {found.code: found for found in result.objects}
    return [by_code[code] for code in result.finds]


def shown(soup: str, seed: str) -> str:
    """The word that opens a start, unless it is too long to read."""
    return soup if len(soup) <= _LONGEST_WORD or not soup.startswith("soup/rle/") else f"start {seed}"


def noun_of(result: CensusResult) -> str:
    return "board" if result.board else "start" if result.has_own_starts else "soup"


def total_of(result: CensusResult) -> int:
    return sum(found.count for found in result.objects)


def title_of(result: CensusResult) -> str:
    width, height = result.soup_size or SoupShape(result.symmetry).block
    density = f", density {result.density:g}" if result.soup_size else ""
    starts = f"{width}x{height} on the plane{density}, symmetry {result.symmetry}"
    if result.has_own_starts:
        starts = "your own, on the plane"
    if result.board:
        starts = f"{universe(result.board, result.edges)}, density {result.density:g}"
    return f"Census of {many(result.soups, noun_of(result))} in {result.rule}: {starts}"


def opening_lines(result: CensusResult) -> list[str]:
    rate = format(result.soups_per_second, ",.0f" if result.soups_per_second >= 10 else ".2g")
    return [
        f"{'' if result.has_own_starts else f'Seed {result.seed}, '}{rate} {noun_of(result)}s a second",
        f"{many(total_of(result), 'object')} of {many(len(result.objects), 'type')}",
    ]


def lifespan_lines(result: CensusResult) -> list[str]:
    lines = []
    if life := result.lifespan:
        title = "Generations to the stable phase" if result.board else "Lifespan in generations"
        figures = f"mean {life.mean:,.1f}, median {life.median:,.10g}, longest {life.max:,} (seed {life.max_seed})"
        lines += [f"{title}: {figures}", f"That is {result.definition}."]
        lines.append(f"The longest opens with {shown(life.max_soup, life.max_seed)}")
    if result.never_stable:
        lines.append(
            f"On {many(result.never_stable, 'board')} the population keeps oscillating, and is never unchanged for "
            f"{result.stable_window:,} generations. Their objects are counted, but they have no lifespan."
        )
    return lines


def unresolved_lines(result: CensusResult) -> list[str]:
    """And of any faulty starts."""
    faulty = result.faulty
    faults = [f"Left out as faulty: {many(faulty.count, 'start')}"] if faulty and faulty.count else []
    if not result.unresolved.count:
        return faults
    seeds = ", ".join(result.unresolved.seeds[:_UNRESOLVED_SEEDS])
    more = ", ..." if result.unresolved.count > _UNRESOLVED_SEEDS else ""
    why = f"not settled within {result.max_generations:,} generations, or past a limit on size"
    soups = " ".join(map(shown, result.unresolved.soups[:_UNRESOLVED_SEEDS], result.unresolved.seeds))
    return [
        *faults,
        f"Unresolved: {many(result.unresolved.count, noun_of(result))} {why} ({seeds}{more})",
        f"{'It opens' if result.unresolved.count == 1 else 'They open'} with {soups}",
    ]


def kind_of(found: ObjectCount, language: str) -> str:
    return kind_name("grows" if found.kind is Kind.UNKNOWN else found.kind, language)


def share(fraction: float) -> str:
    return f"{fraction:.2%}" if fraction >= 0.0001 else "<0.01%"
