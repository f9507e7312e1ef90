"""Lets SciPy find the damping at which a flap takes the most power from the waves."""

from pathlib import Path

import numpy as np
import spume
from scipy.optimize import minimize_scalar

flap = {"name": "flap", "box": {"min": [0.95, 0], "max": [1.05, 0.4]}, "floating": {"density": 250}}
pivot = {"name": "pivot", "body": "flap", "hinge": {"point": [1, 0.05], "limits": [-45, 45]}}
scene = spume.Scene.load(
    Path(__file__).with_name("flume.yaml"),
    {"solids.2": flap, "links": [pivot], "probes": [{"name": "pivot", "link": "pivot"}]},
)


def mean_power(damping: float) -> float:
    """Over the last two waves, in W for each metre of width."""
    simulation = spume.Simulation(scene)
    simulation.links["pivot"].damping = damping
    powers = []
    for time in np.linspace(4.02, 6, 100):
        simulation.advance_to(time)
        powers.append(simulation.probes["pivot_power"])
    print(f"{damping:7.1f} N m s/rad: {np.mean(powers):.2f} W")
    return float(np.mean(powers))


best = minimize_scalar(lambda exponent: -mean_power(10**exponent), bounds=(0, 3), options={"xatol": 0.3})
print(f"the best damping is {10**best.x:.0f} N m s/rad, for {-best.fun:.2f} W")
