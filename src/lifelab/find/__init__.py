"""Searches for patterns: predecessors, oscillators, spaceships and still lifes."""

from lifelab.find.periodic import oscillator, ship
from lifelab.find.predecessors import predecessor
from lifelab.find.results import Finding, Outcome, StillLifes
from lifelab.find.still import still_lifes

__all__ = ["Finding", "Outcome", "StillLifes", "oscillator", "predecessor", "ship", "still_lifes"]
