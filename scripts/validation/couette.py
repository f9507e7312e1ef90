"""Circular Couette flow, against the exact profile and torque."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from validation.case import Case, Chart, Curve, Outcome, Panel, Score
from validation.runs import Run

TORQUE = 4 * np.pi * 100 * 4 / 3  # 4 π μ Ω a² b² / (b² - a²)


def case(settings: Sequence[str] = ()) -> Case:
    scene = str(Path(__file__).with_suffix(".yaml"))
    return Case(scene, settings, judge, coarser=[0.05, 0.1, 0.2], least_order=1.5)


def judge(run: Run) -> Outcome:
    frame = run.last_frame()
    radius = np.hypot(frame["points"][:, 0], frame["points"][:, 1])
    order = np.argsort(radius)
    radius, points, velocity = radius[order], frame["points"][order], frame["velocity"][order]
    speed = (points[:, 0] * velocity[:, 1] - points[:, 1] * velocity[:, 0]) / radius
    exact = (4 / radius - radius) / 3
    torque = -run.probe_at("load_torque", np.linspace(3, 4, 101)).mean()
    scores = [
        Score("profile", float(np.sqrt(np.mean((speed - exact) ** 2))), None, ".3%"),
        Score("torque", float(abs(torque / TORQUE - 1)), 0.01, ".2%"),
    ]
    some = slice(None, None, len(radius) // 400 + 1)
    curves = Curve("Exact", radius[some], exact[some]), [Curve("Spume", radius[some], speed[some])]
    return Outcome(run, scores, Chart("radius (m)", [Panel("across the gap", "velocity (m/s)", *curves)]))
