"""SPHERIC Test 10: when water strikes the side of a rolling tank, and how hard."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from validation.case import Case, Chart, Citation, Curve, Outcome, Panel, Score, none_lost
from validation.runs import Array, Run, Table

RECORD = Citation(
    "Experiment: Botia-Vera et al. 2010", "spheric10_sloshing/sensor1_pressure.csv", "t_s", "p_Pa"
)
ROLL = "solids.0.motion.rotation.degrees={table: {path}, column: roll_deg}"
PERIOD = 1.637
FIRST_IMPACT = 2.4  # near enough to tell the impacts apart


def case(settings: Sequence[str] = ()) -> Case:
    return Case(
        "sloshing_tank.yaml",
        ["output.frames_every=0", *settings],
        judge,
        [RECORD.file],
        {"spheric10_sloshing/roll_angle.csv": ROLL},
        coarser=[0.003, 0.006],
    )


def in_3d() -> Case:
    return replace(case(), scene=str(Path(__file__).with_name("sloshing_3d.yaml")), coarser=())


def with_air() -> Case:
    dry = case(
        [
            "spacing=0.003",
            "materials.air={density: 1.2, kinematic_viscosity: 1.5e-5}",
            "fluids.1={material: air, box: {min: [-0.45, 0.093], max: [0.45, 0.508]}}",
        ]
    )
    nudges = [f"fluids.0.velocity=[{speed}, 0]" for speed in (0, 1e-4, -1e-4, 2e-4, -2e-4)]
    return replace(dry, judge=judge_with_air, coarser=(), disturbances=nudges)


def peak(times: Array, pressures: Array, impact: int) -> tuple[float, float]:
    """The time and the value of the highest pressure in one period of the roll."""
    within = np.flatnonzero(np.abs(times - FIRST_IMPACT - impact * PERIOD) < PERIOD / 2)
    highest = within[np.argmax(pressures[within])]
    return float(times[highest]), float(pressures[highest])


def judge(run: Run, record: Table) -> Outcome:
    times = np.arange(0, 8.2, 0.002)
    simulated = run.probe_at("sensor", times)
    delays, peaks, measured_peaks = {}, {}, {}
    for impact in range(4):
        name = f"#{impact + 1}"
        time, peaks[name] = peak(times, simulated, impact)
        measured_time, measured_peaks[name] = peak(record["t_s"], record["p_Pa"], impact)
        delays[name] = time - measured_time
    scores = [
        Score("timing, s", max(map(abs, delays.values())), 0.05, ".3f", delays),
        Score("peak, Pa", max(peaks.values()), format=".0f", parts=peaks),
        Score("measured peak, Pa", max(measured_peaks.values()), format=".0f", parts=measured_peaks),
        none_lost(run),
    ]
    panel = Panel("Sensor 1", "pressure (Pa)", RECORD, [Curve("Spume", times, simulated)])
    return Outcome(run, scores, Chart("time (s)", [panel]))


def judge_with_air(run: Run, record: Table) -> Outcome:
    outcome = judge(run, record)
    timing, peaks, measured, lost = outcome.scores
    ratios = {name: peak / measured.parts[name] for name, peak in peaks.parts.items()}
    median = float(np.median(list(ratios.values())))
    factor = Score("factor off the measured peaks", max(median, 1 / median), 2, ".2f", ratios)
    return replace(outcome, scores=[factor, timing, lost])
