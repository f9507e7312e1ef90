"""Water at rest: its pressure stays hydrostatic, and its level stays put."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from validation.case import Case, Chart, Curve, Outcome, Panel, Score, none_lost
from validation.runs import Array, Run

SPECIFIC_WEIGHT = 1000 * 9.81
DEPTH = 0.5
FLOOR_PRESSURE = SPECIFIC_WEIGHT * DEPTH
PROBE_DEPTHS = {"depth_10cm": 0.1, "depth_20cm": 0.2, "depth_30cm": 0.3, "depth_40cm": 0.4, "floor": DEPTH}

LEVEL_LIMIT = 0.01


def case(scene: str, settings: Sequence[str] = (), end: int = 10, pressure_limit: float = 0.02) -> Case:
    """The limit is a share of the floor's pressure."""
    times = np.linspace(1, end, 100 * (end - 1) + 1)
    settings = ["output.frames_every=0", f"time.end={end}", *settings]
    return Case(
        scene,
        settings,
        partial(judge, times=times, pressure_limit=pressure_limit),
        coarser=[DEPTH / 30, DEPTH / 20],
    )


def compare(
    run: Run, probe: str, times: Array, exact: float, scale: float, limit: float, label: str
) -> tuple[float, Panel]:
    """The probe's largest error as a share of `scale`, and its panel."""
    error = float(np.abs(run.probe_at(probe, times) - exact).max() / scale)
    reference = Curve("Hydrostatic", times, np.full_like(times, exact))
    simulated = Curve("Spume", run.probes["time"], run.probes[probe])
    return error, Panel(probe, label, reference, [simulated], limit * scale)


def judge(run: Run, times: Array, pressure_limit: float) -> Outcome:
    errors, panels = {}, []
    for probe, depth in PROBE_DEPTHS.items():
        exact = SPECIFIC_WEIGHT * depth
        errors[probe], panel = compare(
            run, probe, times, exact, FLOOR_PRESSURE, pressure_limit, "pressure (Pa)"
        )
        panels.append(panel)
    level_error, level_panel = compare(run, "level", times, DEPTH, DEPTH, LEVEL_LIMIT, "water height (m)")
    scores = [
        Score("pressure", float(np.max(list(errors.values()))), pressure_limit, ".2%", errors),
        Score("level", level_error, LEVEL_LIMIT, ".2%"),
        none_lost(run),
    ]
    return Outcome(run, scores, Chart("time (s)", [*panels, level_panel]))
