"""A census."""

from lifelab.analysis.species import Kind
from lifelab.censuses.result import CensusResult, ObjectCount
from lifelab.views.outlines.outline import OBJECTS, SYMMETRY, Exhibit, Outline, Sheet, figure, kind_name, many, universe

_UNRESOLVED_SEEDS = 3
_LISTED = 2000


def census_outline(result: CensusResult) -> Outline:
    objects = result.objects[:_LISTED]
    total = total_of(result)
    rows = [
        [
            *(found.name or "", found.code, kind_of(found, result.language), found.symmetry, found.sample_seed),
            *(figure(found.period), f"{found.count:,}", share(found.count / total)),
        ]
        for found in objects
    ]
    headings = "Name", "Code", "Kind", "Symmetry", "First seed", "Period", "Count", "Share"
    note = f"The {_LISTED:,} commonest of {len(result.objects):,}." if len(result.objects) > _LISTED else ""
    gallery = [
        Exhibit(found.code, found.name, found.period, f"{found.count:,} × {kind_of(found, result.language)}")
        for found in result.objects
    ]
    definitions = OBJECTS, SYMMETRY, ("Lifespan", f"{result.definition.capitalize()}.")
    lines = *opening_lines(result), *lifespan_lines(result), *unresolved_lines(result)
    sheet = Sheet("All objects", headings, rows, 5, note, [found.sample_soup for found in objects])
    return Outline(title_of(result), lines, [sheet], definitions, gallery)


def noun_of(result: CensusResult) -> str:
    return "board" if result.board else "soup"


def total_of(result: CensusResult) -> int:
    return sum(found.count for found in result.objects)


def title_of(result: CensusResult) -> str:
    starts = f"16x16 on the plane, symmetry {result.symmetry}"
    if result.board:
        starts = f"{universe(result.board, result.edges)}, density {result.density:g}"
    return f"Census of {many(result.soups, noun_of(result))} in {result.rule}: {starts}"


def opening_lines(result: CensusResult) -> list[str]:
    rate = format(result.soups_per_second, ",.0f" if result.soups_per_second >= 10 else ".2g")
    return [
        f"Seed {result.seed}, {rate} {noun_of(result)}s a second",
        f"{many(total_of(result), 'object')} of {many(len(result.objects), 'type')}",
    ]


def lifespan_lines(result: CensusResult) -> list[str]:
    lines = []
    if life := result.lifespan:
        title = "Generations to the stable phase" if result.board else "Lifespan in generations"
        figures = f"mean {life.mean:,.1f}, median {life.median:,.10g}, longest {life.max:,} (seed {life.max_seed})"
        lines += [f"{title}: {figures}", f"That is {result.definition}."]
        lines.append(f"The longest opens with {life.max_soup}")
    if result.never_stable:
        lines.append(
            f"On {many(result.never_stable, 'board')} the population keeps oscillating, and is never unchanged for "
            f"{result.stable_window:,} generations. Their objects are counted, but they have no lifespan."
        )
    return lines


def unresolved_lines(result: CensusResult) -> list[str]:
    if not result.unresolved.count:
        return []
    seeds = ", ".join(result.unresolved.seeds[:_UNRESOLVED_SEEDS])
    more = ", ..." if result.unresolved.count > _UNRESOLVED_SEEDS else ""
    why = f"not settled within {result.max_generations:,} generations, or past a limit on size"
    soups = " ".join(result.unresolved.soups[:_UNRESOLVED_SEEDS])
    return [
        f"Unresolved: {many(result.unresolved.count, noun_of(result))} {why} ({seeds}{more})",
        f"{'It opens' if result.unresolved.count == 1 else 'They open'} with {soups}",
    ]


def kind_of(found: ObjectCount, language: str) -> str:
    return kind_name("grows" if found.kind is Kind.UNKNOWN else found.kind, language)


def share(fraction: float) -> str:
    return f"{fraction:.2%}" if fraction >= 0.0001 else "<0.01%"
