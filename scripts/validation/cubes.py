"""A dam break against loose cubes, against the experiment in DualSPHysics's example (Canelas et al.)."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from validation.case import Case, Chart, Citation, Curve, Outcome, Panel, Score
from validation.runs import Run, Table

FILE = "dambreak_cubes/measured.csv"
PVC = "floating: {mass: 2.7, friction: 0.15, restitution: 0.6}"
STACK = [
    f"solids.2={{box: {{min: [1.7, -0.075, 0.15], max: [1.85, 0.075, 0.3]}}, {PVC}}}",
    f"solids.3={{name: top, box: {{min: [1.7, -0.075, 0.3], max: [1.85, 0.075, 0.45]}}, {PVC}}}",
    "probes.1={name: top, pose: top}",
]


class Track(NamedTuple):
    name: str
    probe: str
    series: int  # in the file
    limit: float  # the error of DualSPHysics with Chrono at this spacing, in m


ONE = [Track("cube x", "bottom_x", 0, 0.035)]
THREE = [
    Track("bottom x", "bottom_x", 1, 0.12),
    Track("top x", "top_x", 2, 0.036),
    Track("top z", "top_z", 3, 0.032),
]


def case(is_stack: bool, settings: Sequence[str] = ()) -> Case:
    scene = str(Path(__file__).with_name("cubes.yaml"))
    changes = [*(STACK if is_stack else []), *settings]
    return Case(scene, changes, partial(judge, THREE if is_stack else ONE), [FILE], coarser=[0.025])


def judge(tracks: Sequence[Track], run: Run, record: Table) -> Outcome:
    scores, panels = [], []
    for track in tracks:
        cited = Citation("Experiment", FILE, "shifted_time_s", "position_m", track.series)
        _, times, measured = cited.within(record)
        error = float(np.sqrt(np.mean((run.probe_at(track.probe, times) - measured) ** 2)))
        scores.append(Score(f"{track.name}, m", error, track.limit))
        own = Curve("Spume", run.probes["time"], run.probes[track.probe])
        panels.append(Panel(track.name, "position (m)", cited, [own]))
    return Outcome(run, scores, Chart("time (s)", panels))
