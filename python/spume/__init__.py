"""Simulates liquids with smoothed particle hydrodynamics.

    scene = spume.Scene.load("dam_break", {"spacing": 0.03})
    simulation = spume.Simulation(scene)
    simulation.advance_to(0.5)
    simulation.particles["position"]

`run` writes a run's folder as the command `spume run` does, and `open` reads one.
"""

from spume._bodies import Body, Link
from spume._core import version as __version__
from spume._errors import DivergedError, Error, InputError, SceneWarning, UnavailableError
from spume._pictures import Picture
from spume._results import Frame, Frames, Result, measure, open, run
from spume._scene import Scene
from spume._simulation import Simulation
from spume._tables import Particles

__all__ = [
    "Body",
    "DivergedError",
    "Error",
    "Frame",
    "Frames",
    "InputError",
    "Link",
    "Particles",
    "Picture",
    "Result",
    "Scene",
    "SceneWarning",
    "Simulation",
    "UnavailableError",
    "__version__",
    "measure",
    "open",
    "run",
]
