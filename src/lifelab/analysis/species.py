"""What one object is: its code, kind, period and symmetry, from its phases."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from lifelab.analysis.symmetry import IDENTITY, group_name, orientations, symmetry_of
from lifelab.bits.structs import Integers
from lifelab.patterns.apgcode import Cells, body_of, canonical

RING, WALL = "ring_", "wall_"
_LONGEST_BODY = 1280  # Catagolue's limit


class Kind(StrEnum):
    STILL_LIFE = "still_life"
    OSCILLATOR = "oscillator"
    SPACESHIP = "spaceship"
    GUN = "gun"
    PUFFER = "puffer"
    RAKE = "rake"
    SETTLES = "settles"
    DIES = "dies"
    UNKNOWN = "unknown"


class Species(NamedTuple):
    code: str
    kind: Kind
    period: int | None
    symmetry: str


def periodic_species(bodies: Sequence[Sequence[str]], population: int, moves: bool, prefix: str = "") -> Species:
    """`bodies` has, for each phase, the code bodies of its eight orientations."""
    kind, label = _kind_and_label(len(bodies), population, moves)
    body = canonical(body for phase in bodies for body in phase)
    code = f"x{label}_{body}" if len(body) <= _LONGEST_BODY else f"ov_{label}"
    return Species(prefix + code, kind, len(bodies), symmetry_of_bodies(bodies))


def symmetry_of_bodies(bodies: Sequence[Sequence[str]]) -> str:
    return group_name({image for image in range(8) if all(phase[image] == phase[IDENTITY] for phase in bodies)})


def upright_species(phases: Sequence[Cells], moves: bool, prefix: str = "") -> Species:
    """An object that does not wrap round a torus."""
    bodies = [[body_of(image) for image in orientations(phase)] for phase in phases]
    return periodic_species(bodies, len(phases[0]), moves, prefix)


def oversized_species(cells: Integers, period: int, prefix: str, moves: bool = False) -> Species:
    """Ash too large to spell out. One code stands for many shapes, so the symmetry is that of this one."""
    kind, label = _kind_and_label(period, len(cells), moves)
    return Species(f"{prefix}ov_{label}", kind, period, symmetry_of(cells))


def _kind_and_label(period: int, population: int, moves: bool) -> tuple[Kind, str]:
    if moves:
        return Kind.SPACESHIP, f"q{period}"
    return (Kind.STILL_LIFE, f"s{population}") if period == 1 else (Kind.OSCILLATOR, f"p{period}")
