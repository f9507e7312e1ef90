"""A floating sphere that is let go above its resting place, against the experiment of Kramer et al."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from validation.case import Case, Chart, Citation, Curve, Outcome, Panel, Score, none_lost
from validation.runs import Run, Table

RECORD = Citation("Experiment: Kramer et al. 2021", "sphere_heave_decay/drop_0p3D.csv", "time_s", "heave_m")
DROP = 0.09


def case(settings: Sequence[str] = ()) -> Case:
    return Case(
        str(Path(__file__).with_name("heave_decay.yaml")),
        settings,
        judge,
        [RECORD.file],
        coarser=[0.02, 0.03],
    )


def judge(run: Run, record: Table) -> Outcome:
    times = record["time_s"]
    heave = run.probe_at("sphere_z", times) - run.probes["sphere_z"][0] + DROP
    error = float(np.sqrt(np.mean((heave - record["heave_m"]) ** 2))) / DROP
    panel = Panel("The sphere", "heave (m)", RECORD, [Curve("Spume", times, heave)])
    return Outcome(run, [Score("heave", error, 0.03, ".1%"), none_lost(run)], Chart("time (s)", [panel]))
