"""A controller holds a floating box against the waves, with a force that it sets 50 times a second."""

from pathlib import Path

import numpy as np
import spume

box = {"name": "box", "box": {"min": [0.85, 0.25], "max": [1.15, 0.35]}, "floating": {"density": 500}}
scene = spume.Scene.load(Path(__file__).with_name("flume.yaml"), {"solids.2": box})


def furthest_travel(rate: float) -> float:
    """In m, under a critically damped controller of this rate, in rad/s."""
    simulation = spume.Simulation(scene)
    body = simulation.bodies["box"]
    home = body.position
    furthest = 0.0
    for time in np.linspace(0.02, 6, 300):
        body.force = body.mass * (rate**2 * (home - body.position) - 2 * rate * body.velocity)
        simulation.advance_to(time)
        furthest = max(furthest, float(np.linalg.norm(body.position - home)))
    return furthest


print(f"free, it strays {1000 * furthest_travel(0):.1f} mm")
print(f"held, it strays {1000 * furthest_travel(30):.1f} mm")
