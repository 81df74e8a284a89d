"""The cells of a view, read out of a simulation."""

import numpy as np
from numpy.typing import NDArray

from lifelab.app.model.camera import View
from lifelab.patterns.simulation import Simulation
from lifelab.views.shades import shades_in


def cells_in(view: View, simulation: Simulation) -> NDArray[np.uint8]:
    """Each square's shade: 0 if it is dead, 1 if alive, and more as it dies under a Generations rule."""
    return shades_in(simulation, view.area.left, view.area.top, view.width, view.height, view.scale)
