"""Runs a dam break from three depths, and plots the fronts. By Froude's scaling, they fall on one curve."""

import math

import matplotlib.pyplot as plt
import spume

figure, axes = plt.subplots(layout="constrained")
for depth in (0.1, 0.2, 0.4):
    fall = math.sqrt(depth / 9.81)
    scene = {
        "dimensions": 2,
        "spacing": 0.01,
        "time": {"end": 2.5 * fall},
        "fluids": [{"box": {"min": [0, 0], "max": [depth, depth]}}],
        "solids": [{"box": {"min": [0, 0], "max": [6 * depth, 2 * depth]}, "container": True}],
        "probes": [{"name": "front", "front": [1, 0]}],
        "output": {"frames_every": 0, "pictures": 0},
    }
    probes = spume.run(scene, out=f"out/sweep/{depth}", overwrite=True).probes
    axes.plot(probes["time"] / fall, probes["front"] / depth, label=f"{depth} m")
    print(f"from {depth} m, the front has come to {probes['front'][-1] / depth:.2f} depths")

axes.set(xlabel="time / √(depth / g)", ylabel="front / depth")
axes.legend(title="depth")
figure.savefig("out/sweep/fronts.png")
