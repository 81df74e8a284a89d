"""Quadratic growth whose period is too long to see by taking every generation. HashLife looks far ahead instead."""

from time import thread_time

import numpy as np

from lifelab.base.errors import InputError
from lifelab.jit.scalars import Flag
from lifelab.jit.status import StoppedError
from lifelab.patterns.pattern import Pattern
from lifelab.patterns.simulation import Simulation

_GAP = 1 << 26  # generations between samples
_SAMPLES = 5
_TOLERANCE = 1e-3
# HashLife does a regular breeder in a fraction of this, and would never do a chaotic one.
_SECONDS = 2.0
_MEGABYTES = 512


def is_quadratic_far_ahead(pattern: Pattern, stop: Flag) -> bool:
    """Whether the population's gain itself gains all but the same amount in each of some vast, equal spans."""
    populations = _populations(pattern, stop)
    if populations is None:
        return False
    speeding = np.diff(np.array(populations, np.float64), 2)
    return bool(speeding.min() > _GAP and np.ptp(speeding) < _TOLERANCE * speeding.min())


def _populations(pattern: Pattern, stop: Flag) -> list[int] | None:
    simulation = Simulation(pattern, engine="hashlife", memory=_MEGABYTES)
    populations = []
    try:
        simulation.advance(0)  # This compiles, which must not count against the time.
        deadline = thread_time() + _SECONDS
        for sample in range(1, _SAMPLES + 1):
            while simulation.generation < sample * _GAP:
                if stop.raised:
                    raise StoppedError
                if thread_time() > deadline:
                    return None
                simulation.work_towards(sample * _GAP - simulation.generation)
            populations.append(simulation.population)
    except InputError:  # It needs more memory.
        return None
    return populations
