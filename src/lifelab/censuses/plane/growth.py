"""Finding what grows for ever in a soup, by running its clusters alone."""

import hashlib
from collections import Counter
from itertools import product

import numpy as np

from lifelab.analysis.growth import LONGEST_PERIOD, REPLICATOR, linear_growth
from lifelab.analysis.species import Kind, Species, kind_of_growth
from lifelab.base import limits
from lifelab.cells.shapes import Shape
from lifelab.censuses.plane.single_soup import Cluster, SingleSoup
from lifelab.engines.window.step import STEP
from lifelab.geometry.points import x_of, y_of
from lifelab.geometry.symmetry import symmetry_of
from lifelab.jit.status import Status

FIRST_LOOK = 1 << 14  # the generation at which a soup is first searched for growth
# About when apgsearch stops a growing soup. As much ash is then counted as in Catagolue's totals.
STEADY_AGE = 1 << 15
_WINDOW = 3 * LONGEST_PERIOD
_ALONE = 1 << 14  # generations for a cluster to show its own growth
_YOUNG_ALONE = 1 << 11
_REMEMBERED_CENSUSES = 1 << 12
_WOBBLE = 48  # cells by which the parts of a gun may move to and fro
_JOINING_TIME = 96  # generations: long enough to join the parts of a small moving object
_FAR = 256
_REPLICATOR_CELLS = 1000
_REPLICATOR_GENERATIONS = 2048
_REPLICATOR_TRIALS = 4
_LONG_TRIAL_AGE = 1 << 16  # from then on, trials are long enough for a wide group of replicators


def census_if_growing(soup: SingleSoup, part: SingleSoup) -> Counter[Species] | None:
    """The soup's ash and what grows in it, or None if no growth is recognised. Each cluster is run alone in `part`."""
    if not soup.restore_ships():
        return None
    populations = soup.populations()
    if growth := linear_growth(populations[-min(_WINDOW, len(populations) // 2) :]):
        is_ready = len(populations) >= STEADY_AGE and populations[-1] <= limits.GROWING_POPULATION
        return census_with_engines(soup, part, growth.period, is_young=False) if is_ready else None
    return census_if_replicating(soup, part, len(populations))


def census_with_engines(soup: SingleSoup, part: SingleSoup, period: int, *, is_young: bool) -> Counter[Species] | None:
    """Of a soup whose gain in population has this period. A young one has gained steadily for many periods."""
    # A long run joins each engine to all that it is making.
    if not soup.find_clusters(max(1024, 4 * period)):
        return None
    objects, others = soup.objects_and_others()
    for shape, copies, _ in others:
        alone = _remembered_census(shape, part, max(_YOUNG_ALONE, 8 * period) if is_young else _ALONE)
        if alone is None:
            return None
        objects.update({species: count * copies for species, count in alone.items()})
    return objects if any(species.code.startswith("yl") for species in objects) else None


def _remembered_census(shape: Shape, part: SingleSoup, generations: int) -> Counter[Species] | None:
    """A rule's common engines come again and again. Their clusters are large, so only digests are kept."""
    key = hashlib.sha256(shape.points).digest(), generations
    if key not in part.censuses:
        if len(part.censuses) == _REMEMBERED_CENSUSES:
            part.censuses.clear()
        part.censuses[key] = _census_alone(shape, part, generations)
    return part.censuses[key]


def _census_alone(shape: Shape, part: SingleSoup, generations: int) -> Counter[Species] | None:
    part.load(shape.cells)
    looks = []
    for until in generations // 2, generations:
        outcome = part.settle(until)
        if outcome == Status.DONE:
            return part.ash()
        # Any longer than a step would join a stream of ships into one cluster.
        if outcome != Status.TIME_UP or not part.find_clusters(STEP):
            return None
        looks.append(part.objects_and_others())
    growth = linear_growth(part.populations()[-min(_WINDOW, generations * 15 // 16) :])
    if growth is None:
        return None
    (early, early_engines), (late, late_engines) = looks
    if early_engines and late_engines:
        moves = _shift_between(early_engines, late_engines) > max(_WOBBLE, generations // 64)
    else:  # For a moment, each part of the engine is an object.
        moves = all(species.kind is Kind.SPACESHIP for species in (late if early_engines else early))
    return Counter([Species(growth.code, _kind(late - early, moves), growth.period, symmetry_of(shape.cells))])


def _shift_between(earlier: list[Cluster], later: list[Cluster]) -> int:
    """How far any side of the box round the clusters has moved."""
    one, other = (np.concatenate([cluster.places for cluster in clusters]) for clusters in (earlier, later))
    return max(int(abs(side(along(one)) - side(along(other)))) for along in (x_of, y_of) for side in (np.min, np.max))


def _kind(made: Counter[Species], moves: bool) -> Kind:
    ships = sum(count for species, count in made.items() if species.kind is Kind.SPACESHIP)
    # The engine passes through phases that shed an object or two for a moment.
    return kind_of_growth(moves=moves, emits_ships=ships > 0, leaves_ash=made.total() - ships > 4)


def census_if_replicating(soup: SingleSoup, part: SingleSoup, age: int) -> Counter[Species] | None:
    """All that is still changing counts as one replicator, if a cluster far out copies itself."""
    if soup.populations()[-1] > limits.REPLICATING_POPULATION or not soup.find_clusters(_JOINING_TIME):
        return None
    objects, others = soup.objects_and_others(_JOINING_TIME, 1 << 13)
    suspects = [other for other in others if other.distance >= _FAR and len(other.shape.cells) <= _REPLICATOR_CELLS]
    suspects = sorted(suspects, key=lambda suspect: -suspect.distance)[:_REPLICATOR_TRIALS]
    lengths = [_REPLICATOR_GENERATIONS, 4 * _REPLICATOR_GENERATIONS][: 1 + (age >= _LONG_TRIAL_AGE)]
    for generations, (shape, _, _) in product(lengths, suspects):
        if part.replicates(shape, generations):
            return objects + Counter([Species(REPLICATOR, Kind.UNKNOWN, None, symmetry_of(shape.cells))])
    return None
