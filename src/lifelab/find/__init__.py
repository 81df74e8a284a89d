"""Searches for patterns: predecessors, oscillators, spaceships, still lifes and glider collisions."""

from lifelab.find.glider_collisions import Collision, Collisions, collisions
from lifelab.find.oscillators import all_oscillators, oscillator
from lifelab.find.predecessors import predecessor
from lifelab.find.results import Finding, Findings, Outcome, StillLifes
from lifelab.find.ships import all_ships, ship
from lifelab.find.still import count_still_lifes, still_lifes

__all__ = [
    "Collision",
    "Collisions",
    "Finding",
    "Findings",
    "Outcome",
    "StillLifes",
    "all_oscillators",
    "all_ships",
    "collisions",
    "count_still_lifes",
    "oscillator",
    "predecessor",
    "ship",
    "still_lifes",
]
