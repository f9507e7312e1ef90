"""A ship section on springs in regular waves, against the experiment of Sundsdal et al."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np

from validation.case import Case, Chart, Citation, Curve, Outcome, Panel, Score, none_lost
from validation.runs import Array, Run, Table

# The stroke is said to be measured 1.5 m above the hinge. By linear theory, that gives waves 1.86 times
# too low in both runs, so it is raised by as much.
FLAP = "solids.flap.motion.rotation.degrees={table: {path}, column: flap_stroke_m, scale: -71}"
PERIODS = 4  # the last, in which the motion is steady
# The probe, its factor, the record's column, and the limit.
MOTIONS = {
    "heave": ("section_y", 1.0, "heave_m", 0.15),
    "roll": ("section_angle", -np.pi / 180, "roll_rad", 0.15),
    "wave before": ("before", 1.0, "eta1_m", None),
}


def case(record: str, period: float, end: float, settings: Sequence[str] = ()) -> Case:
    file = f"spring_moored_section/run_{record}.csv"
    scene = str(Path(__file__).with_name("moored_section.yaml"))
    return Case(
        scene,
        [f"time.end={end}", *settings],
        partial(judge, file, period, end),
        [file],
        {file: FLAP},
        coarser=[0.02],
    )


def amplitude(times: Array, values: Array, period: float) -> float:
    return float(2 * np.abs(np.mean((values - values.mean()) * np.exp(2j * np.pi * times / period))))


def judge(file: str, period: float, end: float, run: Run, record: Table) -> Outcome:
    steady = end - period * np.arange(40 * PERIODS) / 40
    times = np.arange(0, end, 0.04)
    scores, panels = [], []
    for name, (probe, factor, column, limit) in MOTIONS.items():
        own = amplitude(steady, factor * run.probe_at(probe, steady), period)
        ratio = own / amplitude(steady, np.interp(steady, record["time_s"], record[column]), period)
        scores.append(Score(name, abs(ratio - 1), limit, ".1%", {"of the record": ratio}))
        values = factor * run.probe_at(probe, times)
        cited = Citation("Experiment: Sundsdal et al. 2025", file, "time_s", column)
        label = f"{name} ({column.rpartition('_')[2]})"
        panels.append(
            Panel(f"{name}, at {period} s", label, cited, [Curve("Spume", times, values - values.mean())])
        )
    return Outcome(run, [*scores, none_lost(run)], Chart("time (s)", panels))
