"""Finding what grows for ever in a soup, by running its clusters alone."""

from collections import Counter
from itertools import product

from lifelab.analysis.growth import LONGEST_PERIOD, REPLICATOR, linear_growth
from lifelab.analysis.species import Kind, Species, kind_of_growth
from lifelab.base import limits
from lifelab.cells.shapes import Shape
from lifelab.censuses.plane.single_soup import SingleSoup, distances
from lifelab.engines.window.step import STEP
from lifelab.geometry.symmetry import symmetry_of
from lifelab.jit.status import Status

FIRST_LOOK = 1 << 14  # the generation at which a soup is first searched for growth
# About when apgsearch stops a growing soup. As much ash is then counted as in Catagolue's totals.
_STEADY_AGE = 1 << 15
_WINDOW = 3 * LONGEST_PERIOD
_ALONE = 1 << 14  # generations for a cluster to show its own growth
_GLIMPSE = 96  # generations: long enough to join the parts of a small moving object
_FAR = 256
_REPLICATOR_CELLS = 1000
_REPLICATOR_GENERATIONS = 2048
_REPLICATOR_TRIALS = 4
_PATIENT_AGE = 1 << 16  # from then on, trials are long enough for a wide group of replicators


def census_if_growing(soup: SingleSoup, bench: SingleSoup) -> Counter[Species] | None:
    """The soup's ash and what grows in it, or None if no growth is recognised. Parts are run on `bench`."""
    if not soup.survey(STEP, sift=False):
        return None
    populations = soup.populations()
    if growth := linear_growth(populations[-min(_WINDOW, len(populations) // 2) :]):
        is_ready = len(populations) >= _STEADY_AGE and populations[-1] <= limits.GROWING_POPULATION
        # A long survey joins each engine to all that it is making.
        return _with_engines(soup, bench) if is_ready and soup.survey(max(1024, 4 * growth.period)) else None
    return census_if_replicating(soup, bench, len(populations))


def _with_engines(soup: SingleSoup, bench: SingleSoup) -> Counter[Species] | None:
    objects, others = soup.sort_out()
    for shape, copies, _ in others:
        alone = _census_alone(shape, bench)
        if alone is None:
            return None
        objects.update({species: count * copies for species, count in alone.items()})
    return objects if any(species.code.startswith("yl") for species in objects) else None


def _census_alone(shape: Shape, bench: SingleSoup) -> Counter[Species] | None:
    bench.load(shape.cells)
    looks = []
    for until in _ALONE // 2, _ALONE:
        outcome = bench.settle(until)
        if outcome == Status.DONE:
            return bench.ash()
        if outcome != Status.TIME_UP or not bench.survey(STEP):  # any longer would join a stream of ships into one
            return None
        looks.append(bench.sort_out())
    growth = linear_growth(bench.populations()[-_WINDOW:])
    if growth is None:
        return None
    (early, _), (late, engines) = looks
    moves = any(engine.distance > _FAR + distances(shape.cells).max() for engine in engines)
    return Counter([Species(growth.code, _kind(late - early, moves), growth.period, symmetry_of(shape.cells))])


def _kind(made: Counter[Species], moves: bool) -> Kind:
    ships = sum(count for species, count in made.items() if species.kind is Kind.SPACESHIP)
    # The engine passes through phases that shed an object or two for a moment.
    return kind_of_growth(moves=moves, emits_ships=ships > 0, leaves_ash=made.total() - ships > 4)


def census_if_replicating(soup: SingleSoup, bench: SingleSoup, age: int) -> Counter[Species] | None:
    """All that is still changing counts as one replicator, if a cluster far out copies itself."""
    if soup.populations()[-1] > limits.REPLICATING_POPULATION or not soup.survey(_GLIMPSE):
        return None
    objects, others = soup.sort_out(_GLIMPSE, 1 << 13)
    suspects = [other for other in others if other.distance >= _FAR and len(other.shape.cells) <= _REPLICATOR_CELLS]
    suspects = sorted(suspects, key=lambda suspect: -suspect.distance)[:_REPLICATOR_TRIALS]
    lengths = [_REPLICATOR_GENERATIONS, 4 * _REPLICATOR_GENERATIONS][: 1 + (age >= _PATIENT_AGE)]
    for generations, (shape, _, _) in product(lengths, suspects):
        if bench.replicates(shape, generations):
            return objects + Counter([Species(REPLICATOR, Kind.UNKNOWN, None, symmetry_of(shape.cells))])
    return None
