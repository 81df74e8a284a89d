"""Population against generation, at about the cost of the run itself."""

from collections.abc import Iterator
from time import perf_counter

from lifelab.patterns.simulation import Simulation

EVERY_GENERATION = 20_000  # A longer run is sampled.
_SAMPLES = 1 << 11
_PATIENCE = 0.3  # seconds
_SLOWING = 1.2


def population_history(simulation: Simulation, generations: int) -> Iterator[tuple[int, int]]:
    """Pairs of a time from now and the population then. It advances the simulation, though perhaps not to the end.

    An engine is chosen for the distance that it is asked to go, and here that is only the gap between two samples.
    So a run whose samples come ever more slowly, as a gun's do, is handed to HashLife, and the gap is a power of 2.
    """
    gap = 1 if generations <= EVERY_GENERATION else 1 << ((generations - 1) // _SAMPLES).bit_length()
    can_hash = gap > 1 and simulation.rule.has_table and not simulation.bounds
    began = perf_counter()
    seconds = []
    for time in range(0, generations, gap):
        yield time, simulation.population
        simulation.advance(min(gap, generations - time))
        seconds.append(perf_counter() - began)
        if can_hash and seconds[-1] > _PATIENCE and seconds[-1] > 2 * _SLOWING * seconds[len(seconds) // 2]:
            simulation = Simulation(simulation.snapshot(), engine="hashlife")
            can_hash = False
    yield generations, simulation.population
