"""What an experiment on one pattern may be given."""

import os

from lifelab.base.files import FilePath
from lifelab.patterns.board import Board
from lifelab.patterns.pattern import Pattern
from lifelab.patterns.simulation import Simulation

Subject = Pattern | Board | Simulation | FilePath


def simulation_of(subject: Subject) -> Simulation:
    """A new simulation of the subject, so that the caller's own is left as it was. Marks are left out."""
    if not isinstance(subject, Simulation):
        subject = Simulation.open(subject) if isinstance(subject, str | os.PathLike) else Simulation(subject)
    return Simulation(subject.snapshot().without_marks(), generation=subject.generation)
