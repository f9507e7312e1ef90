"""A pendulum, a mass on a spring and a catenary, against their closed forms."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from validation.case import Case, Chart, Curve, Outcome, Panel, Score
from validation.runs import Array, Run

GRAVITY = 9.81


def case(settings: Sequence[str] = ()) -> Case:
    return Case(str(Path(__file__).with_name("dry_links.yaml")), settings, judge)


def period_of(times: Array, values: Array) -> float:
    swing = values - (values.max() + values.min()) / 2
    rises = np.flatnonzero((swing[:-1] < 0) & (swing[1:] >= 0))
    return float(np.diff(times[rises] - swing[rises] * np.diff(times)[rises] / np.diff(swing)[rises]).mean())


def swing_error(run: Run, column: str, period: float, span: float) -> Score:
    """The worse of the period, and of the span of the last swing."""
    times, values = run.probes["time"], run.probes[f"{column}_position"]
    parts = {
        "period": period_of(times, values) / period - 1,
        "span": float(np.ptp(values[times > times[-1] - period])) / span - 1,
    }
    return Score(column, max(map(abs, parts.values())), 0.01, ".2%", parts)


def catenary_tension(span: float, length: float, weight: float) -> float:
    scale = span / 2
    for _ in range(200):
        scale = span / 2 / np.arcsinh(length / 2 / scale)
    return float(weight * np.hypot(scale, length / 2))


def judge(run: Run) -> Outcome:
    # From the level, a swing takes 4 K(½) √(l / g), with l that of the equivalent simple pendulum.
    pendulum = swing_error(run, "pendulum", 4 * 1.8540747 * np.sqrt((0.5 + 0.03**2 / 2 / 0.5) / GRAVITY), 180)
    rate, sag = np.sqrt(200 / 2), 2 * GRAVITY / 200
    spring = swing_error(run, "spring", 2 * np.pi / rate, 2 * sag)
    tension = run.probes["chain_force"] / catenary_tension(0.8, 1, 0.1 * GRAVITY)
    catenary = Score("catenary", float(np.abs(tension - 1).max()), 0.02, ".2%")
    times = run.probes["time"]
    exact = Curve("Exact", times, 0.3 + sag * (1 - np.cos(rate * times)))
    panel = Panel("The spring", "length (m)", exact, [Curve("Spume", times, run.probes["spring_position"])])
    return Outcome(run, [pendulum, spring, catenary], Chart("time (s)", [panel]))
