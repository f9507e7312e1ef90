"""Hysing's rising bubble: where its centroid gets to, and how fast."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from validation.case import Case, Chart, Citation, Curve, Outcome, Panel, Score, none_lost
from validation.runs import Run, Table

FRAMES_EVERY = 0.05
GAS = 2  # water comes first, declared or not
LIGHT = [
    "materials.gas={density: 1, kinematic_viscosity: 0.1}",
    "materials.liquid.surface_tension=1.96",
    "time.end=2",
]


def case(number: int, settings: Sequence[str] = ()) -> Case:
    file = f"hysing_bubble/case{number}_series.csv"
    own = [f"output.frames_every={FRAMES_EVERY}", *(LIGHT if number == 2 else [])]
    return Case("bubble.yaml", [*own, *settings], partial(judge, file=file), [file], coarser=[0.025])


def judge(run: Run, record: Table, file: str) -> Outcome:
    means = []
    for frame in run.frames():
        is_gas = frame["material"] == GAS
        means.append([frame["points"][is_gas, 1].mean(), frame["velocity"][is_gas, 1].mean()])
    height, speed = np.transpose(means)
    times = FRAMES_EVERY * np.arange(len(height), dtype=np.float64)
    right_height = np.interp(times, record["time_s"], record["centroid_height_m"])
    top_speed = record["rise_speed_m_s"][record["time_s"] <= times[-1]].max()
    scores = [
        Score("centroid", float(np.abs(height / right_height - 1).max()), 0.02, ".1%"),
        Score("top speed", float(abs(speed.max() / top_speed - 1)), 0.04, ".1%"),
        none_lost(run),
    ]
    cited = partial(Citation, "Hysing et al. 2009", file, "time_s")
    panels = [
        Panel("Centroid", "height (m)", cited("centroid_height_m"), [Curve("Spume", times, height)]),
        Panel("Rise", "speed (m/s)", cited("rise_speed_m_s"), [Curve("Spume", times, speed)]),
    ]
    return Outcome(run, scores, Chart("time (s)", panels))
