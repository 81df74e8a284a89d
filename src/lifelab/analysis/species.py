"""What one object is: its code, kind, period and symmetry, from its phases."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple, TypeVar

from lifelab.formats.apgcode import Cells, body_of, canonical, canonical_body, image_of, shortest_body
from lifelab.geometry.symmetry import SQUARE, Transform, group_name, orientations, symmetry_of
from lifelab.jit.structs import Integers
from lifelab.rules.rule import Rule
from lifelab.rules.tables import HEXAGONAL

Phase = TypeVar("Phase")

RING = "ring_"
WALL = "wall_"
LONGEST_BODY = 1280  # Catagolue's limit


class Kind(StrEnum):
    STILL_LIFE = "still_life"
    OSCILLATOR = "oscillator"
    SPACESHIP = "spaceship"
    GUN = "gun"
    PUFFER = "puffer"
    RAKE = "rake"
    WICKSTRETCHER = "wickstretcher"
    BREEDER = "breeder"
    SPACEFILLER = "spacefiller"
    GROWS = "grows"
    SETTLES = "settles"
    DIES = "dies"
    UNKNOWN = "unknown"


class Species(NamedTuple):
    code: str
    kind: Kind
    period: int | None
    symmetry: str


def periodic_species(
    bodies: Sequence[Sequence[str]], population: int, moves: bool, rule: Rule, prefix: str = ""
) -> Species:
    """`bodies` has, for each of the `coded_phases`, the code bodies of its eight orientations."""
    period = len(bodies) << rule.strobes
    symmetries = rule.symmetries
    kind, label = _kind_and_label(period, population, moves)
    body = canonical(phase[orientation] for phase in bodies for orientation in symmetries)
    code = f"x{label}_{body}" if len(body) <= LONGEST_BODY else f"ov_{label}"
    return Species(prefix + code, kind, period, _symmetry_of_bodies(bodies))


def species_of_points(cells: Integers, starts: Sequence[int], moves: bool, longest: int = LONGEST_BODY) -> Species:
    """As `upright_species` gives it in an isotropic rule that does not strobe, but quick for a long cycle."""
    kind, label = _kind_and_label(len(starts) - 1, starts[1], moves)
    body = shortest_body(cells, starts, longest)
    # In such a rule, every phase has the symmetry of the first.
    return Species(
        f"x{label}_{body}" if body else f"ov_{label}", kind, len(starts) - 1, symmetry_of(cells[: starts[1]])
    )


def coded_phases(phases: Sequence[Phase], rule: Rule, odd: bool = False) -> Sequence[Phase]:
    """A code spells cells on a dead background. `odd` is the parity of the first phase."""
    return phases[odd::2] if rule.strobes else phases


def _symmetry_of_bodies(bodies: Sequence[Sequence[str]]) -> str:
    kept = (image for image in range(len(SQUARE)) if all(phase[image] == phase[0] for phase in bodies))
    return group_name([SQUARE[image] for image in kept])


def upright_species(phases: Sequence[Cells], moves: bool, rule: Rule, prefix: str = "") -> Species:
    """From the `coded_phases` of an object that does not wrap round a torus."""
    if not prefix and rule.table.neighbours == HEXAGONAL:
        phases = _as_coded(phases, rule.family.symmetries)
    bodies = [[body_of(image) for image in orientations(phase)] for phase in phases]
    return periodic_species(bodies, len(phases[0]), moves, rule, prefix)


def _as_coded(phases: Sequence[Cells], maps: Sequence[Transform]) -> list[Cells]:
    """In the orientation that the code spells, so that one code has one symmetry however it was sheared."""
    map_for = {canonical_body(phases, [transform]): transform for transform in maps}
    return [image_of(phase, map_for[canonical(map_for)]) for phase in phases]


def oversized_species(cells: Integers, period: int, prefix: str, moves: bool = False, symmetry: str = "") -> Species:
    """Ash too large to spell out. One code stands for many shapes, so the symmetry is that of this one."""
    kind, label = _kind_and_label(period, len(cells), moves)
    return Species(f"{prefix}ov_{label}", kind, period, symmetry or symmetry_of(cells))


def kind_of(period: int, moves: bool) -> Kind:
    return Kind.SPACESHIP if moves else Kind.STILL_LIFE if period == 1 else Kind.OSCILLATOR


def kind_of_growth(*, moves: bool, emits_ships: bool, leaves_ash: bool) -> Kind:
    """What an engine is called that makes the same objects for ever."""
    if leaves_ash or not emits_ships:
        return Kind.PUFFER
    return Kind.RAKE if moves else Kind.GUN


def _kind_and_label(period: int, population: int, moves: bool) -> tuple[Kind, str]:
    return kind_of(period, moves), f"q{period}" if moves else f"s{population}" if period == 1 else f"p{period}"
