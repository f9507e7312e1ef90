"""A weightless drop: its pressure by Laplace, and the period of its swinging by Rayleigh."""

import math
from collections.abc import Sequence

import numpy as np

from validation.case import Case, Chart, Curve, Outcome, Panel, Score, none_lost
from validation.runs import Array, Run

DENSITY = 1000
TENSION = 0.072
STRETCH_RATE = 90  # of length over width at the start, 1/s
LIMIT = 0.1


def case(settings: Sequence[str] = ()) -> Case:
    return Case(
        "drop.yaml", ["output.frames_every=0.00025", *settings], judge, coarser=[0.001 / 12, 0.001 / 8]
    )


def period_of(times: Array, signal: Array) -> float:
    """From the first and the last time that it changes sign."""
    before = np.flatnonzero(signal[1:-1] * signal[2:] < 0) + 1
    if len(before) < 3:
        return math.nan
    crossings = times[before] + (times[1] - times[0]) * signal[before] / (signal[before] - signal[before + 1])
    return float(2 * np.ptp(crossings) / (len(crossings) - 1))


def judge(run: Run) -> Outcome:
    radius = math.cbrt(3 * run.totals["mass"][0] / (4 * math.pi * DENSITY))
    laplace = 2 * TENSION / radius
    rayleigh = 2 * math.pi * math.sqrt(DENSITY * radius**3 / (8 * TENSION))

    spreads = np.array([frame["points"].var(axis=0) for frame in run.frames()])
    stretch = np.sqrt(spreads[:, 2] / spreads[:, :2].mean(axis=1)) - 1
    times = np.linspace(0, run.summary["simulated_seconds"], len(stretch))
    late = times[times > rayleigh]
    pressure = run.probe_at("inside", late)
    scores = [
        Score("pressure", abs(float(pressure.mean()) / laplace - 1), LIMIT, ".1%"),
        Score("period", abs(period_of(times, stretch) / rayleigh - 1), LIMIT, ".1%"),
        none_lost(run),
    ]
    frequency = 2 * math.pi / rayleigh
    swing = Curve("Laplace and Rayleigh", times, STRETCH_RATE / frequency * np.sin(frequency * times))
    panels = [
        Panel("shape", "length / width - 1", swing, [Curve("Spume", times, stretch)]),
        Panel(
            "at the centre",
            "pressure (Pa)",
            Curve("Laplace and Rayleigh", late, np.full_like(late, laplace)),
            [Curve("Spume", late, pressure)],
            LIMIT * laplace,
        ),
    ]
    return Outcome(run, scores, Chart("time (s)", panels))
