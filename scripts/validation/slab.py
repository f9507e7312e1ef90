"""Conduction through a slab whose one face is heated at once, against Fourier's series."""

from collections.abc import Sequence

import numpy as np

from validation.case import Case, Chart, Curve, Outcome, Panel, Score
from validation.runs import Array, Run

THICKNESS = 0.02
DIFFUSIVITY = 8.5 / (13500 * 140)
COLD = 300
RISE = 100
LIMIT = 0.02

# A period must span two support radii.
ROOMIER = [
    "fluids.0.box.max.1=0.01",
    "solids.0.box={min: [-0.004, 0], max: [0, 0.01]}",
    "solids.1.box={min: [0.02, 0], max: [0.024, 0.01]}",
]


def case(settings: Sequence[str] = ()) -> Case:
    return Case(
        "slab.yaml",
        ["output.frames_every=0", *settings],
        judge,
        coarser=[0.001, 0.00125],
        coarser_settings=ROOMIER,
    )


def temperature(share: float, times: Array) -> Array:
    waves = np.pi * np.arange(1, 200)
    decays = np.exp(-np.outer(times, waves**2) * DIFFUSIVITY / THICKNESS**2)
    return np.asarray(COLD + RISE * (1 - share - decays @ (2 * np.sin(waves * share) / waves)))


def judge(run: Run) -> Outcome:
    times = np.linspace(0.3, 30, 100)
    errors, panels = {}, []
    for probe, share in {"near": 0.25, "middle": 0.5, "far": 0.75}.items():
        exact, simulated = temperature(share, times), run.probe_at(probe, times)
        errors[probe] = float(np.abs(simulated - exact).max() / RISE)
        curves = Curve("Exact", times, exact), [Curve("Spume", times, simulated)]
        panels.append(Panel(probe, "temperature (K)", *curves, LIMIT * RISE))
    score = Score("temperature", float(np.max(list(errors.values()))), LIMIT, ".2%", errors)
    return Outcome(run, [score], Chart("time (s)", panels))
