"""Water at rest: its pressure stays hydrostatic, and its level stays put."""

import numpy as np

from validation.case import Case, Chart, Curve, Outcome, Panel, Score
from validation.runs import Run

SPECIFIC_WEIGHT = 1000 * 9.81
DEPTH = 0.5
FLOOR_PRESSURE = SPECIFIC_WEIGHT * DEPTH
PROBE_DEPTHS = {"depth_10cm": 0.1, "depth_20cm": 0.2, "depth_30cm": 0.3, "depth_40cm": 0.4, "floor": DEPTH}

JUDGED_TIMES = np.linspace(1, 10, 901)
PRESSURE_LIMIT = 0.02  # of the floor pressure
LEVEL_LIMIT = 0.01


def case(scene: str) -> Case:
    return Case(scene, ["output.frames_every=0"], judge)


def compare(
    run: Run, probe: str, exact: float, scale: float, limit: float, label: str
) -> tuple[float, Panel]:
    """The probe's largest error as a share of `scale`, and its panel."""
    error = float(np.abs(run.probe_at(probe, JUDGED_TIMES) - exact).max() / scale)
    reference = Curve("Hydrostatic", JUDGED_TIMES, np.full_like(JUDGED_TIMES, exact))
    simulated = Curve("Spume", run.probes["time"], run.probes[probe])
    return error, Panel(f"{probe}: largest error {error:.2%}", label, reference, [simulated], limit * scale)


def judge(run: Run) -> Outcome:
    errors, panels = {}, []
    for probe, depth in PROBE_DEPTHS.items():
        exact = SPECIFIC_WEIGHT * depth
        errors[probe], panel = compare(run, probe, exact, FLOOR_PRESSURE, PRESSURE_LIMIT, "pressure (Pa)")
        panels.append(panel)
    level_error, level_panel = compare(run, "level", DEPTH, DEPTH, LEVEL_LIMIT, "water height (m)")
    scores = [
        Score("pressure", float(np.max(list(errors.values()))), PRESSURE_LIMIT, ".2%", errors),
        Score("level", level_error, LEVEL_LIMIT, ".2%"),
        Score("lost", run.summary["particles"]["lost"], 0, "d"),
    ]
    return Outcome(run, scores, Chart("time (s)", [*panels, level_panel]))
